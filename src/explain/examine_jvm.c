#include "explain/examine_jvm.h"

#include "diff/native.h"

#define SMALL_CHUNK (4 * MIB)
#define LARGE_CHUNK (16 * MIB)

enum {
    LEAST_THREADS = 10,
    SUSPECT_THREADS = 50, /* a pool that fills under load adds fewer */
    USUAL_THREADS = 1000,
    SUSPECT_SMALL_LOADERS = 200,
    LEAST_HIDDEN_CLASSES = 50,
    SUSPECT_HIDDEN_CLASSES = 500,
    FEW_CLASSES = 100
};

static const char *each_block(const Inquiry *inquiry) {
    const Growth *growth = &inquiry->growth;
    return growth->blocks > 0 ? arena_format(inquiry->arena, "%s each on average",
                                             numeral_size(growth->bytes / growth->blocks).text)
                              : "larger than before";
}

bool examine_netty(Inquiry *inquiry) {
    const Growth *growth = &inquiry->growth;
    if (inquiry_knows(inquiry, HAS_HISTOGRAM)) {
        const Amount chunks = inquiry_instances(inquiry, ".buffer.PoolChunk");
        inquiry->seen = arena_format(inquiry->arena, "%s PoolChunks in Netty's buffer pool",
                                     inquiry_count(inquiry, chunks));
        texts_add(inquiry->arena, &inquiry->names, "io.netty.buffer.PoolChunk");
        return chunks * LARGE_CHUNK >= growth->bytes / 2;
    }
    /* A few small buffers come and go beside the chunks. */
    const Amount small_chunks = (growth->bytes + SMALL_CHUNK / 2) / SMALL_CHUNK;
    return small_chunks >= 2 &&
           amount_magnitude(growth->bytes - small_chunks * SMALL_CHUNK) <= MIB / 2 &&
           growth->blocks >= small_chunks / 4 && growth->blocks <= small_chunks * 5 / 4 + 4;
}

bool examine_thread_copies(Inquiry *inquiry) {
    const Amount threads = inquiry_counter(inquiry, CATEGORY_THREAD, KIND_THREADS).bytes;
    inquiry->seen =
        arena_format(inquiry->arena, "%s blocks, %s, and about as many threads",
                     inquiry_count(inquiry, inquiry->growth.blocks), each_block(inquiry));
    return threads >= 4 && amount_magnitude(inquiry->growth.blocks - threads) <= threads / 8;
}

static Amount buffers_of(const Inquiry *inquiry) {
    return inquiry_instances(inquiry, "java.nio.DirectByteBuffer$Deallocator");
}

bool examine_no_buffers(Inquiry *inquiry) {
    return buffers_of(inquiry) * 10 <= amount_max(inquiry->growth.blocks, 0) &&
           inquiry->growth.blocks > 0 &&
           plan_first(inquiry->ledger->tree->plan)->lists[LIST_HEAP_CLASSES].listing ==
               LISTING_WHOLE &&
           plan_last(inquiry->ledger->tree->plan)->lists[LIST_HEAP_CLASSES].listing ==
               LISTING_WHOLE;
}

bool examine_buffers(Inquiry *inquiry) {
    const Amount buffers = buffers_of(inquiry);
    if (buffers > 0) {
        inquiry->seen = arena_format(inquiry->arena, "%s direct buffers, %s each on average",
                                     inquiry_count(inquiry, buffers),
                                     numeral_size(inquiry->growth.bytes / buffers).text);
        inquiry_name_owners(inquiry, buffers);
    } else if (inquiry->growth.blocks > 0) {
        inquiry->seen =
            arena_format(inquiry->arena, "%s direct buffers or Unsafe blocks, %s",
                         inquiry_count(inquiry, inquiry->growth.blocks), each_block(inquiry));
    }
    return true;
}

/* The JVM's own blocks in Internal are small. */
bool examine_large_blocks(Inquiry *inquiry) {
    const Amount blocks = inquiry->growth.blocks;
    if (blocks > 0 && inquiry->growth.bytes / blocks < 4 * KIB) {
        return false;
    }
    return buffers_of(inquiry) == 0 || examine_buffers(inquiry);
}

bool examine_unsafe_blocks(Inquiry *inquiry) {
    return inquiry->growth.bytes >= 6 * MIB && examine_no_buffers(inquiry) &&
           examine_large_blocks(inquiry);
}

/* JDK 8 allocates its monitors 128 at a time, at about 200 bytes each. */
bool examine_monitor_blocks(Inquiry *inquiry) {
    const Growth *growth = &inquiry->growth;
    inquiry->seen =
        arena_format(inquiry->arena, "by the size of its blocks, probably %s", inquiry->seen);
    return examine_no_buffers(inquiry) && growth->bytes / growth->blocks >= 21 * KIB &&
           growth->bytes / growth->blocks <= 28 * KIB;
}

/* With a dump at the end only, a group that is as large as the rise still points at it. */
static void name_thread_group(Inquiry *inquiry, Amount threads) {
    const Node *group = inquiry_largest(inquiry, LIST_THREADS, true);
    const bool compared = group != NULL;
    for (const Node *node = inquiry->ledger->tree->lists[LIST_THREADS];
         node != NULL && !inquiry_knows(inquiry, HAS_THREADS); node = node->next) {
        group =
            group == NULL || node->change.after.count > group->change.after.count ? node : group;
    }
    const Amount members =
        group == NULL ? 0 : (compared ? change_shown(&group->change) : group->change.after).count;
    if (members > 0 && members >= threads / (compared ? 10 : 2)) {
        texts_add(inquiry->arena, &inquiry->names, group->label);
        inquiry->seen =
            arena_format(inquiry->arena, "%s, led by \"%s\" (%s%s)", inquiry->seen, group->label,
                         compared ? inquiry_rise(inquiry, members) : numeral_integer(members).text,
                         compared ? "" : " at the end");
    }
}

bool examine_threads(Inquiry *inquiry) {
    if (tree_find(inquiry->ledger->tree, CATEGORY_THREAD, KIND_THREADS) == NULL) {
        inquiry->suspect |=
            !inquiry_knows(inquiry, IS_SNAPSHOT) && inquiry->growth.weight >= 8 * MIB;
        inquiry->seen = "more threads, or deeper stacks";
        return inquiry->growth.bytes >= MIB;
    }
    const Growth threads = inquiry_counter(inquiry, CATEGORY_THREAD, KIND_THREADS);
    /* No thread commits this much by default, so the bytes would have another cause. */
    const bool explains_bytes = inquiry->growth.bytes / (16 * MIB) < threads.bytes;
    inquiry->suspect = inquiry_knows(inquiry, IS_SNAPSHOT)
                           ? inquiry->suspect && threads.bytes >= USUAL_THREADS
                           : inquiry->suspect || threads.weight >= SUSPECT_THREADS;
    inquiry->seen =
        arena_format(inquiry->arena, "%s threads", inquiry_count(inquiry, threads.bytes));
    name_thread_group(inquiry, threads.bytes);
    return explains_bytes && (threads.bytes >= LEAST_THREADS || inquiry->growth.is_growing);
}

/* Reflection makes a loader for each method that is called often, so they rise in warm-up. */
static bool is_many_small(const Node *group, Amount loaders) {
    return loaders >= SUSPECT_SMALL_LOADERS &&
           strstr(group->label, "DelegatingClassLoader") == NULL;
}

static bool blame_loaders(Inquiry *inquiry, const Node *group, Amount loaders) {
    const Amount bytes = change_shown(&group->change).committed;
    const bool explains_bytes = !is_known(bytes) || bytes >= inquiry->growth.bytes / 4;
    if (!is_many_small(group, loaders) && !(explains_bytes && loaders >= 2)) {
        return false;
    }
    if (!inquiry_knows(inquiry, IS_SNAPSHOT)) {
        inquiry->suspect |= inquiry->growth.weight >= 4 * MIB ||
                            is_many_small(group, growth_of(inquiry->ledger->series, group).weight);
    }
    texts_add(inquiry->arena, &inquiry->names, group->label);
    inquiry->seen = arena_format(inquiry->arena, "the metadata of %s %s",
                                 inquiry_count(inquiry, loaders), group->label);
    return true;
}

bool examine_loaders(Inquiry *inquiry) {
    for (int by_count = 0; by_count < 2; by_count++) {
        const Node *group = inquiry_largest(inquiry, LIST_LOADERS, by_count != 0);
        if (group != NULL && blame_loaders(inquiry, group, change_shown(&group->change).count)) {
            return true;
        }
    }
    return false;
}

/* The JVM allocates one such block for each loader, and one for each hidden class. */
static Amount loader_data_blocks(const Tree *tree) {
    Amount blocks = 0;
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        for (const Node *site = tree->site_parents[i]->sites; site != NULL; site = site->next) {
            const Amount count = change_shown(&site->change).count;
            if (is_known(count) &&
                starts_with(slice_of(site->label), "ClassLoaderDataGraph::add")) {
                blocks = amount_add(blocks, count);
            }
        }
    }
    return blocks;
}

static const char *describe_loaders(const Inquiry *inquiry, Amount blocks) {
    const bool is_listed = inquiry_knows(inquiry, HAS_LOADERS);
    if (blocks >= LEAST_HIDDEN_CLASSES) {
        return arena_format(inquiry->arena, ", with %s %s", inquiry_count(inquiry, blocks),
                            is_listed ? "hidden classes (lambdas, method handles) or small loaders"
                                      : "loaders or hidden classes");
    }
    if (is_listed) {
        return ", and no class loader piles up";
    }
    if (inquiry->suspect) {
        return "; loaders or hidden classes may be piling up";
    }
    return plan_spans_processes(inquiry->ledger->tree->plan) ? "" : ", as in warm-up";
}

bool examine_classes(Inquiry *inquiry) {
    const Tree *tree = inquiry->ledger->tree;
    const Growth *growth = &inquiry->growth;
    const Amount classes = inquiry_counter(inquiry, CATEGORY_CLASS, KIND_CLASSES).bytes;
    const Amount blocks = loader_data_blocks(tree);
    const bool is_listed = inquiry_knows(inquiry, HAS_LOADERS);
    if (!inquiry_knows(inquiry, IS_SNAPSHOT)) {
        const Amount archive =
            amount_max(tree_category_change(tree, CATEGORY_SHARED_CLASS_SPACE).before.committed, 0);
        const bool by_half =
            growth->weight >= amount_max((growth->before - archive) / 2, 2 * MIB) &&
            !plan_spans_processes(tree->plan);
        const bool many_hidden = blocks >= SUSPECT_HIDDEN_CLASSES && growth->weight >= MIB;
        inquiry->suspect |= many_hidden || (!is_listed && (by_half || growth->weight >= 16 * MIB));
    }
    if (classes > 0) {
        inquiry->seen = arena_format(inquiry->arena, "%s classes", inquiry_count(inquiry, classes));
    }
    inquiry->seen =
        arena_format(inquiry->arena, "%s%s", inquiry->seen, describe_loaders(inquiry, blocks));
    return inquiry->suspect || growth->bytes >= 2 * MIB;
}

bool examine_no_new_classes(Inquiry *inquiry) {
    /* A class brings a few KB of names. */
    const Amount classes = inquiry_counter(inquiry, CATEGORY_CLASS, KIND_CLASSES).bytes;
    return classes < amount_max(FEW_CLASSES, inquiry->growth.bytes / (8 * KIB));
}

/* A collector's tables are a few percent of the heap, and its work lists swing with the load. */
bool examine_gc(Inquiry *inquiry) {
    const Growth heap = growth_of(inquiry->ledger->series,
                                  tree_category(inquiry->ledger->tree, CATEGORY_JAVA_HEAP));
    const Growth *growth = &inquiry->growth;
    if (inquiry_knows(inquiry, IS_SNAPSHOT)) {
        inquiry->suspect &= growth->bytes > heap.bytes / 4;
    } else {
        inquiry->suspect =
            gc_outgrows_heap(growth->weight, heap.bytes) ||
            (growth->is_growing && category_shows_leaks(inquiry->ledger->tree, CATEGORY_GC));
    }
    return true;
}

bool examine_live_heap(Inquiry *inquiry) {
    const Tree *tree = inquiry->ledger->tree;
    const Node *largest = inquiry_largest(inquiry, LIST_HEAP_CLASSES, false);
    size_t count = 0;
    for (const Node *node = tree->lists[LIST_HEAP_CLASSES]; node != NULL; node = node->next) {
        count++;
    }
    const Node **classes = ARENA_NEW(inquiry->arena, const Node *, count);
    if (classes == NULL || largest == NULL) {
        return false;
    }
    count = 0;
    for (const Node *node = tree->lists[LIST_HEAP_CLASSES]; node != NULL; node = node->next) {
        classes[count] = node;
        count += node->change.status != STATUS_UNKNOWN;
    }
    inquiry->growth = growth_of_sum(inquiry->ledger->series, classes, count);
    inquiry->suspect = inquiry->growth.weight >= 20 * MIB;
    texts_add(inquiry->arena, &inquiry->names, largest->label);
    inquiry->seen = arena_format(inquiry->arena,
                                 "most of all %s (%s, %s instances), if the histograms are live",
                                 largest->label, numeral_change(node_delta(largest)).text,
                                 numeral_signed(numeral_integer(largest->change.delta.count)).text);
    return inquiry->suspect;
}

bool examine_heap_size(Inquiry *inquiry) {
    const Ledger *ledger = inquiry->ledger;
    inquiry->growth = ledger->categories[CATEGORY_JAVA_HEAP];
    for (const Node *node = ledger->tree->lists[LIST_RESIDENT]; node != NULL; node = node->next) {
        if (node->category == CATEGORY_JAVA_HEAP &&
            growth_of(ledger->series, node).bytes > inquiry->growth.bytes) {
            inquiry->growth = growth_of(ledger->series, node);
            inquiry->seen = "more of it is resident, which -Xmx bounds";
        }
    }
    return inquiry->growth.bytes >= 20 * MIB;
}
