#include "parse/section.h"

#include "scan/dates.h"

Id context_add_name(Context *context, Slice name) {
    const Id id = pool_add_name(context->builder->pool, slice_head(name, LONGEST_NAME));
    if (id != NO_ID && id >= MAX_NAMES) {
        messages_add(
            context->messages, SEVERITY_ERROR, context_place(context),
            "more than 2 million distinct names of files, threads and classes, which is the limit");
        return NO_ID;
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

bool context_start_report(Context *context, Heading heading, Amount unit, LineFigures total) {
    Pool *pool = context->builder->pool;
    Origin origin = {context_place(context), context->report_count + 1, heading.time,
                     heading.process_id, .source = NULL};
    char text[LONGEST_NAME];
    const Slice prefix = context->token.before;
    const Slice source = slice_trim((Slice){
        text, text + (slice_length(prefix) <= sizeof text ? copy_without_times(prefix, text) : 0)});
    if (!slice_is_empty(source)) {
        const Id id = pool_add_name(pool, source);
        if (id == NO_ID) {
            return false;
        }
        origin.source = pool_name(pool, id);
    }
    context->lost.last = false;
    return builder_start(context->builder, origin, unit, total);
}

bool context_start_excerpt(Context *context) {
    static const ProblemType problem_excerpt = {
        "this file has no Total line, so it is read as an excerpt, and missing figures are unknown; give the whole report to see them",
        .after = ""};
    const bool ok = context_start_report(context, context_take_heading(context),
                                         context->token.fields.unit, NO_TOTAL);
    context->builder->sample.is_excerpt = true;
    if (context->report_count == 0) {
        builder_add_problem(context->builder, &problem_excerpt, context->line->number, NULL);
    }
    return ok;
}

LineResult keep_facts(Context *context) {
    Amount *facts = context->section->facts != NULL ? context->section->facts(context->data)
                    : context->builder->is_open     ? context->builder->sample.facts
                                                    : NULL;
    for (size_t i = 0; facts != NULL && i < MAX_NUMBERS; i++) {
        const Fact fact = context->rule->into[i];
        if (fact != FACT_NONE && !is_known(facts[fact])) {
            facts[fact] = context->token.numbers[i];
        }
    }
    return LINE_TAKEN;
}

bool context_add_category(Context *context, Slice name, Id *id) {
    *id = pool_add_category(context->builder->pool, name);
    return *id != NO_ID && (*id < KNOWN_CATEGORY_COUNT + MAX_CATEGORIES ||
                            FAIL(context->messages, context_place(context),
                                 "more than 1,000 categories, which is the limit"));
}
