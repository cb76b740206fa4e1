/* The report of GraalVM native-image.
 *
 * report = {name figures malloc malloc-peak mmap mmap-peak}
 *
 * The first name is Total. Each stands on a line of its own, which has no keyword. */
#include "parse/nmt/nmt.h"

enum {
    IN_BLOCK = 1 << 1
};

/* The line above, less a log's prefix and suffix. */
static Slice name_above(const Context *context) {
    Slice line = heading_last_line(context->heading);
    drop_suffix(&line, ")"); /* it prints "Serviceability)" */
    Slice name = trailing_words(line);
    Slice rest = name;
    return take_slice(&rest, trailing_words(context->token.before)) && take(&rest, " ") ? rest
                                                                                        : name;
}

static bool follows_total(const Context *context) {
    return slice_equals(name_above(context), "Total");
}

/* In an excerpt, the first name must be a known one. */
static bool follows_name(const Context *context) {
    const Slice name = name_above(context);
    if (context->state == IN_BLOCK) {
        return !slice_is_empty(name);
    }
    return !context->has_total &&
           slice_is_one_of(name, "Auxiliary Image|Compiler|Code|GC|Heap Dump|Image Heap|Internal|"
                                 "Interpreter|Java Heap|JFR|JNI|jvmstat|JVMTI|Metaspace|PGO|"
                                 "Native Memory Tracking|Serviceability|Threading|Unsafe");
}

static void take_total(Context *context) {
    open_report(context, context->token.fields.unit, figures_of_memory(&context->token.fields));
    context->builder->sample.is_graalvm = true;
}

static bool is_new_excerpt(const Context *context) {
    const Builder *builder = context->builder;
    return context->state != IN_BLOCK ||
           (builder->sample.is_excerpt && builder_has_category(builder, name_above(context)));
}

static void take_header(Context *context) {
    Builder *builder = context->builder;
    const Id id = context_add_category(context, name_above(context));
    open_excerpt(context);
    heading_clear(context->heading); /* so that the next header needs a name of its own */
    builder->sample.is_graalvm = true;
    if (sample_find(&builder->sample, id, KIND_CATEGORY) != NULL) {
        builder->sample.lists[LIST_SUMMARY].lost_lines = true;
    } else {
        builder_add_category(builder, id, figures_of_memory(&context->token.fields),
                             context->line->number);
    }
}

static void take_part(Context *context) {
    Builder *builder = context->builder;
    const Fields *fields = &context->token.fields;
    Kind kind = context->rule->kind;
    if (builder->category_count == 1 && !kind_table[kind].is_peak) {
        kind = kind == KIND_MALLOC ? KIND_TOTAL_MALLOC : KIND_TOTAL_MMAP;
    }
    const LineFigures figures = kind == KIND_MALLOC_PEAK
                                    ? figures_of_info(fields, FIELD_SIZE, FIELD_PEAK_COUNT)
                                    : figures_of_part(fields, kind);
    builder_add_part(builder, kind, figures, context->line->number);
}

static void lose_line(Context *context) {
    context->builder->sample.lists[LIST_SUMMARY].lost_lines = true;
    note_problem(context, &problem_unreadable, context->token.expected);
}

static const Rule rules[] = {
    /* (reserved=8212KB, committed=4116KB) */
    {"(reserved=", .scanner = scan_fields, .action = take_total, .next = IN_BLOCK,
     .when = follows_total, .starts_block = always, .ends_excerpts = true},
    {"(reserved=", .scanner = scan_fields, .action = take_header, .next = IN_BLOCK,
     .when = follows_name, .starts_block = is_new_excerpt},
    /* (malloc=20KB, count=3) */
    {"(malloc=", IN_BLOCK, scan_fields, take_part, .kind = KIND_MALLOC},
    /* (peak malloc=20KB, count at peak=4) */
    {"(peak malloc=", IN_BLOCK, scan_fields, take_part, .kind = KIND_MALLOC_PEAK},
    {"(mmap: reserved=", IN_BLOCK, scan_fields, take_part, .kind = KIND_MMAP},
    /* (mmap: peak reserved=8192KB, peak committed=4096KB) */
    {"(mmap: peak reserved=", IN_BLOCK, scan_fields, take_part, .kind = KIND_MMAP_PEAK},
};

static const Rule recovery[] = {
    {.within = IN_BLOCK, .action = lose_line},
};

/* Every figure is rounded down, and a category prints all its lines even when they are 0. */
static void finish(Context *context) {
    Builder *builder = context->builder;
    Entry *total = builder_total(builder);
    const Amount missing = amount_subtract(total->figures.reserved,
                                           sample_sum(&builder->sample, KIND_CATEGORY).reserved);
    const bool adds_up =
        is_known(missing) &&
        amount_magnitude(missing) <= (Amount)builder->category_count * builder->sample.unit;
    builder->sample.summary =
        adds_up && !builder->sample.lists[LIST_SUMMARY].lost_lines ? SUMMARY_WHOLE : SUMMARY_CUT;
    for (Entry *each = total + 1; each < builder_summary_end(builder); each++) {
        each->complete = each->kind != KIND_CATEGORY ||
                         (sample_find(&builder->sample, each->parent, KIND_MALLOC) != NULL &&
                          sample_find(&builder->sample, each->parent, KIND_MMAP) != NULL);
    }
}

const Section graalvm_section = {.name = "a GraalVM report",
                                 .block = BLOCK_REPORT,
                                 .rules = RULES(rules),
                                 .recovery = RULES(recovery),
                                 .finish = finish};
