/* The table of processes as text. Its first four fields are one word each, for awk. */
#include "emit/formats.h"

enum {
    WIDEST_NAME = 40 /* a longer name moves only its own line */
};

static void put_counts(Writer *writer, const Fleet *fleet) {
    size_t counts[PROCESS_STATE_COUNT] = {0};
    for (size_t i = 0; i < fleet->processes.count; i++) {
        counts[fleet->processes.items[i].state]++;
    }
    const char *separator = fleet->processes.count == 1 ? " process: " : " processes: ";
    put_format(writer, "# %zu", fleet->processes.count);
    for (ProcessState state = 0; state < PROCESS_STATE_COUNT; state++) {
        if (counts[state] > 0) {
            put_format(writer, "%s%zu %s", separator, counts[state], process_state_names[state]);
            separator = ", ";
        }
    }
}

void emit_fleet_text(Writer *writer, const View *view) {
    const Fleet *fleet = view->fleet;
    size_t width = strlen("name");
    for (size_t i = 0; i < fleet->processes.count; i++) {
        const size_t length = strlen(fleet->processes.items[i].name);
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    if (!view->options->quiet) {
        put_counts(writer, fleet);
        put_format(writer, "\n# verdict  %9s  %-16s  %-*s  first line\n",
                   unit_name(view->options->scale), "kind", (int)width, "name");
    }
    for (size_t i = 0; i < fleet->processes.count; i++) {
        const Process *process = &fleet->processes.items[i];
        const Finding *suspect = process->suspect;
        const Numeral size = numeral_scaled(suspect->bytes, view->options->scale);
        put_format(writer, "%-9s  %9s  %-16s  ", process_state_names[process->state],
                   is_known(suspect->bytes) ? size.text : "-",
                   suspect->kind[0] != '\0' ? suspect->kind : "-");
        put_replacing(writer, process->name, ' ', "_");
        put_spaces(writer, strlen(process->name) < width ? width - strlen(process->name) : 0);
        put_format(writer, "  %s\n", process->text);
    }
}
