/* The older reports of GraalVM native-image, which track only malloc.
 *
 * report = "Native memory tracking" {[peak-size peak-count] size count}
 *
 * Each line starts with its category's name, and the first is Total. */
#include "parse/nmt/nmt.h"

enum {
    AWAITS_TOTAL = 1 << 1,
    IN_REPORT = 1 << 2
};

typedef struct {
    /* Of the category whose lines are being read. */
    Figures peak;
    Amount size;
    size_t prefix_length; /* of the words of a log's prefix, which stand before each name */
} Lines;

/* With this limit, the sum of all categories fits in 64 bits. */
static bool size_fits(const Context *context) {
    return context->token.numbers[0] < INT64_MAX / MIB;
}

static void clear_block(Context *context) {
    Lines *block = context->data;
    *block = (Lines){UNKNOWN_FIGURES, UNKNOWN, block->prefix_length};
}

static void keep_size(Context *context) {
    Lines *block = context->data;
    const Slice name = context->token.before;
    const bool is_peak = ends_with(name, " peak") || ends_with(name, "Peak total");
    *(is_peak ? &block->peak.committed : &block->size) = context->token.numbers[0];
}

static void keep_peak_count(Context *context) {
    ((Lines *)context->data)->peak.count = context->token.numbers[0];
}

static void add_block(Context *context, Id category) {
    const Lines *block = context->data;
    Builder *builder = context->builder;
    const LineNumber line = context->line->number;
    const bool is_total = category == CATEGORY_TOTAL;
    const LineFigures whole = {.now = {block->size, block->size, UNKNOWN}};
    const Figures part = {block->size, is_total ? UNKNOWN : block->size, context->token.numbers[0]};
    if (is_total) {
        open_report(context, 1, whole);
        builder->sample.is_graalvm = true;
    } else {
        builder_add_category(builder, category, whole, line);
    }
    builder_add_part(builder, is_total ? KIND_TOTAL_MALLOC : KIND_MALLOC,
                     (LineFigures){.now = part}, line);
    builder_add_part(builder, KIND_MALLOC_PEAK, (LineFigures){.now = block->peak}, line);
}

static bool is_total(const Context *context) {
    return ends_with(context->token.before, "Total") &&
           is_known(((const Lines *)context->data)->size);
}

static void take_total(Context *context) {
    Token *token = &context->token;
    ((Lines *)context->data)->prefix_length =
        slice_length(trailing_words(token->before)) - strlen("Total");
    token->before.end -= strlen("Total");
    add_block(context, CATEGORY_TOTAL);
    clear_block(context);
}

/* A category that is damaged or repeated is left out, and the sum then shows it. */
static void take_category(Context *context) {
    const Lines *block = context->data;
    Slice name = trailing_words(context->token.before);
    drop_suffix(&name, " currently");
    if (is_known(block->size) && slice_length(name) > block->prefix_length &&
        context->builder->is_open && context->builder->sample.is_graalvm) {
        name.at += block->prefix_length;
        if (!slice_equals(name, "Total") && !builder_has_category(context->builder, name)) {
            add_block(context, context_add_category(context, name));
        }
    }
    clear_block(context);
}

static const Rule rules[] = {
    {"Native memory tracking%end", .action = clear_block, .next = AWAITS_TOTAL},
    /* Unsafe currently used memory: 2097152 bytes */
    {" used memory: %count bytes", AWAITS_TOTAL | IN_REPORT, .action = keep_size,
     .when = size_fits},
    {" alive allocations at peak: %digits", IN_REPORT, .action = keep_peak_count},
    {" alive allocations at peak usage: %digits", AWAITS_TOTAL, .action = keep_peak_count},
    /* Unsafe currently alive allocations: 2 */
    {" alive allocations: %digits", AWAITS_TOTAL, .action = take_total, .next = IN_REPORT,
     .when = is_total, .starts_block = always, .ends_excerpts = true},
    {" alive allocations: %digits", IN_REPORT, .action = take_category},
};

/* It is printed at exit, so its sums are exact. The counts show a last line that was cut. */
static void finish(Context *context) {
    Builder *builder = context->builder;
    const Figures total = sample_sum(&builder->sample, KIND_TOTAL_MALLOC);
    const Figures sum = sample_sum(&builder->sample, KIND_MALLOC);
    builder->sample.summary =
        total.committed == sum.committed && total.count == sum.count ? SUMMARY_WHOLE : SUMMARY_CUT;
}

const Section graalvm_malloc_section = {.name = "a GraalVM report",
                                        .block = BLOCK_REPORT,
                                        .spans_samples = true,
                                        .rules = RULES(rules),
                                        .data_size = sizeof(Lines),
                                        .finish = finish};
