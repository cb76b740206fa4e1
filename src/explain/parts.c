#include "explain/explain.h"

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

static const char *note_heap(const Ledger *ledger, Amount bytes) {
    const Amount most = largest_heap(ledger->last);
    if (most <= 0) {
        return "";
    }
    return bytes >= most - most / 100
               ? "all of -Xmx"
               : arena_format(ledger->arena, "of -Xmx %s MB", numeral_ratio(most, MIB, 0).text);
}

static const char *note_count(Arena *arena, const Node *counter, const char *noun) {
    const Amount count = counter != NULL ? counter->change.after.count : UNKNOWN;
    return count > 0 ? arena_format(arena, "%s %s", numeral_integer(count).text, noun) : "";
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
    if (ledger->plan->items[ledger->plan->count - 1].cut) {
        return "includes what the damaged report lacks";
    }
    if (largest == NULL || largest->figures.committed < amount_max(bytes / 4, MIB) ||
        largest->figures.committed > bytes) {
        return "";
    }
    return arena_format(ledger->arena, "%s MB of it %s%s",
                        numeral_ratio(largest->figures.committed, MIB, 0).text,
                        pool_category(ledger->tree->pool, largest->parent),
                        largest->parent == CATEGORY_INTERNAL && ledger_has(ledger, UP_TO_JDK_8) &&
                                !is_measured(&ledger->balances[ACCOUNT_DIRECT])
                            ? ", with any direct buffers"
                            : "");
}

static const char *note_native(const Sample *last, Amount bytes) {
    if (bytes < 0) {
        return "some of NMT's malloc is not resident";
    }
    if (!last->has_nmt) {
        return last->split == SPLIT_WITH_METASPACE
                   ? "libraries, direct buffers, GC tables, malloc"
                   : "libraries, direct buffers, metaspace, GC, malloc";
    }
    return last->split == SPLIT_BY_MAP ? "native libraries, and what malloc keeps"
                                       : "native libraries, GC tables, and what malloc keeps";
}

static const char *note_gap(const Ledger *ledger, Amount bytes, Amount before) {
    const Amount files = ledger->last->facts[FACT_FILES];
    /* ZGC's heap is shared memory too, and has its own part. */
    const Amount shared =
        ledger_has(ledger, ZGC) ? 0 : amount_max(ledger->last->facts[FACT_SHARED], 0);
    if (bytes < 0 || ledger_has(ledger, TRIPLE_HEAP)) {
        return bytes < 0 ? "some committed memory is not resident"
                         : "it may count ZGC's heap twice more";
    }
    if (is_known(before) && before < -RESIDENT_SWING) {
        return "its change includes heap that became resident";
    }
    Phrase note = {ledger->arena, ", and ", ""};
    if (shared >= MIB && shared <= bytes) {
        phrase_add(&note, "%s MB of it is shared memory", numeral_ratio(shared, MIB, 0).text);
    }
    if (files > 0 && files <= bytes - shared) {
        phrase_add(&note, "%s MB of it is files", numeral_ratio(files, MIB, 0).text);
    }
    return note.text[0] != '\0' ? note.text : "native libraries, files, and what malloc keeps";
}

static const char *note_on(const Ledger *ledger, Part part, const Change *change) {
    const Amount bytes = change->after.committed;
    const Tree *tree = ledger->tree;
    const Split split = plan_last(tree->plan)->split;
    switch (part) {
    case PART_JAVA_HEAP:
        return note_heap(ledger, bytes);
    case PART_GC:
        return split == SPLIT_BY_SUMMARY ? "at least this; more is under \"outside NMT\"" : "";
    case PART_CLASS_METADATA:
        if (split == SPLIT_BY_SHAPES) {
            return "at least this; metaspace is under \"native memory\"";
        }
        return note_count(tree->arena, tree_find(tree, CATEGORY_CLASS, KIND_CLASSES), "classes");
    case PART_THREAD_STACKS:
        return note_count(tree->arena, thread_counter(tree),
                          ledger_has(ledger, UP_TO_JDK_8) &&
                                  plan_last(tree->plan)->split == SPLIT_NONE
                              ? "threads, each stack counted whole"
                              : "threads");
    case PART_JVM_OTHER:
        return note_rest(ledger, bytes);
    case PART_NATIVE:
        return note_native(plan_last(tree->plan), bytes);
    case PART_FILES:
        return "the kernel can drop most of these";
    case PART_GAP:
        return note_gap(ledger, bytes, change->before.committed);
    default:
        return "";
    }
}

static int compare_sizes(const void *left, const void *right) {
    const PartWords *a = left;
    const PartWords *b = right;
    const int order = COMPARE(b->node->change.after.committed, a->node->change.after.committed);
    return order != 0 ? order : COMPARE(a->order, b->order);
}

static void add_part(Parts *parts, PartWords part) {
    const Amount bytes = part.node->change.after.committed;
    part.megabytes = numeral_ratio(bytes, MIB, 0);
    part.change = numeral_signed(numeral_ratio(node_delta(part.node), MIB, 0));
    part.is_shown =
        amount_max(amount_magnitude(bytes), amount_magnitude(node_delta(part.node))) >= MIB / 2;
    part.order = parts->count;
    parts->items[parts->count++] = part;
}

/* A negative part is no share, and the others are then shares of what is committed. */
static void finish_parts(Parts *parts) {
    double total = 0;
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        total += (double)amount_max(each->node->change.after.committed, 0);
    }
    for (PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        const Amount bytes = each->node->change.after.committed;
        each->percent =
            bytes > 0 ? numeral_integer(amount_round(100 * (double)bytes / total)) : (Numeral){""};
    }
    array_sort(parts->items, parts->count, sizeof(PartWords), compare_sizes);
}

void parts_word(const Ledger *ledger, Parts *parts) {
    const bool has_nmt = ledger->last->has_nmt;
    const Breakdown breakdown = breakdown_make(ledger);
    parts->measure = ledger->last->split != SPLIT_NONE ? "resident" : "committed";
    for (Part part = 0; part < PART_COUNT; part++) {
        const Node *node = breakdown.parts[part];
        if (node != NULL) {
            add_part(parts, (PartWords){part, names[part].id,
                                        part == PART_NATIVE && !has_nmt ? "native memory"
                                                                        : names[part].title,
                                        note_on(ledger, part, &node->change), .node = node});
        }
    }
    finish_parts(parts);
}

static const char *note_on_container(Arena *arena, const Plan *plan, Kind kind) {
    const Sample *last = plan_last(plan);
    const Amount reclaimable =
        amount_subtract(droppable_charge(last), sample_size(last, NO_ID, KIND_PAGE_CACHE));
    if (kind == KIND_CONTAINER_KERNEL && reclaimable >= MIB) {
        return arena_format(
            arena, "the kernel can drop %s",
            is_known(last->facts[FACT_RECLAIMABLE_KERNEL])
                ? arena_format(arena, "%s MB of it", numeral_ratio(reclaimable, MIB, 0).text)
                : "most of it");
    }
    if (kind == KIND_PAGE_CACHE && cache_may_be_shared(last)) {
        return "includes tmpfs, since the line shmem is missing";
    }
    return kind == KIND_PAGE_CACHE && plan->kill == NULL ? "the kernel can drop it"
           : kind == KIND_CONTAINER_JVM && last->jvm_has_all_anonymous
               ? "the JVM's heap and malloc, and any other process"
               : "";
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
            add_part(parts,
                     (PartWords){PART_NONE, kind_name(kind),
                                 is_all ? "processes" : kind_table[kind].plain,
                                 note_on_container(tree->arena, tree->plan, kind), .node = node});
        }
    }
    finish_parts(parts);
}
