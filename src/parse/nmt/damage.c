/* The lines of a report that are lost, or cannot be read. */
#include "parse/nmt/nmt.h"

enum {
    MAX_TOTAL_WARNINGS = 10
};

const ProblemType problem_unreadable = {
    "cannot read this line: expected ",
    "; its figures are unknown, so correct the line or capture the report again",
    .explains_cut = true};

static void note_lost_report(Context *context) {
    context->lost.first |= context->report_count == 0 && !context->builder->is_open;
    context->lost.last = true;
    context->lost.any = true;
}

/* The problem is stored with the report above, if there is one, so that FILE@N ignores it
 * with that report. */
static void tell_of_lost_report(Context *context, const ProblemType *type, const char *detail) {
    if (context->builder->is_open && context->builder->sample.has_nmt) {
        note_problem(context, type, detail);
    } else if (nmt_of(context)->unreadable_totals++ < MAX_TOTAL_WARNINGS) {
        problem_warn(context->messages, &(Problem){type, context_place(context), 1, detail});
    }
}

void tell_of_unreadable_total(Context *context) {
    static const ProblemType unreadable = {"cannot read this Total line: expected ",
                                           .after = "; this report is ignored"};
    static const ProblemType cut = {
        "the file is cut short in this Total line; this report is ignored", .after = ""};
    tell_of_lost_report(context, context->line->ended ? &unreadable : &cut,
                        context->line->ended ? context->token.expected : NULL);
}

void lose_report(Context *context) {
    heading_clear(context->heading);
    context->lost.unfinished = !context->line->ended;
    if (context->line->ended) {
        note_lost_report(context);
    }
}

void on_missing_total(Context *context) {
    static const ProblemType problem = {LOST_TOTAL, .after = ""};
    if (!context->lost.last) {
        tell_of_lost_report(context, &problem, NULL);
    }
    note_lost_report(context);
}

/* A last line that is cut gets its warning from the checks. */
static void note_unreadable(Context *context) {
    NmtData *nmt = context->data;
    nmt->last_line = context->line->number;
    nmt->ends_mid_line = !context->line->ended;
    if (context->line->ended) {
        note_problem(context, &problem_unreadable, context->token.expected);
    }
}

void lose_category(Context *context) {
    note_unreadable(context);
    context->builder->sample.lists[LIST_SUMMARY].lost_lines = true;
    context->builder->sample.summary_end = context->line->number;
}

void lose_name(Context *context) {
    context->token.expected = "a category's name before (reserved=";
    lose_category(context);
}

void lose_part(Context *context) {
    note_unreadable(context);
    builder_newest_category(context->builder)->complete = false;
    context->builder->sample.summary_end = context->line->number;
}

void lose_region(Context *context) {
    note_unreadable(context);
    context->builder->sample.map.lost_lines = true;
}

void lose_site(Context *context) {
    note_unreadable(context);
    builder_lose_sites(context->builder);
    open_details(context);
}
