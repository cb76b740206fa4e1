/* jcmd PID VM.classloader_stats.
 *
 * stats  = heading {loader [hidden]} "Total = " loaders sizes
 * loader = address address address sizes type
 * hidden = sizes ("+ hidden classes" | "+ unsafe anonymous classes")
 * sizes  = classes chunk-bytes block-bytes */
#include "parse/java/java_list.h"

enum {
    IN_TABLE = 1 << 1
};

/* The places of a row's sizes. */
enum {
    CLASSES,
    CHUNKS,
    BLOCKS,
    SIZE_COUNT
};

enum {
    ADDRESS_COUNT = 3, /* before the sizes, in a loader's row */
    WORD_BYTES = 8
};

typedef struct {
    JavaList java;
    Amount loaders;
    Amount sums[SIZE_COUNT];
    size_t last_row; /* its place in the list */
} Loaders;

static const ProblemType problem_cut = {
    "the list of class loaders ",
    .after = "; its loaders are unknown, so save all of it, as nmt-capture does"};

/* The sizes stand before the keyword, so they are read from the right. */
static bool scan_hidden(Token *token) {
    Slice before = token->before;
    for (size_t i = SIZE_COUNT; i > 0; i--) {
        drop_suffix(&before, " ");
        Slice digits = take_last_while(&before, is_digit);
        if (!take_count(&digits, &token->numbers[i - 1])) {
            return false;
        }
    }
    return true;
}

static LineResult open_table(Context *context) {
    Loaders *loaders = context->data;
    const LineResult outcome = java_list_open(&loaders->java, context, "list of class loaders");
    if (outcome == LINE_TAKEN && loaders->java.is_open) {
        *loaders = (Loaders){.java = loaders->java};
    }
    return outcome;
}

static void add_sizes(Loaders *loaders, const Amount *sizes) {
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        loaders->sums[i] = amount_add(loaders->sums[i], sizes[i]);
    }
}

static LineResult add_loader(Context *context) {
    Loaders *loaders = context->data;
    const Token *token = &context->token;
    const Amount *sizes = token->numbers + ADDRESS_COUNT;
    DraftEntry *row = NULL;
    char text[LONGEST_NAME];
    const Slice name = context_name(context, token->text, text);
    if (slice_is_empty(name)) {
        return LINE_IGNORED;
    }
    const LineResult outcome =
        java_list_add(&loaders->java, context, name, (Figures){sizes[CHUNKS], UNKNOWN, 1}, &row);
    if (row != NULL) {
        loaders->loaders++;
        loaders->last_row = (size_t)(row - context->builder->lists[LIST_LOADERS].entries.items);
        add_sizes(loaders, sizes);
    }
    return outcome;
}

static LineResult add_hidden(Context *context) {
    Loaders *loaders = context->data;
    if (loaders->java.is_open && loaders->loaders > 0) {
        Figures *row =
            &context->builder->lists[LIST_LOADERS].entries.items[loaders->last_row].entry.figures;
        row->committed = amount_add(row->committed, context->token.numbers[CHUNKS]);
        add_sizes(loaders, context->token.numbers);
    }
    return LINE_TAKEN;
}

static LineResult close_table(Context *context) {
    Loaders *loaders = context->data;
    const Amount *totals = context->token.numbers;
    java_list_close(&loaders->java, context,
                    totals[0] == loaders->loaders &&
                        totals[1 + CLASSES] == loaders->sums[CLASSES] &&
                        totals[1 + CHUNKS] == loaders->sums[CHUNKS]);
    return LINE_TAKEN;
}

static const Rule rules[] = {
    {"ClassLoader Parent CLD* Classes ChunkSz BlockSz Type", .action = open_table, .next = IN_TABLE,
     .starts_block = java_list_repeats, .kind = KIND_LOADER_CLASS},
    /* 0x000000009f07e2a0 0x0000000000000000 0x00007f0d4cf1a3c0 1 6144 3440 java.net.URLClassLoader
     */
    {"0x%hex 0x%hex 0x%hex %count %count %count%name", IN_TABLE, .action = add_loader,
     .kind = KIND_LOADER_CLASS},
    /* 20 61440 36800 + hidden classes */
    {"+ hidden classes", IN_TABLE, scan_hidden, .action = add_hidden},
    {"+ unsafe anonymous classes", IN_TABLE, scan_hidden, .action = add_hidden},
    /* Total = 6 1941 4677632 3673504 */
    {"Total = %digits %digits %digits %digits", IN_TABLE, .action = close_table,
     .next = STATE_START},
};

static Amount class_figure(const Builder *builder, Kind kind) {
    const DraftEntry *found = builder_find(builder, CATEGORY_CLASS, kind);
    return found != NULL ? found->entry.figures.committed : UNKNOWN;
}

/* Some builds of JDK 17 print words for bytes. The JVM's own figure for the metaspace in use
 * tells which. JDK 8 has no such figure, and prints bytes. */
static Amount unit_of_sizes(const Loaders *loaders, const Builder *builder) {
    const Amount tracked = amount_add(class_figure(builder, KIND_METADATA_USED),
                                      amount_max(class_figure(builder, KIND_CLASS_SPACE_USED), 0));
    const Amount used =
        builder->sample.has_nmt ? tracked : builder->sample.facts[FACT_METASPACE_USED];
    if (!is_known(used)) {
        return builder_find(builder, CATEGORY_CLASS, KIND_CLASSES) != NULL &&
                       builder_find(builder, CATEGORY_CLASS, KIND_INSTANCE_CLASSES) == NULL
                   ? 1
                   : UNKNOWN;
    }
    const Amount blocks = loaders->sums[BLOCKS];
    for (Amount unit = 1; unit <= WORD_BYTES; unit *= WORD_BYTES) {
        if (blocks > used / unit / 2 && blocks / 2 < used / unit) {
            return unit;
        }
    }
    return UNKNOWN;
}

static bool finish(Context *context) {
    const Loaders *loaders = context->data;
    if (java_list_finish(&loaders->java, context->builder, &problem_cut)) {
        const Amount unit = unit_of_sizes(loaders, context->builder);
        DraftList *list = &context->builder->lists[LIST_LOADERS];
        for (size_t i = 0; i < list->entries.count; i++) {
            Amount *size = &list->entries.items[i].entry.figures.committed;
            *size = is_known(unit) && is_known(*size) && *size <= INT64_MAX / unit ? *size * unit
                                                                                   : UNKNOWN;
        }
    }
    return true;
}

const Section loaders_section = {.name = "a list of class loaders",
                                 .block = BLOCK_DUMP,
                                 .early = EARLY_IS_NOTED,
                                 .rules = RULES(rules),
                                 .data_size = sizeof(Loaders),
                                 .finish = finish};
