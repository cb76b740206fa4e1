/* The report of GraalVM native-image.
 *
 * report = {name figures malloc malloc-peak mmap mmap-peak}
 *
 * The first name is Total. Each stands on a line of its own, which has no keyword. */
#include "parse/nmt/line_figures.h"
#include "parse/section.h"
#include "scan/scanners.h"

enum {
    IN_BLOCK = 1 << 1
};

typedef struct {
    size_t lines_seen; /* of those with no keyword, when the last name was taken */
} Graal;

static const ProblemType problem_excerpt = {
    "this report has no Total, so it is read as an excerpt, and what it lacks is unknown; give whole reports for the rest",
    .after = ""};

static const ProblemType problem_unreadable = {UNREADABLE_LINE};

/* The line above, less a log's prefix and suffix. */
static Slice name_above(const Context *context) {
    const Graal *graal = context->data;
    Slice line = heading_last_line(context->heading);
    line.end = graal->lines_seen == context->heading->recent_count ? line.at : line.end;
    drop_suffix(&line, ")"); /* it prints "Serviceability)" */
    Slice name = trailing_words(line);
    Slice rest = name;
    return take_slice(&rest, trailing_words(context->token.before)) && take(&rest, " ") ? rest
                                                                                        : name;
}

static bool follows_total(const Context *context) {
    return slice_equals(name_above(context), "Total");
}

static bool follows_name(const Context *context) {
    static const char *const names[] = {"Auxiliary Image",
                                        "Compiler",
                                        "Code",
                                        "GC",
                                        "Heap Dump",
                                        "Image Heap",
                                        "Interpreter",
                                        "Java Heap",
                                        "JFR",
                                        "JNI",
                                        "jvmstat",
                                        "JVMTI",
                                        "Metaspace",
                                        "Native Memory Tracking",
                                        "PGO",
                                        "Serviceability",
                                        "Threading",
                                        "Unsafe",
                                        "Internal"};
    const Slice name = name_above(context);
    for (size_t i = 0; i < COUNT_OF(names) && !context->has_total; i++) {
        if (slice_equals(name, names[i])) {
            return true;
        }
    }
    return context->state == IN_BLOCK && !slice_is_empty(name);
}

static bool open_report(Context *context, LineFigures total) {
    const Token *token = &context->token;
    const bool ok =
        context_start_report(context, heading_take(context->heading, token->before, token->after),
                             token->fields.unit, total);
    context->builder->sample.is_graalvm = true;
    return ok;
}

static LineResult start_report(Context *context) {
    return taken_if(open_report(context, figures_of_memory(&context->token.fields)));
}

static bool repeats_category(const Context *context) {
    const Slice name = name_above(context);
    const Id id = interner_find(&context->builder->pool->categories, name.at, slice_length(name));
    return context->state == IN_BLOCK && id != NO_ID &&
           builder_find(context->builder, id, KIND_CATEGORY) != NULL;
}

static bool starts_excerpt(const Context *context) {
    return context->state != IN_BLOCK ||
           (repeats_category(context) && context->builder->sample.is_excerpt);
}

static LineResult add_category(Context *context) {
    Builder *builder = context->builder;
    const bool repeats = repeats_category(context);
    Id id = NO_ID;
    if (!context_add_category(context, name_above(context), &id)) {
        return LINE_FAILED;
    }
    if (!builder->is_open) {
        if (!open_report(context, NO_TOTAL)) {
            return LINE_FAILED;
        }
        builder->sample.is_excerpt = true;
        builder_add_problem(builder, &problem_excerpt, context->line->number, NULL);
    }
    ((Graal *)context->data)->lines_seen = context->heading->recent_count;
    builder->sample.summary_end = context->line->number;
    builder->lists[LIST_SUMMARY].lost_lines |= repeats;
    return taken_if(repeats ||
                    builder_add_category(builder, id, figures_of_memory(&context->token.fields),
                                         context->line->number));
}

static LineResult add_part(Context *context) {
    Builder *builder = context->builder;
    const Fields *fields = &context->token.fields;
    Kind kind = context->rule->kind;
    if (builder->category_count == 1 && !kind_table[kind].is_peak) {
        kind = kind == KIND_MALLOC ? KIND_TOTAL_MALLOC : KIND_TOTAL_MMAP;
    }
    const LineFigures figures =
        kind == KIND_MMAP_PEAK ? figures_of_info(fields, FIELD_COMMITTED, FIELD_NONE)
        : kind_table[kind].measure == MEASURE_SIZE
            ? figures_of_info(fields, FIELD_SIZE,
                              kind == KIND_MALLOC_PEAK ? FIELD_PEAK_COUNT : FIELD_COUNT)
            : figures_of_memory(fields);
    builder->sample.summary_end = context->line->number;
    return taken_if(builder_find_part(builder, builder_newest_category(builder), kind) != NULL ||
                    builder_add_part(builder, kind, figures));
}

static LineResult lose_line(Context *context) {
    context->builder->lists[LIST_SUMMARY].lost_lines = true;
    return ignore_line(context, &problem_unreadable, context->token.expected);
}

static const Rule rules[] = {
    /* (reserved=8212KB, committed=4116KB) */
    {"(reserved=", .scanner = scan_reserved, .action = start_report, .next = IN_BLOCK,
     .when = follows_total, .starts_block = always, .ends_excerpts = true},
    {"(reserved=", .scanner = scan_reserved, .action = add_category, .next = IN_BLOCK,
     .when = follows_name, .starts_block = starts_excerpt},
    /* (malloc=20KB, count=3) */
    {"(malloc=", IN_BLOCK, scan_size, add_part, .kind = KIND_MALLOC},
    /* (peak malloc=20KB, count at peak=4) */
    {"(peak malloc=", IN_BLOCK, scan_size, add_part, .kind = KIND_MALLOC_PEAK},
    {"(mmap: reserved=", IN_BLOCK, scan_reserved, add_part, .kind = KIND_MMAP},
    /* (mmap: peak reserved=8192KB, peak committed=4096KB) */
    {"(mmap: peak reserved=", IN_BLOCK, scan_reserved, add_part, .kind = KIND_MMAP_PEAK},
};

static const Rule recovery[] = {
    {.within = IN_BLOCK, .action = lose_line},
};

/* Every figure is rounded down, and a category prints all its lines even when they are 0. */
static bool finish(Context *context) {
    Builder *builder = context->builder;
    DraftEntry *total = builder->lists[LIST_SUMMARY].entries.items;
    const Amount missing = amount_subtract(total->entry.figures.reserved,
                                           builder_sum(builder, KIND_CATEGORY).reserved);
    const bool adds_up =
        is_known(missing) &&
        amount_magnitude(missing) <= (Amount)builder->category_count * builder->sample.unit;
    builder->sample.summary =
        adds_up && !builder->lists[LIST_SUMMARY].lost_lines ? SUMMARY_WHOLE : SUMMARY_CUT;
    for (DraftEntry *each = total; (each = builder_next_category(builder, each)) != NULL;) {
        each->entry.complete = builder_find_part(builder, each, KIND_MALLOC) != NULL &&
                               builder_find_part(builder, each, KIND_MMAP) != NULL;
    }
    return true;
}

const Section graalvm_section = {.name = "a GraalVM report",
                                 .block = BLOCK_REPORT,
                                 .rules = RULES(rules),
                                 .recovery = RULES(recovery),
                                 .data_size = sizeof(Graal),
                                 .finish = finish};
