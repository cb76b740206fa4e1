/* Words the evidence on memory that the JVM itself counts: buffers, threads and classes. */
#include "explain/holders.h"

enum {
    LEAST_HIDDEN_CLASSES = 50,
    LARGE_STACK = 4 * MIB /* no thread has this much by default */
};

bool describe_recorded_buffers(Draft *draft) {
    const Amount *facts = draft->ledger->last->facts;
    phrase_add(&draft->seen, "%s in %s direct buffers at the end",
               numeral_size(facts[FACT_DIRECT]).text,
               numeral_integer(facts[FACT_DIRECT_BUFFERS]).text);
    return true;
}

bool describe_no_buffers(Draft *draft) {
    return lacks_buffers(draft->ledger, draft->rise.blocks);
}

bool describe_thread_copies(Draft *draft) {
    const Rise *rise = &draft->rise;
    const Amount threads = count_threads(draft->ledger).total;
    if (threads < 4 || amount_magnitude(rise->blocks - threads) > threads / 8) {
        return false;
    }
    phrase_add(&draft->seen, "%s blocks, %s each on average, and about as many threads",
               draft_count(draft, rise->blocks), numeral_size(rise->total / rise->blocks).text);
    return true;
}

/* A few small buffers come and go beside the chunks. */
static bool is_in_chunks(const Rise *rise, Amount size) {
    const Amount chunks = (rise->total + size / 2) / size;
    return chunks * size >= 8 * MIB && amount_magnitude(rise->total - chunks * size) <= MIB / 2 &&
           rise->blocks >= chunks - chunks / 4 && rise->blocks <= chunks * 5 / 4 + 4;
}

bool describe_chunks(Draft *draft) {
    return is_in_chunks(&draft->rise, 4 * MIB) || is_in_chunks(&draft->rise, 16 * MIB);
}

bool describe_blocks(Draft *draft) {
    const Rise *rise = &draft->rise;
    if (draft->balance->is_guess) {
        draft->seen.text = "probably direct buffers or Unsafe, which JDK 8 counts as Internal";
    } else if (rise->blocks > 0) {
        phrase_add(&draft->seen, "%s direct buffers or Unsafe blocks, %s each on average",
                   draft_count(draft, rise->blocks), numeral_size(rise->total / rise->blocks).text);
    } else {
        draft->seen.text = "direct buffers or Unsafe";
    }
    return true;
}

static Amount last_count(const Node *group) {
    return group->change.after.count;
}

/* For a group of threads or loaders. The histogram counts the loaders too, but not as their owner.
 */
static void name_owners(Draft *draft, const Node *group) {
    if (draft->balance->outcome != OUTCOME_OK && !draft_has(draft, IS_SNAPSHOT)) {
        const Owners owners =
            owners_find(owners_index(draft->tree), count_rise(group), slice_of(group->label));
        owners_name(draft, &draft->whose, HELD_BY, &owners);
    }
}

/* If only the last sample has a thread dump, a group is named if it has half of the rise. */
static void name_thread_group(Draft *draft, Amount threads) {
    const bool compared = draft_has(draft, HAS_THREADS);
    Amount (*const members)(const Node *) = compared ? count_rise : last_count;
    const Node *group = largest_rise(draft->tree, LIST_THREADS, members);
    if (group != NULL && members(group) >= threads / (compared ? 10 : 2)) {
        draft_name(draft, group->label);
        phrase_add(
            &draft->whose, compared ? ", led by \"%s\" (%s)" : ", led by \"%s\" (%s at the end)",
            group->label,
            (compared ? draft_rise(draft, members(group)) : numeral_integer(members(group))).text);
        name_owners(draft, group);
    }
}

bool describe_recorded_threads(Draft *draft) {
    const Amount threads = count_threads(draft->ledger).total;
    const char *guess = arena_format(draft->arena, "their size is a guess, at %s each",
                                     numeral_size(USUAL_STACK).text);
    phrase_add(&draft->seen, "%s threads; %s", draft_count(draft, threads),
               draft_has(draft, HAS_NMT) ? "a recording misses most of their stacks" : guess);
    return threads > 0 && draft->rise.total / MIB <= threads;
}

bool describe_threads(Draft *draft) {
    const Rise threads = count_threads(draft->ledger);
    if (threads.node == NULL) {
        draft->seen.text = "more threads, or deeper stacks";
        return true;
    }
    phrase_add(&draft->seen, "%s threads", draft_count(draft, threads.total));
    name_thread_group(draft, threads.total);
    return draft->rise.total / LARGE_STACK < threads.total;
}

bool describe_stacks(Draft *draft) {
    const Amount threads = count_threads(draft->ledger).total;
    if (threads > 0) {
        phrase_add(&draft->seen, "%s threads, with stacks of %s each", draft_count(draft, threads),
                   numeral_size(draft->rise.total / threads).text);
        name_thread_group(draft, threads);
    } else {
        draft->seen.text = "deeper stacks, and no more threads";
    }
    return true;
}

/* The loaders are named if they are enough to lower the allowance. */
bool describe_loaders(Draft *draft) {
    const Witness *witnesses = accounts[ACCOUNT_CLASSES].witnesses;
    for (const Witness *witness = witnesses; witness->count != NULL; witness++) {
        const Rise loaders = witness->count(draft->ledger);
        if (loaders.node != NULL && loaders.total >= witness->counts.step) {
            draft->cause.title = "class loaders";
            draft_name(draft, loaders.node->label);
            phrase_add(&draft->whose, ", led by %s", loaders.node->label);
            phrase_add(&draft->seen, "the metadata of %s loaders",
                       draft_count(draft, loaders.total));
            name_owners(draft, loaders.node);
            return true;
        }
    }
    return false;
}

bool describe_classes(Draft *draft) {
    const Amount classes = class_count_rise(draft->ledger);
    const Amount blocks = loader_data_blocks(draft->tree);
    const bool is_listed = draft_has(draft, HAS_LOADERS);
    const Choice reasons[] = {
        {blocks >= LEAST_HIDDEN_CLASSES,
         arena_format(draft->arena, ", with %s %s", draft_count(draft, blocks),
                      is_listed ? "hidden classes (lambdas, method handles) or small loaders"
                                : "loaders or hidden classes")},
        {is_listed, ", and no kind of class loader keeps increasing"},
        {draft_has(draft, ACROSS_JVMS), "; two JVMs load different classes"},
        {draft->balance->outcome != OUTCOME_OK, "; loaders or hidden classes may be leaking"},
        {true, ", as in warm-up"}};
    phrase_add(&draft->seen, "%s classes%s",
               classes > 0 ? draft_count(draft, classes) : "more or larger",
               choose_first(draft->arena, reasons, COUNT_OF(reasons)));
    return true;
}
