#include "parse/nmt/data.h"

/* With a report's figures below this, no sum or difference of them leaves 64 bits. */
#define MAX_MAGNITUDE (INT64_MAX / 4)

const ProblemType problem_unreadable = {UNREADABLE_LINE, .explains_cut = true};

const ProblemType problem_misplaced = {
    "this line repeats an earlier one or belongs to no category or call site, and is ignored; check for lost lines, or two reports mixed together",
    .after = ""};

static const ProblemType problem_wrapped = {
    "a counter in the JVM wrapped below zero, in ",
    .after = "; it is read as the negative number it is, so do not rely on that figure"};

/* "the arena figure of Compiler". */
static const char *name_figure(const Context *context) {
    Builder *builder = context->builder;
    const Kind kind = context->rule->kind;
    Arena *arena = &builder->pool->texts;
    if (kind == KIND_NONE || kind_table[kind].level == LEVEL_SITE) {
        return kind == KIND_NONE ? "the size of this category" : "the size of this call site";
    }
    const char *name =
        arena_format(arena, "the %s figure of %s", kind_name(kind),
                     pool_category(builder->pool, builder_newest_category(builder)->entry.parent));
    builder->failed |= arena->failed;
    return name;
}

bool nmt_note_fields(Context *context) {
    NmtData *nmt = context->data;
    const Fields *fields = &context->token.fields;
    if (fields->has_delta) {
        context->builder->sample.kind = REPORT_DIFF;
    }
    if (fields->wrapped) {
        builder_add_problem(context->builder, &problem_wrapped, context->line->number,
                            name_figure(context));
    }
    nmt->last_line = context->line->number;
    context->builder->sample.has_tags |= fields->has_tag;
    nmt->old_jvm |= fields->comma_count;
    nmt->magnitude = amount_add(nmt->magnitude, fields->magnitude);
    return (is_known(nmt->magnitude) && nmt->magnitude <= MAX_MAGNITUDE) ||
           FAIL(context->messages, context_place(context),
                "the report's figures add up to more than 2^61 bytes, which is the limit");
}
