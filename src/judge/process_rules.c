#include "judge/process_rules.h"

#include "judge/native_rules.h"

static const Node *overall(const Verdicts *all, Kind kind) {
    return tree_find_overall(all->series->tree, kind);
}

static Growth overall_growth(const Verdicts *all, Kind kind) {
    return growth_of(all->series, overall(all, kind));
}

/* For what only a change in a whole listing of mappings shows. */
static bool compares_listings(const Verdicts *all) {
    return facts_fit(all->facts, HAS_SMAPS, IS_SNAPSHOT);
}

const Node *find_writable(const Verdicts *all) {
    return compares_listings(all) ? overall(all, KIND_UNTRACKED_WRITABLE) : NULL;
}

/* Tracked memory that is never touched lowers untracked, which takes all of it to be resident. */
void adjust_writable(const Verdicts *all, Verdict *verdict) {
    Growth *writable = &verdict->growth;
    const Amount untracked = overall_growth(all, KIND_UNTRACKED).bytes;
    const Amount hidden = amount_min(writable->lasting_bytes - amount_max(untracked, 0),
                                     overall_growth(all, KIND_TRACKED_MALLOC).lasting_bytes);
    verdict->suspect =
        hidden > RESIDENT_SWING && untracked <= RESIDENT_SWING && hidden >= writable->bytes / 2;
    verdict->is_notable = false;
    growth_doubt_trend(writable);
}

const Node *find_swap(const Verdicts *all) {
    const Node *swap = overall(all, KIND_SWAP);
    const Node *hugetlb = overall(all, KIND_HUGETLB);
    const bool by_swap = hugetlb == NULL || node_delta(swap) > node_delta(hugetlb);
    return !compares_listings(all) ? NULL : by_swap ? swap : hugetlb;
}

/* Pages that only moved from RAM to swap leave the writable size as it was. */
void adjust_swap(const Verdicts *all, Verdict *verdict) {
    const Amount unseen = overall_growth(all, KIND_UNTRACKED_WRITABLE).lasting_bytes -
                          amount_max(overall_growth(all, KIND_UNTRACKED).bytes, 0);
    verdict->suspect =
        verdict->growth.lasting_bytes > RESIDENT_SWING && unseen >= verdict->growth.bytes / 2;
    verdict->is_notable = false;
}

/* Where glibc's count shows a leak, that is the gap. */
const Node *find_gap(const Verdicts *all) {
    return verdicts_know(all, HAS_SMAPS) || all->items[SUBJECT_NATIVE].suspect
               ? NULL
               : overall(all, KIND_RESIDENT_TOTAL);
}

Amount heap_counted_again(const Verdicts *all) {
    const Report *last = plan_last(all->series->tree->plan);
    const Amount heap = last->has_nmt ? report_size(last, CATEGORY_JAVA_HEAP, KIND_CATEGORY)
                                      : last->stated[STATED_HEAP_COMMITTED];
    const Amount resident = report_size(last, NO_ID, KIND_RESIDENT_TOTAL);
    return verdicts_know(all, TRIPLE_HEAP) && heap > 0
               ? 2 * amount_min(heap, amount_max(resident, 0) / 3)
               : 0;
}

/* How far the last resident total is above all that is committed. With no heap to take off, that
 * says nothing. */
static Amount last_gap(const Verdicts *all) {
    const Node *gap = all->breakdown.parts[PART_GAP];
    return gap != NULL && all->breakdown.parts[PART_JAVA_HEAP] != NULL
               ? amount_subtract(gap->change.after.committed, heap_counted_again(all))
               : UNKNOWN;
}

/* How much of the rise in resident memory the JVM's own figures account for. */
static Amount committed_rise(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    if (verdicts_know(all, HAS_NMT)) {
        return node_delta(tree_category(tree, CATEGORY_TOTAL));
    }
    const Amount resident = node_delta(overall(all, KIND_RESIDENT_TOTAL));
    const Amount rise = amount_subtract(resident, node_delta(all->breakdown.parts[PART_GAP]));
    if (is_known(rise) || all->breakdown.parts[PART_JAVA_HEAP] == NULL) {
        return rise;
    }
    /* The two ends are divided in different ways. With no heap at both, the heap may be all of it.
     */
    const Amount *first = plan_first(tree->plan)->stated;
    const Amount *last = plan_last(tree->plan)->stated;
    const Amount heap = amount_subtract(last[STATED_HEAP_COMMITTED], first[STATED_HEAP_COMMITTED]);
    const Amount metaspace =
        amount_subtract(last[STATED_METASPACE_COMMITTED], first[STATED_METASPACE_COMMITTED]);
    return is_known(heap) ? amount_max(amount_add(heap, amount_max(metaspace, 0)),
                                       amount_subtract(resident, last_gap(all)))
                          : resident;
}

/* Without NMT, the rise may all be first use of the heap. That is so if the heap's size is unknown,
 * or if so much of it was not yet resident. */
static bool may_be_heap(const Verdicts *all, const Verdict *verdict) {
    const Node *gap = all->breakdown.parts[PART_GAP];
    if (verdicts_know(all, HAS_NMT) || gap == NULL) {
        return false;
    }
    if (all->breakdown.parts[PART_JAVA_HEAP] == NULL) {
        return verdict->trend.kind != TREND_GROWING;
    }
    /* A gap below zero is committed memory that was not yet resident. */
    const Amount beyond = amount_add(gap->change.before.committed, verdict->growth.bytes);
    return is_known(beyond) && beyond <= RESIDENT_SWING;
}

/* It is the growth of the gap or, failing that, its size. */
void adjust_gap(const Verdicts *all, Verdict *verdict) {
    Growth *growth = &verdict->growth;
    const Amount committed = amount_min(committed_rise(all), INT64_MAX / 16);
    growth->bytes -= amount_max(committed, 0);
    growth->lasting_bytes =
        amount_min(growth->lasting_bytes - amount_max(committed, 0), growth->bytes);
    /* First use of committed heap rises for hours, so a trend alone proves nothing. */
    growth_doubt_trend(growth);
    verdict->suspect = !verdict->is_size && growth->lasting_bytes > RESIDENT_SWING;
    verdict->is_undecided =
        !verdict->is_size && growth->bytes > RESIDENT_SWING && may_be_heap(all, verdict);
    verdict->suspect &= !verdict->is_undecided;
    verdict->is_notable = growth->bytes >= 4 * MIB;
    if (!verdict->suspect && last_gap(all) >= unusual_size(all, last_gap(all))) {
        *growth = (Growth){.bytes = last_gap(all), .per_hour = UNKNOWN};
        verdict->is_size = true;
        verdict->suspect = true;
        verdict->is_undecided = false;
    }
}

const Node *find_shared(const Verdicts *all) {
    return nodes_sum(all->series->tree, nodes_of_kind(all->series->tree, KIND_SHARED));
}

const Node *find_files(const Verdicts *all) {
    return nodes_sum(all->series->tree, nodes_of_kind(all->series->tree, KIND_FILE));
}

/* A histogram that was cut leaves its small classes unknown. */
const Node *find_live_objects(const Verdicts *all) {
    Nodes classes = nodes_of_kind(all->series->tree, KIND_HEAP_CLASS);
    size_t known = 0;
    for (size_t i = 0; i < classes.count; i++) {
        classes.items[known] = classes.items[i];
        known += classes.items[i]->change.status != STATUS_UNKNOWN;
    }
    classes.count = known;
    return nodes_sum(all->series->tree, classes);
}

Amount largest_heap(const Verdicts *all) {
    const Report *last = plan_last(all->series->tree->plan);
    const Amount reserved =
        last->has_nmt
            ? tree_category_change(all->series->tree, CATEGORY_JAVA_HEAP).after.reserved
            : amount_subtract(last->stated[STATED_HEAP_END], last->stated[STATED_HEAP_START]);
    /* ZGC reserves many times its largest size. */
    return reserved > 0 && !verdicts_know(all, ZGC) ? reserved : last->stated[STATED_HEAP_MAX];
}

static Amount last_size(const Node *node) {
    return node->change.after.committed;
}

void adjust_live_objects(const Verdicts *all, Verdict *verdict) {
    const Tree *tree = all->series->tree;
    const Amount live = verdict->growth.node != NULL ? last_size(verdict->growth.node) : 0;
    const Amount most = largest_heap(all);
    verdict->culprit = largest_rise(tree, LIST_HEAP_CLASSES, size_rise);
    verdict->is_notable = verdict->suspect && verdict->culprit != NULL;
    /* In a large heap, caches and histories take hours to fill. */
    verdict->suspect =
        verdict->is_notable && verdict->growth.lasting_bytes >= amount_min(most / 20, 64 * MIB);
    if (most > 0 && live >= most / 10 * 9 && live <= most) {
        verdict->rank = RANK_FULL;
        if (!verdict->suspect) {
            *verdict = (Verdict){verdict->subject,
                                 verdict->name,
                                 {.bytes = live, .per_hour = UNKNOWN, .node = verdict->growth.node},
                                 .suspect = true,
                                 .is_size = true,
                                 .rank = RANK_FULL,
                                 .culprit = largest_rise(tree, LIST_HEAP_CLASSES, last_size)};
        }
    }
}

/* A heap of a fixed size grows only in how much of it is resident. */
void adjust_heap(const Verdicts *all, Verdict *verdict) {
    for (const Node *node = all->series->tree->lists[LIST_RESIDENT]; node != NULL;
         node = node->next) {
        if (node->category == CATEGORY_JAVA_HEAP) {
            const Growth resident = growth_of(all->series, node);
            verdict->growth = resident.bytes > verdict->growth.bytes ? resident : verdict->growth;
        }
    }
    verdict->is_notable =
        verdict->growth.bytes >= 20 * MIB && !all->items[SUBJECT_LIVE_OBJECTS].is_notable;
    verdict->is_undecided = !verdicts_know(all, HAS_HISTOGRAM | ACROSS_JVMS);
}

bool heap_hides_growth(const Verdicts *all) {
    const Node *heap = all->breakdown.parts[PART_JAVA_HEAP];
    const Amount most = largest_heap(all);
    return heap != NULL && most > 0 &&
           amount_min(heap->change.before.committed, heap->change.after.committed) >=
               most / 10 * 9 &&
           !verdicts_know(all, HAS_HISTOGRAM | ACROSS_JVMS | GRAALVM);
}
