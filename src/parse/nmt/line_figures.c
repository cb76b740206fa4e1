/* What the fields of a line mean for its report. */
#include "parse/nmt/nmt.h"

/* With a report's figures below this, no sum or difference of them leaves 64 bits. */
#define MAX_MAGNITUDE (INT64_MAX / 4)

static const ProblemType problem_wrapped = {
    "a counter in the JVM wrapped below zero, in ",
    .after = "; it is read as a negative number, so do not rely on it"};

static LineFigures figures_of(Value committed, Value reserved, Value count) {
    const Figures now = {committed.value, reserved.value, count.value};
    return (LineFigures){
        now, figures_subtract(now, (Figures){committed.delta, reserved.delta, count.delta})};
}

LineFigures figures_of_memory(const Fields *fields) {
    const Value size = fields->values[FIELD_SIZE];
    if (!is_known(size.value)) {
        return figures_of(fields->values[FIELD_COMMITTED], fields->values[FIELD_RESERVED],
                          fields->values[FIELD_NONE]);
    }
    LineFigures figures = figures_of(size, size, fields->values[FIELD_COUNT]);
    /* The JVM prints no count of 0, and no delta for it. It never prints Arena Chunk's count. */
    if (!is_known(figures.now.count) && size.value == 0) {
        figures.now.count = 0;
    }
    return figures;
}

LineFigures figures_of_info(const Fields *fields, Field size, Field count) {
    return figures_of(fields->values[size], fields->values[FIELD_NONE], fields->values[count]);
}

LineFigures figures_of_part(const Fields *fields, Kind kind) {
    if (kind_table[kind].measure == MEASURE_MEMORY) {
        return figures_of_memory(fields);
    }
    const bool lone_size = is_known(fields->values[FIELD_SIZE].value);
    return figures_of_info(fields, lone_size ? FIELD_SIZE : FIELD_COMMITTED, FIELD_COUNT);
}

/* "the arena figure of Compiler". */
static const char *name_figure(const Context *context) {
    Builder *builder = context->builder;
    const Kind kind = context->rule->kind;
    if (kind == KIND_NONE || kind_table[kind].level == LEVEL_SITE) {
        return kind == KIND_NONE ? "the size of this category" : "the size of this call site";
    }
    return arena_format(builder->pool->arena, "the %s figure of %s", kind_name(kind),
                        pool_category(builder->pool, builder_newest_category(builder)->parent));
}

void note_fields(Context *context) {
    NmtData *nmt = context->data;
    const Fields *fields = &context->token.fields;
    if (fields->has_delta) {
        context->builder->sample.kind = REPORT_DIFF;
    }
    if (fields->wrapped) {
        note_problem(context, &problem_wrapped, name_figure(context));
    }
    nmt->last_line = context->line->number;
    context->builder->sample.has_tags |= fields->has_tag;
    nmt->old_jvm |= fields->comma_count;
    nmt->magnitude = amount_add(nmt->magnitude, fields->magnitude);
    if (!is_known(nmt->magnitude) || nmt->magnitude > MAX_MAGNITUDE) {
        FAIL_HERE(context,
                  "the report's figures add up to more than 2^61 bytes, which is the limit");
    }
}
