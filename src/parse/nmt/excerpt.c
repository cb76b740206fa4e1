#include "parse/nmt/excerpt.h"

#include "parse/nmt/detail.h"
#include "parse/nmt/summary.h"

static const ProblemType problem_excerpt = {
    "this file has no Total line, so it is read as an excerpt, and what it lacks is unknown; give whole reports for the rest",
    .after = ""};

bool may_be_excerpt(const Context *context) {
    return !context->has_total;
}

bool is_in_excerpt(const Context *context) {
    return context->builder->sample.is_excerpt && !context->builder->sample.is_graalvm;
}

bool is_excerpt_header(const Context *context) {
    if (context->has_total) {
        return false;
    }
    const Slice name = category_name(context);
    Slice before = slice_trim((Slice){context->token.before.at, name.at});
    const Id id = interner_find(&context->builder->pool->categories, name.at, slice_length(name));
    const bool is_known_name = id != CATEGORY_TOTAL && id < KNOWN_CATEGORY_COUNT;
    if (drop_suffix(&before, "-")) {
        return is_known_name || (context->state != OUTSIDE && peek(name, 0) >= 'A' &&
                                 peek(name, 0) <= 'Z' && id != CATEGORY_TOTAL);
    }
    return is_known_name && (slice_is_empty(before) || context->state != OUTSIDE);
}

bool is_excerpt_site(const Context *context) {
    return !context->has_total && follows_frames(context);
}

bool starts_excerpt(const Context *context) {
    return !is_in_excerpt(context) || repeats_category(context) || context->state == OUTSIDE;
}

static bool open_excerpt(Context *context) {
    const Token *token = &context->token;
    if (!context_start_report(context, heading_take(context->heading, token->before, token->after),
                              token->fields.unit, NO_TOTAL)) {
        return false;
    }
    context->builder->sample.is_excerpt = true;
    if (context->report_count == 0) {
        builder_add_problem(context->builder, &problem_excerpt, context->line->number, NULL);
    }
    return true;
}

LineResult add_to_excerpt(Context *context) {
    if (is_first_category(context)) {
        context->excerpt_heap_line = context->line->number;
    }
    return context->builder->is_open || open_excerpt(context) ? add_category(context) : LINE_FAILED;
}

LineResult add_first_site(Context *context) {
    return open_excerpt(context) ? add_site(context) : LINE_FAILED;
}
