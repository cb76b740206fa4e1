#include "diff/search.h"

Nodes nodes_of_kind(const Tree *tree, Kind kind) {
    Nodes nodes = {0};
    for (const Node *node = tree->lists[kind_table[kind].list]; node != NULL; node = node->next) {
        if (node->kind == kind) {
            ARRAY_PUSH(tree->arena, nodes, node);
        }
    }
    return nodes;
}

bool site_has_any_frame(const Tree *tree, const Node *site, const char *const *frames) {
    Id searched = NO_ID;
    for (size_t i = 0; i < site->occurrence_count; i++) {
        const Id id = node_entry(tree->plan, site, i)->id;
        const Identity *stack = pool_identity(tree->pool, id);
        for (size_t j = 0; id != searched && j < stack->length; j++) {
            for (const char *const *text = frames; *text != NULL; text++) {
                if (strstr(pool_frame_text(tree->pool, stack->key[j]).at, *text) != NULL) {
                    return true;
                }
            }
        }
        searched = id;
    }
    return false;
}

Nodes sites_that_moved(const Tree *tree, Id category, const char *const *frames) {
    Nodes sites = {0};
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        const Node *part = tree->site_parents.items[i];
        const bool is_covered =
            part->category == category || (part->category == NO_ID && frames != NULL);
        for (const Node *site = is_covered ? part->sites : NULL; site != NULL; site = site->next) {
            if (!site->unpaired && site->change.status != STATUS_UNKNOWN &&
                figures_any(change_shown(&site->change)) &&
                (frames == NULL || site_has_any_frame(tree, site, frames))) {
                ARRAY_PUSH(tree->arena, sites, site);
            }
        }
    }
    return sites;
}

typedef struct {
    Amount figure;
    const Node *node;
} Ranked;

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    const int order = COMPARE(b->figure, a->figure);
    return order != 0 ? order
           : a->node->label != NULL && b->node->label != NULL
               ? strcmp(a->node->label, b->node->label)
               : COMPARE(a->node->category, b->node->category);
}

void nodes_sort(Arena *arena, Nodes nodes, Amount (*figure)(const Node *node)) {
    Ranked *ranked = arena_reserve(arena, nodes.count, sizeof *ranked);
    for (size_t i = 0; i < nodes.count; i++) {
        ranked[i] = (Ranked){figure(nodes.items[i]), nodes.items[i]};
    }
    array_sort(ranked, nodes.count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < nodes.count; i++) {
        nodes.items[i] = ranked[i].node;
    }
}

const Node *largest_rise(const Tree *tree, List list, Amount (*rise)(const Node *node)) {
    const Node *largest = NULL;
    Amount most = 0;
    for (const Node *node = tree->lists[list]; node != NULL; node = node->next) {
        if (rise(node) > most ||
            (rise(node) == most && largest != NULL && strcmp(node->label, largest->label) < 0)) {
            largest = node;
            most = rise(node);
        }
    }
    return largest;
}

const Node *find_heap_class(const Tree *tree, const char *ending) {
    const Node *found = NULL;
    for (const Node *node = tree->lists[LIST_HEAP_CLASSES]; node != NULL; node = node->next) {
        if (count_rise(node) > (found != NULL ? count_rise(found) : 0) &&
            ends_with(slice_of(node->label), ending)) {
            found = node;
        }
    }
    return found;
}

Amount loader_data_blocks(const Tree *tree) {
    static const char name[] = "ClassLoaderDataGraph::add";
    Amount blocks = 0;
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        for (const Node *site = tree->site_parents.items[i]->sites; site != NULL;
             site = site->next) {
            const Amount count = change_shown(&site->change).count;
            if (is_known(count) && site->label[0] == name[0] &&
                strncmp(site->label, name, sizeof name - 1) == 0) {
                blocks = amount_add(blocks, count);
            }
        }
    }
    return blocks;
}
