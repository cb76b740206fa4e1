/* The nmtdiff command: operands, messages and exit codes, over the public header. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "base/texts.h"

static const char usage[] =
    "Usage: nmtdiff [OPTION]... BEFORE AFTER\n"
    "       nmtdiff [OPTION]... FILE...\n"
    "Save each file with nmt-capture PID. For the options, run nmtdiff --help.\n";

typedef struct {
    nmtdiff *comparison;
    Arguments arguments;
    size_t printed; /* of its messages */
    bool has_read_stdin;
    char failure[200]; /* under --each: why the current process cannot be read, or empty */
} Command;

/* Writes to stderr are not checked, since a failure could not be reported anywhere. */
static void print_messages(Command *command) {
    for (; nmtdiff_message(command->comparison, command->printed) != NULL; command->printed++) {
        (void)fprintf(stderr, "nmtdiff: %s\n",
                      nmtdiff_message(command->comparison, command->printed));
    }
}

/* Reports an operand that cannot be read, and returns false. */
static bool fail(Command *command, char *operand, const char *cause, const char *detail) {
    if (command->arguments.each) {
        (void)snprintf(command->failure, sizeof command->failure, "%s%s", cause, detail);
    } else {
        print_messages(command);
        make_printable(operand);
        (void)fprintf(stderr, "nmtdiff: %s: error: %s%s\n", operand, cause, detail);
    }
    return false;
}

/* Cuts "@N" or "@-N" off the operand, if it ends so. */
static bool split_report_number(char *operand, long *which) {
    char *at = strrchr(operand, '@');
    if (at == NULL || at == operand) {
        return false;
    }
    const char *digits = at + (at[1] == '-' ? 2 : 1);
    if (*digits == '\0' || digits[strspn(digits, "0123456789")] != '\0') {
        return false;
    }
    *which = strtol(at + 1, NULL, 10);
    /* The lowest values are NMTDIFF_ONE_REPORT and NMTDIFF_ONE_OR_SERIES. */
    *which = *which <= NMTDIFF_ONE_OR_SERIES ? NMTDIFF_ONE_OR_SERIES + 1 : *which;
    *at = '\0';
    return true;
}

static FILE *open_operand(const char *operand) {
    return strcmp(operand, "-") == 0 ? stdin : fopen(operand, "rb");
}

static bool read_operand(Command *command, char *operand, long which) {
    /* If a file really has a name like FILE@N, that file is read. */
    FILE *file = open_operand(operand);
    if (file == NULL && split_report_number(operand, &which)) {
        if (which == 0) {
            return fail(command, operand,
                        "there is no report @0: the first is @1, and the last @-1", "");
        }
        file = open_operand(operand);
    }
    if (file == NULL) {
        return fail(command, operand, "cannot open: ", strerror(errno));
    }
    if (file == stdin && command->has_read_stdin) {
        return fail(command, operand, "standard input can be read only once; save it to a file",
                    "");
    }
    command->has_read_stdin |= file == stdin;
    const nmtdiff_status status = nmtdiff_read(command->comparison, file, operand, which);
    if (file != stdin) {
        (void)fclose(file);
    }
    return status == NMTDIFF_OK;
}

static bool read_all(Command *command, Words operands, long which) {
    bool ok = true;
    for (size_t i = 0; ok && i < operands.count; i++) {
        ok = read_operand(command, operands.items[i], which);
    }
    return ok;
}

/* Under --each, a process that cannot be read becomes a row, and does not stop the others. */
static bool end_process(Command *command, const char *name) {
    const char *failure = command->failure[0] != '\0' ? command->failure : NULL;
    const bool ok = nmtdiff_end_process(command->comparison, name, failure) == NMTDIFF_OK;
    command->failure[0] = '\0';
    print_messages(command);
    return ok;
}

static bool read_each_pair(Command *command, Words sides[2]) {
    sort_by_file_name(&sides[0]);
    sort_by_file_name(&sides[1]);
    bool ok = true;
    Words pair[2];
    for (const char *name = NULL; ok && (name = take_next_name(sides, pair)) != NULL;) {
        if (pair[0].count != 1 || pair[1].count != 1) {
            (void)snprintf(
                command->failure, sizeof command->failure, "%s",
                pair[0].count == 0 ? "no file before --vs has this name"
                : pair[1].count == 0
                    ? "no file after --vs has this name"
                    : "several files on one side have this name; give each process a different file name");
        } else if (read_all(command, pair[0], NMTDIFF_ONE_OR_SERIES)) {
            (void)read_all(command, pair[1], NMTDIFF_ONE_OR_SERIES);
        }
        ok = end_process(command, name);
    }
    return ok;
}

static bool read_each_file(Command *command, Words operands) {
    bool ok = true;
    for (size_t i = 0; ok && i < operands.count; i++) {
        (void)read_operand(command, operands.items[i], NMTDIFF_ALL_REPORTS);
        ok = end_process(command, operands.items[i]);
    }
    return ok;
}

static bool read_operands(Command *command) {
    Words *sides = command->arguments.sides;
    const bool has_sides = command->arguments.vs_count > 0;
    if (command->arguments.each) {
        return has_sides ? read_each_pair(command, sides) : read_each_file(command, sides[0]);
    }
    if (has_sides) {
        return read_all(command, sides[0], -1) &&
               nmtdiff_set_option(command->comparison, "vs", NULL) == NMTDIFF_OK &&
               read_all(command, sides[1], -1);
    }
    undo_glob_order(sides[0].items, sides[0].count);
    return read_all(command, sides[0],
                    sides[0].count == 2 ? NMTDIFF_ONE_OR_SERIES : NMTDIFF_ALL_REPORTS);
}

static nmtdiff_status compare(Command *command) {
    const Arguments *arguments = &command->arguments;
    if (arguments->vs_count > 1) {
        (void)fputs(
            "nmtdiff: error: --vs is given twice; put it once, between the two groups of files\n",
            stderr);
        return NMTDIFF_ERROR;
    }
    if (arguments->sides[0].count + arguments->sides[1].count == 0) {
        (void)fputs(usage, stderr);
        return NMTDIFF_ERROR;
    }
    if (!read_operands(command) || nmtdiff_compare(command->comparison) != NMTDIFF_OK) {
        return NMTDIFF_ERROR;
    }
    /* Warnings go first, since "| head" can end the program while it writes the rows. */
    print_messages(command);
    return nmtdiff_write(command->comparison, stdout) != NMTDIFF_OK
               ? NMTDIFF_ERROR
               : nmtdiff_verdict(command->comparison);
}

static nmtdiff_status run(Command *command, Words words) {
    if (!parse_arguments(command->comparison, words, &command->arguments)) {
        return NMTDIFF_ERROR;
    }
    if (!command->arguments.wants_help && !command->arguments.wants_version) {
        return compare(command);
    }
    const bool written = command->arguments.wants_help
                             ? nmtdiff_write_help(stdout) == NMTDIFF_OK
                             : printf("nmtdiff %s\n", nmtdiff_version()) > 0 && fflush(stdout) == 0;
    if (!written) {
        (void)fprintf(stderr, "nmtdiff: error: cannot write the output: %s\n", strerror(errno));
    }
    return written ? NMTDIFF_OK : NMTDIFF_ERROR;
}

int main(int argc, char **argv) {
    /* The comparison is never freed: giving its memory back just before the exit takes 2% of a
     * small run. It is static, so that a leak checker still sees it as in use. */
    static Command command;
    command.comparison = nmtdiff_create();
    if (command.comparison == NULL) {
        (void)fputs("nmtdiff: error: out of memory\n", stderr);
        return NMTDIFF_ERROR;
    }
    const nmtdiff_status status = run(&command, (Words){argv + 1, argc > 0 ? (size_t)argc - 1 : 0});
    print_messages(&command);
    return (int)status;
}
