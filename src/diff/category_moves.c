#include "diff/search.h"

/* A category with fewer units than this may just be too small to print on the other side. */
enum {
    LEAST_UNITS = 2
};

typedef enum {
    SIGN_SPLIT,      /* a later member is on one side only */
    SIGN_WEAK_SPLIT, /* the same, but an idle JVM can lack it too: needs another sign */
    SIGN_RENAME,     /* the first member on one side, the second on the other */
    SIGN_ERA,        /* one side is JDK 8 or older */
} Sign;

typedef struct {
    Sign sign;
    Id members[5]; /* Total, which is 0, ends the list */
} Group;

/* If two groups have the same first member, only the first group whose sign is found is used. */
static const Group groups[] = {
    {SIGN_SPLIT,
     {CATEGORY_CLASS, CATEGORY_METASPACE, CATEGORY_SHARED_CLASS_SPACE,
      CATEGORY_SHARED_SPACES_FOR_CLASSES}},
    {SIGN_ERA, {CATEGORY_INTERNAL, CATEGORY_OTHER}},
    {SIGN_WEAK_SPLIT, {CATEGORY_GC, CATEGORY_GC_CARD_SET}},
    {SIGN_WEAK_SPLIT, {CATEGORY_INTERNAL, CATEGORY_OBJECT_MONITORS}},
    {SIGN_RENAME, {CATEGORY_SYNCHRONIZER, CATEGORY_SYNCHRONIZATION}},
    {SIGN_RENAME, {CATEGORY_MEMORY_TRACKING, CATEGORY_NATIVE_MEMORY_TRACKING}},
    {SIGN_RENAME, {CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_ARENA_CHUNK}},
};

Era era_of(const Sample *sample) {
    if (sample_find(sample, CATEGORY_CLASS, KIND_INSTANCE_CLASSES) != NULL) {
        return ERA_LATER;
    }
    return sample_find(sample, CATEGORY_CLASS, KIND_CLASSES) != NULL &&
                   sample_find(sample, CATEGORY_CLASS, KIND_CATEGORY)->complete
               ? ERA_UP_TO_8
               : ERA_UNKNOWN;
}

int category_side(const Tree *tree, Id category) {
    const Change change = tree_category_change(tree, category);
    if (amount_magnitude(change.delta.reserved) <=
        LEAST_UNITS * amount_max(tree->plan->unit, KIB)) {
        return 0;
    }
    return change.status == STATUS_NEW ? 1 : change.status == STATUS_GONE ? -1 : 0;
}

static bool eras_differ(const Plan *plan) {
    const Era before = era_of(plan_first(plan));
    const Era after = era_of(plan_last(plan));
    return before != ERA_UNKNOWN && after != ERA_UNKNOWN && before != after;
}

static bool shows_sign(const Tree *tree, const Group *group) {
    if (group->sign == SIGN_ERA) {
        return eras_differ(tree->plan);
    }
    int side = 0; /* of the first later member that is on one side only */
    for (size_t i = 1; side == 0 && group->members[i] != CATEGORY_TOTAL; i++) {
        side = category_side(tree, group->members[i]);
    }
    return side != 0 &&
           (group->sign != SIGN_RENAME || category_side(tree, group->members[0]) == -side);
}

static void add_group(CategoryMoves *moves, const Tree *tree, const Group *group) {
    Nodes members = {0};
    Node model = {.level = LEVEL_CATEGORY, .kind = KIND_CATEGORY, .category = NO_ID, .label = ""};
    for (size_t i = 0; group->members[i] != CATEGORY_TOTAL; i++) {
        const Id member = group->members[i];
        moves->group_of[member] = group->members[0];
        if (tree_category(tree, member) != NULL) {
            model.label = arena_join(tree->arena, model.label,
                                     group->sign == SIGN_RENAME ? ", renamed " : " + ",
                                     known_category_name(member));
            ARRAY_PUSH(tree->arena, members, tree_category(tree, member));
        }
    }
    moves->group_sums[group->members[0]] = tree_combine(tree, &model, NULL, members);
    moves->has_groups = true;
}

static bool builds_differ(const Tree *tree) {
    bool differ = tree->plan->relation == OTHER_BUILD;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        differ = differ || (groups[i].sign != SIGN_WEAK_SPLIT && shows_sign(tree, &groups[i]));
    }
    /* G1's remembered sets are never this large in one report of a JDK and absent from another. */
    return differ || (category_side(tree, CATEGORY_GC_CARD_SET) != 0 &&
                      node_movement(tree_category(tree, CATEGORY_GC_CARD_SET)) >= MIB);
}

static bool commits_whole_stacks(Figures stacks, Figures other, Amount unit) {
    return stacks.reserved > LEAST_UNITS * unit && stacks.committed == stacks.reserved &&
           is_known(other.committed) && other.committed < other.reserved / 2;
}

CategoryMoves category_moves_find(const Tree *tree) {
    const Plan *plan = tree->plan;
    CategoryMoves moves = {0};
    if (plan->mode == MODE_SNAPSHOT || plan->relation == SAME_PROCESS) {
        return moves;
    }
    const bool has_groups = builds_differ(tree);
    for (size_t i = 0; has_groups && i < COUNT_OF(groups); i++) {
        if (!category_moved(&moves, groups[i].members[0]) && shows_sign(tree, &groups[i])) {
            add_group(&moves, tree, &groups[i]);
        }
    }
    const Node *stacks = tree_find(tree, CATEGORY_THREAD, KIND_STACK);
    moves.eras_differ = eras_differ(plan);
    moves.stacks_differ =
        stacks != NULL &&
        (commits_whole_stacks(stacks->change.before, stacks->change.after, plan->unit) ||
         commits_whole_stacks(stacks->change.after, stacks->change.before, plan->unit));
    return moves;
}
