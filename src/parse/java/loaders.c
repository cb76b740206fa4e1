/* jcmd PID VM.classloader_stats.
 *
 * stats  = heading {loader [hidden]} "Total = " loaders sizes
 * loader = address address address sizes type
 * hidden = sizes ("+ hidden classes" | "+ unsafe anonymous classes")
 * sizes  = classes chunk-bytes block-bytes */
#include "parse/java/java_list.h"

enum {
    IN_TABLE = 1 << 1,
    WORD_BYTES = 8
};

/* The places of two of a loader's numbers. The blocks are the part of the chunks that is in use. */
enum {
    CHUNKS = 4,
    BLOCKS
};

static const ProblemType problem_cut = {
    "the list of class loaders ",
    .after = "; it is ignored, so save the whole list, or use nmt-capture PID"};

/* The sizes stand before the keyword, so they are read from the right. */
static bool scan_hidden(Token *token) {
    Slice before = token->before;
    return take_last_count(&before, &token->numbers[BLOCKS]) && drop_suffix(&before, " ") &&
           take_last_count(&before, &token->numbers[CHUNKS]);
}

static void add_loader(Context *context) {
    JavaList *java = context->data;
    char text[LONGEST_NAME];
    const Slice name = context_name(context, context->token.text, text);
    if (java->is_open && !slice_is_empty(name)) {
        java->used_bytes = amount_add(java->used_bytes, context->token.numbers[BLOCKS]);
        java_list_add(context, name, context->token.numbers[CHUNKS], 1);
    }
}

static void add_hidden(Context *context) {
    JavaList *java = context->data;
    const Amount *numbers = context->token.numbers;
    if (java->is_open && java->row_count > 0) {
        amount_add_to(&java->last_entry->figures.committed, numbers[CHUNKS]);
        java->bytes = amount_add(java->bytes, numbers[CHUNKS]);
        java->used_bytes = amount_add(java->used_bytes, numbers[BLOCKS]);
    }
}

static void close_table(Context *context) {
    const JavaList *java = context->data;
    const Amount *totals = context->token.numbers;
    java_list_close(context, totals[0] == java->row_count && totals[2] == java->bytes);
}

static const Rule rules[] = {
    {"ClassLoader Parent CLD* Classes ChunkSz BlockSz Type", .action = java_list_open,
     .next = IN_TABLE, .starts_block = java_list_repeats, .kind = KIND_LOADER_CLASS},
    /* 0x000000009f07e2a0 0x0000000000000000 0x00007f0d4cf1a3c0 1 6144 3440 java.net.URLClassLoader
     */
    {"0x%hex 0x%hex 0x%hex %count %count %count%name", IN_TABLE, .action = add_loader,
     .kind = KIND_LOADER_CLASS},
    /* 20 61440 36800 + hidden classes */
    {" + {hidden|unsafe anonymous} classes", IN_TABLE, scan_hidden, .action = add_hidden},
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
        const Entries *list = &context->builder->sample.lists[LIST_LOADERS];
        const Amount unit = unit_of_sizes(java->used_bytes, &context->builder->sample);
        for (size_t i = 0; i < list->count; i++) {
            list->items[i].figures.committed = in_bytes(list->items[i].figures.committed, unit);
        }
    }
}

const Section loaders_section = {.name = "a list of class loaders",
                                 .block = BLOCK_DUMP,
                                 .early = EARLY_IS_NOTED,
                                 .rules = RULES(rules),
                                 .data_size = sizeof(JavaList),
                                 .finish = finish};
