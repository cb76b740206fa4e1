/* The public functions, which only call the stages. */
#include <nmtdiff/nmtdiff.h>

#include <stdlib.h>

#include "api/options.h"
#include "emit/cells.h"
#include "parse/job.h"

/* CMakeLists.txt reads this line. */
#define VERSION "2.0.0"

struct nmtdiff {
    jmp_buf escape;
    Arena arena;           /* the root */
    bool is_out_of_memory; /* the pool may be half updated, so nothing more is done */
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

/* The arguments of a public function, for its step. */
typedef struct {
    const char *name;
    const char *text;
    FILE *stream;
    long which;
    size_t row;
} Call;

/* Every failure jumps back to here. */
static nmtdiff_status run(nmtdiff *comparison, void (*step)(nmtdiff *, Call *), Call *call) {
    if (comparison->is_out_of_memory) {
        return NMTDIFF_ERROR;
    }
    switch (setjmp(comparison->escape)) {
    case 0:
        step(comparison, call);
        return NMTDIFF_OK;
    case ESCAPE_NO_MEMORY:
        comparison->is_out_of_memory = true;
        return NMTDIFF_ERROR;
    default:
        return NMTDIFF_ERROR;
    }
}

static void discard_result(nmtdiff *comparison) {
    if (comparison->has_compared) {
        comparison->messages.list.count = comparison->messages_before_result;
    }
    arena_clear(comparison->result);
    comparison->has_view = false;
    comparison->has_compared = false;
}

static void start_archive(nmtdiff *comparison, Call *call) {
    (void)call;
    block_free(comparison->archive.pool.arena);
    comparison->archive = (Archive){.file_count = 0};
    pool_init(&comparison->archive.pool, arena_new(&comparison->arena));
    comparison->result = arena_new(comparison->archive.pool.arena);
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
    if (run(comparison, start_archive, NULL) != NMTDIFF_OK) {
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

static void set_option(nmtdiff *comparison, Call *call) {
    discard_result(comparison);
    PlanOptions *plan = &comparison->settings.plan;
    if (!plan->has_sides) {
        plan->before_reports = comparison->archive.samples.count;
    }
    option_set(&comparison->settings, call->name, call->text, &comparison->arena,
               &comparison->messages);
}

nmtdiff_status nmtdiff_set_option(nmtdiff *comparison, const char *name, const char *value) {
    return run(comparison, set_option, &(Call){name, .text = value});
}

static void read_stream(nmtdiff *comparison, Call *call) {
    discard_result(comparison);
    const bool takes_last = call->which == NMTDIFF_ONE_REPORT;
    const size_t found = read_reports(&comparison->archive, call->stream,
                                      printable_copy(&comparison->arena, call->name),
                                      takes_last ? -1 : call->which, &comparison->messages);
    if (takes_last && found > 1) {
        const Samples *samples = &comparison->archive.samples;
        WARN(
            &comparison->messages, samples->items[samples->count - 1]->origin.place,
            "the file has %zu reports, and the last is taken; choose one with FILE@N, or give only this file to compare them all",
            found);
    }
}

nmtdiff_status nmtdiff_read(nmtdiff *comparison, FILE *stream, const char *name, long which) {
    return run(comparison, read_stream, &(Call){name, .stream = stream, .which = which});
}

static void compare(nmtdiff *comparison) {
    Messages *messages = &comparison->messages;
    if (comparison->archive.samples.count == 0 && comparison->archive.kill == NULL) {
        FAIL(messages, NOWHERE, "there is nothing to compare: no report has been read");
    }
    options_agree(&comparison->settings, messages);
    pipeline_run(&comparison->view, &comparison->archive, &comparison->settings, messages,
                 comparison->result);
    if (comparison->settings.strict &&
        messages_count(messages, comparison->messages_before_process, SEVERITY_WARNING) > 0) {
        FAIL(messages, NOWHERE, "there was a warning, and --strict treats it as an error");
    }
    comparison->has_view = true;
}

static void check_each(nmtdiff *comparison, Call *call) {
    discard_result(comparison);
    if (!comparison->settings.each) {
        FAIL(&comparison->messages, NOWHERE, "nmtdiff_end_process needs the option \"each\"");
    }
    options_agree(&comparison->settings, &comparison->messages);
    call->name = printable_copy(&comparison->arena, call->name);
}

static void compare_process(nmtdiff *comparison, Call *call) {
    Messages *messages = &comparison->messages;
    if (call->text != NULL) {
        FAIL(messages, ((Place){call->name, 0}), "%s", call->text);
    }
    if (messages_count(messages, comparison->messages_before_process, SEVERITY_ERROR) == 0) {
        compare(comparison);
    }
}

static void keep_process(nmtdiff *comparison, Call *call) {
    Messages *messages = &comparison->messages;
    messages_name_file(messages, comparison->messages_before_process, call->name);
    fleet_add(&comparison->fleet, call->name, comparison->has_view ? &comparison->view : NULL,
              messages, comparison->messages_before_process);
    comparison->messages_before_process = messages->list.count;
    comparison->has_view = false;
    start_archive(comparison, call);
}

nmtdiff_status nmtdiff_end_process(nmtdiff *comparison, const char *name, const char *failure) {
    Call call = {name, .text = failure};
    if (run(comparison, check_each, &call) != NMTDIFF_OK) {
        return NMTDIFF_ERROR;
    }
    (void)run(comparison, compare_process, &call); /* a process that fails gets a row too */
    return run(comparison, keep_process, &call);
}

static void compare_all(nmtdiff *comparison, Call *call) {
    (void)call;
    Fleet *fleet = &comparison->fleet;
    discard_result(comparison);
    comparison->messages_before_result = comparison->messages.list.count;
    comparison->has_compared = true;
    if (!comparison->settings.each) {
        compare(comparison);
        return;
    }
    options_agree(&comparison->settings, &comparison->messages);
    if (fleet->processes.count == 0) {
        FAIL(&comparison->messages, NOWHERE,
             "there is nothing to compare: call nmtdiff_end_process first");
    }
    fleet_sort(fleet);
    comparison->view = (View){&comparison->settings.view, comparison->result, fleet,
                              .limits = {.result = fleet->result}};
    comparison->has_view = true;
}

nmtdiff_status nmtdiff_compare(nmtdiff *comparison) {
    return run(comparison, compare_all, NULL);
}

static void write_view(nmtdiff *comparison, Call *call) {
    if (!comparison->has_view) {
        FAIL(&comparison->messages, NOWHERE,
             "there is nothing to write: call nmtdiff_compare first");
    }
    const Format *format = comparison->settings.format;
    Writer writer = {.stream = call->stream};
    (comparison->settings.each ? format->emit_fleet : format->emit)(&writer, &comparison->view);
    if (!writer_finish(&writer)) {
        FAIL(&comparison->messages, NOWHERE, "cannot write the output: %s",
             strerror(writer.error_number));
    }
}

nmtdiff_status nmtdiff_write(nmtdiff *comparison, FILE *stream) {
    return run(comparison, write_view, &(Call){.stream = stream});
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

static void find_cell(nmtdiff *comparison, Call *call) {
    const Record record = record_of_row(&comparison->view, view_row(&comparison->view, call->row));
    for (const Cell *cell = record.cells; cell->name != NULL; cell++) {
        if (strcmp(cell->name, call->name) == 0) {
            call->text = cell->list != NULL
                             ? texts_join(comparison->result, *cell->list, ";")
                             : arena_format(comparison->result, "%s", cell_text(cell));
        }
    }
}

const char *nmtdiff_cell(nmtdiff *comparison, size_t row, const char *column) {
    Call call = {column, .row = row};
    return row < nmtdiff_row_count(comparison) && run(comparison, find_cell, &call) == NMTDIFF_OK
               ? call.text
               : NULL;
}

const char *nmtdiff_message(const nmtdiff *comparison, size_t index) {
    if (index < comparison->messages.list.count) {
        return comparison->messages.list.items[index].text;
    }
    return index == comparison->messages.list.count && comparison->is_out_of_memory
               ? "error: out of memory; give fewer reports, or pick two with FILE@N"
               : NULL;
}

const char *nmtdiff_version(void) {
    return VERSION;
}
