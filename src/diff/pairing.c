#include "diff/pairing.h"

#include <stdlib.h>

#include "diff/measure.h"
#include "diff/site_key.h"

typedef struct {
    Tree *tree;
    Labeller labeller;
    KeyMaker keys;
    Interner groups;
    ARRAY(Node *) nodes; /* for each group */
    Node *untyped_parents[LIST_COUNT];

} Pairer;

static const List site_lists[] = {LIST_MALLOC_SITES, LIST_MMAP_SITES};

static Match choose_match(const Plan *plan) {
    bool linked = false;
    for (size_t i = 0; i < plan->count; i++) {
        linked |= plan->items[i].has_link;
    }
    if (!linked || plan->relation == SAME_PROCESS) {
        return MATCH_ADDRESS;
    }
    return plan->relation == SAME_BUILD ? MATCH_SYMBOL : MATCH_NAME;
}

/* The parts, in all categories, that sites of one kind can belong to. */
static size_t gather_parts(const Tree *tree, List list, Node **parts) {
    size_t count = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        const Branch *branch = tree->branches[category];
        for (Kind kind = 0; branch != NULL && kind < KIND_COUNT; kind++) {
            if (kind_table[kind].sites == list && branch->children[kind] != NULL) {
                parts[count++] = branch->children[kind];
            }
        }
    }
    return count;
}

static bool is_untyped(Entries sites) {
    for (size_t i = 0; i < sites.count; i++) {
        if (sites.items[i].parent != NO_PARENT) {
            return false;
        }
    }
    return sites.count > 0;
}

/* Old JVMs print sites with no category, so those are set against the sum of all. */
static bool make_untyped_parent(Pairer *pairer, List list) {
    Tree *tree = pairer->tree;
    for (size_t i = 0; i < tree->plan->count; i++) {
        tree->pairing.untyped[list] |= is_untyped(tree->plan->items[i].sample->lists[list]);
    }
    if (tree->pairing.untyped[list]) {
        const Node model = {.level = LEVEL_PART,
                            .category = NO_ID,
                            .kind = list == LIST_MALLOC_SITES ? KIND_MALLOC : KIND_MMAP};
        Node **parts = ARENA_NEW(tree->arena, Node *, KIND_COUNT * tree->branch_count);
        pairer->untyped_parents[list] =
            parts != NULL ? tree_combine(tree, &model, NULL, (const Node *const *)parts,
                                         gather_parts(tree, list, parts))
                          : NULL;
    }
    return !tree->arena->failed;
}

static Node *parent_of(const Pairer *pairer, const Identity *site) {
    const List list = kind_table[site->kind].list;
    if (pairer->untyped_parents[list] != NULL) {
        return pairer->untyped_parents[list];
    }
    const bool is_stack = site->category == CATEGORY_THREAD_STACK;
    const Kind part = is_stack ? KIND_STACK : list == LIST_MALLOC_SITES ? KIND_MALLOC : KIND_MMAP;
    const bool untyped = site->category == NO_ID || site->category == CATEGORY_TOTAL;
    return tree_ensure_part(pairer->tree,
                            untyped ? CATEGORY_UNKNOWN : category_owning(site->category), part);
}

static Node *node_for_site(Pairer *pairer, Id id, size_t sample_index) {
    Tree *tree = pairer->tree;
    const Identity *site = pool_identity(tree->pool, id);
    const Label label = label_site(&pairer->labeller, site);
    Node *parent = parent_of(pairer, site);
    SiteKey key;
    if (parent == NULL || !site_key_make(&pairer->keys, site, label, sample_index, &key)) {
        return NULL;
    }
    Id full_key[2 + MAX_FRAMES];
    full_key[0] = parent->category;
    full_key[1] = (Id)parent->kind * KIND_COUNT + site->kind; /* a stack has both kinds on AIX */
    memcpy(full_key + 2, key.ids, key.length * sizeof(Id));
    const Id group = intern(&pairer->groups, full_key, (2 + key.length) * sizeof(Id));
    if (group < pairer->nodes.count) {
        pairer->nodes.items[group]->site = NO_ID; /* its largest member is chosen later */
        return pairer->nodes.items[group];
    }
    Node *node = arena_reserve(tree->arena, 1, sizeof *node);
    if (group == NO_ID || node == NULL || !ARRAY_PUSH(pairer->nodes, node)) {
        return NULL;
    }
    *node = (Node){.level = LEVEL_SITE,
                   .category = parent->category,
                   .kind = parent->kind,
                   .site = id,
                   .label = label.text,
                   .parent = parent,
                   .next = parent->sites,
                   .counted = site->kind == KIND_MALLOC_SITE,

                   .list = kind_table[site->kind].list,
                   .key = key.kind};
    parent->sites = node;
    return node;
}

static bool group_sites(Pairer *pairer) {
    Tree *tree = pairer->tree;
    for (size_t sample_index = 0; sample_index < tree->plan->count; sample_index++) {
        const Sample *sample = tree->plan->items[sample_index].sample;
        for (size_t i = 0; i < sample_site_count(sample); i++) {
            const Id id = sample_site(sample, i)->id;
            Node **node = &tree->node_of_id[id];
            *node = *node != NULL ? *node : node_for_site(pairer, id, sample_index);
            if (*node == NULL || !node_count_entry(*node)) {
                return false;
            }
        }
    }
    return tree_link_entries(tree, LIST_MALLOC_SITES) && tree_link_entries(tree, LIST_MMAP_SITES);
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
    const Tree *tree = pairer->tree;
    if (node->site == NO_ID) {
        const Entry *largest = node_entry(tree->plan, node, 0);
        for (size_t i = 1; i < node->occurrence_count; i++) {
            const Entry *entry = node_entry(tree->plan, node, i);
            largest = outranks(tree->pool, entry, largest) ? entry : largest;
        }
        node->site = largest->id;
        node->label = label_site(&pairer->labeller, pool_identity(tree->pool, node->site)).text;
    }
    if (node->key == KEY_LABEL) {
        node->site = NO_ID;
    }
    node_settle(tree->plan, node);
}

static int compare_by_size(const void *left, const void *right) {
    const Node *a = *(Node *const *)left;
    const Node *b = *(Node *const *)right;
    const int order = COMPARE(amount_magnitude(b->change.delta.committed),
                              amount_magnitude(a->change.delta.committed));
    return order != 0 ? order : strcmp(a->label, b->label);
}

/* Between builds, a name on one side only is mostly a rename. It is believed only as far as its
 * part moved the same way. */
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

static void measure(Pairing *pairing, const Node *node) {
    const Change *change = &node->change;
    const Amount bytes =
        amount_add(amount_max(change->before.committed, 0), amount_max(change->after.committed, 0));
    const bool paired = change->status == STATUS_CHANGED || change->status == STATUS_SAME;
    pairing->listed_bytes = amount_add(pairing->listed_bytes, bytes);
    pairing->paired_bytes = amount_add(pairing->paired_bytes, paired ? bytes : 0);
}

static bool finish(Pairer *pairer) {
    Tree *tree = pairer->tree;
    size_t named = 0;
    for (size_t i = 0; i < pairer->nodes.count; i++) {
        Node *node = pairer->nodes.items[i];
        settle_site(pairer, node);
        measure(&tree->pairing, node);
        named += !starts_with(slice_of(node->label), "0x");
    }
    tree->pairing.has_symbols = named > pairer->nodes.count / 2;
    tree->site_parents =
        arena_reserve(tree->arena, KIND_COUNT * tree->branch_count, sizeof(Node *));
    if (tree->site_parents == NULL) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(site_lists); i++) {
        const List list = site_lists[i];
        if (pairer->untyped_parents[list] != NULL) {
            tree->site_parents[tree->site_parent_count++] = pairer->untyped_parents[list];
        } else {
            tree->site_parent_count +=
                gather_parts(tree, list, tree->site_parents + tree->site_parent_count);
        }
    }
    for (size_t i = 0; tree->pairing.match == MATCH_NAME && i < tree->site_parent_count; i++) {
        hold_back_one_sided(tree->site_parents[i], STATUS_NEW, pairer->nodes.items);
        hold_back_one_sided(tree->site_parents[i], STATUS_GONE, pairer->nodes.items);
    }
    return !tree->arena->failed;
}

bool pair_sites(Tree *tree, Match asked) {
    if (!sample_has_sites(plan_first(tree->plan)) || !sample_has_sites(plan_last(tree->plan))) {
        return true;
    }
    tree->pairing.match = asked != MATCH_AUTO ? asked : choose_match(tree->plan);
    Pairer pairer = {.tree = tree};
    const bool ok =
        labeller_init(&pairer.labeller, tree->pool, tree->arena) &&
        site_keys_init(&pairer.keys, tree) && make_untyped_parent(&pairer, LIST_MALLOC_SITES) &&
        make_untyped_parent(&pairer, LIST_MMAP_SITES) && group_sites(&pairer) && finish(&pairer);
    site_keys_free(&pairer.keys);
    interner_free(&pairer.groups);
    free(pairer.nodes.items);
    return ok;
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
