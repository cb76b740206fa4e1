/* Helps the user to find an option: the text of --help, and "did you mean". */
#include "api/options.h"

enum {
    HELP_COLUMN = 26
};

static const char opening[] =
    "nmtdiff: show where a JVM's memory is and what grew, from saved reports\n"
    "  nmtdiff before.txt after.txt     what grew, by how much, and the likely cause\n"
    "  nmtdiff --fail-on-leak app.jfr   exit 1 on a leak, or 2 if it cannot tell\n"
    "  nmtdiff dmesg.txt                why the kernel killed the container\n"
    "Usage: nmtdiff [OPTION]... FILE...\n"
    "Save a FILE with nmt-capture PID, which also works with NMT off. You can also\n"
    "give an NMT report, a default JFR recording, a crash log or a kernel OOM report.\n"
    "FILE@N is the Nth report of FILE, FILE@-1 is its last, and - is standard input.\n";

static const char closing[] =
    "SIZE needs a unit: 512KB, 1.5GB. NAME is a category, Total, or a sum such as\n"
    "Total-Java_Heap-GC. In a limit it can also be threads, classes or resident.\n"
    "Exit status: 0 success, 1 a limit is exceeded, 2 an error or an undecided limit.\n";

static void put_option(Writer *writer, const Option *option) {
    const char letter[] = {'-', option->letter, ',', '\0'};
    const bool optional = option_arity(option) == NMTDIFF_OPTIONAL_VALUE;
    const char *equals = optional ? "[=" : option->value != NULL ? "=" : "";
    char usage[80];
    const int width = snprintf(usage, sizeof usage, "%5s --%s%s%s%s",
                               option->letter != '\0' ? letter : "", option->name, equals,
                               option->value != NULL ? option->value : "", optional ? "]" : "");
    const bool fits = width < HELP_COLUMN;
    put_format(writer, "%s%s%*s%s\n", usage, fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "",
               option->help);
}

nmtdiff_status nmtdiff_write_help(FILE *stream) {
    Writer writer = {.stream = stream};
    put(&writer, opening);
    for (const Option *option = option_table; option->name != NULL; option++) {
        if (option->heading != NULL) {
            put_format(&writer, "%s:\n", option->heading);
        }
        put_option(&writer, option);
    }
    put(&writer, closing);
    return writer_finish(&writer) ? NMTDIFF_OK : NMTDIFF_ERROR;
}

/* How many letters must be added, removed or changed to turn typed into name. */
static Amount edit_distance(Arena *arena, const char *typed, const char *name) {
    const size_t length = strlen(name);
    Amount *row = ARENA_NEW(arena, Amount, length + 1);
    for (size_t j = 0; j <= length; j++) {
        row[j] = (Amount)j;
    }
    for (; *typed != '\0'; typed++) {
        Amount diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const Amount changed = diagonal + (to_lower(*typed) != name[j - 1]);
            diagonal = row[j];
            row[j] = amount_min(changed, amount_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const Option *option_suggest(Arena *arena, const char *name) {
    const Option *nearest = NULL;
    Amount too_far = strlen(name) < 5 ? 3 : 4;
    for (const Option *option = option_table; strlen(name) > 1 && option->name != NULL; option++) {
        const Amount distance =
            strstr(option->name, name) != NULL ? 1 : edit_distance(arena, name, option->name);
        if (distance < too_far) {
            nearest = option;
            too_far = distance;
        }
    }
    return nearest;
}
