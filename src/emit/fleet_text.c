/* The table of processes as text. Its first four fields are one word each, for awk. */
#include "base/numeral.h"
#include "emit/emitter.h"

enum {
    VERDICT_WIDTH = 9,
    SIZE_WIDTH = 9,
    KIND_WIDTH = 16,
    WIDEST_NAME = 40 /* a longer one moves only its own line */
};

static void put_word(Writer *writer, const char *word, size_t width) {
    put_replacing(writer, word, ' ', "_");
    put_spaces(writer, 2 + (strlen(word) < width ? width - strlen(word) : 0));
}

static void put_fields(Writer *writer, const char *size, const char *kind, const char *name,
                       size_t name_width) {
    put_spaces(writer, strlen(size) < SIZE_WIDTH ? SIZE_WIDTH - strlen(size) : 0);
    put_word(writer, size, 0);
    put_word(writer, kind, KIND_WIDTH);
    put_word(writer, name, name_width);
}

static void put_counts(Writer *writer, const Fleet *fleet) {
    const char *separator = ": ";
    PUT_ALL(writer, "# ", numeral_integer((Amount)fleet->processes.count).text,
            fleet->processes.count == 1 ? " process" : " processes");
    for (ProcessState state = 0; state < PROCESS_STATE_COUNT; state++) {
        if (fleet->counts[state] > 0) {
            PUT_ALL(writer, separator, numeral_integer((Amount)fleet->counts[state]).text, " ",
                    process_state_name(state));
            separator = ", ";
        }
    }
    put(writer, "\n");
}

void emit_fleet_text(Writer *writer, const Fleet *fleet, const ViewOptions *options) {
    size_t width = strlen("name");
    for (size_t i = 0; i < fleet->processes.count; i++) {
        const size_t length = strlen(fleet->processes.items[i].name);
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    if (!options->quiet) {
        put_counts(writer, fleet);
        put(writer, "# verdict  ");
        put_fields(writer, unit_name(options->scale), "kind", "name", width);
        put(writer, "first line\n");
    }
    for (size_t i = 0; i < fleet->processes.count; i++) {
        const Process *process = &fleet->processes.items[i];
        const Finding *suspect = process->suspect;
        put_word(writer, process_state_name(process->state), VERDICT_WIDTH);
        const Numeral size = suspect != NULL && is_known(suspect->bytes)
                                 ? numeral_scaled(suspect->bytes, options->scale)
                                 : (Numeral){"-"};
        put_fields(writer, size.text, suspect != NULL ? suspect->kind : "-", process->name, width);
        PUT_ALL(writer, process->text, "\n");
    }
}
