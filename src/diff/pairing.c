#include "diff/pairing.h"

#include <stdlib.h>

#include "diff/keys.h"
#include "diff/samples.h"

typedef struct {
    Tree *tree;
    Labeller labeller;
    KeyMaker keys;
    Interner groups;
    ARRAY(Node *) nodes; /* for each group */
    Node **node_of_site;
    Node *pools[SITE_LIST_COUNT];
} Pairer;

enum {
    PARTS_WITH_SITES = 3
};

static Match choose_rule(const Timeline *timeline) {
    bool voted = false;
    for (size_t i = 0; i < timeline->count; i++) {
        voted |= timeline->samples[i].has_link;
    }
    if (!voted || timeline->kinship == KIN_SAME_PROCESS) {
        return MATCH_ADDRESS;
    }
    return timeline->kinship == KIN_SAME_BUILD ? MATCH_SYMBOL : MATCH_NAME;
}

/* The parts, in all categories, that sites of one kind can belong to. */
static size_t gather_parts(const Tree *tree, List list, Node **parts) {
    size_t count = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        const Branch *branch = tree->branches[category];
        for (Part part = PART_MALLOC; branch != NULL && part_is_addend(part); part++) {
            if (branch->parts[part] != NULL && part_has_sites(part) && list_of_part(part) == list) {
                parts[count++] = branch->parts[part];
            }
        }
    }
    return count;
}

/* Old JVMs print sites with no category, so those are set against the sum of all. */
static bool make_pool(Pairer *pairer, List list) {
    Tree *tree = pairer->tree;
    for (size_t i = 0; i < tree->timeline.count; i++) {
        tree->pairing.pooled[list] |= tree->timeline.samples[i].report->untyped[list];
    }
    if (tree->pairing.pooled[list]) {
        const Node model = {.level = LEVEL_PART,
                            .category = NO_ID,
                            .part = list == LIST_MALLOC ? PART_MALLOC : PART_MMAP};
        Node **parts = ARENA_NEW(tree->arena, Node *, PARTS_WITH_SITES * tree->branch_count);
        pairer->pools[list] = parts != NULL
                                  ? tree_combine(tree, &model, NULL, (const Node *const *)parts,
                                                 gather_parts(tree, list, parts))
                                  : NULL;
    }
    return !tree->arena->failed;
}

static Node *holder_of(const Pairer *pairer, const Site *site) {
    if (pairer->pools[site->list] != NULL) {
        return pairer->pools[site->list];
    }
    const bool is_stack = site->type == CATEGORY_THREAD_STACK;
    const Part part = is_stack ? PART_STACK : site->list == LIST_MALLOC ? PART_MALLOC : PART_MMAP;
    const bool untyped = site->type == NO_ID || site->type == CATEGORY_TOTAL;
    return tree_ensure_part(pairer->tree, untyped ? CATEGORY_UNKNOWN : category_owning(site->type),
                            part);
}

static Node *node_for_site(Pairer *pairer, Id id, size_t sample) {
    Tree *tree = pairer->tree;
    const Site *site = pool_site(tree->pool, id);
    const Label label = label_site(&pairer->labeller, site);
    Node *holder = holder_of(pairer, site);
    SiteKey key;
    if (holder == NULL || !keys_make(&pairer->keys, site, label, sample, &key)) {
        return NULL;
    }
    Id full_key[2 + MAX_FRAMES] = {holder->category, (Id)holder->part};
    memcpy(full_key + 2, key.ids, key.length * sizeof(Id));
    const Id group = intern(&pairer->groups, full_key, (2 + key.length) * sizeof(Id));
    if (group < pairer->nodes.count) {
        pairer->nodes.items[group]->site = NO_ID; /* its largest member is chosen later */
        return pairer->nodes.items[group];
    }
    Node *node = ARENA_NEW(tree->arena, Node, 1);
    if (group == NO_ID || node == NULL || !ARRAY_PUSH(pairer->nodes, node)) {
        return NULL;
    }
    *node = (Node){.level = LEVEL_SITE,
                   .category = holder->category,
                   .part = holder->part,
                   .site = id,
                   .label = label.text,
                   .parent = holder,
                   .next = holder->sites,
                   .source = SOURCE_OCCURRENCES,
                   .list = (List)site->list,
                   .key = key.kind};
    holder->sites = node;
    return node;
}

static bool group_sites(Pairer *pairer) {
    const Timeline *timeline = &pairer->tree->timeline;
    for (size_t sample = 0; sample < timeline->count; sample++) {
        const Items sites = timeline->samples[sample].report->sites;
        for (size_t i = 0; i < sites.count; i++) {
            Node **node = &pairer->node_of_site[sites.items[i].id];
            *node = *node != NULL ? *node : node_for_site(pairer, sites.items[i].id, sample);
            if (*node == NULL) {
                return false;
            }
        }
    }
    return tree_link_occurrences(pairer->tree, LIST_MALLOC, pairer->node_of_site,
                                 pairer->tree->pool->sites.keys.count);
}

/* Ties go by address, so that the choice does not depend on which report came first. */
static bool outranks(const Pool *pool, const Item *a, const Item *b) {
    if (a->figures.committed != b->figures.committed) {
        return a->figures.committed > b->figures.committed;
    }
    const Site *first = pool_site(pool, a->id);
    const Site *second = pool_site(pool, b->id);
    for (size_t i = 0; i < first->depth && i < second->depth; i++) {
        const int order = COMPARE(pool_frame(pool, first->frames[i])->address,
                                  pool_frame(pool, second->frames[i])->address);
        if (order != 0) {
            return order < 0;
        }
    }
    return first->depth < second->depth;
}

static void settle_site(const Pairer *pairer, Node *node) {
    const Tree *tree = pairer->tree;
    if (node->site == NO_ID) {
        const Item *largest = node_item(tree, node, 0);
        for (size_t i = 1; i < node->occurrence_count; i++) {
            const Item *item = node_item(tree, node, i);
            largest = outranks(tree->pool, item, largest) ? item : largest;
        }
        node->site = largest->id;
        node->label = label_site(&pairer->labeller, pool_site(tree->pool, node->site)).text;
    }
    if (node->key == KEY_LABEL) {
        node->site = NO_ID;
    }
    node_settle(tree, node);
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
static void hold_back_one_sided(const Node *holder, Status status, Node **scratch) {
    size_t count = 0;
    for (Node *node = holder->sites; node != NULL; node = node->next) {
        if (node->change.status == status) {
            scratch[count++] = node;
        }
    }
    array_sort(scratch, count, sizeof(Node *), compare_by_size);
    const Figures zero = {0};
    Figures room = holder->change.delta;
    bool fits = holder->category != NO_ID;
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
    tree->holders = ARENA_NEW(tree->arena, Node *, PARTS_WITH_SITES * tree->branch_count);
    for (List list = LIST_MALLOC; tree->holders != NULL && list <= LIST_MMAP; list++) {
        if (pairer->pools[list] != NULL) {
            tree->holders[tree->holder_count++] = pairer->pools[list];
        } else {
            tree->holder_count += gather_parts(tree, list, tree->holders + tree->holder_count);
        }
    }
    for (size_t i = 0; tree->pairing.rule == MATCH_NAME && i < tree->holder_count; i++) {
        hold_back_one_sided(tree->holders[i], STATUS_NEW, pairer->nodes.items);
        hold_back_one_sided(tree->holders[i], STATUS_GONE, pairer->nodes.items);
    }
    return !tree->arena->failed;
}

bool pair_sites(Tree *tree, Match asked) {
    if (!report_has_sites(timeline_first(&tree->timeline)) ||
        !report_has_sites(timeline_last(&tree->timeline))) {
        return true;
    }
    tree->pairing.rule = asked != MATCH_AUTO ? asked : choose_rule(&tree->timeline);
    Pairer pairer = {.tree = tree,
                     .node_of_site = ARENA_NEW(tree->arena, Node *, tree->pool->sites.keys.count)};
    const bool ok = pairer.node_of_site != NULL &&
                    labeller_init(&pairer.labeller, tree->pool, tree->arena) &&
                    keys_init(&pairer.keys, tree) && make_pool(&pairer, LIST_MALLOC) &&
                    make_pool(&pairer, LIST_MMAP) && group_sites(&pairer) && finish(&pairer);
    keys_free(&pairer.keys);
    interner_free(&pairer.groups);
    free(pairer.nodes.items);
    return ok;
}

bool site_has_frame(const Tree *tree, const Node *node, const char *text) {
    Id searched = NO_ID;
    for (size_t i = 0; i < node->occurrence_count; i++) {
        const Id id = node_item(tree, node, i)->id;
        const Site *site = pool_site(tree->pool, id);
        for (size_t j = 0; id != searched && j < site->depth; j++) {
            if (strstr(pool_frame(tree->pool, site->frames[j])->text, text) != NULL) {
                return true;
            }
        }
        searched = id;
    }
    return false;
}
