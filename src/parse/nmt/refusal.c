/* What the JVM answers in place of a report when NMT is off. It heads a sample, as a report would.
 */
#include "parse/section.h"

static bool shape_refusal(Token *token) {
    return take(&token->after, "is not enabled") || take(&token->after, "has been turned off") ||
           take(&token->after, "has been shutdown");
}

static Outcome note_refusal(Context *context) {
    if (context->builder->has_refusal || !context_lacks_report(context)) {
        return LINE_ENDS_SAMPLE;
    }
    context->builder->has_refusal = true;
    context->builder->report.nmt_is_off = true;
    heading_take(context->heading, context->token.before, context->token.after);
    return LINE_TAKEN;
}

static const Rule rules[] = {
    {"Native memory tracking ", ANY_STATE, shape_refusal, note_refusal, .next = STAY},
};

const Section refusal_section = {
    .name = "the answer that NMT is off", .starts_samples = true, .rules = RULES(rules)};
