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

static const ProblemType problem_cut = {
    "the list of class loaders ",
    .after = "; it is ignored, so save the whole list, or use nmt-capture PID"};

/* The sizes stand before the keyword, so they are read from the right. */
static bool scan_hidden(Token *token) {
    Slice before = token->before;
    for (size_t i = SIZE_COUNT; i > 0; i--) {
        drop_suffix(&before, " ");
        if (!take_last_count(&before, &token->numbers[i - 1])) {
            return false;
        }
    }
    return true;
}

static void add_sizes(JavaList *java, const Amount *sizes) {
    for (size_t i = 0; i < SIZE_COUNT && java->is_open; i++) {
        java->sums[i] = amount_add(java->sums[i], sizes[i]);
    }
}

static void add_loader(Context *context) {
    const Amount *sizes = context->token.numbers + ADDRESS_COUNT;
    char text[LONGEST_NAME];
    const Slice name = context_name(context, context->token.text, text);
    if (!slice_is_empty(name)) {
        add_sizes(context->data, sizes);
        java_list_add(context, name, sizes[CHUNKS], 1);
    }
}

static void add_hidden(Context *context) {
    JavaList *java = context->data;
    if (java->is_open && java->row_count > 0) {
        Figures *row = &java_list_entry(context, java->last_entry)->figures;
        row->committed = amount_add(row->committed, context->token.numbers[CHUNKS]);
        add_sizes(java, context->token.numbers);
    }
}

static void close_table(Context *context) {
    const JavaList *java = context->data;
    const Amount *totals = context->token.numbers;
    java_list_close(context, totals[0] == java->row_count &&
                                 totals[1 + CLASSES] == java->sums[CLASSES] &&
                                 totals[1 + CHUNKS] == java->sums[CHUNKS]);
}

static const Rule rules[] = {
    {"ClassLoader Parent CLD* Classes ChunkSz BlockSz Type", .action = java_list_open,
     .next = IN_TABLE, .starts_block = java_list_repeats, .kind = KIND_LOADER_CLASS},
    /* 0x000000009f07e2a0 0x0000000000000000 0x00007f0d4cf1a3c0 1 6144 3440 java.net.URLClassLoader
     */
    {"0x%hex 0x%hex 0x%hex %count %count %count%name", IN_TABLE, .action = add_loader,
     .kind = KIND_LOADER_CLASS},
    /* 20 61440 36800 + hidden classes */
    {"+ {hidden|unsafe anonymous} classes", IN_TABLE, scan_hidden, .action = add_hidden},
    /* Total = 6 1941 4677632 3673504 */
    {"Total = %digits %digits %digits %digits", IN_TABLE, .action = close_table,
     .next = STATE_START},
};

/* Some builds of JDK 17 print words for bytes. The JVM's own figure for the metaspace in use
 * tells which. JDK 8 has no such figure, and prints bytes. */
static Amount unit_of_sizes(Amount blocks, const Sample *sample) {
    const Amount tracked =
        amount_add(sample_size(sample, CATEGORY_CLASS, KIND_METADATA_USED),
                   amount_max(sample_size(sample, CATEGORY_CLASS, KIND_CLASS_SPACE_USED), 0));
    const Amount used = sample->has_nmt ? tracked : sample->facts[FACT_METASPACE_USED];
    if (!is_known(used)) {
        return sample_find(sample, CATEGORY_CLASS, KIND_CLASSES) != NULL &&
                       sample_find(sample, CATEGORY_CLASS, KIND_INSTANCE_CLASSES) == NULL
                   ? 1
                   : UNKNOWN;
    }
    for (Amount unit = 1; unit <= WORD_BYTES; unit *= WORD_BYTES) {
        if (blocks > used / unit / 2 && blocks / 2 < used / unit) {
            return unit;
        }
    }
    return UNKNOWN;
}

static void finish(Context *context) {
    const JavaList *java = context->data;
    if (java_list_finish(context, &problem_cut)) {
        const Amount unit = unit_of_sizes(java->sums[BLOCKS], &context->builder->sample);
        for (size_t i = 0; i < context->builder->sample.lists[LIST_LOADERS].count; i++) {
            Figures *row = &java_list_entry(context, i)->figures;
            row->committed = in_bytes(row->committed, unit);
        }
    }
}

const Section loaders_section = {.name = "a list of class loaders",
                                 .block = BLOCK_DUMP,
                                 .early = EARLY_IS_NOTED,
                                 .rules = RULES(rules),
                                 .data_size = sizeof(JavaList),
                                 .finish = finish};
