/* Words the evidence on memory that NMT tracks. Each is false if its cause does not fit. */

#include "explain/holders.h"
#include "judge/accounts.h"

enum {
    LEAST_HIDDEN_CLASSES = 50
};

bool describe_no_buffers(Draft *draft) {
    draft->seen.text =
        draft->balance->is_guess
            ? "probably Unsafe, which JDK 8 counts as Internal; the histogram has too few new direct buffers"
        : draft_has(draft, UP_TO_JDK_8)
            ? "the histogram has too few new direct buffers, so it is Unsafe"
            : "the histogram has too few new direct buffers, so it is Unsafe or an Arena that was not closed";
    return lacks_buffers(draft->ledger, draft->rise.blocks);
}

/* The shape of the blocks is a guess, for when no histogram tells. */
static bool may_guess(const Draft *draft) {
    return !draft_has(draft, HAS_HISTOGRAM | UP_TO_JDK_8 | GRAALVM) && !draft->balance->is_guess;
}

static bool has_block_a_thread(const Draft *draft) {
    const Amount threads = count_threads(draft->ledger).total;
    return threads >= 4 && amount_magnitude(draft->rise.blocks - threads) <= threads / 8;
}

bool describe_thread_copies(Draft *draft) {
    const Rise *rise = &draft->rise;
    if (!may_guess(draft) || !has_block_a_thread(draft)) {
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
    const Rise *rise = &draft->rise;
    return may_guess(draft) && !has_block_a_thread(draft) &&
           (is_in_chunks(rise, 4 * MIB) || is_in_chunks(rise, 16 * MIB));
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

/* No thread has this much stack by default. */
#define LARGE_STACK (4 * MIB)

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
    for (const Witness *witness = witnesses; witness < witnesses + MAX_WITNESSES; witness++) {
        const Rise loaders = witness->count(draft->ledger);
        if (loaders.node != NULL && loaders.total >= witness->counts.step) {
            draft->title = "class loaders";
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
    phrase_add(&draft->seen, "%s classes",
               classes > 0 ? draft_count(draft, classes) : "more or larger");
    if (blocks >= LEAST_HIDDEN_CLASSES) {
        phrase_add(&draft->seen, ", with %s %s", draft_count(draft, blocks),
                   is_listed ? "hidden classes (lambdas, method handles) or small loaders"
                             : "loaders or hidden classes");
    } else if (is_listed) {
        phrase_add(&draft->seen, ", and no kind of class loader keeps increasing");
    } else if (draft_has(draft, ACROSS_JVMS)) {
        phrase_add(&draft->seen, "; two JVMs load different classes");
    } else if (draft->balance->outcome != OUTCOME_OK) {
        phrase_add(&draft->seen, "; loaders or hidden classes may be leaking");
    } else {
        phrase_add(&draft->seen, ", as in warm-up");
    }
    return true;
}

bool describe_strings(Draft *draft) {
    const bool is_guess = draft->balance->is_guess;
    draft->title = is_guess ? "symbols" : draft->title;
    draft->seen.text =
        is_guess ? "probably interned strings, since too few classes were loaded to explain it"
                 : "entries in the JVM's string table";
    return true;
}

bool describe_monitors(Draft *draft) {
    if (draft->balance->is_guess) {
        draft->seen.text =
            arena_format(draft->arena, "by the size of its blocks, probably %s", draft->seen.text);
    }
    return true;
}

bool describe_category(Draft *draft) {
    draft->is_titled_by_category = true;
    return true;
}
