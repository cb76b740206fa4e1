#include "explain/holders.h"

#include "base/numeral.h"
#include "explain/owners.h"

/* clang-format off */
static const Advice zlib_advice[] = {
    {"Close the streams, or call end() on each Inflater and Deflater.", .needs = 0},
    {"See what holds them in " HEAP_DUMP, .lacks = IS_NAMED},
    {NULL, 0, 0}};

static const Holder holders[] = {
    {SUBJECT_NATIVE, "zlib", "java.util.zip.Inflater", "Inflaters", 48 * KIB, zlib_advice},
    {SUBJECT_NATIVE, "zlib", "java.util.zip.Deflater", "Deflaters", 270 * KIB, zlib_advice},
    {SUBJECT_DIRECT, "direct_memory", ".buffer.PoolChunk", "PoolChunks in Netty's buffer pool", 16 * MIB,
     ADVICE({"Find the buffers that are never released with `-Dio.netty.leakDetection.level=paranoid`.", .needs = 0},
            {"A heap dump leads only to the pool.", .needs = 0})},
    {SUBJECT_DIRECT, "direct_memory", "java.nio.DirectByteBuffer$Deallocator", "direct buffers", 0,
     ADVICE({"See what holds the DirectByteBuffer objects in " HEAP_DUMP, .needs = 0})},
    {SUBJECT_FILES, "mapped_files", "Unmapper", NULL, 0, NULL},
};
/* clang-format on */

Holders known_holders(void) {
    return (Holders){holders, COUNT_OF(holders)};
}

typedef struct {
    const Holder *holder;
    const Node *node;
    Owners owners;
} Candidate;

static bool can_explain(const Draft *draft, const Holder *holder, Amount instances) {
    const Growth *growth = &draft->verdict->growth;
    return holder->most > 0 ? instances * holder->most >= growth->bytes / 2 &&
                                  growth->bytes >= RESIDENT_SWING / 2
                            : instances * 10 > growth->blocks;
}

static bool is_better(const Candidate *a, const Candidate *b) {
    if (b->holder == NULL || (a->holder->most > 0) != (b->holder->most > 0)) {
        return b->holder == NULL || a->holder->most > 0;
    }
    if ((a->owners.count > 0) != (b->owners.count > 0)) {
        return a->owners.count > 0;
    }
    return count_rise(a->node) > count_rise(b->node);
}

bool describe_holder(Draft *draft) {
    Candidate best = {0};
    for (const Holder *holder = holders; holder < holders + COUNT_OF(holders); holder++) {
        const Node *node = holder->subject == draft->verdict->subject
                               ? find_heap_class(draft->tree, holder->ending)
                               : NULL;
        if (node != NULL && can_explain(draft, holder, count_rise(node))) {
            const Candidate match = {holder, node, owners_find(draft->tree, count_rise(node))};
            best = is_better(&match, &best) ? match : best;
        }
    }
    if (best.holder == NULL) {
        return false;
    }
    const Amount instances = count_rise(best.node);
    draft->holder = best.holder;
    if (best.holder->plural != NULL) {
        draft->kind = best.holder->kind;
        draft->next = best.holder->next;
        draft_say(draft, "%s %s", draft_count(draft, instances), best.holder->plural);
    }
    if (best.holder->subject == SUBJECT_NATIVE) {
        draft->title = best.holder->kind;
    } else if (best.holder->most > 0) {
        texts_add(draft->arena, &draft->names, "io.netty.buffer.PoolChunk");
    } else if (best.holder->plural != NULL) {
        draft_say(draft, ", %s each on average",
                  numeral_size(draft->verdict->growth.bytes / instances).text);
    }
    owners_name(draft, &best.owners);
    return true;
}
