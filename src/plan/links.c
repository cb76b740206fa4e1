/* A library is loaded at a multiple of the page size, so between two processes of one build all its
 * frames shift by the same number of pages. The frames that both reports have vote on that shift.
 */
#include "plan/links.h"

#include <stdlib.h>

#include "plan/same_process.h"

enum {
    PAGE_SIZE = 4096,
    LEAST_AGREEING_SHAPES = 8,
    ENOUGH_SITES = 32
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
} Vote;

typedef bool (*NoteSite)(Vote *vote, const Pool *pool, const Identity *site, size_t side);

/* *place may be left over from an earlier vote, so it is trusted only if its landmark has this key.
 */
static bool note_address(Vote *vote, Id key, Id *place, size_t side, uint64_t address) {
    if (*place >= vote->landmarks.count || vote->landmarks.items[*place].key != key) {
        *place = (Id)vote->landmarks.count;
        if (!ARRAY_PUSH(vote->landmarks, (Landmark){.key = key})) {
            return false;
        }
    }
    Landmark *landmark = &vote->landmarks.items[*place];
    landmark->ambiguous |= landmark->seen[side] && landmark->address[side] != address;
    vote->distinct[side] += !landmark->seen[side];
    landmark->seen[side] = true;
    landmark->address[side] = address;
    return true;
}

/* Other libraries do not count: libc is the same under two different JVMs. */
static bool note_symbols(Vote *vote, const Pool *pool, const Identity *site, size_t side) {
    for (size_t i = 0; i < site->length; i++) {
        const Frame *frame = pool_frame(pool, site->key[i]);
        if (frame->kind == FRAME_SYMBOL &&
            !note_address(vote, frame->text_id, &vote->places[frame->text_id], side,
                          frame->address)) {
            return false;
        }
    }
    return true;
}

/* With no symbols, a stack is known by the distances between its frames. */
static bool note_shape(Vote *vote, const Pool *pool, const Identity *site, size_t side) {
    if (site->length < 2) {
        return true;
    }
    uint64_t distances[MAX_FRAMES];
    const uint64_t innermost = pool_frame(pool, site->key[0])->address;
    for (size_t i = 0; i < site->length; i++) {
        distances[i] = pool_frame(pool, site->key[i])->address - innermost;
    }
    const Id shape = intern(&vote->shapes, distances, site->length * sizeof *distances);
    Id place = shape;
    return shape != NO_ID && note_address(vote, shape, &place, side, innermost);
}

static int compare_shifts(const void *left, const void *right) {
    return COMPARE(((const Shift *)left)->distance, ((const Shift *)right)->distance);
}

static bool find_common_shift(Vote *vote) {
    bool all_agree = true;
    for (size_t i = 0; i < vote->landmarks.count; i++) {
        const Landmark *landmark = &vote->landmarks.items[i];
        const Shift shift = {landmark->address[1] - landmark->address[0], landmark->address[0]};
        if (landmark->seen[0] && landmark->seen[1] && !landmark->ambiguous) {
            if (!ARRAY_PUSH(vote->shifts, shift)) {
                return false;
            }
            all_agree &= shift.distance == vote->shifts.items[0].distance;
        }
    }
    const Shift *shifts = vote->shifts.items;
    if (!all_agree) {
        array_sort(vote->shifts.items, vote->shifts.count, sizeof *shifts, compare_shifts);
    }
    Link group = {0};
    for (size_t members = 0, i = 0; i < vote->shifts.count; i++) {
        const uint64_t address = shifts[i].address;
        if (i == 0 || shifts[i].distance != group.shift) {
            group = (Link){SAME_BUILD, shifts[i].distance, address, address};
            members = 0;
        }
        group.low = address < group.low ? address : group.low;
        group.high = address > group.high ? address : group.high;
        if (++members > vote->agreeing && group.shift % PAGE_SIZE == 0) {
            vote->agreeing = members;
            vote->commonest = group;
        }
    }
    return true;
}

static bool take_vote(Vote *vote, const Pool *pool, const Sample *const samples[2],
                      NoteSite note_site) {
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < sample_site_count(samples[side]); i++) {
            const Id site = sample_site(samples[side], i)->id;
            ok = note_site(vote, pool, pool_identity(pool, site), side);
        }
    }
    ok = ok && find_common_shift(vote);
    interner_free(&vote->shapes);
    free(vote->landmarks.items);
    free(vote->shifts.items);
    return ok;
}

/* A site's id stands for its exact addresses, so reports of one process need no vote. */
static bool share_most_sites(Linker *linker, const Sample *first, const Sample *second) {
    const size_t counts[] = {sample_site_count(first), sample_site_count(second)};
    linker->mark++;
    for (size_t i = 0; i < counts[0]; i++) {
        linker->marks[sample_site(first, i)->id] = linker->mark;
    }
    size_t shared = 0;
    for (size_t i = 0; i < counts[1]; i++) {
        shared += linker->marks[sample_site(second, i)->id] == linker->mark;
    }
    return shared > (counts[0] < counts[1] ? counts[0] : counts[1]) / 2;
}

static bool has_enough_sites(const Sample *sample) {
    return sample->kind == REPORT_PLAIN && sample_site_count(sample) >= ENOUGH_SITES;
}

Link find_link(Linker *linker, const Sample *first, const Sample *second) {
    const bool ids_differ = process_ids_differ(first, second);
    if (!linker->needs_range && !ids_differ && share_most_sites(linker, first, second)) {
        return (Link){.relation = SAME_PROCESS};
    }
    const Sample *const samples[2] = {first, second};
    Vote vote = {.places = linker->places};
    linker->arena->failed |= !take_vote(&vote, linker->pool, samples, note_symbols);
    const bool has_common_symbols = vote.shifts.count > 0;
    bool agree = vote.agreeing > vote.shifts.count / 2;
    if (!has_common_symbols) {
        vote = (Vote){0};
        linker->arena->failed |= !take_vote(&vote, linker->pool, samples, note_shape);
        const size_t shapes =
            vote.distinct[0] < vote.distinct[1] ? vote.distinct[0] : vote.distinct[1];
        agree = vote.agreeing >= LEAST_AGREEING_SHAPES && vote.agreeing * 4 >= shapes;
    }
    if (agree) {
        Link link = vote.commonest;
        link.relation = link.shift == 0 && !ids_differ ? SAME_PROCESS : SAME_BUILD;
        return link;
    }
    const bool can_tell =
        has_common_symbols || (has_enough_sites(first) && has_enough_sites(second));
    return (Link){.relation = can_tell ? OTHER_BUILD : RELATION_UNKNOWN};
}

bool linker_init(Linker *linker, const PlanInput *input) {
    const Pool *pool = &input->archive->pool;
    *linker = (Linker){.pool = pool,
                       .arena = input->arena,
                       .marks = ARENA_NEW(input->arena, uint32_t, pool_identity_count(pool)),
                       .places = ARENA_NEW(input->arena, Id, pool_frame_text_count(pool))};
    return linker->marks != NULL && linker->places != NULL;
}

void link_samples(Linker *linker, PlanItem *samples, size_t count) {
    const Sample *previous = NULL;
    for (PlanItem *item = samples; item < samples + count; item++) {
        if (sample_site_count(item->sample) > 0) {
            item->has_link = previous != NULL;
            item->link = previous != NULL ? find_link(linker, previous, item->sample) : (Link){0};
            previous = item->sample;
        }
    }
}
