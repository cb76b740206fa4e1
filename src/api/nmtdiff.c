/* The public functions, which only call the stages. */
#include <nmtdiff/nmtdiff.h>

#include <stdlib.h>

#include "api/pipeline.h"
#include "api/values.h"
#include "emit/cells.h"
#include "parse/reader.h"

/* CMakeLists.txt reads this line. */
#define VERSION "2.0.0"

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

/* Running out of memory can leave the pool half updated, so nothing more is done after that. */
static bool is_usable(const nmtdiff *comparison) {
    return !comparison->messages.out_of_memory;
}

/* Returns the index of the next message. */
static size_t discard_result(nmtdiff *comparison) {
    if (comparison->has_compared) {
        comparison->messages.list.count = comparison->messages_before_result;
    }
    view_free(&comparison->view);
    arena_free(&comparison->result);
    comparison->has_view = false;
    comparison->has_compared = false;
    return comparison->messages.list.count;
}

/* A stage that fails with no error of its own ran out of memory. */
static nmtdiff_status conclude(nmtdiff *comparison, bool ok, size_t first_message) {
    Messages *messages = &comparison->messages;
    messages->out_of_memory |= !ok && messages_count(messages, first_message, SEVERITY_ERROR) == 0;
    return ok && is_usable(comparison) ? NMTDIFF_OK : NMTDIFF_ERROR;
}

nmtdiff *nmtdiff_create(void) {
    nmtdiff *comparison = calloc(1, sizeof *comparison);
    if (comparison == NULL || !pool_init(&comparison->archive.pool)) {
        nmtdiff_free(comparison);
        return NULL;
    }
    comparison->settings.view =
        (ViewOptions){formats->audience, .top = UNKNOWN, .by = BY_DEFAULT, .scale = KIB};
    comparison->settings.format = formats;
    return comparison;
}

void nmtdiff_free(nmtdiff *comparison) {
    if (comparison == NULL) {
        return;
    }
    discard_result(comparison);
    archive_free(&comparison->archive);
    fleet_free(&comparison->fleet);
    free(comparison->settings.view.categories.items);
    free(comparison->settings.limits.items);
    messages_free(&comparison->messages);
    arena_free(&comparison->names);
    free(comparison);
}

nmtdiff_status nmtdiff_set_option(nmtdiff *comparison, const char *name, const char *value) {
    const size_t first = discard_result(comparison);
    PlanOptions *plan = &comparison->settings.plan;
    if (!plan->has_sides) {
        plan->before_reports = comparison->archive.samples.count;
    }
    const bool ok =
        option_set(&comparison->settings, name, value, &comparison->names, &comparison->messages);
    return conclude(comparison, ok, first);
}

nmtdiff_status nmtdiff_read(nmtdiff *comparison, FILE *stream, const char *name, long which) {
    const size_t first = discard_result(comparison);
    const char *file = printable_copy(&comparison->names, name);
    if (file == NULL || !is_usable(comparison)) {
        return conclude(comparison, false, first);
    }
    size_t found = 0;
    const bool ok =
        read_reports(&comparison->archive, stream, file, which == NMTDIFF_ONE_REPORT ? -1 : which,
                     &comparison->messages, &found);
    if (ok && which == NMTDIFF_ONE_REPORT && found > 1) {
        const Samples *samples = &comparison->archive.samples;
        WARN(
            &comparison->messages, samples->items[samples->count - 1]->origin.place,
            "the file has %zu reports, and the last is taken; choose one with FILE@N, or give only this file to compare them all",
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
           FAIL(messages, NOWHERE, "there was a warning, and --strict treats it as an error");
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
    comparison->messages_before_process = discard_result(comparison);
    archive_free(&comparison->archive);
    comparison->archive = (Archive){.file_count = 0};
    messages->out_of_memory |= !ok || !pool_init(&comparison->archive.pool);
    return is_usable(comparison);
}

nmtdiff_status nmtdiff_end_process(nmtdiff *comparison, const char *name, const char *failure) {
    const size_t first = discard_result(comparison);
    Messages *messages = &comparison->messages;
    const char *copy = printable_copy(&comparison->names, name);
    const bool ok = copy != NULL && is_usable(comparison) &&
                    (comparison->settings.each ||
                     FAIL(messages, NOWHERE, "nmtdiff_end_process needs the option \"each\"")) &&
                    options_agree(&comparison->settings, messages) &&
                    end_process(comparison, copy, failure);
    return conclude(comparison, ok, first);
}

static bool rank_fleet(nmtdiff *comparison) {
    Fleet *fleet = &comparison->fleet;
    fleet_sort(fleet);
    comparison->view = (View){&comparison->settings.view, &comparison->result, fleet,
                              .limits = {.result = fleet->result}};
    return options_agree(&comparison->settings, &comparison->messages) &&
           (fleet->processes.count > 0 ||
            FAIL(&comparison->messages, NOWHERE,
                 "there is nothing to compare: call nmtdiff_end_process first"));
}

nmtdiff_status nmtdiff_compare(nmtdiff *comparison) {
    const size_t first = discard_result(comparison);
    comparison->messages_before_result = first;
    comparison->has_compared = true;
    const bool ok =
        is_usable(comparison) && (comparison->settings.each ? rank_fleet : compare)(comparison);
    const nmtdiff_status status = conclude(comparison, ok, first);
    comparison->has_view = status == NMTDIFF_OK;
    return status;
}

static bool write_view(nmtdiff *comparison, FILE *stream) {
    if (!comparison->has_view) {
        return FAIL(&comparison->messages, NOWHERE,
                    "there is nothing to write: call nmtdiff_compare first");
    }
    const Format *format = comparison->settings.format;
    Writer writer = {.stream = stream};
    (comparison->settings.each ? format->emit_fleet : format->emit)(&writer, &comparison->view);
    return !comparison->result.failed &&
           (writer_finish(&writer) ||
            FAIL(&comparison->messages, NOWHERE, "cannot write the output: %s",
                 strerror(writer.error_number)));
}

nmtdiff_status nmtdiff_write(nmtdiff *comparison, FILE *stream) {
    const size_t first = comparison->messages.list.count;
    return conclude(comparison, write_view(comparison, stream), first);
}

nmtdiff_status nmtdiff_verdict(const nmtdiff *comparison) {
    static const nmtdiff_status statuses[] = {[RESULT_HELD] = NMTDIFF_OK,
                                              [RESULT_EXCEEDED] = NMTDIFF_EXCEEDED,
                                              [RESULT_UNJUDGED] = NMTDIFF_ERROR};
    return comparison->has_view ? statuses[comparison->view.limits.result] : NMTDIFF_ERROR;
}

size_t nmtdiff_row_count(const nmtdiff *comparison) {
    return comparison->has_view ? view_row_count(&comparison->view) : 0;
}

const char *nmtdiff_cell(nmtdiff *comparison, size_t row, const char *column) {
    if (row >= nmtdiff_row_count(comparison)) {
        return NULL;
    }
    const Record record = record_of_row(&comparison->view, view_row(&comparison->view, row));
    const Cell *cell = record.cells;
    while (cell->name != NULL && strcmp(cell->name, column) != 0) {
        cell++;
    }
    Arena *arena = &comparison->result;
    const char *text =
        cell->text != NULL ? cell->text : arena_format(arena, "%s", cell->literal.text);
    for (size_t i = 0; cell->list != NULL && i < cell->list->count; i++) {
        text = arena_join(arena, text, ";", cell->list->items[i]);
    }
    return cell->name != NULL && !arena->failed ? text : NULL;
}

const char *nmtdiff_message(const nmtdiff *comparison, size_t index) {
    if (index < comparison->messages.list.count) {
        return comparison->messages.list.items[index].text;
    }
    return index == comparison->messages.list.count && !is_usable(comparison)
               ? "error: out of memory; give fewer reports, or pick two with FILE@N"
               : NULL;
}

const char *nmtdiff_version(void) {
    return VERSION;
}
