#include "explain/explain.h"

#include "diff/search.h"
#include "explain/choice.h"
#include "judge/accounts.h"

static const struct {
    const char *id;
    const char *title;
} names[PART_COUNT] = {
    [PART_JAVA_HEAP] = {"java_heap", "Java heap"},
    [PART_CLASS_METADATA] = {"class_metadata", "class metadata"},
    [PART_CODE] = {"code", "compiled code"},
    [PART_THREAD_STACKS] = {"thread_stacks", "thread stacks"},
    [PART_GC] = {"gc", "GC tables"},
    [PART_DIRECT] = {"direct", "direct memory"},
    [PART_JVM_OTHER] = {"jvm_other", "rest of the JVM"},
    [PART_NATIVE] = {"native", "outside NMT"},
    [PART_SHARED] = {"shared", "shared memory"},
    [PART_FILES] = {"files", "files"},
    [PART_GAP] = {"gap", "rest of RSS"},
};

static const char *const native_contents[] = {
    [SPLIT_BY_SHAPES] = "libraries, direct buffers, metaspace, GC, malloc",
    [SPLIT_WITH_METASPACE] = "libraries, direct buffers, GC tables, malloc",
    [SPLIT_BY_SUMMARY] = "native libraries, GC tables, and what malloc keeps",
    [SPLIT_BY_MAP] = "native libraries, and what malloc keeps"};

static Numeral megabytes(Amount bytes) {
    return numeral_ratio(bytes, MIB, 0);
}

static const char *note_count(Arena *arena, const Node *counter, const char *noun) {
    const Amount count = counter != NULL ? counter->change.after.count : UNKNOWN;
    return count > 0 ? arena_join(arena, numeral_integer(count).text, " ", noun) : "";
}

static const char *note_rest(const Ledger *ledger, Amount bytes) {
    const Entries summary = ledger->last->lists[LIST_SUMMARY];
    const Entry *largest = NULL;
    for (const Entry *row = summary.items; row < summary.items + summary.count; row++) {
        if (row->kind == KIND_CATEGORY &&
            part_of_category(ledger->last, row->parent) == PART_JVM_OTHER &&
            (largest == NULL || row->figures.committed > largest->figures.committed)) {
            largest = row;
        }
    }
    if (largest == NULL || largest->figures.committed < amount_max(bytes / 4, MIB) ||
        largest->figures.committed > bytes) {
        return "";
    }
    const bool has_buffers = largest->parent == CATEGORY_INTERNAL &&
                             ledger_has(ledger, UP_TO_JDK_8) &&
                             !is_measured(&ledger->balances[ACCOUNT_DIRECT]);
    return arena_format(ledger->arena, "%s MB of it %s%s",
                        megabytes(largest->figures.committed).text,
                        pool_category(ledger->tree->pool, largest->parent),
                        has_buffers ? ", with any direct buffers" : "");
}

static const char *note_gap(const Ledger *ledger, Amount bytes) {
    const Amount files = ledger->last->facts[FACT_FILES];
    /* ZGC's heap is shared memory too, and has its own part. */
    const Amount shared =
        ledger_has(ledger, ZGC) ? 0 : amount_max(ledger->last->facts[FACT_SHARED], 0);
    Phrase note = {ledger->arena, ", and ", ""};
    if (shared >= MIB && shared <= bytes) {
        phrase_add(&note, "%s MB of it is shared memory", megabytes(shared).text);
    }
    if (files > 0 && files <= bytes - shared) {
        phrase_add(&note, "%s MB of it is files", megabytes(files).text);
    }
    return note.text[0] != '\0' ? note.text : "native libraries, files, and what malloc keeps";
}

/* The first row of the part that applies. */
static const char *note_on(const Ledger *ledger, Part part, const Change *change) {
    Arena *arena = ledger->arena;
    const Sample *last = ledger->last;
    const Amount bytes = change->after.committed;
    const Amount before = change->before.committed;
    const Amount most = largest_heap(last);
    const bool counts_whole_stacks = ledger_has(ledger, UP_TO_JDK_8) && last->split == SPLIT_NONE;
    const Choice notes[] = {
        {part == PART_JAVA_HEAP && most > 0 && bytes >= most - most / 100, "all of -Xmx"},
        {most > 0, part == PART_JAVA_HEAP
                       ? arena_format(arena, "of -Xmx %s MB", megabytes(most).text)
                       : NULL},
        {part == PART_GC && last->split == SPLIT_BY_SUMMARY,
         "at least this; more is under \"outside NMT\""},
        {part == PART_CLASS_METADATA,
         last->split == SPLIT_BY_SHAPES
             ? "at least this; metaspace is under \"native memory\""
             : note_count(arena, tree_find(ledger->tree, CATEGORY_CLASS, KIND_CLASSES), "classes")},
        {part == PART_THREAD_STACKS,
         note_count(arena, thread_counter(ledger->tree),
                    counts_whole_stacks ? "threads, each stack counted whole" : "threads")},
        {part == PART_JVM_OTHER && ledger->plan->items[ledger->plan->count - 1].cut,
         "includes what the damaged report lacks"},
        {true, part == PART_JVM_OTHER ? note_rest(ledger, bytes) : NULL},
        {part == PART_NATIVE && bytes < 0, "some of NMT's malloc is not resident"},
        {part == PART_NATIVE, native_contents[last->split]},
        {part == PART_FILES, "the kernel can drop most of these"},
        {part == PART_GAP && bytes < 0, "some committed memory is not resident"},
        {part == PART_GAP && ledger_has(ledger, TRIPLE_HEAP), "it may count ZGC's heap twice more"},
        {part == PART_GAP && is_known(before) && before < -RESIDENT_SWING,
         "its change includes heap that became resident"},
        {part == PART_GAP, note_gap(ledger, bytes)}};
    return choose_first(arena, notes, COUNT_OF(notes));
}

static int compare_sizes(const void *left, const void *right) {
    const PartWords *a = left;
    const PartWords *b = right;
    const int order = COMPARE(last_size(b->node), last_size(a->node));
    return order != 0           ? order
           : a->part != b->part ? COMPARE(a->part, b->part)
                                : strcmp(a->id, b->id);
}

/* Adds the figures, and sorts. A negative part is no share, and the others are then shares of what
 * is committed. */
static void finish_parts(Parts *parts) {
    double total = 0;
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        total += (double)amount_max(last_size(each->node), 0);
    }
    for (PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        const Amount bytes = last_size(each->node);
        each->megabytes = megabytes(bytes);
        each->change = numeral_signed(megabytes(node_delta(each->node)));
        each->percent =
            numeral_integer(bytes > 0 ? amount_round(100 * (double)bytes / total) : UNKNOWN);
        each->is_shown = amount_max(amount_magnitude(bytes), node_movement(each->node)) >= MIB / 2;
    }
    array_sort(parts->items, parts->count, sizeof(PartWords), compare_sizes);
}

void parts_word(const Ledger *ledger, Parts *parts) {
    const Breakdown breakdown = breakdown_make(ledger);
    parts->measure = ledger->last->split != SPLIT_NONE ? "resident" : "committed";
    for (Part part = 0; part < PART_COUNT; part++) {
        const Node *node = breakdown.parts[part];
        const char *title =
            part == PART_NATIVE && !ledger->last->has_nmt ? "native memory" : names[part].title;
        if (node != NULL) {
            parts->items[parts->count++] = (PartWords){
                part, names[part].id, title, note_on(ledger, part, &node->change), .node = node};
        }
    }
    finish_parts(parts);
}

static const char *note_on_container(Arena *arena, const Plan *plan, Kind kind) {
    const Sample *last = plan_last(plan);
    const Amount reclaimable =
        amount_subtract(droppable_charge(last), sample_size(last, NO_ID, KIND_PAGE_CACHE));
    const bool can_drop = kind == KIND_CONTAINER_KERNEL && reclaimable >= MIB;
    const Choice notes[] = {
        {can_drop && !is_known(last->facts[FACT_RECLAIMABLE_KERNEL]),
         "the kernel can drop most of it"},
        {can_drop,
         arena_format(arena, "the kernel can drop %s MB of it", megabytes(reclaimable).text)},
        {kind == KIND_PAGE_CACHE && cache_may_be_shared(last),
         "includes tmpfs, since the line shmem is missing"},
        {kind == KIND_PAGE_CACHE && plan->kill == NULL, "the kernel can drop it"},
        {kind == KIND_CONTAINER_JVM && last->jvm_has_all_anonymous,
         "the JVM's heap and malloc, and any other process"}};
    return choose_first(arena, notes, COUNT_OF(notes));
}

void parts_word_container(const Tree *tree, Parts *parts) {
    const Sample *last = plan_last(tree->plan);
    parts->measure = "charged";
    for (Kind kind = KIND_CONTAINER_JVM; sample_has_container(last) && kind <= KIND_PAGE_CACHE;
         kind++) {
        Amount *values = ARENA_NEW(tree->arena, Amount, tree->plan->count);
        for (size_t i = 0; i < tree->plan->count; i++) {
            values[i] = sample_size(tree->plan->items[i].sample, NO_ID, kind);
        }
        const Node *node = tree_derive(tree, values);
        const bool is_all = kind == KIND_CONTAINER_JVM && last->jvm_has_all_anonymous;
        if (node != NULL) {
            parts->items[parts->count++] = (PartWords){
                PART_NONE, kind_name(kind), is_all ? "processes" : kind_table[kind].plain,
                note_on_container(tree->arena, tree->plan, kind), .node = node};
        }
    }
    finish_parts(parts);
}
