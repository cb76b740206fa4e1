/* Tells from their frames how the processes of two detail reports are related.
 *
 * A library is loaded at a multiple of the page size, so between two processes of one build all its
 * frames shift by the same number of pages. The frames that both reports have vote on the shift. */
#include "plan/steps.h"

enum {
    PAGE_SIZE = 4096,
    LEAST_AGREEING_SHAPES = 8,
    ENOUGH_SITES = 32
};

/* A symbol or the shape of a stack, and its address in each report. */
typedef struct {
    uint64_t address[2];
    Id key;
    bool seen[2];
    bool ambiguous;
} Landmark;

typedef struct {
    Id *places; /* by key: its index among the landmarks, or a stale value from an earlier use */
    Interner shapes;
    Landmark *landmarks;
    size_t count;
    size_t distinct[2]; /* how many landmarks each report has */
    size_t voters;
    size_t agreeing;
    Link winner;
} Vote;

static inline void note_address(Vote *vote, Id key, size_t side, uint64_t address) {
    Id *place = &vote->places[key];
    if (*place >= vote->count || vote->landmarks[*place].key != key) {
        *place = (Id)vote->count++;
        vote->landmarks[*place] = (Landmark){.key = key};
    }
    Landmark *landmark = &vote->landmarks[*place];
    if (!landmark->seen[side]) {
        landmark->seen[side] = true;
        landmark->address[side] = address;
        vote->distinct[side]++;
    } else if (landmark->address[side] != address) {
        landmark->ambiguous = true;
    }
}

/* Other libraries do not count: libc is the same under two different JVMs. */
static void note_symbols(Vote *vote, const Pool *pool, const Identity *site, size_t side) {
    for (size_t i = 0; i < site->length; i++) {
        const Frame *frame = pool_frame(pool, site->key[i]);
        if (frame->kind == FRAME_SYMBOL) {
            note_address(vote, frame->text_id, side, frame->address);
        }
    }
}

/* With no symbols, a stack is known by the distances between its frames. */
static void note_shape(Vote *vote, const Plan *plan, const Identity *site, size_t side) {
    const Pool *pool = &plan->archive->pool;
    uint64_t distances[MAX_FRAMES];
    const uint64_t innermost = pool_frame(pool, site->key[0])->address;
    for (size_t i = 0; i < site->length; i++) {
        distances[i] = pool_frame(pool, site->key[i])->address - innermost;
    }
    const size_t size = site->length * sizeof *distances;
    note_address(vote, intern(&vote->shapes, distances, size), side, innermost);
}

static uint64_t shift_of(const Landmark *landmark) {
    return landmark->address[1] - landmark->address[0];
}

static int compare_shifts(const void *left, const void *right) {
    return COMPARE(shift_of(left), shift_of(right));
}

static void count_votes(Vote *vote) {
    Landmark *voters = vote->landmarks;
    bool all_agree = true;
    for (const Landmark *each = voters; each < voters + vote->count; each++) {
        if (each->seen[0] && each->seen[1] && !each->ambiguous) {
            voters[vote->voters++] = *each;
            all_agree &= shift_of(each) == shift_of(voters);
        }
    }
    if (!all_agree) {
        array_sort(voters, vote->voters, sizeof *voters, compare_shifts);
    }
    for (size_t first = 0, end = 0; first < vote->voters; first = end) {
        Link group = {SAME_BUILD, shift_of(&voters[first]), UINT64_MAX, 0};
        for (; end < vote->voters && shift_of(&voters[end]) == group.shift; end++) {
            const uint64_t address = voters[end].address[0];
            group.low = address < group.low ? address : group.low;
            group.high = address > group.high ? address : group.high;
        }
        if (end - first > vote->agreeing && group.shift % PAGE_SIZE == 0) {
            vote->agreeing = end - first;
            vote->winner = group;
        }
    }
}

static Vote take_vote(const Plan *plan, Id *places, const Sample *const samples[2],
                      bool by_shapes) {
    const Pool *pool = &plan->archive->pool;
    const size_t keys = by_shapes ? pool->site_count : pool_frame_text_count(pool);
    Arena *scratch = arena_new(plan->arena);
    Vote vote = {.shapes.arena = scratch,
                 .landmarks = arena_reserve(scratch, keys, sizeof(Landmark))};
    vote.places = places;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < sample_site_count(samples[side]); i++) {
            const Identity *site = pool_identity(pool, sample_site(samples[side], i)->id);
            if (!by_shapes) {
                note_symbols(&vote, pool, site, side);
            } else if (site->length > 1) {
                note_shape(&vote, plan, site, side);
            }
        }
    }
    count_votes(&vote);
    block_free(scratch);
    return vote;
}

/* A site's id stands for its exact addresses, so reports of one process need no vote. */
static bool share_most_sites(Id *places, const Sample *first, const Sample *second) {
    const size_t counts[] = {sample_site_count(first), sample_site_count(second)};
    for (size_t i = 0; i < counts[0]; i++) {
        places[sample_site(first, i)->id] = (Id)i;
    }
    size_t shared = 0;
    for (size_t i = 0; i < counts[1]; i++) {
        const Id id = sample_site(second, i)->id;
        shared += places[id] < counts[0] && sample_site(first, places[id])->id == id;
    }
    return shared > (counts[0] < counts[1] ? counts[0] : counts[1]) / 2;
}

static bool has_enough_sites(const Sample *sample) {
    return sample->kind == REPORT_PLAIN && sample_site_count(sample) >= ENOUGH_SITES;
}

Id *link_scratch(const Plan *plan) {
    const Pool *pool = &plan->archive->pool;
    return ARENA_NEW(plan->arena, Id, pool_identity_count(pool) + pool_frame_text_count(pool));
}

Link link_find(const Plan *plan, Id *scratch, const Sample *first, const Sample *second) {
    const bool ids_differ = process_ids_differ(first, second);
    /* --match=symbol needs the library's range, which only a vote gives. */
    if (plan->options->match != MATCH_SYMBOL && !ids_differ &&
        share_most_sites(scratch, first, second)) {
        return (Link){.relation = SAME_PROCESS};
    }
    const Sample *const samples[2] = {first, second};
    Vote vote = take_vote(plan, scratch, samples, false);
    const bool has_common_symbols = vote.voters > 0;
    bool agree = vote.agreeing > vote.voters / 2;
    if (!has_common_symbols) {
        vote = take_vote(plan, scratch, samples, true);
        agree = vote.agreeing >= LEAST_AGREEING_SHAPES &&
                (vote.agreeing * 4 >= vote.distinct[0] || vote.agreeing * 4 >= vote.distinct[1]);
    }
    if (agree) {
        vote.winner.relation = vote.winner.shift == 0 && !ids_differ ? SAME_PROCESS : SAME_BUILD;
        return vote.winner;
    }
    const bool can_tell =
        has_common_symbols || (has_enough_sites(first) && has_enough_sites(second));
    return (Link){.relation = can_tell ? OTHER_BUILD : RELATION_UNKNOWN};
}

void link_samples(Plan *plan) {
    Id *scratch = link_scratch(plan);
    const PlanItem *previous = NULL;
    plan->library_low = UINT64_MAX;
    for (PlanItem *item = plan->items; item < plan->items + plan->count; item++) {
        if (sample_site_count(item->sample) > 0 && previous != NULL) {
            const Link link = link_find(plan, scratch, previous->sample, item->sample);
            plan->relation = link.relation > plan->relation ? link.relation : plan->relation;
            item->shift = previous->shift + link.shift;
            if (link.high > 0 && link.low - previous->shift < plan->library_low) {
                plan->library_low = link.low - previous->shift;
            }
            if (link.high > 0 && link.high - previous->shift > plan->library_high) {
                plan->library_high = link.high - previous->shift;
            }
        }
        previous = sample_site_count(item->sample) > 0 ? item : previous;
    }
}
