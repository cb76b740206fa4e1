#include "api/options.h"

#include <string.h>

#include "emit/writer.h"

enum {
    HELP_COLUMN = 26
};

static const char opening[] =
    "nmtdiff: what grew between saved JVM Native Memory Tracking reports\n"
    "Examples:\n"
    "  nmtdiff before.txt after.txt     what grew, by how much, and whose it is\n"
    "  nmtdiff --fail-on-leak nmt.log   trends over a log; exit 1 on a leak\n"
    "Save each file with nmt-capture PID, which works with NMT off too. Reports\n"
    "from jcmd's VM.native_memory also work. One file shows where the memory is.\n"
    "Usage: nmtdiff [OPTION]... FILE...\n"
    "FILE@N is the Nth report of FILE, FILE@-1 its last, and - is standard input.\n";

static const char closing[] =
    "SIZE has a unit: 512KB, 1.5GB. NAME is a category or Total, or several, as in\n"
    "Total-Java_Heap-GC; in a limit it may also be threads, classes or resident.\n"
    "Exit status: 0 it worked, 1 a limit was exceeded, 2 trouble. See man nmtdiff.\n";

static void put_option(Writer *writer, const Option *option, Arena *arena) {
    const char *value = option_value(option, arena);
    const char letter[] = {'-', option->letter, ',', '\0'};
    const bool optional = option->arity == NMTDIFF_OPTIONAL_VALUE;
    const char *const pieces[] = {"  ",
                                  option->letter != '\0' ? letter : "   ",
                                  " --",
                                  option->name,
                                  optional ? "[" : "",
                                  value != NULL ? "=" : "",
                                  value != NULL ? value : "",
                                  optional ? "]" : ""};
    size_t width = 0;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        put(writer, pieces[i]);
        width += strlen(pieces[i]);
    }
    if (width >= HELP_COLUMN) {
        put(writer, "\n");
        width = 0;
    }
    put_spaces(writer, HELP_COLUMN - width);
    PUT_ALL(writer, option->help, "\n");
}

nmtdiff_status nmtdiff_write_help(FILE *stream) {
    Writer writer;
    Arena arena = {0};
    writer_init(&writer, stream);
    put(&writer, opening);
    for (size_t i = 0; option_at(i) != NULL; i++) {
        if (option_at(i)->heading != NULL) {
            PUT_ALL(&writer, option_at(i)->heading, ":\n");
        }
        put_option(&writer, option_at(i), &arena);
    }
    put(&writer, closing);
    const bool is_whole = !arena.failed;
    arena_free(&arena);
    return writer_finish(&writer) && is_whole ? NMTDIFF_OK : NMTDIFF_ERROR;
}
