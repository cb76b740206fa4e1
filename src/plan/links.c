/* Tells how the processes of two reports are related, from their figures and from their frames. */
#include "plan/steps.h"

enum {
    LEAST_FALLS = 2, /* NMT updates its counters with no lock, so one fall proves no restart */
    PAGE_SIZE = 4096,
    LEAST_AGREEING_SHAPES = 8,
    ENOUGH_SITES = 32
};

static bool differ(Amount a, Amount b, Amount rounding) {
    return amount_magnitude(amount_subtract(a, b)) > rounding;
}

/* Equal ids prove nothing: in containers they are always the same. */
static bool process_ids_differ(const Sample *first, const Sample *second) {
    return differ(first->origin.process_id, second->origin.process_id, 0);
}

/* A report with no parts, such as a recording's, has the figure only in the category's header. */
static Amount heap_reservation(const Sample *sample) {
    const Entry *header = sample_find(sample, CATEGORY_JAVA_HEAP, KIND_CATEGORY);
    const Entry *heap = header != NULL && !header->complete
                            ? header
                            : sample_find(sample, CATEGORY_JAVA_HEAP, KIND_MMAP);
    return heap != NULL && !sample->is_graalvm ? heap->figures.reserved : UNKNOWN;
}

/* Some things are fixed when a JVM starts: the address of its first thread's stack, whether NMT is
 * on, and -Xmx. */
static bool launches_differ(const Sample *first, const Sample *second) {
    /* With NMT, an smaps that has other addresses may just be the wrong file. */
    if (!first->has_nmt && !second->has_nmt) {
        return differ(first->facts[FACT_STACK_END], second->facts[FACT_STACK_END], 0);
    }
    return (first->has_nmt ? second->nmt_is_off : first->nmt_is_off) ||
           differ(heap_reservation(first), heap_reservation(second),
                  amount_max(first->unit, second->unit));
}

static bool falls(const Sample *earlier, const Sample *later, Id category, Kind kind) {
    return amount_subtract(sample_size(earlier, category, kind),
                           sample_size(later, category, kind)) >
           amount_max(earlier->unit, later->unit);
}

/* Within one process, peaks do not fall. */
size_t count_lower_peaks(const Sample *earlier, const Sample *later) {
    const Entries *summary = &earlier->lists[LIST_SUMMARY];
    size_t count = 0;
    for (const Entry *entry = summary->items; entry < summary->items + summary->count; entry++) {
        /* ZGC prints the heap's current size as its peak. */
        count += kind_table[entry->kind].is_peak && entry->parent != CATEGORY_JAVA_HEAP &&
                 falls(earlier, later, entry->parent, entry->kind);
    }
    return count;
}

/* Older JDKs print no peaks. There a restart shows in the figures that rise as a JVM warms up:
 * Symbol's arena and the code cache, which never shrink, and the number of classes. */
static bool start_up_repeats(const Sample *earlier, const Sample *later) {
    const bool has_fewer_classes =
        amount_subtract(sample_count(earlier, CATEGORY_CLASS, KIND_CLASSES),
                        sample_count(later, CATEGORY_CLASS, KIND_CLASSES)) > 0;
    return has_fewer_classes + falls(earlier, later, CATEGORY_SYMBOL, KIND_ARENA) +
               falls(earlier, later, CATEGORY_CODE, KIND_MMAP) >=
           LEAST_FALLS;
}

/* Whether the later report cannot follow the earlier one in one process. */
bool figures_show_other_process(const Sample *earlier, const Sample *later) {
    const bool has_died = earlier->crash != NULL && earlier != later;
    return has_died || process_ids_differ(earlier, later) || launches_differ(earlier, later) ||
           count_lower_peaks(earlier, later) >= LEAST_FALLS || start_up_repeats(earlier, later);
}

/* A library is loaded at a multiple of the page size, so between two processes of one build all its
 * frames shift by the same number of pages. The frames that both reports have vote on the shift. */
typedef struct {
    Relation relation;
    uint64_t shift; /* how far the JVM's library moved, modulo 2^64 */
    uint64_t low;   /* the range of the frames that agreed, in the first report; */
    uint64_t high;  /* 0 if none did */
} Link;

/* A symbol or the shape of a stack, in the first report. It votes if the second has it too. */
typedef struct {
    uint64_t address;
    uint64_t shift;
    Id key;
    bool has_voted;
} Landmark;

typedef struct {
    Id *places; /* by key: its index among the landmarks, or a stale value from an earlier use */
    Landmark *landmarks;
    size_t count;
    bool is_open; /* for voting: the second report is being read */
    size_t voters;
    uint64_t shift; /* the only one that can have a majority, by Boyer and Moore's method */
    size_t lead;
} Vote;

static inline void note_address(Vote *vote, Id key, uint64_t address) {
    const Id place = vote->places[key];
    const bool is_new = place >= vote->count || vote->landmarks[place].key != key;
    if (is_new && !vote->is_open) {
        vote->places[key] = (Id)vote->count;
        vote->landmarks[vote->count++] = (Landmark){address, .key = key};
    } else if (!is_new && vote->is_open && !vote->landmarks[place].has_voted) {
        const uint64_t shift = address - vote->landmarks[place].address;
        vote->landmarks[place].shift = shift;
        vote->landmarks[place].has_voted = true;
        vote->voters++;
        vote->shift = vote->lead > 0 ? vote->shift : shift;
        vote->lead = shift == vote->shift ? vote->lead + 1 : vote->lead - 1;
    }
}

/* Other libraries do not count: libc is the same under two different JVMs. */
static void note_symbols(Vote *vote, const Pool *pool, const Identity *site) {
    for (size_t i = 0; i < site->length; i++) {
        const Frame *frame = pool_frame(pool, site->key[i]);
        if (frame->kind == FRAME_SYMBOL) {
            note_address(vote, frame->text_id, frame->address);
        }
    }
}

/* With no symbols, a stack is known by the distances between its frames. */
static void note_shape(Vote *vote, Interner *shapes, const Pool *pool, const Identity *site) {
    uint64_t distances[MAX_FRAMES];
    const uint64_t innermost = pool_frame(pool, site->key[0])->address;
    for (size_t i = 0; i < site->length; i++) {
        distances[i] = pool_frame(pool, site->key[i])->address - innermost;
    }
    const size_t size = site->length * sizeof *distances;
    note_address(vote, intern(shapes, distances, size), innermost);
}

/* Builds that differ can share a few shapes, so a quarter of the shorter report must agree. */
static Link count_votes(const Vote *vote, bool by_shapes, size_t sites) {
    Link link = {SAME_BUILD, vote->shift, UINT64_MAX, 0};
    size_t agreeing = 0;
    for (const Landmark *each = vote->landmarks; each < vote->landmarks + vote->count; each++) {
        if (each->has_voted && each->shift == link.shift) {
            agreeing++;
            link.low = each->address < link.low ? each->address : link.low;
            link.high = each->address > link.high ? each->address : link.high;
        }
    }
    if (link.shift % PAGE_SIZE == 0 && agreeing > vote->voters / 2 &&
        (!by_shapes || (agreeing >= LEAST_AGREEING_SHAPES && agreeing * 4 >= sites))) {
        return link;
    }
    return (Link){.relation = vote->voters > 0 && !by_shapes ? OTHER_BUILD : RELATION_UNKNOWN};
}

static size_t fewer_sites(const Sample *first, const Sample *second) {
    return sample_site_count(sample_site_count(first) < sample_site_count(second) ? first : second);
}

static Link take_vote(const Plan *plan, const Sample *first, const Sample *second, bool by_shapes) {
    const Pool *pool = &plan->archive->pool;
    const size_t keys = by_shapes ? pool->site_count : pool_frame_text_count(pool);
    Interner shapes = {.arena = arena_new(plan->arena)};
    Vote vote = {plan->places, .landmarks = arena_reserve(shapes.arena, keys, sizeof(Landmark))};
    for (size_t side = 0; side < 2; side++) {
        const Sample *sample = side == 0 ? first : second;
        vote.is_open = side == 1;
        for (size_t i = 0; i < sample_site_count(sample); i++) {
            const Identity *site = pool_identity(pool, sample_site(sample, i)->id);
            if (!by_shapes) {
                note_symbols(&vote, pool, site);
            } else if (site->length > 1) {
                note_shape(&vote, &shapes, pool, site);
            }
        }
    }
    const Link link = count_votes(&vote, by_shapes, fewer_sites(first, second));
    block_free(shapes.arena);
    return link;
}

/* A site's id stands for its exact addresses, so reports of one process need no vote. */
static bool share_most_sites(Id *places, const Sample *first, const Sample *second) {
    const size_t count = sample_site_count(first);
    for (size_t i = 0; i < count; i++) {
        places[sample_site(first, i)->id] = (Id)i;
    }
    size_t shared = 0;
    for (size_t i = 0; i < sample_site_count(second); i++) {
        const Id id = sample_site(second, i)->id;
        shared += places[id] < count && sample_site(first, places[id])->id == id;
    }
    return shared > fewer_sites(first, second) / 2;
}

/* Both reports must have sites. */
static Link find_link(const Plan *plan, const Sample *first, const Sample *second) {
    const bool ids_differ = process_ids_differ(first, second);
    /* --match=symbol needs the library's range, which only a vote gives. */
    if (plan->options->match != MATCH_SYMBOL && !ids_differ &&
        share_most_sites(plan->places, first, second)) {
        return (Link){.relation = SAME_PROCESS};
    }
    Link link = take_vote(plan, first, second, false);
    link = link.relation != RELATION_UNKNOWN ? link : take_vote(plan, first, second, true);
    if (link.relation == SAME_BUILD && link.shift == 0 && !ids_differ) {
        link.relation = SAME_PROCESS;
    } else if (link.relation == RELATION_UNKNOWN && first->kind == REPORT_PLAIN &&
               second->kind == REPORT_PLAIN && fewer_sites(first, second) >= ENOUGH_SITES) {
        link.relation = OTHER_BUILD;
    }
    return link;
}

bool sites_show_other_process(const Plan *plan, const Sample *first, const Sample *second) {
    return is_other_process(find_link(plan, first, second).relation);
}

/* Sets how the plan's processes are related, its library range, and each sample's shift. */
void link_samples(Plan *plan) {
    plan->ends_differ =
        plan->mode == MODE_SIDES || figures_show_other_process(plan_first(plan), plan_last(plan));
    const PlanItem *previous = NULL;
    plan->library_low = UINT64_MAX;
    for (PlanItem *item = plan->items; item < plan->items + plan->count; item++) {
        if (sample_site_count(item->sample) > 0 && previous != NULL) {
            const Link link = find_link(plan, previous->sample, item->sample);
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
