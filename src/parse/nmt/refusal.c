/* What the JVM prints when NMT is off. This line starts a sample, as a report would. */
#include "parse/section.h"

static void note_refusal(Context *context) {
    context->builder->has_refusal = true;
    context->builder->sample.nmt_is_off = true;
    heading_take(context->heading, context->token.before, context->token.after);
}

static const Rule rules[] = {
    {"Native memory tracking {is not enabled|has been turned off|has been shutdown}",
     .action = note_refusal, .starts_block = always},
};

const Section refusal_section = {
    .name = "the answer that NMT is off", .block = BLOCK_REFUSAL, .rules = RULES(rules)};
