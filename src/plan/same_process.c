/* A library is loaded at a multiple of the page size, so between two runs of one build every
 * frame in it moves by one such constant. */
#include "plan/same_process.h"

#include <stdlib.h>

enum {
    PAGE_SIZE = 4096,
    LEAST_SHAPE_VOTES = 8,
    ENOUGH_SITES = 32,
    SEVERAL_PEAKS = 2
};

/* Something that can be recognised in both reports, and its address in each. */
typedef struct {
    Id key;
    uint64_t address[2];
    bool seen[2];
    bool ambiguous;
} Candidate;

typedef struct {
    uint64_t shift;
    uint64_t address;
} Ballot;

typedef struct {
    Id *seats;
    Interner shapes;
    ARRAY(Candidate) candidates;
    size_t distinct[2];
    ARRAY(Ballot) ballots;
    size_t winners;
    Link winner;
} Poll;

typedef bool (*Nominate)(Poll *poll, const Pool *pool, const Identity *site, size_t side);

bool process_ids_differ(const Report *first, const Report *second) {
    const Amount a = first->origin.process_id;
    const Amount b = second->origin.process_id;
    return is_known(a) && is_known(b) && a != b;
}

/* A seat may be left over from another poll, so it counts only if its candidate has this key. */
static bool nominate(Poll *poll, Id key, Id *seat, size_t side, uint64_t address) {
    if (*seat >= poll->candidates.count || poll->candidates.items[*seat].key != key) {
        *seat = (Id)poll->candidates.count;
        if (!ARRAY_PUSH(poll->candidates, (Candidate){.key = key})) {
            return false;
        }
    }
    Candidate *candidate = &poll->candidates.items[*seat];
    candidate->ambiguous |= candidate->seen[side] && candidate->address[side] != address;
    poll->distinct[side] += !candidate->seen[side];
    candidate->seen[side] = true;
    candidate->address[side] = address;
    return true;
}

/* Other libraries do not vote: libc is the same under two different JVMs. */
static bool nominate_symbols(Poll *poll, const Pool *pool, const Identity *site, size_t side) {
    for (size_t i = 0; i < site->length; i++) {
        const Frame *frame = pool_frame(pool, site->key[i]);
        if (frame->kind == FRAME_SYMBOL &&
            !nominate(poll, frame->text_id, &poll->seats[frame->text_id], side, frame->address)) {
            return false;
        }
    }
    return true;
}

/* With no symbols, a stack is known by the distances between its frames. */
static bool nominate_shape(Poll *poll, const Pool *pool, const Identity *site, size_t side) {
    if (site->length < 2) {
        return true;
    }
    uint64_t distances[MAX_FRAMES];
    const uint64_t innermost = pool_frame(pool, site->key[0])->address;
    for (size_t i = 0; i < site->length; i++) {
        distances[i] = pool_frame(pool, site->key[i])->address - innermost;
    }
    const Id shape = intern(&poll->shapes, distances, site->length * sizeof *distances);
    Id seat = shape;
    return shape != NO_ID && nominate(poll, shape, &seat, side, innermost);
}

static int compare_ballots(const void *left, const void *right) {
    return COMPARE(((const Ballot *)left)->shift, ((const Ballot *)right)->shift);
}

static bool count_ballots(Poll *poll) {
    bool is_unanimous = true;
    for (size_t i = 0; i < poll->candidates.count; i++) {
        const Candidate *candidate = &poll->candidates.items[i];
        const Ballot ballot = {candidate->address[1] - candidate->address[0],
                               candidate->address[0]};
        if (candidate->seen[0] && candidate->seen[1] && !candidate->ambiguous) {
            if (!ARRAY_PUSH(poll->ballots, ballot)) {
                return false;
            }
            is_unanimous &= ballot.shift == poll->ballots.items[0].shift;
        }
    }
    const Ballot *ballots = poll->ballots.items;
    if (!is_unanimous) {
        array_sort(poll->ballots.items, poll->ballots.count, sizeof *ballots, compare_ballots);
    }
    Link party = {0};
    for (size_t votes = 0, i = 0; i < poll->ballots.count; i++) {
        const uint64_t address = ballots[i].address;
        if (i == 0 || ballots[i].shift != party.shift) {
            party = (Link){SAME_BUILD, ballots[i].shift, address, address};
            votes = 0;
        }
        party.low = address < party.low ? address : party.low;
        party.high = address > party.high ? address : party.high;
        if (++votes > poll->winners && party.shift % PAGE_SIZE == 0) {
            poll->winners = votes;
            poll->winner = party;
        }
    }
    return true;
}

static bool hold_poll(Poll *poll, const Pool *pool, const Report *const reports[2],
                      Nominate nominate_site) {
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < report_site_count(reports[side]); i++) {
            const Id site = report_site(reports[side], i)->id;
            ok = nominate_site(poll, pool, pool_identity(pool, site), side);
        }
    }
    ok = ok && count_ballots(poll);
    interner_free(&poll->shapes);
    free(poll->candidates.items);
    free(poll->ballots.items);
    return ok;
}

/* A site's id stands for its exact addresses, so this settles the common case with no poll. */
static bool share_most_sites(Linker *linker, const Report *first, const Report *second) {
    const size_t counts[] = {report_site_count(first), report_site_count(second)};
    linker->mark++;
    for (size_t i = 0; i < counts[0]; i++) {
        linker->marks[report_site(first, i)->id] = linker->mark;
    }
    size_t shared = 0;
    for (size_t i = 0; i < counts[1]; i++) {
        shared += linker->marks[report_site(second, i)->id] == linker->mark;
    }
    return shared > (counts[0] < counts[1] ? counts[0] : counts[1]) / 2;
}

static bool has_enough_sites(const Report *report) {
    return report->kind == REPORT_PLAIN && report_site_count(report) >= ENOUGH_SITES;
}

bool find_link(Linker *linker, const Report *first, const Report *second, Link *link) {
    const bool ids_differ = process_ids_differ(first, second);
    if (!linker->needs_range && !ids_differ && share_most_sites(linker, first, second)) {
        *link = (Link){.relation = SAME_PROCESS};
        return true;
    }
    const Report *const reports[2] = {first, second};
    Poll poll = {.seats = linker->seats};
    if (!hold_poll(&poll, linker->pool, reports, nominate_symbols)) {
        return false;
    }
    const bool symbols_voted = poll.ballots.count > 0;
    bool won = poll.winners > poll.ballots.count / 2;
    if (!symbols_voted) {
        poll = (Poll){0};
        if (!hold_poll(&poll, linker->pool, reports, nominate_shape)) {
            return false;
        }
        const size_t shapes =
            poll.distinct[0] < poll.distinct[1] ? poll.distinct[0] : poll.distinct[1];
        won = poll.winners >= LEAST_SHAPE_VOTES && poll.winners * 4 >= shapes;
    }
    if (won) {
        *link = poll.winner;
        link->relation = link->shift == 0 && !ids_differ ? SAME_PROCESS : SAME_BUILD;
    } else {
        const bool telling = symbols_voted || (has_enough_sites(first) && has_enough_sites(second));
        *link = (Link){.relation = telling ? OTHER_BUILD : RELATION_UNKNOWN};
    }
    return true;
}

bool linker_init(Linker *linker, const PlanInput *input) {
    const Pool *pool = &input->archive->pool;
    *linker = (Linker){pool, input->options->match == MATCH_SYMBOL,
                       ARENA_NEW(input->arena, uint32_t, pool_identity_count(pool)), 0,
                       ARENA_NEW(input->arena, Id, pool_frame_text_count(pool))};
    return linker->marks != NULL && linker->seats != NULL;
}

bool link_samples(Plan *plan, const PlanInput *input) {
    Linker linker;
    if (!linker_init(&linker, input)) {
        return false;
    }
    const Report *previous = NULL;
    for (size_t i = 0; i < plan->count; i++) {
        Sample *sample = &plan->samples[i];
        if (report_site_count(sample->report) > 0) {
            sample->has_link = previous != NULL;
            if (sample->has_link && !find_link(&linker, previous, sample->report, &sample->link)) {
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

bool figures_show_other_process(const Report *earlier, const Report *later) {
    return process_ids_differ(earlier, later) || heap_limits_differ(earlier, later) ||
           compare_peaks(earlier, later).lower >= SEVERAL_PEAKS;
}
