/* The nmtdiff command: operands, messages and exit codes, over the public header. */
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <nmtdiff/nmtdiff.h>

#include "arguments.h"
#include "base/printable.h"

static const char usage[] = "Usage: nmtdiff [OPTION]... BEFORE AFTER\n"
                            "       nmtdiff [OPTION]... FILE...\n"
                            "Save each file with nmt-capture PID; nmtdiff --help says more.\n";

typedef struct {
    nmtdiff *comparison;
    size_t printed; /* of its messages */
    bool has_read_stdin;
    bool each;
    char failure[200]; /* under --each: why the process at hand cannot be read, or empty */
} Command;

/* If stderr cannot be written there is nobody left to tell, so those results are not checked. */
static void print_messages(Command *command) {
    for (; nmtdiff_message(command->comparison, command->printed) != NULL; command->printed++) {
        (void)fprintf(stderr, "nmtdiff: %s\n",
                      nmtdiff_message(command->comparison, command->printed));
    }
}

static nmtdiff_status fail(Command *command, char *operand, const char *cause, const char *detail) {
    if (command->each) {
        (void)snprintf(command->failure, sizeof command->failure, "%s%s", cause, detail);
        return NMTDIFF_ERROR;
    }
    print_messages(command);
    make_printable(operand);
    (void)fprintf(stderr, "nmtdiff: %s: error: %s%s\n", operand, cause, detail);
    return NMTDIFF_ERROR;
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
    /* The lowest values have a meaning of their own. */
    *which = *which <= NMTDIFF_ONE_OR_SERIES ? NMTDIFF_ONE_OR_SERIES + 1 : *which;
    *at = '\0';
    return true;
}

static nmtdiff_status read_operand(Command *command, char *operand, long which) {
    /* A file that really has such a name wins over FILE@N. */
    FILE *file = strcmp(operand, "-") != 0 ? fopen(operand, "rb") : NULL;
    if (file == NULL && split_report_number(operand, &which)) {
        if (which == 0) {
            return fail(command, operand,
                        "there is no report @0: the first is @1, and the last @-1", "");
        }
        file = strcmp(operand, "-") != 0 ? fopen(operand, "rb") : NULL;
    }
    if (strcmp(operand, "-") == 0) {
        if (command->has_read_stdin) {
            return fail(command, operand, "standard input can be read only once; save it to a file",
                        "");
        }
        command->has_read_stdin = true;
        return nmtdiff_read(command->comparison, stdin, operand, which);
    }
    if (file == NULL) {
        return fail(command, operand, "cannot open: ", strerror(errno));
    }
    const nmtdiff_status status = nmtdiff_read(command->comparison, file, operand, which);
    (void)fclose(file);
    return status;
}

static bool read_operands(Command *command, const Operands *operands) {
    const long which = operands->has_sides    ? -1
                       : operands->count == 2 ? NMTDIFF_ONE_OR_SERIES
                                              : NMTDIFF_ALL_REPORTS;
    if (!operands->has_sides) {
        undo_glob_order(operands->items, operands->count);
    }
    bool ok = true;
    for (size_t i = 0; ok && i <= operands->count; i++) {
        if (operands->has_sides && i == operands->before_count) {
            ok = nmtdiff_set_option(command->comparison, "vs", NULL) == NMTDIFF_OK;
        }
        ok = ok && (i == operands->count ||
                    read_operand(command, operands->items[i], which) == NMTDIFF_OK);
    }
    return ok;
}

/* A file that cannot be read stops no other. */
static bool end_process(Command *command, const char *name) {
    const bool ok =
        nmtdiff_end_process(command->comparison, name,
                            command->failure[0] != '\0' ? command->failure : NULL) == NMTDIFF_OK;
    command->failure[0] = '\0';
    print_messages(command);
    return ok;
}

static bool read_each_pair(Command *command, const Operands *operands) {
    bool ok = true;
    NamePairs pairs = name_pairs_start(operands->items, operands->before_count, operands->count);
    for (NamePair pair; ok && name_pairs_next(&pairs, &pair);) {
        if (pair.failure != NULL) {
            (void)fail(command, pair.files[0], pair.failure, "");
        } else if (read_operand(command, pair.files[0], NMTDIFF_ONE_OR_SERIES) == NMTDIFF_OK) {
            (void)read_operand(command, pair.files[1], NMTDIFF_ONE_OR_SERIES);
        }
        ok = end_process(command, pair.name);
    }
    return ok;
}

static bool read_each(Command *command, const Operands *operands) {
    command->each = true;
    if (operands->has_sides) {
        return read_each_pair(command, operands);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < operands->count; i++) {
        (void)read_operand(command, operands->items[i], NMTDIFF_ALL_REPORTS);
        ok = end_process(command, operands->items[i]);
    }
    return ok;
}

static nmtdiff_status compare(Command *command, const Operands *operands) {
    if (operands->count == 0) {
        (void)fputs(usage, stderr);
        return NMTDIFF_ERROR;
    }
    if (!(operands->each ? read_each : read_operands)(command, operands) ||
        nmtdiff_compare(command->comparison) != NMTDIFF_OK) {
        return NMTDIFF_ERROR;
    }
    /* Before the rows, so that "| head" cannot end the program with a warning untold. */
    print_messages(command);
    return nmtdiff_write(command->comparison, stdout) != NMTDIFF_OK
               ? NMTDIFF_ERROR
               : nmtdiff_verdict(command->comparison);
}

static nmtdiff_status run(Command *command, char **arguments, size_t count) {
    Operands operands = {arguments, count, false, 0, false};
    const Action action = parse_arguments(command->comparison, &operands);
    if (action == ACTION_COMPARE) {
        return compare(command, &operands);
    }
    if (action == ACTION_THREE_SIDES) {
        (void)fputs("nmtdiff: error: --vs is given twice; it stands once, between the two sides\n",
                    stderr);
        return NMTDIFF_ERROR;
    }
    if (action == ACTION_FAIL) {
        return NMTDIFF_ERROR;
    }
    const bool written = action == ACTION_HELP
                             ? nmtdiff_write_help(stdout) == NMTDIFF_OK
                             : printf("nmtdiff %s\n", nmtdiff_version()) > 0 && fflush(stdout) == 0;
    if (!written) {
        (void)fprintf(stderr, "nmtdiff: error: cannot write the output: %s\n", strerror(errno));
    }
    return written ? NMTDIFF_OK : NMTDIFF_ERROR;
}

int main(int argc, char **argv) {
    Command command = {.comparison = nmtdiff_create()};
    if (command.comparison == NULL) {
        (void)fputs("nmtdiff: error: out of memory\n", stderr);
        return NMTDIFF_ERROR;
    }
    const nmtdiff_status status = run(&command, argv + 1, argc > 0 ? (size_t)argc - 1 : 0);
    print_messages(&command);
    nmtdiff_free(command.comparison);
    return (int)status;
}
