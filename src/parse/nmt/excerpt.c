/* In a file with no Total, categories and call sites are an excerpt: a cut report whose Total is
 * unknown. */
#include "parse/nmt/nmt.h"

bool may_be_excerpt(const Context *context) {
    return !context->has_total;
}

bool is_in_excerpt(const Context *context) {
    return context->builder->sample.is_excerpt && !context->builder->sample.is_graalvm;
}

/* Prose can mention a category with its figures, so a header needs a dash or a line of its own. */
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

/* A category that repeats starts the next excerpt. */
bool starts_excerpt(const Context *context) {
    return !is_in_excerpt(context) || repeats_category(context) || context->state == OUTSIDE;
}

void add_to_excerpt(Context *context) {
    if (is_first_category(context)) {
        context->excerpt_heap_line = context->line->number;
    }
    if (!context->builder->is_open) {
        context_start_excerpt(context);
    }
    add_category(context);
}

void add_first_site(Context *context) {
    context_start_excerpt(context);
    add_site(context);
}
