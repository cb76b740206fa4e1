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

bool context_start_report(Context *context, Heading heading, Amount unit) {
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
    builder_start(context->builder, origin, unit);
    context->lost.last = false;
    return true;
}

/* The heading stays where it is, since a report may yet come and take it. */
bool context_start_sample(Context *context) {
    HeadingFinder finder = *context->heading;
    const Slice prefix = context->token.before;
    const Heading heading = heading_take(&finder, prefix, (Slice){prefix.end, prefix.end});
    Builder *builder = context->builder;
    builder_start(
        builder,
        (Origin){context_place(context), 0, heading.time, heading.process_id, .source = NULL}, KIB);
    builder->report.has_nmt = false;
    return builder_add_category(builder, CATEGORY_TOTAL,
                                (LineFigures){UNKNOWN_FIGURES, UNKNOWN_FIGURES},
                                context->line->number);
}

bool context_add_category(Context *context, Slice name, Id *id) {
    *id = pool_add_category(context->builder->pool, name);
    return *id != NO_ID && (*id < KNOWN_CATEGORY_COUNT + MAX_CATEGORIES ||
                            FAIL(context->messages, context_place(context),
                                 "more than 1,000 categories, which is the limit"));
}
