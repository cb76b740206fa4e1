/* Adds the call sites to the tree. */
#include "diff/search.h"

/* How far past its known frames the JVM's library may reach. */
#define LIBRARY_MARGIN ((uint64_t)(8 * MIB))

/* A frame's key is an address, or the id of a text with a bit that no address has. */
#define TEXT_KEY(id) (UINT64_C(1) << 63 | (id))
#define WILDCARD TEXT_KEY(NO_ID)

static Match choose_match(const Plan *plan) {
    const bool has_two_lists = plan->count > 1 && sample_site_count(plan_first(plan)) > 0 &&
                               sample_site_count(plan_last(plan)) > 0;
    if (plan->relation == SAME_PROCESS || (plan->relation == RELATION_UNKNOWN && !has_two_lists)) {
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

static Node *part_of(Tree *tree, const Identity *site) {
    const bool is_stack = site->category == CATEGORY_THREAD_STACK;
    const Kind kind = is_stack                         ? KIND_STACK
                      : site->kind == KIND_MALLOC_SITE ? KIND_MALLOC
                                                       : KIND_MMAP;
    const bool untyped = site->category == NO_ID || site->category == CATEGORY_TOTAL;
    Node *part =
        tree_ensure(tree, untyped ? CATEGORY_UNKNOWN : category_owning(site->category), kind);
    /* A part that no sample prints is new to the tree. Its category takes its count from it. */
    if (part->occurrence_count == 0 && part->sites == NULL) {
        node_settle(tree->plan, part);
        node_settle(tree->plan, part->parent);
    }
    return part;
}

/* Sites share a node if they have the same parent, and the same frames or the same label. */
static Node *find_site(Tree *tree, SharedNodes *shared, Id id, size_t sample_index) {
    const Identity *site = pool_identity(tree->pool, id);
    Node *parent = tree->untyped_parent != NULL ? tree->untyped_parent : part_of(tree, site);
    uint64_t key[1 + MAX_FRAMES + LONGEST_NAME / sizeof(uint64_t)];
    key[0] = (uintptr_t)parent;
    size_t size = site->length * sizeof *key;
    bool is_loose = tree->pairing.match == MATCH_NAME;
    if (tree->pairing.match == MATCH_NAME) {
        const char *name = site_function(tree, site);
        const Slice label = slice_head(slice_of(name != NULL ? name : ""), LONGEST_NAME);
        size = slice_length(label);
        memcpy(key + 1, label.at, size);
    } else {
        for (size_t i = 0; i < site->length; i++) {
            key[1 + i] = frame_key(tree, pool_frame(tree->pool, site->key[i]), sample_index);
            is_loose |= key[1 + i] == WILDCARD;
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
                        .is_loose = is_loose};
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

static void pair_list(Tree *tree, List list, Kind part) {
    for (size_t i = 0; i < tree->plan->count; i++) {
        tree->pairing.untyped[list] |= is_untyped(tree->plan->items[i].sample->lists[list]);
    }
    /* Old JVMs print sites with no category, so their parent is the sum of all such parts. */
    if (tree->pairing.untyped[list]) {
        const Node model = {.level = LEVEL_PART, .kind = part, .category = NO_ID};
        tree->untyped_parent = tree_combine(tree, &model, NULL, gather_parts(tree, list));
        ARRAY_PUSH(tree->arena, tree->site_parents, tree->untyped_parent);
        tree_add_list(tree, list, find_site);
        tree->untyped_parent = NULL;
    } else {
        tree_add_list(tree, list, find_site);
        const Nodes parts = gather_parts(tree, list);
        ARRAY_APPEND(tree->arena, tree->site_parents, parts);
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

static void settle_site(Tree *tree, Node *node) {
    if (node->site == NO_ID) {
        const Entry *largest = node_entry(tree->plan, node, 0);
        for (size_t i = 1; i < node->occurrence_count; i++) {
            const Entry *entry = node_entry(tree->plan, node, i);
            largest = outranks(tree->pool, entry, largest) ? entry : largest;
        }
        node->site = largest->id;
    }
    const Identity *site = pool_identity(tree->pool, node->site);
    node->label = site_function(tree, site);
    if (node->label == NULL) {
        node->label =
            site->length > 0 ? pool_frame_text(tree->pool, site->key[0]).at : "(no stack)";
    }
    node->site = tree->pairing.match == MATCH_NAME ? NO_ID : node->site;
    node_settle(tree->plan, node);

    const Change *change = &node->change;
    const Amount bytes =
        amount_add(amount_max(change->before.committed, 0), amount_max(change->after.committed, 0));
    const bool paired = change->status == STATUS_CHANGED || change->status == STATUS_SAME;
    tree->pairing.listed_bytes = amount_add(tree->pairing.listed_bytes, bytes);
    tree->pairing.paired_bytes = amount_add(tree->pairing.paired_bytes, paired ? bytes : 0);
}

/* Between builds, a name on one side only is mostly a rename. So such sites are listed, largest
 * first, only while they fit within their part's own change. */
static void hold_back_one_sided(const Tree *tree, const Node *parent, Status status) {
    Nodes sites = {0};
    for (const Node *node = parent->sites; node != NULL; node = node->next) {
        if (node->change.status == status) {
            ARRAY_PUSH(tree->arena, sites, node);
        }
    }
    nodes_sort(tree->arena, sites, node_movement);
    Figures room = parent->change.delta;
    bool fits = parent->category != NO_ID;
    for (size_t i = 0; i < sites.count; i++) {
        room = figures_subtract(room, sites.items[i]->change.delta);
        const Figures left = status == STATUS_NEW ? room : figures_subtract((Figures){0}, room);
        fits = fits && left.committed >= 0 && left.reserved >= 0;
        tree->node_of_id[node_entry(tree->plan, sites.items[i], 0)->id]->unpaired = !fits;
    }
}

void pair_sites(Tree *tree, Match asked) {
    if (!sample_has_sites(plan_first(tree->plan)) || !sample_has_sites(plan_last(tree->plan))) {
        return;
    }
    tree->pairing.match = asked != MATCH_AUTO ? asked : choose_match(tree->plan);
    tree->function_names = ARENA_NEW(tree->arena, const char *, pool_frame_text_count(tree->pool));
    pair_list(tree, LIST_MALLOC_SITES, KIND_MALLOC);
    pair_list(tree, LIST_MMAP_SITES, KIND_MMAP);
    size_t count = 0;
    size_t named = 0;
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        for (Node *node = tree->site_parents.items[i]->sites; node != NULL; node = node->next) {
            settle_site(tree, node);
            count++;
            named += strncmp(node->label, "0x", 2) != 0;
        }
        if (tree->pairing.match == MATCH_NAME) {
            hold_back_one_sided(tree, tree->site_parents.items[i], STATUS_NEW);
            hold_back_one_sided(tree, tree->site_parents.items[i], STATUS_GONE);
        }
    }
    tree->pairing.has_symbols = named > count / 2;
}
