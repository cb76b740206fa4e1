#include "explain/category_moves.h"

#include "diff/difference.h"

/* Less than this on one side only may just be too small to print on the other. */
enum {
    LEAST_UNITS = 2,
    MAX_MEMBERS = 4
};

typedef enum {
    SIGN_SPLIT,      /* a later member is on one side only */
    SIGN_WEAK_SPLIT, /* the same, but an idle JVM can lack it too: needs another sign */
    SIGN_RENAME,     /* the first member on one side, the second on the other */
    SIGN_ERA,        /* one side is JDK 8 or older */
} Sign;

typedef struct {
    Sign sign;
    Id members[MAX_MEMBERS]; /* Total, which is 0, ends the list */
    const char *title;
} Group;

/* Of two groups with the same first member, only the first that shows its sign is used. */
static const Group groups[] = {
    {SIGN_SPLIT,
     {CATEGORY_CLASS, CATEGORY_METASPACE, CATEGORY_SHARED_CLASS_SPACE,
      CATEGORY_SHARED_SPACES_FOR_CLASSES},
     "class metadata = "},
    {SIGN_ERA, {CATEGORY_INTERNAL, CATEGORY_OTHER}, ""},
    {SIGN_WEAK_SPLIT, {CATEGORY_GC, CATEGORY_GC_CARD_SET}, ""},
    {SIGN_WEAK_SPLIT, {CATEGORY_INTERNAL, CATEGORY_OBJECT_MONITORS}, ""},
    {SIGN_RENAME, {CATEGORY_SYNCHRONIZER, CATEGORY_SYNCHRONIZATION}, ""},
    {SIGN_RENAME, {CATEGORY_MEMORY_TRACKING, CATEGORY_NATIVE_MEMORY_TRACKING}, ""},
    {SIGN_RENAME, {CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_ARENA_CHUNK}, ""},
};

Era era_of(const Report *report) {
    if (report_find(report, CATEGORY_CLASS, KIND_INSTANCE_CLASSES) != NULL) {
        return ERA_LATER;
    }
    return report_find(report, CATEGORY_CLASS, KIND_CLASSES) != NULL &&
                   report_find(report, CATEGORY_CLASS, KIND_CATEGORY)->complete
               ? ERA_UP_TO_8
               : ERA_UNKNOWN;
}

/* 1 if the category is in AFTER only, -1 if in BEFORE only, else 0. */
static int side_of(const Tree *tree, Id category) {
    const Change change = tree_category_change(tree, category);
    if (amount_magnitude(change.delta.reserved) <=
        LEAST_UNITS * amount_max(tree->plan->unit, KIB)) {
        return 0;
    }
    return change.status == STATUS_NEW ? 1 : change.status == STATUS_GONE ? -1 : 0;
}

static bool shows_sign(const Tree *tree, const Group *group) {
    if (group->sign == SIGN_ERA) {
        const Era before = era_of(plan_first(tree->plan));
        const Era after = era_of(plan_last(tree->plan));
        return before != ERA_UNKNOWN && after != ERA_UNKNOWN && before != after;
    }
    if (group->sign == SIGN_RENAME) {
        return side_of(tree, group->members[0]) * side_of(tree, group->members[1]) < 0;
    }
    for (size_t i = 1; i < MAX_MEMBERS && group->members[i] != CATEGORY_TOTAL; i++) {
        if (side_of(tree, group->members[i]) != 0) {
            return true;
        }
    }
    return false;
}

static const char *scaled(const Tree *tree, Amount bytes, Amount scale) {
    if (!is_known(bytes)) {
        return "unknown";
    }
    return arena_format(tree->arena, "%s %s", numeral_signed(numeral_scaled(bytes, scale)).text,
                        unit_name(scale));
}

static const char *aside_for(const Tree *tree, const Group *group) {
    const int archive =
        group->members[0] == CATEGORY_CLASS ? side_of(tree, CATEGORY_SHARED_CLASS_SPACE) : 0;
    if (group->sign == SIGN_ERA) {
        return " (JDK 8 counts direct buffers as Internal)";
    }
    return archive > 0   ? " (CDS archive in AFTER only)"
           : archive < 0 ? " (CDS archive in BEFORE only)"
                         : "";
}

static const char *describe_group(CategoryMoves *moves, const SeriesBuffer *series,
                                  const Group *group, Amount scale) {
    const Tree *tree = series->tree;
    const Node **members = ARENA_NEW(tree->arena, const Node *, MAX_MEMBERS);
    Node model = {.level = LEVEL_CATEGORY, .kind = KIND_CATEGORY, .category = NO_ID, .label = ""};
    size_t count = 0;
    for (size_t i = 0; members != NULL && i < MAX_MEMBERS && group->members[i] != CATEGORY_TOTAL;
         i++) {
        const Id member = group->members[i];
        moves->group_of[member] = group->members[0];
        if (tree_category(tree, member) != NULL) {
            model.label = arena_join(tree->arena, model.label,
                                     group->sign == SIGN_RENAME ? ", renamed " : " + ",
                                     known_category_name(member));
            members[count++] = tree_category(tree, member);
        }
    }
    const Node *sum = tree_combine(tree, &model, NULL, members, count);
    const char *reality = reality_name(difference_of_node(series, sum).reality);
    moves->group_sums[group->members[0]] = sum;
    return arena_format(tree->arena, "%12s  %s%s%s%s%s", scaled(tree, node_delta(sum), scale),
                        group->title, model.label, aside_for(tree, group),
                        reality[0] != '\0' ? ": " : "", reality);
}

static void note_groups(CategoryMoves *moves, const SeriesBuffer *series, Amount scale) {
    const Tree *tree = series->tree;
    bool proven = tree->plan->relation == OTHER_BUILD;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        proven = proven || (groups[i].sign != SIGN_WEAK_SPLIT && shows_sign(tree, &groups[i]));
    }
    /* G1's remembered sets are never this large in one report of a JDK and absent from another. */
    proven =
        proven ||
        (side_of(tree, CATEGORY_GC_CARD_SET) != 0 &&
         amount_magnitude(tree_category_change(tree, CATEGORY_GC_CARD_SET).delta.committed) >= MIB);
    const char *lines = "";
    for (size_t i = 0; proven && i < COUNT_OF(groups); i++) {
        if (!category_moved(moves, groups[i].members[0]) && shows_sign(tree, &groups[i])) {
            lines = arena_join(tree->arena, lines, "\n",
                               describe_group(moves, series, &groups[i], scale));
            moves->differs = true;
        }
    }
    if (moves->differs) {
        texts_add(tree->arena, &moves->notes,
                  arena_format(
                      tree->arena,
                      "These JVMs file memory differently. Compare groups, not their members:\n%s",
                      lines));
    }
}

static bool commits_whole_stacks(Figures stacks, Figures other, Amount unit) {
    return stacks.reserved > LEAST_UNITS * unit && stacks.committed == stacks.reserved &&
           is_known(other.committed) && other.committed < other.reserved / 2;
}

static void note_stacks(CategoryMoves *moves, const Tree *tree, Amount scale) {
    const Node *stacks = tree_find(tree, CATEGORY_THREAD, KIND_STACK);
    if (stacks == NULL) {
        return;
    }
    const Change *change = &stacks->change;
    const bool before = commits_whole_stacks(change->before, change->after, tree->plan->unit);
    if (before || commits_whole_stacks(change->after, change->before, tree->plan->unit)) {
        const Amount rest = amount_subtract(
            tree_category_change(tree, CATEGORY_TOTAL).delta.committed, change->delta.committed);
        texts_add(
            tree->arena, &moves->notes,
            arena_format(
                tree->arena,
                "Thread stacks are not comparable: %s counts all of each as committed, %s only the pages in use.\nTotal is %s without them.",
                before ? "BEFORE" : "AFTER", before ? "AFTER" : "BEFORE",
                scaled(tree, rest, scale)));
        moves->differs = true;
        moves->stacks_differ = true;
    }
}

static void note_heap(CategoryMoves *moves, const Tree *tree) {
    const Change heap = tree_category_change(tree, CATEGORY_JAVA_HEAP);
    if (heap.status == STATUS_CHANGED && amount_magnitude(heap.delta.reserved) > tree->plan->unit) {
        texts_add(
            tree->arena, &moves->notes,
            arena_format(
                tree->arena,
                "Java Heap reserved differs (%s against %s), so the JVMs have different heap limits or collectors.",
                numeral_size(heap.before.reserved).text, numeral_size(heap.after.reserved).text));
    }
}

static Amount symbol_table_bytes(const Pool *pool, const Report *report) {
    Amount bytes = 0;
    for (size_t i = 0; i < report_site_count(report); i++) {
        const Identity *site = pool_identity(pool, report_site(report, i)->id);
        if (site->length > 0 && starts_with(pool_frame_text(pool, site->key[0]), "Elf")) {
            bytes = amount_add(bytes, report_site(report, i)->figures.committed);
        }
    }
    return bytes;
}

static void note_symbol_tables(CategoryMoves *moves, const Tree *tree) {
    const Report *first = plan_first(tree->plan);
    const Report *last = plan_last(tree->plan);
    if (first->lists[LIST_MALLOC_SITES].listing != LISTING_WHOLE ||
        last->lists[LIST_MALLOC_SITES].listing != LISTING_WHOLE) {
        return;
    }
    const Amount before = symbol_table_bytes(tree->pool, first);
    const Amount after = symbol_table_bytes(tree->pool, last);
    if (amount_min(before, after) == 0 && amount_max(before, after) >= MIB) {
        texts_add(
            tree->arena, &moves->notes,
            arena_format(
                tree->arena,
                "Only %s shows symbol tables (ElfSection, %s of Internal), which an earlier detail report loaded.",
                after > 0 ? "AFTER" : "BEFORE", numeral_size(amount_max(before, after)).text));
    }
}

static void note_total(CategoryMoves *moves, const Tree *tree, Amount scale) {
    const Amount total = tree_category_change(tree, CATEGORY_TOTAL).delta.committed;
    const Amount scratch =
        amount_add(tree_category_change(tree, CATEGORY_ARENA_CHUNK).delta.committed,
                   tree_category_change(tree, CATEGORY_POOLED_FREE_CHUNKS).delta.committed);
    texts_add(
        tree->arena, &moves->notes,
        arena_format(
            tree->arena,
            "Total %s, or %s without Arena Chunk, which is temporary.\nCommitted is not resident: compare RSS too.",
            scaled(tree, total, scale), scaled(tree, amount_subtract(total, scratch), scale)));
}

void category_moves_find(CategoryMoves *moves, const SeriesBuffer *series, Amount scale) {
    const Tree *tree = series->tree;
    *moves = (CategoryMoves){0};
    if (tree->plan->mode == MODE_SNAPSHOT || tree->plan->relation == SAME_PROCESS) {
        return;
    }
    note_groups(moves, series, scale);
    note_stacks(moves, tree, scale);
    note_heap(moves, tree);
    note_symbol_tables(moves, tree);
    if (moves->differs) {
        note_total(moves, tree, scale);
    }
}
