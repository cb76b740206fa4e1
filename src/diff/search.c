#include "diff/search.h"

#include "diff/pairing.h"

Nodes nodes_of_kind(const Tree *tree, Kind kind) {
    const Node *first = tree->lists[kind_table[kind].list];
    size_t room = 0;
    for (const Node *node = first; node != NULL; node = node->next) {
        room += node->kind == kind;
    }
    Nodes nodes = {arena_reserve(tree->arena, room, sizeof(Node *)), 0};
    for (const Node *node = first; nodes.items != NULL && node != NULL; node = node->next) {
        if (node->kind == kind) {
            nodes.items[nodes.count++] = node;
        }
    }
    return nodes;
}

bool site_has_any_frame(const Tree *tree, const Node *site, const char *const *frames) {
    while (*frames != NULL && !site_has_frame(tree, site, *frames)) {
        frames++;
    }
    return *frames != NULL;
}

/* With sites NULL it only gives the room that they may take. */
static size_t gather_sites(const Tree *tree, Id category, const char *const *frames,
                           const Node **sites) {
    size_t count = 0;
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        const Node *part = tree->site_parents[i];
        const bool is_covered =
            part->category == category || (part->category == NO_ID && frames != NULL);
        for (const Node *site = is_covered ? part->sites : NULL; site != NULL; site = site->next) {
            if (site->unpaired || site->change.status == STATUS_UNKNOWN ||
                !figures_any(change_shown(&site->change))) {
                continue;
            }
            if (sites == NULL) {
                count++;
            } else if (frames == NULL || site_has_any_frame(tree, site, frames)) {
                sites[count++] = site;
            }
        }
    }
    return count;
}

Nodes sites_that_moved(const Tree *tree, Id category, const char *const *frames) {
    const Node **sites =
        arena_reserve(tree->arena, gather_sites(tree, category, frames, NULL), sizeof(Node *));
    return (Nodes){sites, sites != NULL ? gather_sites(tree, category, frames, sites) : 0};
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
        if (count_rise(node) > (found != NULL ? count_rise(found) : 0)) {
            Slice name = slice_of(node->label);
            found = drop_suffix(&name, ending) ? node : found;
        }
    }
    return found;
}

Amount loader_data_blocks(const Tree *tree) {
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
