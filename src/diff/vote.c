/* A library is loaded at a multiple of the page size, so between two runs of one build every
 * frame in it moves by one such constant. */
#include "diff/vote.h"

#include <stdlib.h>

enum {
    PAGE_SIZE = 4096,
    LEAST_SHAPE_VOTES = 8,
    ENOUGH_SITES = 32
};

/* Something that can be recognised in both reports, and its address in each. */
typedef struct {
    uint64_t address[2];
    bool seen[2];
    bool ambiguous;
} Candidate;

typedef struct {
    uint64_t shift;
    uint64_t address;
} Ballot;

typedef struct {
    Interner keys;
    ARRAY(Candidate) candidates;
    size_t distinct[2];
    ARRAY(Ballot) ballots;
    size_t winners;
    Vote winner;
} Poll;

typedef bool (*Nominate)(Poll *poll, const Pool *pool, const Site *site, size_t side);

bool process_ids_differ(const Report *first, const Report *second) {
    const Amount a = first->origin.process_id;
    const Amount b = second->origin.process_id;
    return is_known(a) && is_known(b) && a != b;
}

static bool nominate(Poll *poll, const void *key, size_t length, size_t side, uint64_t address) {
    const Id id = intern(&poll->keys, key, length);
    if (id == NO_ID ||
        (id >= poll->candidates.count && !ARRAY_PUSH(poll->candidates, (Candidate){0}))) {
        return false;
    }
    Candidate *candidate = &poll->candidates.items[id];
    candidate->ambiguous |= candidate->seen[side] && candidate->address[side] != address;
    poll->distinct[side] += !candidate->seen[side];
    candidate->seen[side] = true;
    candidate->address[side] = address;
    return true;
}

/* Other libraries do not vote: libc is the same under two different JVMs. */
static bool nominate_symbols(Poll *poll, const Pool *pool, const Site *site, size_t side) {
    for (size_t i = 0; i < site->depth; i++) {
        const Frame *frame = pool_frame(pool, site->frames[i]);
        if (frame->kind == FRAME_SYMBOL &&
            !nominate(poll, frame->text, strlen(frame->text), side, frame->address)) {
            return false;
        }
    }
    return true;
}

/* With no symbols, a stack is known by the distances between its frames. */
static bool nominate_shape(Poll *poll, const Pool *pool, const Site *site, size_t side) {
    if (site->depth < 2) {
        return true;
    }
    uint64_t distances[MAX_FRAMES];
    const uint64_t innermost = pool_frame(pool, site->frames[0])->address;
    for (size_t i = 0; i < site->depth; i++) {
        distances[i] = pool_frame(pool, site->frames[i])->address - innermost;
    }
    return nominate(poll, distances, site->depth * sizeof *distances, side, innermost);
}

static int compare_ballots(const void *left, const void *right) {
    const Ballot *a = left;
    const Ballot *b = right;
    return a->shift != b->shift ? COMPARE(a->shift, b->shift) : COMPARE(a->address, b->address);
}

static bool count_ballots(Poll *poll) {
    for (size_t i = 0; i < poll->candidates.count; i++) {
        const Candidate *candidate = &poll->candidates.items[i];
        const Ballot ballot = {candidate->address[1] - candidate->address[0],
                               candidate->address[0]};
        if (candidate->seen[0] && candidate->seen[1] && !candidate->ambiguous &&
            !ARRAY_PUSH(poll->ballots, ballot)) {
            return false;
        }
    }
    const Ballot *ballots = poll->ballots.items;
    array_sort(poll->ballots.items, poll->ballots.count, sizeof *ballots, compare_ballots);
    for (size_t start = 0, i = 0; i < poll->ballots.count; i++) {
        start = ballots[i].shift == ballots[start].shift ? start : i;
        if (ballots[i].shift % PAGE_SIZE == 0 && i - start + 1 > poll->winners) {
            poll->winners = i - start + 1;
            poll->winner = (Vote){KIN_SAME_BUILD, ballots[i].shift, ballots[start].address,
                                  ballots[i].address};
        }
    }
    return true;
}

static bool hold_poll(Poll *poll, const Pool *pool, const Report *const reports[2],
                      Nominate nominate_site) {
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        const Items sites = reports[side]->sites;
        for (size_t i = 0; ok && i < sites.count; i++) {
            ok = nominate_site(poll, pool, pool_site(pool, sites.items[i].id), side);
        }
    }
    ok = ok && count_ballots(poll);
    interner_free(&poll->keys);
    free(poll->candidates.items);
    free(poll->ballots.items);
    return ok;
}

/* A site's id stands for its exact addresses, so this settles the common case with no poll. */
static bool share_most_sites(Voter *voter, Items first, Items second) {
    voter->mark++;
    for (size_t i = 0; i < first.count; i++) {
        voter->marks[first.items[i].id] = voter->mark;
    }
    size_t shared = 0;
    for (size_t i = 0; i < second.count; i++) {
        shared += voter->marks[second.items[i].id] == voter->mark;
    }
    return shared > (first.count < second.count ? first.count : second.count) / 2;
}

static bool has_enough_sites(const Report *report) {
    return report->kind == REPORT_PLAIN && report->sites.count >= ENOUGH_SITES;
}

bool vote_between(Voter *voter, const Report *first, const Report *second, Vote *vote) {
    const bool ids_differ = process_ids_differ(first, second);
    if (!voter->needs_range && !ids_differ &&
        share_most_sites(voter, first->sites, second->sites)) {
        *vote = (Vote){.kinship = KIN_SAME_PROCESS};
        return true;
    }
    const Report *const reports[2] = {first, second};
    Poll poll = {.keys = {.borrows = true}};
    if (!hold_poll(&poll, voter->pool, reports, nominate_symbols)) {
        return false;
    }
    const bool symbols_voted = poll.ballots.count > 0;
    bool won = poll.winners > poll.ballots.count / 2;
    if (!symbols_voted) {
        poll = (Poll){0};
        if (!hold_poll(&poll, voter->pool, reports, nominate_shape)) {
            return false;
        }
        const size_t shapes =
            poll.distinct[0] < poll.distinct[1] ? poll.distinct[0] : poll.distinct[1];
        won = poll.winners >= LEAST_SHAPE_VOTES && poll.winners * 4 >= shapes;
    }
    if (won) {
        *vote = poll.winner;
        vote->kinship = vote->shift == 0 && !ids_differ ? KIN_SAME_PROCESS : KIN_SAME_BUILD;
    } else {
        const bool telling = symbols_voted || (has_enough_sites(first) && has_enough_sites(second));
        *vote = (Vote){.kinship = telling ? KIN_OTHER_BUILD : KIN_UNKNOWN};
    }
    return true;
}
