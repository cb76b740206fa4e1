/* What to know before comparing the rows of two different JVMs. */
#include "explain/explain.h"

#include "diff/search.h"

static const char *scaled(const Tree *tree, Amount bytes, Amount scale) {
    if (!is_known(bytes)) {
        return "unknown";
    }
    return arena_format(tree->arena, "%s %s", numeral_signed(numeral_scaled(bytes, scale)).text,
                        unit_name(scale));
}

static const char *aside_for(const Tree *tree, const CategoryMoves *moves, Id first) {
    const int archive =
        first == CATEGORY_CLASS ? category_side(tree, CATEGORY_SHARED_CLASS_SPACE) : 0;
    if (first == CATEGORY_INTERNAL && moves->eras_differ) {
        return " (JDK 8 counts direct buffers as Internal)";
    }
    return archive > 0 ? " (CDS in AFTER only)" : archive < 0 ? " (CDS in BEFORE only)" : "";
}

static const char *describe_groups(const Tree *tree, const CategoryMoves *moves, Amount scale) {
    const char *text = "These JVMs file memory differently. Compare groups, not their members:";
    for (Id first = 0; first < KNOWN_CATEGORY_COUNT; first++) {
        const Node *sum = moves->group_sums[first];
        if (sum != NULL) {
            const char *significance =
                significance_name(difference_of_node(tree, sum).significance);
            text = arena_format(
                tree->arena, "%s\n%12s  %s%s%s%s%s", text, scaled(tree, node_delta(sum), scale),
                first == CATEGORY_CLASS ? "class metadata = " : "", sum->label,
                aside_for(tree, moves, first), significance[0] != '\0' ? ": " : "", significance);
        }
    }
    return text;
}

static const char *describe_stacks(const Tree *tree, Amount scale) {
    const Change *stacks = &tree_find(tree, CATEGORY_THREAD, KIND_STACK)->change;
    const bool before = stacks->before.committed == stacks->before.reserved;
    const Amount rest = amount_subtract(tree_category_change(tree, CATEGORY_TOTAL).delta.committed,
                                        stacks->delta.committed);
    return arena_format(
        tree->arena,
        "Thread stacks are not comparable: %s counts all of each as committed, %s only the pages in use.\nTotal is %s without them.",
        before ? "BEFORE" : "AFTER", before ? "AFTER" : "BEFORE", scaled(tree, rest, scale));
}

static void note_heap(const Tree *tree, Texts *notes) {
    const Change heap = tree_category_change(tree, CATEGORY_JAVA_HEAP);
    if (heap.status == STATUS_CHANGED && amount_magnitude(heap.delta.reserved) > tree->plan->unit) {
        texts_format(
            tree->arena, notes,
            "Java Heap reserved differs (%s against %s), so the JVMs have different heap limits or collectors.",
            numeral_size(heap.before.reserved).text, numeral_size(heap.after.reserved).text);
    }
}

static Amount symbol_table_bytes(const Pool *pool, const Sample *sample) {
    Amount bytes = 0;
    for (size_t i = 0; i < sample_site_count(sample); i++) {
        const Identity *site = pool_identity(pool, sample_site(sample, i)->id);
        if (site->length > 0 && starts_with(pool_frame_text(pool, site->key[0]), "Elf")) {
            bytes = amount_add(bytes, sample_site(sample, i)->figures.committed);
        }
    }
    return bytes;
}

static void note_symbol_tables(const Tree *tree, Texts *notes) {
    const Sample *first = plan_first(tree->plan);
    const Sample *last = plan_last(tree->plan);
    if (first->lists[LIST_MALLOC_SITES].completeness != COMPLETENESS_WHOLE ||
        last->lists[LIST_MALLOC_SITES].completeness != COMPLETENESS_WHOLE) {
        return;
    }
    const Amount before = symbol_table_bytes(tree->pool, first);
    const Amount after = symbol_table_bytes(tree->pool, last);
    if (amount_min(before, after) == 0 && amount_max(before, after) >= MIB) {
        texts_format(
            tree->arena, notes,
            "Only %s shows symbol tables (ElfSection, %s of Internal), which an earlier detail report loaded.",
            after > 0 ? "AFTER" : "BEFORE", numeral_size(amount_max(before, after)).text);
    }
}

static const char *describe_total(const Tree *tree, Amount scale) {
    const Amount total = tree_category_change(tree, CATEGORY_TOTAL).delta.committed;
    return arena_format(
        tree->arena,
        "Total %s, or %s without Arena Chunk, which is temporary.\nCommitted is not resident: compare RSS too.",
        scaled(tree, total, scale),
        scaled(tree, amount_subtract(total, scratch_change(tree)), scale));
}

void move_notes_add(const Tree *tree, const CategoryMoves *moves, Amount scale, Texts *notes) {
    if (tree->plan->mode == MODE_SNAPSHOT || tree->plan->relation == SAME_PROCESS) {
        return;
    }
    if (moves->has_groups) {
        texts_add(tree->arena, notes, describe_groups(tree, moves, scale));
    }
    if (moves->stacks_differ) {
        texts_add(tree->arena, notes, describe_stacks(tree, scale));
    }
    note_heap(tree, notes);
    note_symbol_tables(tree, notes);
    if (moves->has_groups || moves->stacks_differ) {
        texts_add(tree->arena, notes, describe_total(tree, scale));
    }
}
