/* Adds the call sites to the tree. */
#include "diff/tree.h"

#include "diff/label.h"

/* How far past its known frames the JVM's library may reach. */
#define LIBRARY_MARGIN ((uint64_t)(8 * MIB))

/* A frame's key is an address, or the id of a text with a bit that no address has. */
#define TEXT_KEY(id) (UINT64_C(1) << 63 | (id))
#define WILDCARD TEXT_KEY(NO_ID)

typedef struct {
    Tree *tree;
    Labeller labeller;
    Node *untyped_parent; /* of the list that is being paired, or NULL */
} Pairer;

static Match choose_match(const Plan *plan) {
    size_t detailed = 0;
    for (size_t i = 0; i < plan->count; i++) {
        detailed += sample_site_count(plan->items[i].sample) > 0;
    }
    if (detailed < 2 || plan->relation == SAME_PROCESS) {
        return MATCH_ADDRESS;
    }
    return plan->relation == SAME_BUILD ? MATCH_SYMBOL : MATCH_NAME;
}

static uint64_t frame_key(const Tree *tree, const Frame *frame, size_t sample_index) {
    const Plan *plan = tree->plan;
    if (tree->pairing.match == MATCH_ADDRESS) {
        /* Two static functions can share a name, and would give rows that look the same. So within
         * one process, the key is the first text that was seen at the address. */
        return is_other_process(plan->relation)
                   ? frame->address
                   : TEXT_KEY(pool_frame(tree->pool, frame->first_at_address)->text_id);
    }
    if (frame->kind != FRAME_BARE) {
        return TEXT_KEY(frame->text_id);
    }
    /* Generated code lies somewhere else in every run. */
    const uint64_t address = frame->address - plan->items[sample_index].shift;
    const bool in_library = plan->library_low <= plan->library_high &&
                            address - (plan->library_low - LIBRARY_MARGIN) <=
                                plan->library_high - plan->library_low + 2 * LIBRARY_MARGIN;
    return in_library ? address : WILDCARD;
}

static Node *parent_of(const Pairer *pairer, const Identity *site) {
    if (pairer->untyped_parent != NULL) {
        return pairer->untyped_parent;
    }
    const bool is_stack = site->category == CATEGORY_THREAD_STACK;
    const Kind kind = is_stack                         ? KIND_STACK
                      : site->kind == KIND_MALLOC_SITE ? KIND_MALLOC
                                                       : KIND_MMAP;
    const bool untyped = site->category == NO_ID || site->category == CATEGORY_TOTAL;
    Node *part = tree_ensure(pairer->tree,
                             untyped ? CATEGORY_UNKNOWN : category_owning(site->category), kind);
    /* A part that no sample prints is new to the tree. Its category takes its count from it. */
    if (part->occurrence_count == 0 && part->sites == NULL) {
        node_settle(pairer->tree->plan, part);
        node_settle(pairer->tree->plan, part->parent);
    }
    return part;
}

/* Sites share a node if they have the same parent, and the same frames or the same label. */
static Node *find_site(void *context, SharedNodes *shared, Id id, size_t sample_index) {
    const Pairer *pairer = context;
    const Tree *tree = pairer->tree;
    const Identity *site = pool_identity(tree->pool, id);
    Node *parent = parent_of(pairer, site);
    uint64_t key[1 + MAX_FRAMES + LONGEST_NAME / sizeof(uint64_t)];
    key[0] = (uintptr_t)parent;
    size_t size = site->length * sizeof *key;
    KeyKind kind = KEY_EXACT;
    if (tree->pairing.match == MATCH_NAME) {
        const Label label = label_site(&pairer->labeller, site);
        size = label.is_symbol ? slice_length(slice_head(slice_of(label.text), LONGEST_NAME)) : 0;
        memcpy(key + 1, label.text, size);
        kind = KEY_LABEL;
    } else {
        for (size_t i = 0; i < site->length; i++) {
            key[1 + i] = frame_key(tree, pool_frame(tree->pool, site->key[i]), sample_index);
            kind = key[1 + i] == WILDCARD ? KEY_WITH_WILDCARD : kind;
        }
    }
    Node **node = shared_node(shared, key, sizeof *key + size);
    if (*node != NULL) {
        (*node)->site = NO_ID; /* settle_site chooses its largest member */
    } else {
        *node = arena_reserve(tree->arena, 1, sizeof **node);
        **node = (Node){.level = LEVEL_SITE,
                        .category = parent->category,
                        .kind = parent->kind,
                        .site = id,
                        .parent = parent,
                        .next = parent->sites,
                        .counted = site->kind == KIND_MALLOC_SITE,
                        .list = kind_table[site->kind].list,
                        .key = kind};
        parent->sites = *node;
    }
    return *node;
}

/* The parts, in all categories, that sites of one kind can belong to. */
static Nodes gather_parts(const Tree *tree, List list) {
    Nodes parts = {0};
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        for (Kind kind = 0; tree->branches[category] != NULL && kind < KIND_COUNT; kind++) {
            if (kind_table[kind].sites == list && tree_find(tree, category, kind) != NULL) {
                ARRAY_PUSH(tree->arena, parts, tree_find(tree, category, kind));
            }
        }
    }
    return parts;
}

static bool is_untyped(Entries sites) {
    for (size_t i = 0; i < sites.count; i++) {
        if (sites.items[i].parent != NO_PARENT) {
            return false;
        }
    }
    return sites.count > 0;
}

/* Adds the nodes for one list of sites, and adds their parents to tree->site_parents. */
static void pair_list(Pairer *pairer, List list, Kind part) {
    Tree *tree = pairer->tree;
    for (size_t i = 0; i < tree->plan->count; i++) {
        tree->pairing.untyped[list] |= is_untyped(tree->plan->items[i].sample->lists[list]);
    }
    pairer->untyped_parent = NULL;
    /* Old JVMs print sites with no category, so their parent is the sum of all such parts. */
    if (tree->pairing.untyped[list]) {
        const Node model = {.level = LEVEL_PART, .kind = part, .category = NO_ID};
        pairer->untyped_parent = tree_combine(tree, &model, NULL, gather_parts(tree, list));
        ARRAY_PUSH(tree->arena, tree->site_parents, pairer->untyped_parent);
    }
    tree_add_list(tree, list, find_site, pairer);
    const Nodes parts = tree->pairing.untyped[list] ? (Nodes){0} : gather_parts(tree, list);
    for (size_t i = 0; i < parts.count; i++) {
        ARRAY_PUSH(tree->arena, tree->site_parents,
                   tree_ensure(tree, parts.items[i]->category, parts.items[i]->kind));
    }
}

/* Ties go by address, so that the choice does not depend on which report came first. */
static bool outranks(const Pool *pool, const Entry *a, const Entry *b) {
    if (a->figures.committed != b->figures.committed) {
        return a->figures.committed > b->figures.committed;
    }
    const Identity *first = pool_identity(pool, a->id);
    const Identity *second = pool_identity(pool, b->id);
    for (size_t i = 0; i < first->length && i < second->length; i++) {
        const int order = COMPARE(pool_frame(pool, first->key[i])->address,
                                  pool_frame(pool, second->key[i])->address);
        if (order != 0) {
            return order < 0;
        }
    }
    return first->length < second->length;
}

static void settle_site(const Pairer *pairer, Node *node) {
    Tree *tree = pairer->tree;
    if (node->site == NO_ID) {
        const Entry *largest = node_entry(tree->plan, node, 0);
        for (size_t i = 1; i < node->occurrence_count; i++) {
            const Entry *entry = node_entry(tree->plan, node, i);
            largest = outranks(tree->pool, entry, largest) ? entry : largest;
        }
        node->site = largest->id;
    }
    node->label = label_site(&pairer->labeller, pool_identity(tree->pool, node->site)).text;
    node->site = node->key == KEY_LABEL ? NO_ID : node->site;
    node_settle(tree->plan, node);

    const Change *change = &node->change;
    const Amount bytes =
        amount_add(amount_max(change->before.committed, 0), amount_max(change->after.committed, 0));
    const bool paired = change->status == STATUS_CHANGED || change->status == STATUS_SAME;
    tree->pairing.listed_bytes = amount_add(tree->pairing.listed_bytes, bytes);
    tree->pairing.paired_bytes = amount_add(tree->pairing.paired_bytes, paired ? bytes : 0);
}

static int compare_by_size(const void *left, const void *right) {
    const Node *a = *(Node *const *)left;
    const Node *b = *(Node *const *)right;
    const int order = COMPARE(amount_magnitude(b->change.delta.committed),
                              amount_magnitude(a->change.delta.committed));
    return order != 0 ? order : strcmp(a->label, b->label);
}

/* Between builds, a name on one side only is mostly a rename. So such sites are listed, largest
 * first, only while they fit within their part's own change. */
static void hold_back_one_sided(const Node *parent, Status status, Node **scratch) {
    size_t count = 0;
    for (Node *node = parent->sites; node != NULL; node = node->next) {
        if (node->change.status == status) {
            scratch[count++] = node;
        }
    }
    array_sort(scratch, count, sizeof(Node *), compare_by_size);
    const Figures zero = {0};
    Figures room = parent->change.delta;
    bool fits = parent->category != NO_ID;
    for (size_t i = 0; i < count; i++) {
        room = figures_subtract(room, scratch[i]->change.delta);
        const Figures left = status == STATUS_NEW ? room : figures_subtract(zero, room);
        fits = fits && left.committed >= 0 && left.reserved >= 0;
        scratch[i]->unpaired = !fits;
    }
}

void pair_sites(Tree *tree, Match asked) {
    if (!sample_has_sites(plan_first(tree->plan)) || !sample_has_sites(plan_last(tree->plan))) {
        return;
    }
    const Match match = asked != MATCH_AUTO ? asked : choose_match(tree->plan);
    tree->pairing.match = match;
    Node **scratch = arena_reserve(tree->arena, match == MATCH_NAME ? tree->pool->site_count : 0,
                                   sizeof(Node *));
    Pairer pairer = {
        tree, .labeller = {tree->pool, tree->arena,
                           ARENA_NEW(tree->arena, FrameName, pool_frame_text_count(tree->pool))}};
    pair_list(&pairer, LIST_MALLOC_SITES, KIND_MALLOC);
    pair_list(&pairer, LIST_MMAP_SITES, KIND_MMAP);
    size_t count = 0;
    size_t named = 0;
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        for (Node *node = tree->site_parents.items[i]->sites; node != NULL; node = node->next) {
            settle_site(&pairer, node);
            count++;
            named += strncmp(node->label, "0x", 2) != 0;
        }
        if (match == MATCH_NAME) {
            hold_back_one_sided(tree->site_parents.items[i], STATUS_NEW, scratch);
            hold_back_one_sided(tree->site_parents.items[i], STATUS_GONE, scratch);
        }
    }
    tree->pairing.has_symbols = named > count / 2;
}

bool site_has_frame(const Tree *tree, const Node *node, const char *text) {
    Id searched = NO_ID;
    for (size_t i = 0; i < node->occurrence_count; i++) {
        const Id id = node_entry(tree->plan, node, i)->id;
        const Identity *site = pool_identity(tree->pool, id);
        for (size_t j = 0; id != searched && j < site->length; j++) {
            if (strstr(pool_frame_text(tree->pool, site->key[j]).at, text) != NULL) {
                return true;
            }
        }
        searched = id;
    }
    return false;
}
