#include "parse/nmt/summary.h"

#include "parse/nmt/checks.h"
#include "parse/nmt/line_figures.h"

enum {
    MAX_TOTAL_WARNINGS = 10
};

static void keep_prefix_words(NmtData *nmt, Slice prefix) {
    const Slice words = trailing_words(prefix);
    const size_t length = slice_length(words) < PREFIX_WORDS_SIZE ? slice_length(words) : 0;
    memcpy(nmt->prefix_words, words.at, length);
    nmt->prefix_words[length] = '\0';
}

static LineResult open_report(Context *context, Heading heading) {
    const Token *token = &context->token;
    keep_prefix_words(context->data, token->before);
    return taken_if(context_start_report(context, heading, token->fields.unit,
                                         figures_of_memory(&token->fields)) &&
                    nmt_note_fields(context));
}

static Heading take_heading(Context *context) {
    return heading_take(context->heading, context->token.before, context->token.after);
}

LineResult start_report(Context *context) {
    return open_report(context, take_heading(context));
}

LineResult replace_total(Context *context) {
    const Origin *earlier = &context->builder->sample.origin;
    Heading heading = take_heading(context);
    heading.time = heading.time.kind != MOMENT_NONE ? heading.time : earlier->time;
    heading.process_id = is_known(heading.process_id) ? heading.process_id : earlier->process_id;
    return open_report(context, heading);
}

static void note_lost_report(Context *context) {
    context->lost.first |= context->report_count == 0 && !context->builder->is_open;
    context->lost.last = true;
    context->lost.any = true;
}

/* With the report above it, if there is one, so that warnings come in line order. */
static void tell_of_lost_report(Context *context, const ProblemType *type, const char *detail) {
    NmtData *nmt = context->data;
    if (context->builder->is_open && context->builder->sample.has_nmt) {
        builder_add_problem(context->builder, type, context->line->number, detail);
    } else if (nmt->unreadable_totals++ < MAX_TOTAL_WARNINGS) {
        problem_warn(context->messages, &(Problem){type, context_place(context), 1, detail});
    }
}

void tell_of_unreadable_total(Context *context) {
    static const ProblemType unreadable = {"cannot read this Total line: expected ",
                                           .after = "; the report that it starts is ignored"};
    static const ProblemType cut = {
        "the file is cut short in this Total line; the report that it starts is ignored",
        .after = ""};
    tell_of_lost_report(context, context->line->ended ? &unreadable : &cut,
                        context->line->ended ? context->token.expected : NULL);
}

LineResult lose_report(Context *context) {
    heading_clear(context->heading);
    context->lost.unfinished = !context->line->ended;
    if (context->line->ended) {
        note_lost_report(context);
    }
    return LINE_TAKEN;
}

Slice category_name(const Context *context) {
    const NmtData *nmt = context->data;
    const Slice words = trailing_words(context->token.before);
    Slice name = words;
    if (!take(&name, nmt->prefix_words) || !(take(&name, " ") || slice_is_empty(name))) {
        name = words;
    }
    /* Word processors use letters as bullets: "o Java Heap". */
    if (peek(name, 0) >= 'a' && peek(name, 1) == ' ') {
        name.at += 2;
    }
    return name;
}

bool has_no_name(const Context *context) {
    return slice_is_empty(category_name(context));
}

bool repeats_category(const Context *context) {
    const Slice name = category_name(context);
    const Id id = interner_find(&context->builder->pool->categories, name.at, slice_length(name));
    return id == CATEGORY_TOTAL ||
           (id != NO_ID && builder_find(context->builder, id, KIND_CATEGORY) != NULL);
}

bool is_first_category(const Context *context) {
    return slice_equals(category_name(context), known_category_name(CATEGORY_JAVA_HEAP));
}

/* Until a summary adds up, the heap's line may only be repeated within it. */
bool starts_lost_report(const Context *context) {
    return context->has_total && is_first_category(context) &&
           ((context->state & (TOTALS | SUMMARY)) == 0 ||
            (repeats_category(context) && reaches_total(context->builder)));
}

LineResult on_missing_total(Context *context) {
    static const ProblemType problem = {LOST_TOTAL, .after = ""};
    if (!context->lost.last) {
        tell_of_lost_report(context, &problem, NULL);
    }
    note_lost_report(context);
    return LINE_TAKEN;
}

/* Frames above a line of the summary belong to no site. */
static bool note_summary_line(Context *context) {
    NmtData *nmt = context->data;
    frames_clear(&nmt->frames);
    return nmt_note_fields(context);
}

/* Its parts go with it, and nothing else does. */
LineResult ignore_category(Context *context) {
    NmtData *nmt = context->data;
    frames_clear(&nmt->frames);
    nmt_misplaced(context);
    return LINE_TAKEN;
}

/* For figures that a line may or may not carry beside its main ones. */
static bool add_extra(Builder *builder, Kind kind, LineFigures figures) {
    const bool printed = is_known(figures.now.committed) || is_known(figures.now.count);
    return !printed || builder_find_part(builder, builder_newest_category(builder), kind) != NULL ||
           builder_add_part(builder, kind, figures);
}

LineResult add_category(Context *context) {
    Builder *builder = context->builder;
    const Fields *fields = &context->token.fields;
    Id id = NO_ID;
    builder->sample.summary_end = context->line->number;
    return taken_if(
        note_summary_line(context) && context_add_category(context, category_name(context), &id) &&
        builder_add_category(builder, id, figures_of_memory(fields), context->line->number) &&
        add_extra(builder, KIND_READONLY, figures_of_info(fields, FIELD_READONLY, FIELD_NONE)));
}

static LineResult add_once(Context *context, LineFigures figures) {
    Builder *builder = context->builder;
    const Kind kind = context->rule->kind;
    if (builder_find_part(builder, builder_newest_category(builder), kind) != NULL) {
        return nmt_misplaced(context);
    }
    if (!note_summary_line(context)) {
        return LINE_FAILED;
    }
    builder->sample.summary_end = context->line->number;
    return taken_if(builder_add_part(builder, kind, figures));
}

LineResult add_part(Context *context) {
    const KindInfo *kind = &kind_table[context->rule->kind];
    const Fields *fields = &context->token.fields;
    const LineFigures peak = figures_of_peak(fields);
    const LineResult outcome =
        add_once(context, kind->measure == MEASURE_MEMORY
                              ? figures_of_memory(fields)
                              : figures_of_info(fields, FIELD_SIZE, FIELD_COUNT));
    if (outcome != LINE_TAKEN || kind->peak == KIND_NONE || !is_known(peak.now.committed)) {
        return outcome;
    }
    return taken_if(add_extra(context->builder, kind->peak, peak));
}

LineResult add_count(Context *context) {
    const Fields *fields = &context->token.fields;
    /* A JVM always has threads. Some print 0 when they did not count them. */
    if (context->rule->kind == KIND_THREADS && fields->values[FIELD_COUNT].value == 0) {
        return taken_if(note_summary_line(context));
    }
    const LineResult outcome = add_once(context, figures_of_info(fields, FIELD_NONE, FIELD_COUNT));
    if (outcome != LINE_TAKEN) {
        return outcome;
    }
    return taken_if(add_extra(context->builder, KIND_ARRAY_CLASSES,
                              figures_of_info(fields, FIELD_NONE, FIELD_ARRAY_COUNT)));
}

LineResult add_stray_part(Context *context) {
    if (context->state != LOST) {
        nmt_misplaced(context);
    }
    NmtData *nmt = context->data;
    frames_clear(&nmt->frames);
    return LINE_TAKEN;
}

void note_unreadable(Context *context) {
    NmtData *nmt = context->data;
    nmt->last_line = context->line->number;
    nmt->ends_mid_line = !context->line->ended;
    if (context->line->ended) {
        ignore_line(context, &problem_unreadable, context->token.expected);
    }
}

LineResult lose_category(Context *context) {
    context->builder->lists[LIST_SUMMARY].lost_lines = true;
    if (context->token.expected == NULL) {
        ignore_line(context, &problem_unreadable, "a category's name before (reserved=");
        return taken_if(note_summary_line(context));
    }
    note_unreadable(context);
    context->builder->sample.summary_end = context->line->number;
    return LINE_TAKEN;
}

LineResult lose_part(Context *context) {
    note_unreadable(context);
    builder_newest_category(context->builder)->entry.complete = false;
    context->builder->sample.summary_end = context->line->number;
    return LINE_TAKEN;
}
