#include "parse/section.h"

Id context_add_name(Context *context, Slice name) {
    const Id id = pool_add_name(context->builder->pool, slice_head(name, LONGEST_NAME));
    if (id >= MAX_NAMES) {
        FAIL_HERE(
            context,
            "more than 2 million distinct names of files, threads and classes, which is the limit");
    }
    return id;
}

void context_warn_of_utf16(const Context *context, LineNumber line) {
    static const ProblemType problem_utf16 = {
        "this name may be wrong, since characters outside ASCII are lost in a UTF-16 file",
        .after = "; convert the file with iconv -f UTF-16 -t UTF-8"};
    if (context->builder->is_open) {
        builder_add_problem(context->builder, &problem_utf16, line, NULL);
    }
}

void context_start_report(Context *context, Heading heading, Amount unit, LineFigures total) {
    char text[LONGEST_NAME];
    const Slice prefix = context->token.before;
    const Slice source = slice_trim((Slice){
        text, text + (slice_length(prefix) <= sizeof text ? copy_without_times(prefix, text) : 0)});
    const Origin origin = {
        context_place(context), context->report_count + 1, heading.time, heading.process_id,
        .source = slice_is_empty(source) ? NULL : context_keep_name(context, source)};
    context->lost.last = false;
    builder_start(context->builder, origin, unit, total);
}

void context_start_excerpt(Context *context) {
    static const ProblemType problem_excerpt = {
        "this file has no Total line, so it is read as an excerpt, and missing figures are unknown; give the whole report to see them",
        .after = ""};
    context_start_report(context, context_take_heading(context), context->token.fields.unit,
                         NO_TOTAL);
    context->builder->sample.is_excerpt = true;
    if (context->report_count == 0) {
        builder_add_problem(context->builder, &problem_excerpt, context->line->number, NULL);
    }
}

void keep_facts(Context *context) {
    const Rule *rule = context->rule;
    Amount *facts = context->section->facts != NULL ? context->section->facts(context)
                    : context->builder->is_open     ? context->builder->sample.facts
                                                    : NULL;
    for (size_t i = 0; facts != NULL && i < MAX_NUMBERS; i++) {
        Amount *fact = &facts[rule->into[i]];
        if (rule->into[i] != FACT_NONE && (!is_known(*fact) || rule->keep != KEEP_FIRST)) {
            *fact = amount_add(rule->keep == KEEP_SUM ? amount_max(*fact, 0) : 0,
                               context->token.numbers[i]);
        }
    }
}

Id context_add_category(Context *context, Slice name) {
    const Id id = pool_add_category(context->builder->pool, name);
    if (id >= KNOWN_CATEGORY_COUNT + MAX_CATEGORIES) {
        FAIL_HERE(context, "more than 1,000 categories, which is the limit");
    }
    return id;
}
