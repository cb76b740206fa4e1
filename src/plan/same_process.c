/* A library is loaded at a multiple of the page size, so between two runs of one build every
 * frame in it moves by one such constant. */
#include "plan/same_process.h"

#include <stdlib.h>

enum {
    PAGE_SIZE = 4096,
    LEAST_AGREEING_SHAPES = 8,
    ENOUGH_SITES = 32,
    SEVERAL_PEAKS = 2
};

/* Something that can be recognised in both reports, and its address in each. */
typedef struct {
    Id key;
    uint64_t address[2];
    bool seen[2];
    bool ambiguous;
} Landmark;

typedef struct {
    uint64_t distance;
    uint64_t address;
} Shift;

typedef struct {
    Id *places;
    Interner shapes;
    ARRAY(Landmark) landmarks;
    size_t distinct[2];
    ARRAY(Shift) shifts;
    size_t agreeing;
    Link commonest;
} ShiftCount;

typedef bool (*NoteSite)(ShiftCount *count, const Pool *pool, const Identity *site, size_t side);

bool process_ids_differ(const Report *first, const Report *second) {
    const Amount a = first->origin.process_id;
    const Amount b = second->origin.process_id;
    return is_known(a) && is_known(b) && a != b;
}

/* A place may be left over from another count, so it counts only if its landmark has this key. */
static bool note_address(ShiftCount *count, Id key, Id *place, size_t side, uint64_t address) {
    if (*place >= count->landmarks.count || count->landmarks.items[*place].key != key) {
        *place = (Id)count->landmarks.count;
        if (!ARRAY_PUSH(count->landmarks, (Landmark){.key = key})) {
            return false;
        }
    }
    Landmark *landmark = &count->landmarks.items[*place];
    landmark->ambiguous |= landmark->seen[side] && landmark->address[side] != address;
    count->distinct[side] += !landmark->seen[side];
    landmark->seen[side] = true;
    landmark->address[side] = address;
    return true;
}

/* Other libraries do not count: libc is the same under two different JVMs. */
static bool note_symbols(ShiftCount *count, const Pool *pool, const Identity *site, size_t side) {
    for (size_t i = 0; i < site->length; i++) {
        const Frame *frame = pool_frame(pool, site->key[i]);
        if (frame->kind == FRAME_SYMBOL &&
            !note_address(count, frame->text_id, &count->places[frame->text_id], side,
                          frame->address)) {
            return false;
        }
    }
    return true;
}

/* With no symbols, a stack is known by the distances between its frames. */
static bool note_shape(ShiftCount *count, const Pool *pool, const Identity *site, size_t side) {
    if (site->length < 2) {
        return true;
    }
    uint64_t distances[MAX_FRAMES];
    const uint64_t innermost = pool_frame(pool, site->key[0])->address;
    for (size_t i = 0; i < site->length; i++) {
        distances[i] = pool_frame(pool, site->key[i])->address - innermost;
    }
    const Id shape = intern(&count->shapes, distances, site->length * sizeof *distances);
    Id place = shape;
    return shape != NO_ID && note_address(count, shape, &place, side, innermost);
}

static int compare_shifts(const void *left, const void *right) {
    return COMPARE(((const Shift *)left)->distance, ((const Shift *)right)->distance);
}

static bool find_common_shift(ShiftCount *count) {
    bool all_agree = true;
    for (size_t i = 0; i < count->landmarks.count; i++) {
        const Landmark *landmark = &count->landmarks.items[i];
        const Shift shift = {landmark->address[1] - landmark->address[0], landmark->address[0]};
        if (landmark->seen[0] && landmark->seen[1] && !landmark->ambiguous) {
            if (!ARRAY_PUSH(count->shifts, shift)) {
                return false;
            }
            all_agree &= shift.distance == count->shifts.items[0].distance;
        }
    }
    const Shift *shifts = count->shifts.items;
    if (!all_agree) {
        array_sort(count->shifts.items, count->shifts.count, sizeof *shifts, compare_shifts);
    }
    Link group = {0};
    for (size_t members = 0, i = 0; i < count->shifts.count; i++) {
        const uint64_t address = shifts[i].address;
        if (i == 0 || shifts[i].distance != group.shift) {
            group = (Link){SAME_BUILD, shifts[i].distance, address, address};
            members = 0;
        }
        group.low = address < group.low ? address : group.low;
        group.high = address > group.high ? address : group.high;
        if (++members > count->agreeing && group.shift % PAGE_SIZE == 0) {
            count->agreeing = members;
            count->commonest = group;
        }
    }
    return true;
}

static bool count_shifts(ShiftCount *count, const Pool *pool, const Report *const reports[2],
                         NoteSite note_site) {
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < report_site_count(reports[side]); i++) {
            const Id site = report_site(reports[side], i)->id;
            ok = note_site(count, pool, pool_identity(pool, site), side);
        }
    }
    ok = ok && find_common_shift(count);
    interner_free(&count->shapes);
    free(count->landmarks.items);
    free(count->shifts.items);
    return ok;
}

/* A site's id stands for its exact addresses, so this settles the common case with no count of
 * shifts. */
static bool share_most_sites(ProcessMatcher *matcher, const Report *first, const Report *second) {
    const size_t counts[] = {report_site_count(first), report_site_count(second)};
    matcher->mark++;
    for (size_t i = 0; i < counts[0]; i++) {
        matcher->marks[report_site(first, i)->id] = matcher->mark;
    }
    size_t shared = 0;
    for (size_t i = 0; i < counts[1]; i++) {
        shared += matcher->marks[report_site(second, i)->id] == matcher->mark;
    }
    return shared > (counts[0] < counts[1] ? counts[0] : counts[1]) / 2;
}

static bool has_enough_sites(const Report *report) {
    return report->kind == REPORT_PLAIN && report_site_count(report) >= ENOUGH_SITES;
}

bool find_link(ProcessMatcher *matcher, const Report *first, const Report *second, Link *link) {
    const bool ids_differ = process_ids_differ(first, second);
    if (!matcher->needs_range && !ids_differ && share_most_sites(matcher, first, second)) {
        *link = (Link){.relation = SAME_PROCESS};
        return true;
    }
    const Report *const reports[2] = {first, second};
    ShiftCount count = {.places = matcher->places};
    if (!count_shifts(&count, matcher->pool, reports, note_symbols)) {
        return false;
    }
    const bool has_common_symbols = count.shifts.count > 0;
    bool agree = count.agreeing > count.shifts.count / 2;
    if (!has_common_symbols) {
        count = (ShiftCount){0};
        if (!count_shifts(&count, matcher->pool, reports, note_shape)) {
            return false;
        }
        const size_t shapes =
            count.distinct[0] < count.distinct[1] ? count.distinct[0] : count.distinct[1];
        agree = count.agreeing >= LEAST_AGREEING_SHAPES && count.agreeing * 4 >= shapes;
    }
    if (agree) {
        *link = count.commonest;
        link->relation = link->shift == 0 && !ids_differ ? SAME_PROCESS : SAME_BUILD;
    } else {
        const bool telling =
            has_common_symbols || (has_enough_sites(first) && has_enough_sites(second));
        *link = (Link){.relation = telling ? OTHER_BUILD : RELATION_UNKNOWN};
    }
    return true;
}

bool process_matcher_init(ProcessMatcher *matcher, const PlanInput *input) {
    const Pool *pool = &input->archive->pool;
    *matcher = (ProcessMatcher){pool, input->options->match == MATCH_SYMBOL,
                                ARENA_NEW(input->arena, uint32_t, pool_identity_count(pool)), 0,
                                ARENA_NEW(input->arena, Id, pool_frame_text_count(pool))};
    return matcher->marks != NULL && matcher->places != NULL;
}

bool link_samples(Plan *plan, const PlanInput *input) {
    ProcessMatcher matcher;
    if (!process_matcher_init(&matcher, input)) {
        return false;
    }
    const Report *previous = NULL;
    for (size_t i = 0; i < plan->count; i++) {
        Sample *sample = &plan->samples[i];
        if (report_site_count(sample->report) > 0) {
            sample->has_link = previous != NULL;
            if (sample->has_link && !find_link(&matcher, previous, sample->report, &sample->link)) {
                return false;
            }
            previous = sample->report;
        }
    }
    return true;
}

Relation furthest_relation(const Plan *plan) {
    Relation relation = plan_first(plan)->kind == REPORT_BASELINE ? SAME_PROCESS : RELATION_UNKNOWN;
    for (size_t i = 1; i < plan->count; i++) {
        relation =
            plan->samples[i].link.relation > relation ? plan->samples[i].link.relation : relation;
    }
    return relation;
}

PeakMoves compare_peaks(const Report *earlier, const Report *later) {
    const Amount rounding = amount_max(earlier->unit, later->unit);
    const Entries *summary = &earlier->lists[LIST_SUMMARY];
    PeakMoves moves = {0, 0};
    for (const Entry *peak = summary->items; peak < summary->items + summary->count; peak++) {
        const Entry *now = kind_table[peak->kind].is_peak && peak->parent != CATEGORY_JAVA_HEAP
                               ? report_find(later, peak->parent, peak->kind)
                               : NULL;
        if (now != NULL) {
            const Amount rise = amount_subtract(now->figures.committed, peak->figures.committed);
            moves.lower += rise < -rounding;
            moves.higher += rise > rounding;
        }
    }
    return moves;
}

/* The heap's header stands in where a report has no parts. */
static Amount heap_reservation(const Report *report) {
    const Entry *header = report_find(report, CATEGORY_JAVA_HEAP, KIND_CATEGORY);
    const Entry *heap = header != NULL && !header->complete
                            ? header
                            : report_find(report, CATEGORY_JAVA_HEAP, KIND_MMAP);
    return heap != NULL ? heap->figures.reserved : UNKNOWN;
}

static bool heap_limits_differ(const Report *first, const Report *second) {
    return !first->is_graalvm &&
           amount_magnitude(amount_subtract(heap_reservation(first), heap_reservation(second))) >
               amount_max(first->unit, second->unit);
}

/* With NMT, a listing that differs may as well be the wrong one, so only the report decides. */
static bool stacks_differ(const Report *first, const Report *second) {
    return !first->has_nmt && !second->has_nmt &&
           amount_magnitude(amount_subtract(first->stated[STATED_STACK_END],
                                            second->stated[STATED_STACK_END])) > 0;
}

/* Symbol's arena holds the names of the JDK's own classes, and is never freed. Fewer classes alone
 * may only have been unloaded. */
static bool start_up_repeats(const Report *earlier, const Report *later) {
    const Entry *classes[] = {report_find(earlier, CATEGORY_CLASS, KIND_CLASSES),
                              report_find(later, CATEGORY_CLASS, KIND_CLASSES)};
    return classes[0] != NULL && classes[1] != NULL &&
           classes[1]->figures.count < classes[0]->figures.count &&
           amount_subtract(report_size(earlier, CATEGORY_SYMBOL, KIND_ARENA),
                           report_size(later, CATEGORY_SYMBOL, KIND_ARENA)) >
               amount_max(earlier->unit, later->unit);
}

static bool only_one_tracks(const Report *first, const Report *second) {
    return (first->has_nmt && second->nmt_is_off) || (first->nmt_is_off && second->has_nmt);
}

bool figures_show_other_process(const Report *earlier, const Report *later) {
    return (earlier->crash != NULL && earlier != later) || process_ids_differ(earlier, later) ||
           stacks_differ(earlier, later) || only_one_tracks(earlier, later) ||
           heap_limits_differ(earlier, later) || start_up_repeats(earlier, later) ||
           compare_peaks(earlier, later).lower >= SEVERAL_PEAKS;
}
