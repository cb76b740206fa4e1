#include "diff/tree.h"

#include <stdlib.h>

#include "diff/measure.h"

static Node plain_node(Kind kind, Id category) {
    return (Node){.level = kind_table[kind].level,
                  .kind = kind,
                  .category = category,
                  .site = NO_ID,
                  .list = kind_table[kind].list};
}

static Branch *ensure_branch(Tree *tree, Id category) {
    if (tree->branches[category] == NULL) {
        Branch *branch = ARENA_NEW(tree->arena, Branch, 1);
        if (branch == NULL) {
            return NULL;
        }
        branch->node =
            plain_node(category == CATEGORY_TOTAL ? KIND_TOTAL : KIND_CATEGORY, category);
        branch->node.change = tree->absent;
        tree->branches[category] = branch;
    }
    return tree->branches[category];
}

static Node *add_part(Tree *tree, Branch *branch, Kind kind) {
    Node *part = ARENA_NEW(tree->arena, Node, 1);
    if (part != NULL) {
        *part = plain_node(kind, branch->node.category);
        part->parent = &branch->node;
        branch->children[kind] = part;
        branch->node.count_source = kind == KIND_MALLOC ? part : branch->node.count_source;
    }
    return part;
}

Node *tree_ensure_part(Tree *tree, Id category, Kind kind) {
    Branch *branch = ensure_branch(tree, category);
    if (branch == NULL || branch->children[kind] != NULL) {
        return branch != NULL ? branch->children[kind] : NULL;
    }
    Node *part = add_part(tree, branch, kind);
    if (part != NULL) {
        node_settle(tree->plan, part);
        node_settle(tree->plan, &branch->node); /* it takes its count from a part */
    }
    return part;
}

static Node *add_summary_node(Tree *tree, const Identity *identity) {
    Branch *branch = ensure_branch(tree, identity->category);
    if (branch == NULL || branch->node.kind == identity->kind) {
        return branch != NULL ? &branch->node : NULL;
    }
    return add_part(tree, branch, identity->kind);
}

static Node *add_listed_node(Tree *tree, const Identity *identity) {
    Node *node = ARENA_NEW(tree->arena, Node, 1);
    if (node != NULL) {
        *node = plain_node(identity->kind, identity->category);
        node->label = identity->length > 0 ? pool_name(tree->pool, identity->key[0]) : NULL;
        node->next = tree->lists[node->list];
        tree->lists[node->list] = node;
        if (node->label == NULL && node->category == NO_ID) {
            tree->overall[node->kind] = node;
        }
    }
    return node;
}

typedef struct {
    Interner names;
    ARRAY(Node *) nodes;
} LibraryNodes;

/* Two JVMs can be installed in different folders, so their libraries pair by file name. */
static Node *add_library_node(Tree *tree, const Identity *identity, LibraryNodes *libraries) {
    const char *path = pool_name(tree->pool, identity->key[0]);
    const char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const Id id = intern(&libraries->names, name, strlen(name));
    if (id < libraries->nodes.count) {
        libraries->nodes.items[id]->label = name;
        return libraries->nodes.items[id];
    }
    Node *node = add_listed_node(tree, identity);
    if (id == NO_ID || node == NULL || !ARRAY_PUSH(libraries->nodes, node)) {
        return NULL;
    }
    node->label = tree->plan->relation == OTHER_BUILD ? name : path;
    return node;
}

static Node *add_node(Tree *tree, const Identity *identity, LibraryNodes *libraries) {
    if (kind_table[identity->kind].list == LIST_SUMMARY) {
        return add_summary_node(tree, identity);
    }
    return identity->kind == KIND_LIBRARY && plan_spans_processes(tree->plan)
               ? add_library_node(tree, identity, libraries)
               : add_listed_node(tree, identity);
}

static bool add_nodes(Tree *tree, List list, LibraryNodes *libraries) {
    for (size_t sample_index = 0; sample_index < tree->plan->count; sample_index++) {
        const Entries entries = tree->plan->items[sample_index].sample->lists[list];
        for (size_t i = 0; i < entries.count; i++) {
            Node **node = &tree->node_of_id[entries.items[i].id];
            if (*node == NULL) {
                const Identity *identity = pool_identity(tree->pool, entries.items[i].id);
                *node = add_node(tree, identity, libraries);
            }
            if (*node == NULL || !node_count_entry(*node)) {
                return false;
            }
            (*node)->counted |= is_known(entries.items[i].figures.count);
        }
    }
    return tree_link_entries(tree, list);
}

bool tree_link_entries(Tree *tree, List list) {
    for (uint32_t sample_index = 0; sample_index < tree->plan->count; sample_index++) {
        const Entries entries = tree->plan->items[sample_index].sample->lists[list];
        for (uint32_t i = 0; i < entries.count; i++) {
            Node *node = tree->node_of_id[entries.items[i].id];
            if (node->occurrences == NULL) {
                node->occurrences =
                    arena_reserve(tree->arena, node->occurrence_count, sizeof(Occurrence));
                node->occurrence_count = 0;
            }
            if (node->occurrences == NULL) {
                return false;
            }
            const uint32_t count = node->occurrence_count++;
            node->occurrences[count] = (Occurrence){sample_index, i};
            node->most_members +=
                node->most_members == 0 ||
                (count >= node->most_members &&
                 node->occurrences[count - node->most_members].sample_index == sample_index);
        }
    }
    return true;
}

bool tree_build(Tree *tree, const Plan *plan, const Pool *pool, Arena *arena) {
    *tree = (Tree){.pool = pool,
                   .plan = plan,
                   .arena = arena,
                   .branches = ARENA_NEW(arena, Branch *, pool->categories.keys.count),
                   .branch_count = pool->categories.keys.count,
                   .node_of_id = ARENA_NEW(arena, Node *, pool_identity_count(pool))};
    if (tree->branches == NULL || tree->node_of_id == NULL) {
        return false;
    }
    Node absent = plain_node(KIND_CATEGORY, NO_ID);
    node_settle(plan, &absent);
    tree->absent = absent.change;
    LibraryNodes libraries = {0};
    bool ok = true;
    for (List list = 0; ok && list < LIST_COUNT; list++) {
        ok = (list != LIST_SUMMARY && list_table[list].from_nmt) ||
             add_nodes(tree, list, &libraries);
    }
    interner_free(&libraries.names);
    free(libraries.nodes.items);
    if (!ok) {
        return false;
    }
    for (size_t id = 0; id < pool_identity_count(pool); id++) {
        if (tree->node_of_id[id] != NULL) {
            node_settle(plan, tree->node_of_id[id]);
        }
    }
    return true;
}

Node *tree_combine(const Tree *tree, const Node *model, const Node *whole, const Node *const *terms,
                   size_t term_count) {
    Node *node = ARENA_NEW(tree->arena, Node, 1);
    if (node != NULL) {
        *node = (Node){.level = whole != NULL ? LEVEL_REST : model->level,
                       .category = model->category,
                       .kind = model->kind,
                       .site = NO_ID,
                       .label = model->label,
                       .parent = model->parent,
                       .is_sum = true,
                       .whole = whole,
                       .terms = terms,
                       .term_count = term_count};
        node_settle(tree->plan, node);
    }
    return node;
}

const Node *tree_derive(const Tree *tree, const Amount *values) {
    size_t unknown = 0;
    while (values != NULL && unknown < tree->plan->count && !is_known(values[unknown])) {
        unknown++;
    }
    Node *node =
        values != NULL && unknown < tree->plan->count ? ARENA_NEW(tree->arena, Node, 1) : NULL;
    if (node != NULL) {
        *node = (Node){.level = LEVEL_RESIDENT,
                       .kind = KIND_UNTRACKED,
                       .category = NO_ID,
                       .site = NO_ID,
                       .is_sum = true,
                       .values = values};
        node_settle(tree->plan, node);
    }
    return node;
}

const Node *tree_category(const Tree *tree, Id category) {
    return tree->branches[category] != NULL ? &tree->branches[category]->node : NULL;
}

const Node *tree_find(const Tree *tree, Id category, Kind kind) {
    return tree->branches[category] != NULL ? tree->branches[category]->children[kind] : NULL;
}

Change tree_category_change(const Tree *tree, Id category) {
    return tree->branches[category] != NULL ? tree->branches[category]->node.change : tree->absent;
}
