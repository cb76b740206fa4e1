/* Words the evidence on memory that NMT tracks. Each is false if its cause does not fit. */
#include "explain/evidence.h"

#include "base/numeral.h"
#include "judge/jvm_rules.h"

enum {
    LEAST_HIDDEN_CLASSES = 50
};

bool describe_no_buffers(Draft *draft) {
    draft->seen =
        draft->verdict->is_guess
            ? "probably Unsafe, which JDK 8 counts as Internal; no direct buffers are behind it"
        : verdicts_know(draft->all, UP_TO_JDK_8)
            ? "no direct buffers are behind it, so it is Unsafe"
            : "no direct buffers are behind it, so it is Unsafe or an Arena that was not closed";
    return lacks_buffers(draft->all, draft->verdict->growth.blocks);
}

/* The shape of the blocks is a guess, for when no histogram tells. */
static bool may_guess(const Draft *draft) {
    return !verdicts_know(draft->all, HAS_HISTOGRAM | UP_TO_JDK_8 | GRAALVM) &&
           !draft->verdict->is_guess;
}

static bool has_block_a_thread(const Draft *draft) {
    const Amount threads = thread_count_growth(draft->all).bytes;
    return threads >= 4 && amount_magnitude(draft->verdict->growth.blocks - threads) <= threads / 8;
}

bool describe_thread_copies(Draft *draft) {
    const Growth *growth = &draft->verdict->growth;
    if (!may_guess(draft) || !has_block_a_thread(draft)) {
        return false;
    }
    draft_say(draft, "%s blocks, %s each on average, and about as many threads",
              draft_count(draft, growth->blocks),
              numeral_size(growth->bytes / growth->blocks).text);
    return true;
}

/* A few small buffers come and go beside the chunks. */
static bool is_in_chunks(const Growth *growth, Amount size) {
    const Amount chunks = (growth->bytes + size / 2) / size;
    return chunks * size >= 8 * MIB && amount_magnitude(growth->bytes - chunks * size) <= MIB / 2 &&
           growth->blocks >= chunks - chunks / 4 && growth->blocks <= chunks * 5 / 4 + 4;
}

bool describe_chunks(Draft *draft) {
    const Growth *growth = &draft->verdict->growth;
    return may_guess(draft) && !has_block_a_thread(draft) &&
           (is_in_chunks(growth, 4 * MIB) || is_in_chunks(growth, 16 * MIB));
}

bool describe_blocks(Draft *draft) {
    const Growth *growth = &draft->verdict->growth;
    if (draft->verdict->is_guess) {
        draft->seen = "probably direct buffers or Unsafe, which JDK 8 counts as Internal";
    } else if (growth->blocks > 0) {
        draft_say(draft, "%s direct buffers or Unsafe blocks, %s each on average",
                  draft_count(draft, growth->blocks),
                  numeral_size(growth->bytes / growth->blocks).text);
    } else {
        draft->seen = "direct buffers or Unsafe";
    }
    return true;
}

static Amount last_count(const Node *group) {
    return group->change.after.count;
}

/* With a dump at the end only, a group that is as large as the rise still points at it. */
static void name_thread_group(Draft *draft, Amount threads) {
    const bool compared = verdicts_know(draft->all, HAS_THREADS);
    Amount (*const members)(const Node *) = compared ? count_rise : last_count;
    const Node *group = largest_rise(draft->tree, LIST_THREADS, members);
    if (group != NULL && members(group) >= threads / (compared ? 10 : 2)) {
        texts_add(draft->arena, &draft->names, group->label);
        draft_say(draft, ", led by \"%s\" (%s%s)", group->label,
                  compared ? draft_rise(draft, members(group))
                           : numeral_integer(members(group)).text,
                  compared ? "" : " at the end");
    }
}

bool describe_threads(Draft *draft) {
    const Growth threads = thread_count_growth(draft->all);
    if (threads.node == NULL) {
        draft->seen = "more threads, or deeper stacks";
    } else {
        draft_say(draft, "%s threads", draft_count(draft, threads.bytes));
        name_thread_group(draft, threads.bytes);
    }
    return threads_explain(draft->all, draft->verdict);
}

bool describe_large_stacks(Draft *draft) {
    const Amount threads = thread_count_growth(draft->all).bytes;
    const Amount each = large_stack_size(draft->all, draft->verdict);
    draft_say(draft, "%s threads, with stacks of %s each", draft_count(draft, threads),
              numeral_size(each).text);
    name_thread_group(draft, threads);
    return each > 0;
}

bool describe_archive(Draft *draft) {
    const Amount archive = node_delta(tree_category(draft->tree, CATEGORY_SHARED_CLASS_SPACE));
    const Amount bytes = draft->verdict->growth.bytes;
    draft_say(draft, "a CDS archive that is %s larger; the other class metadata changed by %s",
              numeral_size(archive).text, numeral_change(amount_subtract(bytes, archive)).text);
    return archive >= bytes / 2;
}

bool describe_loaders(Draft *draft) {
    const Node *group = draft->verdict->culprit;
    if (group != NULL) {
        draft->title = "class loaders";
        texts_add(draft->arena, &draft->names, group->label);
        draft_say(draft, "the metadata of %s %s", draft_count(draft, count_rise(group)),
                  group->label);
    }
    return group != NULL;
}

bool describe_classes(Draft *draft) {
    const Amount classes = class_count_rise(draft->all);
    const Amount blocks = loader_data_blocks(draft->tree);
    const bool is_listed = verdicts_know(draft->all, HAS_LOADERS);
    draft_say(draft, "%s classes", classes > 0 ? draft_count(draft, classes) : "more or larger");
    if (blocks >= LEAST_HIDDEN_CLASSES) {
        draft_say(draft, ", with %s %s", draft_count(draft, blocks),
                  is_listed ? "hidden classes (lambdas, method handles) or small loaders"
                            : "loaders or hidden classes");
    } else if (is_listed) {
        draft_say(draft, ", and no class loader piles up");
    } else if (verdicts_know(draft->all, ACROSS_JVMS)) {
        draft_say(draft, "; two JVMs load different classes, so this is no sign of a leak");
    } else if (draft->verdict->suspect) {
        draft_say(draft, "; loaders or hidden classes may be piling up");
    } else {
        draft_say(draft, ", as in warm-up");
    }
    return true;
}

bool describe_strings(Draft *draft) {
    const bool is_guess = draft->verdict->is_guess;
    draft->title = is_guess ? "symbols" : draft->title;
    draft->seen = is_guess ? "probably interned strings, since few classes were loaded"
                           : "entries in the JVM's string table";
    return true;
}

bool describe_monitors(Draft *draft) {
    if (draft->verdict->is_guess) {
        draft->seen =
            arena_format(draft->arena, "by the size of its blocks, probably %s", draft->seen);
    }
    return true;
}

bool describe_category(Draft *draft) {
    const Texts *categories = &draft->verdict->categories;
    draft->title = categories->count > 0 ? categories->items[0] : draft->title;
    return true;
}
