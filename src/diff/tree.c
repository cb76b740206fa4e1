#include "diff/tree.h"

static Node plain_node(Kind kind, Id category) {
    return (Node){.level = kind_table[kind].level,
                  .kind = kind,
                  .category = category,
                  .site = NO_ID,
                  .list = kind_table[kind].list};
}

Node *tree_ensure(Tree *tree, Id category, Kind kind) {
    Branch *branch = tree->branches[category];
    if (branch == NULL) {
        branch = tree->branches[category] = ARENA_NEW(tree->arena, Branch, 1);
        branch->node =
            plain_node(category == CATEGORY_TOTAL ? KIND_TOTAL : KIND_CATEGORY, category);
        branch->node.change = tree->absent.change;
    }
    if (kind != branch->node.kind && branch->children[kind] == NULL) {
        Node part = plain_node(kind, category);
        part.parent = &branch->node;
        branch->children[kind] = arena_copy(tree->arena, &part, sizeof part);
        branch->node.count_source = branch->children[KIND_MALLOC];
    }
    return kind == branch->node.kind ? &branch->node : branch->children[kind];
}

Node **shared_node(SharedNodes *shared, const void *key, size_t size) {
    const Id id = intern(&shared->keys, key, size);
    if (id == shared->nodes.count) {
        ARRAY_PUSH(shared->keys.arena, shared->nodes, NULL);
    }
    return &shared->nodes.items[id];
}

static Node *add_listed_node(Tree *tree, const Identity *identity, const char *label) {
    Node *node = ARENA_NEW(tree->arena, Node, 1);
    *node = plain_node(identity->kind, identity->category);
    node->label = label;
    node->next = tree->lists[node->list];
    tree->lists[node->list] = node;
    if (label == NULL && node->category == NO_ID) {
        tree->overall[node->kind] = node;
    }
    return node;
}

static Node *find_node(Tree *tree, SharedNodes *libraries, Id id, size_t sample_index) {
    (void)sample_index;
    const Identity *identity = pool_identity(tree->pool, id);
    if (kind_table[identity->kind].list == LIST_SUMMARY) {
        return tree_ensure(tree, identity->category, identity->kind);
    }
    const char *label = identity->length > 0 ? pool_name(tree->pool, identity->key[0]) : NULL;
    if (label == NULL || identity->kind != KIND_LIBRARY || !plan_spans_processes(tree->plan)) {
        return add_listed_node(tree, identity, label);
    }
    /* Two JVMs can be installed in different folders, so their libraries pair by file name. */
    const char *name = strrchr(label, '/') != NULL ? strrchr(label, '/') + 1 : label;
    Node **node = shared_node(libraries, name, strlen(name));
    if (*node != NULL) {
        (*node)->label = name;
    } else {
        *node = add_listed_node(tree, identity, tree->plan->relation == OTHER_BUILD ? name : label);
    }
    return *node;
}

/* Each node's occurrence_count must already say how many entries it has. */
static void link_entries(Tree *tree, List list) {
    for (uint32_t sample_index = 0; sample_index < tree->plan->count; sample_index++) {
        const Entries entries = tree->plan->items[sample_index].sample->lists[list];
        for (uint32_t i = 0; i < entries.count; i++) {
            Node *node = tree->node_of_id[entries.items[i].id];
            if (node->occurrences == NULL) {
                node->occurrences =
                    arena_reserve(tree->arena, node->occurrence_count, sizeof(Occurrence));
                node->occurrence_count = 0;
            }
            const size_t count = node->occurrence_count++;
            node->occurrences[count] = (Occurrence){sample_index, i};
            node->counted |= is_known(entries.items[i].figures.count);
            node->has_several |=
                count > 0 && node->occurrences[count - 1].sample_index == sample_index;
        }
    }
}

void tree_add_list(Tree *tree, List list, NodeFinder *find) {
    SharedNodes shared = {.keys.arena = arena_new(tree->arena)};
    for (size_t sample_index = 0; sample_index < tree->plan->count; sample_index++) {
        const Entries entries = tree->plan->items[sample_index].sample->lists[list];
        for (size_t i = 0; i < entries.count; i++) {
            Node **node = &tree->node_of_id[entries.items[i].id];
            *node = *node != NULL ? *node : find(tree, &shared, entries.items[i].id, sample_index);
            (*node)->occurrence_count++;
        }
    }
    block_free(shared.keys.arena);
    link_entries(tree, list);
}

void tree_build(Tree *tree, const Plan *plan) {
    const Pool *pool = &plan->archive->pool;
    Arena *arena = plan->arena;
    *tree = (Tree){.pool = pool,
                   .plan = plan,
                   .arena = arena,
                   .branches = ARENA_NEW(arena, Branch *, pool->categories.keys.count),
                   .branch_count = pool->categories.keys.count,
                   .absent = plain_node(KIND_CATEGORY, NO_ID),
                   .node_of_id = ARENA_NEW(arena, Node *, pool_identity_count(pool)),
                   .points = arena_reserve(arena, plan->count, sizeof(Point))};
    node_settle(plan, &tree->absent);
    tree_add_list(tree, LIST_SUMMARY, find_node);
    for (List list = LIST_RESIDENT; list < LIST_COUNT; list++) {
        tree_add_list(tree, list, find_node);
    }
    for (size_t id = 0; id < pool_identity_count(pool); id++) {
        if (tree->node_of_id[id] != NULL) {
            node_settle(plan, tree->node_of_id[id]);
        }
    }
}

static Node *add_sum(const Tree *tree, Node sum) {
    sum.site = NO_ID;
    sum.is_sum = true;
    node_settle(tree->plan, &sum);
    return arena_copy(tree->arena, &sum, sizeof sum);
}

Node *tree_combine(const Tree *tree, const Node *model, const Node *whole, Nodes terms) {
    return add_sum(tree, (Node){.level = whole != NULL ? LEVEL_REST : model->level,
                                .category = model->category,
                                .kind = model->kind,
                                .label = model->label,
                                .parent = model->parent,
                                .whole = whole,
                                .terms = terms.items,
                                .term_count = terms.count});
}

const Node *tree_derive(const Tree *tree, const Amount *values) {
    for (size_t i = 0; i < tree->plan->count; i++) {
        if (is_known(values[i])) {
            return add_sum(tree, (Node){LEVEL_RESIDENT, KIND_UNTRACKED, NO_ID, .values = values});
        }
    }
    return NULL;
}

const Node *tree_subtract(const Tree *tree, const Node *whole, const Node *term) {
    const Node **terms = arena_copy(tree->arena, &term, sizeof(Node *));
    const Node model = *whole;
    return tree_combine(tree, &model, whole, (Nodes){terms, .count = 1});
}
