/* The public functions, which only join the stages together. */
#include <nmtdiff/nmtdiff.h>

#include <stdlib.h>

#include "api/options.h"
#include "api/pipeline.h"
#include "base/printable.h"
#include "emit/cells.h"
#include "parse/reader.h"

/* CMakeLists.txt reads this line. */
#define VERSION "1.2.0"

struct nmtdiff {
    Settings settings;
    Archive archive;
    Messages messages;
    Arena names; /* of files, and option values */

    Arena result;
    View view;
    bool has_view;
    bool has_compared;
    size_t messages_before_result;
    Fleet fleet;
    size_t messages_before_process;
};

static size_t message_count(const nmtdiff *comparison) {
    return comparison->messages.list.count;
}

/* A stage that fails with no error of its own ran out of memory. */
static nmtdiff_status conclude(nmtdiff *comparison, bool ok, size_t first_message) {
    Messages *messages = &comparison->messages;
    messages->out_of_memory |= !ok && messages_count(messages, first_message, SEVERITY_ERROR) == 0;
    return ok && !messages->out_of_memory ? NMTDIFF_OK : NMTDIFF_ERROR;
}

static void discard_result(nmtdiff *comparison) {
    if (comparison->has_compared) {
        comparison->messages.list.count = comparison->messages_before_result;
    }
    arena_free(&comparison->result);
    comparison->has_view = false;
    comparison->has_compared = false;
}

nmtdiff *nmtdiff_create(void) {
    nmtdiff *comparison = calloc(1, sizeof *comparison);
    if (comparison == NULL || !pool_init(&comparison->archive.pool)) {
        nmtdiff_free(comparison);
        return NULL;
    }
    comparison->settings.view = (ViewOptions){.top = UNKNOWN, .by = BY_DEFAULT, .scale = KIB};
    settings_use_format(&comparison->settings, format_at(0));
    return comparison;
}

void nmtdiff_free(nmtdiff *comparison) {
    if (comparison == NULL) {
        return;
    }
    archive_free(&comparison->archive);
    fleet_free(&comparison->fleet);
    free(comparison->settings.view.categories.items);
    free(comparison->settings.limits.items);
    messages_free(&comparison->messages);
    arena_free(&comparison->names);
    arena_free(&comparison->result);
    free(comparison);
}

/* Running out of memory can leave the pool half updated, so nothing more is done after it. */
static bool is_usable(const nmtdiff *comparison) {
    return !comparison->messages.out_of_memory;
}

nmtdiff_status nmtdiff_set_option(nmtdiff *comparison, const char *name, const char *value) {
    discard_result(comparison);
    const size_t first = message_count(comparison);
    PlanOptions *plan = &comparison->settings.plan;
    if (!plan->has_sides) {
        plan->before_reports = comparison->archive.samples.count;
    }
    return conclude(
        comparison,
        option_set(&comparison->settings, name, value, &comparison->names, &comparison->messages),
        first);
}

nmtdiff_status nmtdiff_read(nmtdiff *comparison, FILE *stream, const char *name, long which) {
    discard_result(comparison);
    const size_t first = message_count(comparison);
    char *file = arena_copy(&comparison->names, name, strlen(name));
    if (file == NULL || !is_usable(comparison)) {
        return conclude(comparison, false, first);
    }
    make_printable(file);
    size_t found = 0;
    const bool ok =
        read_reports(&comparison->archive, stream, file, which == NMTDIFF_ONE_REPORT ? -1 : which,
                     &comparison->messages, &found);
    if (ok && which == NMTDIFF_ONE_REPORT && found > 1) {
        const Samples *samples = &comparison->archive.samples;
        WARN(
            &comparison->messages, samples->items[samples->count - 1]->origin.place,
            "the file has %zu reports, and the last is taken; choose one with FILE@N, or give the file alone to compare them all",
            found);
    }
    return conclude(comparison, ok, first);
}

static bool compare(nmtdiff *comparison) {
    Messages *messages = &comparison->messages;

    if (comparison->archive.samples.count == 0 && comparison->archive.kill == NULL) {
        return FAIL(messages, NOWHERE, "there is nothing to compare: no report has been read");
    }
    if (!options_agree(&comparison->settings, messages) ||
        !pipeline_run(&comparison->view, &comparison->archive, &comparison->settings, messages,
                      &comparison->result)) {
        messages->out_of_memory |= comparison->result.failed;
        return false;
    }
    return !comparison->settings.strict ||
           messages_count(messages, comparison->messages_before_process, SEVERITY_WARNING) == 0 ||
           FAIL(messages, NOWHERE, "--strict makes a warning an error");
}

static bool end_process(nmtdiff *comparison, const char *name, const char *failure) {
    Messages *messages = &comparison->messages;
    const size_t first = comparison->messages_before_process;
    if (failure != NULL) {
        messages_add(messages, SEVERITY_ERROR, (Place){name, 0}, "%s", failure);
    }
    const bool compared =
        messages_count(messages, first, SEVERITY_ERROR) == 0 && compare(comparison);
    messages_name_file(messages, first, name);
    const bool ok =
        is_usable(comparison) &&
        fleet_add(&comparison->fleet, name, compared ? &comparison->view : NULL, messages, first);
    comparison->messages_before_process = message_count(comparison);
    arena_free(&comparison->result);
    archive_free(&comparison->archive);
    comparison->archive = (Archive){.file_count = 0};
    messages->out_of_memory |= !ok || !pool_init(&comparison->archive.pool);
    return is_usable(comparison);
}

nmtdiff_status nmtdiff_end_process(nmtdiff *comparison, const char *name, const char *failure) {
    discard_result(comparison);
    const size_t first = message_count(comparison);
    char *copy = arena_copy(&comparison->names, name, strlen(name));
    if (copy != NULL) {
        make_printable(copy);
    }
    return conclude(comparison,
                    copy != NULL && is_usable(comparison) &&
                        (comparison->settings.each ||
                         FAIL(&comparison->messages, NOWHERE,
                              "a process can be ended only with the option each")) &&
                        options_agree(&comparison->settings, &comparison->messages) &&
                        end_process(comparison, copy, failure),
                    first);
}

static bool rank_fleet(nmtdiff *comparison) {
    fleet_sort(&comparison->fleet);
    comparison->view = (View){.limits = {.result = comparison->fleet.has_trouble ? RESULT_UNJUDGED
                                                   : comparison->fleet.counts[PROCESS_EXCEEDED] > 0
                                                       ? RESULT_EXCEEDED
                                                       : RESULT_HELD}};
    return options_agree(&comparison->settings, &comparison->messages) &&
           (comparison->fleet.processes.count > 0 ||
            FAIL(&comparison->messages, NOWHERE,
                 "there is nothing to compare: no process has been ended"));
}

nmtdiff_status nmtdiff_compare(nmtdiff *comparison) {
    discard_result(comparison);
    const size_t first = message_count(comparison);
    comparison->messages_before_result = first;
    comparison->has_compared = true;
    const nmtdiff_status status = conclude(
        comparison,
        is_usable(comparison) && (comparison->settings.each ? rank_fleet : compare)(comparison),
        first);
    comparison->has_view = status == NMTDIFF_OK;
    return status;
}

static bool write_view(nmtdiff *comparison, FILE *stream) {
    if (!comparison->has_view) {
        return FAIL(&comparison->messages, NOWHERE,
                    "there is nothing to write: the reports have not been compared");
    }
    Writer writer;
    writer_init(&writer, stream);
    if (comparison->settings.each) {
        comparison->settings.format->emit_fleet(&writer, &comparison->fleet,
                                                &comparison->settings.view);
    } else {
        comparison->settings.format->emit(&writer, &comparison->view);
    }
    if (writer.out_of_memory) {
        return false;
    }
    return writer_finish(&writer) ||
           FAIL(&comparison->messages, NOWHERE, "cannot write the output: %s",
                strerror(writer.error_number));
}

nmtdiff_status nmtdiff_write(nmtdiff *comparison, FILE *stream) {
    const size_t first = message_count(comparison);
    return conclude(comparison, write_view(comparison, stream), first);
}

nmtdiff_status nmtdiff_verdict(const nmtdiff *comparison) {
    const LimitResult worst =
        comparison->has_view ? comparison->view.limits.result : RESULT_UNJUDGED;
    return worst == RESULT_HELD       ? NMTDIFF_OK
           : worst == RESULT_EXCEEDED ? NMTDIFF_EXCEEDED
                                      : NMTDIFF_ERROR;
}

size_t nmtdiff_row_count(const nmtdiff *comparison) {
    return comparison->has_view ? comparison->view.row_count : 0;
}

static const char *cell_text(Arena *arena, Cell cell) {
    if (cell.text != NULL) {
        return cell.text;
    }
    const char *text =
        cell.stack == NULL ? arena_format(arena, "%s", numeral_integer(cell.number).text) : "";
    for (size_t i = 0; cell.stack != NULL && i < cell.stack->frame_count; i++) {
        text = arena_join(arena, text, ";", cell.stack->frames[i]);
    }
    return arena->failed ? NULL : text;
}

const char *nmtdiff_cell(nmtdiff *comparison, size_t row, const char *column) {
    for (Column each = COLUMN_LEVEL;
         row < nmtdiff_row_count(comparison) && each < column_end(&comparison->view); each++) {
        if (strcmp(column, column_name(each)) == 0) {
            return cell_text(&comparison->result, cell_of(view_row(&comparison->view, row), each));
        }
    }
    return NULL;
}

const char *nmtdiff_message(const nmtdiff *comparison, size_t index) {
    if (index < message_count(comparison)) {
        return comparison->messages.list.items[index].text;
    }
    return index == message_count(comparison) && !is_usable(comparison)
               ? "error: out of memory; give fewer reports, or pick two with FILE@N"
               : NULL;
}

const char *nmtdiff_find_option(const char *name_or_letter, nmtdiff_arity *arity) {
    const Option *option = option_find(name_or_letter);
    if (option == NULL) {
        return NULL;
    }
    *arity = option->arity;
    return option->name;
}

const char *nmtdiff_version(void) {
    return VERSION;
}
