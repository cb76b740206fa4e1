#include "judge/verdicts.h"

#include "judge/jvm_rules.h"
#include "judge/room.h"
#include "judge/subjects.h"

/* The categories while they are shared out. */
typedef struct {
    Verdicts *all;
    const Tree *tree;
    Growth *left;   /* by category: what no subject has taken */
    bool *is_taken; /* by category: a subject has all of that */
} Sharing;

static size_t length_of(const Id *categories) {
    size_t length = 0;
    while (length < MAX_SUBJECT_CATEGORIES && categories[length] != CATEGORY_TOTAL) {
        length++;
    }
    return length;
}

/* Where two JVMs file memory differently, a group's net growth goes to the member that grew most.
 */
static void net_moves(Growth *left, const CategoryMoves *moves) {
    for (Id first = CATEGORY_TOTAL + 1; moves->has_groups && first < KNOWN_CATEGORY_COUNT;
         first++) {
        Growth sum = NO_GROWTH;
        Id largest = NO_ID;
        Amount most = 0;
        for (Id member = CATEGORY_TOTAL + 1; member < KNOWN_CATEGORY_COUNT; member++) {
            if (moves->group_of[member] == first) {
                largest = left[member].bytes > most ? member : largest;
                most = amount_max(most, left[member].bytes);
                sum = growth_add(sum, left[member]);
                left[member] = NO_GROWTH;
            }
        }
        if (largest != NO_ID) {
            left[largest] = sum;
        }
    }
    if (moves->stacks_differ) {
        left[CATEGORY_THREAD] = NO_GROWTH;
    }
}

static void measure_categories(const Sharing *sharing) {
    Verdicts *all = sharing->all;
    for (Id category = 0; category < sharing->tree->branch_count; category++) {
        const Node *node =
            category != CATEGORY_TOTAL ? tree_category(sharing->tree, category) : NULL;
        const TrendResult trend = trend_of_node(all->series, node);
        const bool creeps = only_creeps(all, node, trend);
        all->members[all->member_count++] =
            (Member){pool_category(sharing->tree->pool, category), category, trend, creeps, NULL};
        sharing->left[category] = growth_with_trend(all->series, node, trend);
        sharing->left[category].is_growing &= !creeps;
    }
    if (!sharing->tree->plan->has_trends) {
        net_moves(sharing->left, &all->moves);
    }
}

/* A change of under 1% of itself is not worth a word. */
static bool is_notable(const SubjectInfo *subject, const Growth *growth) {
    return growth->bytes >= subject->least &&
           (growth->bytes >= amount_min(growth->before / 100, 16 * MIB) || subject->find != NULL);
}

/* A site that names another subject's share does not name the rest of its category too. */
static void note_largest_site(const Verdicts *all, Verdict *verdict, Nodes sites) {
    for (size_t i = 0; i < sites.count; i++) {
        bool names_it =
            size_rise(sites.items[i]) > (verdict->site != NULL ? size_rise(verdict->site) : 0);
        for (size_t other = 0; names_it && other < all->count; other++) {
            names_it = all->items[other].site != sites.items[i];
        }
        verdict->site = names_it ? sites.items[i] : verdict->site;
    }
}

/* Takes a share off a category. If that is most of its lasting growth, its trend and its member go
 * along. So a category that fails the gate always has a verdict that is growing. */
static void take_from(const Sharing *sharing, const Verdict *verdict, Id category, Growth *share) {
    Growth *left = &sharing->left[category];
    share->bytes = amount_min(share->bytes, left->bytes);
    share->lasting_bytes = amount_max(amount_min(share->lasting_bytes, left->lasting_bytes), 0);
    share->is_growing &= left->is_growing;
    if (left->is_growing && subject_table[verdict->subject].is_bounded) {
        share->lasting_bytes = 0;
    } else if (left->is_growing && share->lasting_bytes > left->lasting_bytes / 2) {
        sharing->all->members[category].verdict = verdict;
        share->is_growing = true;
        share->per_hour = is_known(share->per_hour) ? share->per_hour : left->per_hour;
        growth_doubt_trend(left);
    }
    left->lasting_bytes -= share->lasting_bytes;
    left->bytes =
        amount_max(left->bytes - share->bytes, left->is_growing ? left->lasting_bytes : 0);
}

/* What a subject has within a category that is mostly another's. */
static void take_share(const Sharing *sharing, Verdict *verdict) {
    const SubjectInfo *subject = &subject_table[verdict->subject];
    const Verdicts *all = sharing->all;
    const Growth whole = sharing->left[subject->within];
    if (whole.bytes < subject->least && !whole.is_growing) {
        return;
    }
    const bool is_guess = subject->looks_like != NULL && !verdicts_know(all, HAS_SYMBOLS) &&
                          subject->looks_like(all, &whole);
    const Nodes sites = subject->frames[0] != NULL
                            ? sites_that_moved(sharing->tree, subject->within, subject->frames)
                            : (Nodes){0};
    const Node *node = subject->kind != KIND_NONE
                           ? tree_find(sharing->tree, subject->within, subject->kind)
                           : nodes_sum(sharing->tree, sites);
    Growth share = is_guess ? whole : growth_of(all->series, node);
    /* Sites that grew inside a category that did not are only memory moving about. */
    share.bytes = amount_min(share.bytes, whole.bytes);
    if (is_notable(subject, &share) ||
        (share.is_growing && whole.is_growing && subject->kind == KIND_NONE)) {
        take_from(sharing, verdict, subject->within, &share);
        verdict->growth = share;
        verdict->is_guess = is_guess;
        texts_add(sharing->tree->arena, &verdict->categories,
                  pool_category(sharing->tree->pool, subject->within));
        note_largest_site(sharing->all, verdict, sites);
    }
}

/* All that is left of the categories. */
static void take_categories(const Sharing *sharing, Verdict *verdict, const Id *categories) {
    for (size_t i = 0; i < length_of(categories); i++) {
        Member *member = &sharing->all->members[categories[i]];
        member->verdict = member->verdict != NULL ? member->verdict : verdict;
        sharing->is_taken[categories[i]] = true;
        verdict->growth = growth_add(verdict->growth, sharing->left[categories[i]]);
    }
    for (size_t i = 0; i < length_of(categories); i++) {
        const Id category = categories[i];
        if (sharing->left[category].bytes > amount_max(verdict->growth.bytes / 20, MIB / 8) &&
            category != CATEGORY_SHARED_CLASS_SPACE) {
            texts_add(sharing->tree->arena, &verdict->categories,
                      pool_category(sharing->tree->pool, category));
            note_largest_site(sharing->all, verdict,
                              sites_that_moved(sharing->tree, category, NULL));
        }
    }
}

/* A follower that is growing follows only a subject that is. */
static void take_followers(const Sharing *sharing, const Verdict *verdict) {
    const Id *followers = subject_table[verdict->subject].followers;
    const Growth *growth = &verdict->growth;
    for (size_t i = 0; verdict->is_notable && i < length_of(followers); i++) {
        const Growth *left = &sharing->left[followers[i]];
        Growth share = {growth->bytes / 2,
                        (growth->is_growing ? growth->lasting_bytes : growth->bytes) / 2,
                        .per_hour = UNKNOWN};
        if (left->bytes > 0 && (growth->is_growing || !left->is_growing)) {
            take_from(sharing, verdict, followers[i], &share);
        }
    }
}

/* The one place that makes a suspect. */
static void decide(const Verdicts *all, Verdict *verdict) {
    const SubjectInfo *subject = &subject_table[verdict->subject];
    const Growth *growth = &verdict->growth;
    const Amount from = verdicts_know(all, IS_SNAPSHOT) ? subject->usual : subject->suspect_from;
    verdict->is_notable =
        is_notable(subject, growth) || (growth->is_growing && subject->find == NULL);
    verdict->suspect = from > 0 && growth->lasting_bytes >= from && verdict->is_notable;
    verdict->is_gated = !subject->is_bounded;
    if (subject->adjust != NULL) {
        subject->adjust(all, verdict);
    }
    /* Several runs a side are equally warm, so a real difference is a cost, whatever it is in. */
    verdict->suspect |= all->series->tree->plan->mode == MODE_SIDES && subject->is_bounded &&
                        verdict->is_notable && growth->bytes >= 16 * MIB;
    verdict->suspect |= growth->is_growing && verdict->is_gated;
    verdict->is_gated = (verdict->is_gated || (verdict->suspect && growth->is_growing)) &&
                        subject->gated_by == NULL;
    verdict->is_notable =
        verdict->suspect || (verdict->is_notable && !verdicts_know(all, IS_SNAPSHOT));
}

/* GraalVM's categories have HotSpot's names and other meanings. */
static bool applies(const Verdicts *all, Subject subject) {
    return !verdicts_know(all, GRAALVM) || subject == SUBJECT_DIRECT || subject == SUBJECT_HEAP ||
           subject_table[subject].find != NULL;
}

static Verdict *add_verdict(Verdicts *all, Subject subject, const char *name) {
    all->items[all->count] =
        (Verdict){subject, name, NO_GROWTH, .is_size = verdicts_know(all, IS_SNAPSHOT),
                  .rank = subject_table[subject].rank};
    return &all->items[all->count++];
}

/* What no category holds is a member of its own, which follows the verdict's last word on it. */
static void judge_outside(Verdicts *all, Verdict *verdict, const Node *node) {
    verdict->trend = trend_of_node(all->series, node);
    verdict->growth = growth_with_trend(all->series, node, verdict->trend);
    verdict->growth.is_growing &= !estimate_only_creeps(all, verdict);
    decide(all, verdict);
    const SubjectInfo *subject = &subject_table[verdict->subject];
    verdict->name = subject->name;
    all->members[all->member_count++] = (Member){
        subject->gate_name != NULL ? subject->gate_name : subject->name,
        subject->rank == RANK_HEAP || subject->part == PART_JAVA_HEAP ? CATEGORY_JAVA_HEAP : NO_ID,
        verdict->trend, !verdict->growth.is_growing, verdict};
}

static void judge_subject(const Sharing *sharing, Verdict *verdict) {
    Verdicts *all = sharing->all;
    const SubjectInfo *subject = &subject_table[verdict->subject];
    const Node *node = subject->find != NULL ? subject->find(all)
                       : !plan_last(sharing->tree->plan)->has_nmt
                           ? all->breakdown.parts[subject->part]
                           : NULL;
    take_categories(sharing, verdict, subject->categories);
    if (node != NULL) {
        judge_outside(all, verdict, node);
    } else if (subject->find == NULL) {
        decide(all, verdict);
        take_followers(sharing, verdict);
    }
}

static void judge_subjects(const Sharing *sharing) {
    Verdicts *all = sharing->all;
    for (Subject subject = 0; subject < SUBJECT_OTHER; subject++) {
        Verdict *verdict = add_verdict(all, subject, subject_table[subject].name);
        if (subject_table[subject].within != CATEGORY_TOTAL && !verdicts_know(all, GRAALVM)) {
            take_share(sharing, verdict);
        }
    }
    /* A subject with followers stands before those that have their categories. */
    for (Subject subject = 0; subject < SUBJECT_OTHER; subject++) {
        if (applies(all, subject)) {
            judge_subject(sharing, &all->items[subject]);
        }
    }
}

static void judge_other_categories(const Sharing *sharing) {
    Verdicts *all = sharing->all;
    for (Id category = CATEGORY_TOTAL + 1; category < sharing->tree->branch_count; category++) {
        if (!sharing->is_taken[category]) {
            Verdict *verdict = add_verdict(all, SUBJECT_OTHER, all->members[category].name);
            take_categories(sharing, verdict, (const Id[]){category, CATEGORY_TOTAL});
            decide(all, verdict);
        }
    }
}

/* What was measured outranks what is in doubt. */
static void rank_gap(Verdicts *all) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].is_gated && all->items[i].growth.is_growing) {
            all->items[SUBJECT_GAP].rank = RANK_DOUBTFUL;
        }
    }
}

bool verdicts_make(Verdicts *verdicts, const SeriesBuffer *series) {
    const Tree *tree = series->tree;
    const size_t room = SUBJECT_COUNT + tree->branch_count;
    *verdicts = (Verdicts){series,
                           facts_of(series),
                           category_moves_find(tree),
                           breakdown_make(tree),
                           .items = arena_reserve(tree->arena, room, sizeof(Verdict)),
                           .members = arena_reserve(tree->arena, room, sizeof(Member))};
    const Sharing sharing = {verdicts, tree,
                             arena_reserve(tree->arena, tree->branch_count, sizeof(Growth)),
                             ARENA_NEW(tree->arena, bool, tree->branch_count)};
    if (tree->arena->failed) {
        return false;
    }
    if (plan_spans_processes(tree->plan) || verdicts->moves.has_groups ||
        verdicts->moves.stacks_differ) {
        verdicts->facts |= ACROSS_JVMS;
    }
    measure_categories(&sharing);
    judge_subjects(&sharing);
    judge_other_categories(&sharing);
    rank_gap(verdicts);
    verdicts->outliers = outliers_find(series);
    verdicts->room = room_find(verdicts);
    verdicts->shortage = shortage_find(tree->plan);
    return !tree->arena->failed;
}
