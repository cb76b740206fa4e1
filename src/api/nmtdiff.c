/* The public functions, which only call the stages. */
#include <nmtdiff/nmtdiff.h>

#include <stdlib.h>

#include "api/options.h"
#include "emit/cells.h"
#include "parse/reader.h"

/* CMakeLists.txt reads this line. */
#define VERSION "2.0.0"

struct nmtdiff {
    Escape escape; /* every failure jumps back to the public function that set it */
    Arena arena;   /* the root */
    Settings settings;
    Archive archive;
    Messages messages;

    Arena *result;
    View view;
    bool has_view;
    bool has_compared;
    size_t messages_before_result;
    Fleet fleet;
    size_t messages_before_process;
};

/* Running out of memory can leave the pool half updated, so nothing more is done after that. */
static void discard_result(nmtdiff *comparison) {
    comparison->has_view = false;
    if (comparison->escape.is_out_of_memory) {
        arena_run_out(&comparison->arena);
    }
    if (comparison->has_compared) {
        comparison->messages.list.count = comparison->messages_before_result;
    }
    arena_clear(comparison->result);
    comparison->has_compared = false;
}

static void start_archive(nmtdiff *comparison) {
    block_free(comparison->archive.pool.arena);
    comparison->archive = (Archive){.file_count = 0};
    pool_init(&comparison->archive.pool, arena_new(&comparison->arena));
    comparison->result = arena_new(comparison->archive.pool.arena);
}

static bool start(nmtdiff *comparison) {
    if (setjmp(comparison->escape.point) != 0) {
        return false;
    }
    start_archive(comparison);
    return true;
}

nmtdiff *nmtdiff_create(void) {
    nmtdiff *comparison = calloc(1, sizeof *comparison);
    if (comparison == NULL) {
        return NULL;
    }
    comparison->arena.escape = &comparison->escape;
    comparison->messages.arena = comparison->fleet.arena = &comparison->arena;
    comparison->settings.view =
        (ViewOptions){formats->audience, .top = UNKNOWN, .by = BY_DEFAULT, .scale = KIB};
    comparison->settings.format = formats;
    if (!start(comparison)) {
        nmtdiff_free(comparison);
        return NULL;
    }
    return comparison;
}

void nmtdiff_free(nmtdiff *comparison) {
    if (comparison != NULL) {
        arena_clear(&comparison->arena);
        free(comparison);
    }
}

nmtdiff_status nmtdiff_set_option(nmtdiff *comparison, const char *name, const char *value) {
    if (setjmp(comparison->escape.point) != 0) {
        return NMTDIFF_ERROR;
    }
    discard_result(comparison);
    PlanOptions *plan = &comparison->settings.plan;
    if (!plan->has_sides) {
        plan->before_reports = comparison->archive.samples.count;
    }
    option_set(&comparison->settings, name, value, &comparison->messages);
    return NMTDIFF_OK;
}

nmtdiff_status nmtdiff_read(nmtdiff *comparison, FILE *stream, const char *name, long which) {
    if (setjmp(comparison->escape.point) != 0) {
        return NMTDIFF_ERROR;
    }
    discard_result(comparison);
    const size_t found =
        read_reports(&comparison->archive, stream, printable_copy(&comparison->arena, name),
                     which == NMTDIFF_ONE_REPORT ? -1 : which, &comparison->messages);
    if (which == NMTDIFF_ONE_REPORT && found > 1) {
        const Samples *samples = &comparison->archive.samples;
        WARN(
            &comparison->messages, samples->items[samples->count - 1]->origin.place,
            "the file has %zu reports, and the last is taken; choose one with FILE@N, or give only this file to compare them all",
            found);
    }
    return NMTDIFF_OK;
}

/* This calls setjmp itself. So a caller that allocates afterwards must call setjmp again. */
static bool compare(nmtdiff *comparison) {
    if (setjmp(comparison->escape.point) != 0) {
        return false;
    }
    Messages *messages = &comparison->messages;
    if (comparison->archive.samples.count == 0 && comparison->archive.kill == NULL) {
        FAIL(messages, NOWHERE, "there is nothing to compare: no report has been read");
    }
    pool_trim(&comparison->archive.pool);
    pipeline_run(&comparison->view, &comparison->archive, &comparison->settings, messages,
                 comparison->result);
    if (comparison->settings.strict &&
        messages_count(messages, comparison->messages_before_process, SEVERITY_WARNING) > 0) {
        FAIL(messages, NOWHERE, "there was a warning, and --strict treats it as an error");
    }
    return true;
}

/* Adds the row for a process. view is NULL if the process could not be compared. */
static nmtdiff_status keep_process(nmtdiff *comparison, const char *name, const View *view) {
    if (setjmp(comparison->escape.point) != 0) {
        return NMTDIFF_ERROR;
    }
    Messages *messages = &comparison->messages;
    messages_name_file(messages, comparison->messages_before_process, name);
    fleet_add(&comparison->fleet, name, view, messages, comparison->messages_before_process);
    comparison->messages_before_process = messages->list.count;
    discard_result(comparison);
    start_archive(comparison);
    return NMTDIFF_OK;
}

/* Whether all of the process's files were read. */
static bool check_process(nmtdiff *comparison, const char *name, const char *failure) {
    Messages *messages = &comparison->messages;
    if (!comparison->settings.each) {
        FAIL(messages, NOWHERE, "nmtdiff_end_process needs the option \"each\"");
    }
    options_agree(&comparison->settings, messages);
    if (failure != NULL) {
        messages_add(messages, SEVERITY_ERROR, (Place){name, 0}, "%s", failure);
    }
    return messages_count(messages, comparison->messages_before_process, SEVERITY_ERROR) == 0;
}

nmtdiff_status nmtdiff_end_process(nmtdiff *comparison, const char *name, const char *failure) {
    if (setjmp(comparison->escape.point) != 0) {
        return NMTDIFF_ERROR;
    }
    discard_result(comparison);
    const char *file = printable_copy(&comparison->arena, name);
    const bool is_compared = check_process(comparison, file, failure) && compare(comparison);
    return keep_process(comparison, file, is_compared ? &comparison->view : NULL);
}

nmtdiff_status nmtdiff_compare(nmtdiff *comparison) {
    if (setjmp(comparison->escape.point) != 0) {
        return NMTDIFF_ERROR;
    }
    Fleet *fleet = &comparison->fleet;
    discard_result(comparison);
    comparison->messages_before_result = comparison->messages.list.count;
    comparison->has_compared = true;
    options_agree(&comparison->settings, &comparison->messages);
    if (comparison->settings.each && fleet->processes.count == 0) {
        FAIL(&comparison->messages, NOWHERE,
             "there is nothing to compare: call nmtdiff_end_process first");
    }
    fleet_sort(fleet);
    comparison->view = (View){&comparison->settings.view, comparison->result, fleet,
                              .limits = {.result = fleet->result}};
    comparison->has_view = comparison->settings.each || compare(comparison);
    return comparison->has_view ? NMTDIFF_OK : NMTDIFF_ERROR;
}

nmtdiff_status nmtdiff_write(nmtdiff *comparison, FILE *stream) {
    if (setjmp(comparison->escape.point) != 0) {
        return NMTDIFF_ERROR;
    }
    if (!comparison->has_view) {
        FAIL(&comparison->messages, NOWHERE,
             "there is nothing to write: call nmtdiff_compare first");
    }
    const Format *format = comparison->settings.format;
    Writer writer = {.stream = stream};
    (comparison->settings.each ? format->emit_fleet : format->emit)(&writer, &comparison->view);
    if (!writer_finish(&writer)) {
        FAIL(&comparison->messages, NOWHERE, "cannot write the output: %s",
             strerror(writer.error_number));
    }
    return NMTDIFF_OK;
}

nmtdiff_status nmtdiff_verdict(const nmtdiff *comparison) {
    static const nmtdiff_status statuses[] = {[RESULT_HELD] = NMTDIFF_OK,
                                              [RESULT_EXCEEDED] = NMTDIFF_EXCEEDED,
                                              [RESULT_UNJUDGED] = NMTDIFF_ERROR};
    return comparison->has_view ? statuses[comparison->view.limits.result] : NMTDIFF_ERROR;
}

size_t nmtdiff_row_count(const nmtdiff *comparison) {
    return comparison->has_view ? comparison->view.rows.count : 0;
}

const char *nmtdiff_cell(nmtdiff *comparison, size_t row, const char *column) {
    if (row >= nmtdiff_row_count(comparison)) {
        return NULL;
    }
    if (setjmp(comparison->escape.point) != 0) {
        return NULL;
    }
    const Record record = record_of_row(&comparison->view, comparison->view.rows.items[row]);
    for (const Cell *cell = record.cells; cell->name != NULL; cell++) {
        if (strcmp(cell->name, column) == 0) {
            return cell->list != NULL ? texts_join(comparison->result, *cell->list, ";")
                                      : arena_format(comparison->result, "%s", cell_text(cell));
        }
    }
    return NULL;
}

const char *nmtdiff_message(const nmtdiff *comparison, size_t index) {
    if (index < comparison->messages.list.count) {
        return comparison->messages.list.items[index].text;
    }
    return index == comparison->messages.list.count && comparison->escape.is_out_of_memory
               ? "error: out of memory; give fewer reports, or pick two with FILE@N"
               : NULL;
}

const char *nmtdiff_version(void) {
    return VERSION;
}
