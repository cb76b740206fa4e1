#include "diff/tree.h"

#include "diff/samples.h"

static Branch *ensure_branch(Tree *tree, Id category) {
    if (tree->branches[category] == NULL) {
        Branch *branch = ARENA_NEW(tree->arena, Branch, 1);
        const Category **blocks = ARENA_NEW(tree->arena, const Category *, tree->timeline.count);
        if (branch == NULL || blocks == NULL) {
            return NULL;
        }
        for (size_t i = 0; i < tree->timeline.count; i++) {
            blocks[i] = report_category(tree->timeline.samples[i].report, category);
        }
        branch->node = (Node){.level = category == CATEGORY_TOTAL ? LEVEL_TOTAL : LEVEL_CATEGORY,
                              .category = category,
                              .part = PART_NONE,
                              .site = NO_ID,
                              .source = SOURCE_BLOCKS,
                              .blocks = blocks};
        node_settle(tree, &branch->node);
        tree->branches[category] = branch;
    }
    return tree->branches[category];
}

/* A category takes its count from a part, so it is settled with them. */
static void settle_part(const Tree *tree, Node *part) {
    node_settle(tree, part);
    node_settle(tree, &tree->branches[part->category]->node);
}

Node *tree_ensure_part(Tree *tree, Id category, Part part) {
    Branch *branch = ensure_branch(tree, category);
    if (branch == NULL || branch->parts[part] != NULL) {
        return branch != NULL ? branch->parts[part] : NULL;
    }
    Node *node = arena_copy(tree->arena, &branch->node, sizeof *node);
    if (node == NULL) {
        return NULL;
    }
    node->level = category != CATEGORY_TOTAL && part_is_addend(part) ? LEVEL_PART : LEVEL_INFO;
    node->part = part;
    node->malloc_part = NULL;
    branch->parts[part] = node;
    if (node->level == LEVEL_PART && part == PART_MALLOC) {
        branch->node.malloc_part = node;
    }
    settle_part(tree, node);
    return node;
}

static bool add_categories(Tree *tree, const Report *report) {
    for (size_t i = 0; i < report->category_count; i++) {
        const Category *category = &report->categories[i];
        Branch *branch = ensure_branch(tree, category->name);
        if (branch == NULL) {
            return false;
        }
        branch->printed = true;
        for (size_t j = 0; j < category->parts.count; j++) {
            const Item *item = &category->parts.items[j];
            Node *part = tree_ensure_part(tree, category->name, (Part)item->id);
            if (part == NULL) {
                return false;
            }
            if (!part->counted && is_known(item->figures.count)) {
                part->counted = true;
                settle_part(tree, part);
            }
        }
    }
    return true;
}

static bool allocate_occurrences(Tree *tree, List list, Node *const *node_of_id, size_t id_count) {
    for (size_t sample = 0; sample < tree->timeline.count; sample++) {
        const Items items = report_list(tree->timeline.samples[sample].report, list);
        for (size_t i = 0; i < items.count; i++) {
            if (++node_of_id[items.items[i].id]->occurrence_count == 0) {
                return false;
            }
        }
    }
    for (size_t id = 0; id < id_count; id++) {
        Node *node = node_of_id[id];
        if (node != NULL && node->occurrences == NULL) {
            node->occurrences = ARENA_NEW(tree->arena, Occurrence, node->occurrence_count);
            node->occurrence_count = 0;
            if (node->occurrences == NULL) {
                return false;
            }
        }
    }
    return true;
}

bool tree_link_occurrences(Tree *tree, List list, Node *const *node_of_id, size_t id_count) {
    if (!allocate_occurrences(tree, list, node_of_id, id_count)) {
        return false;
    }
    for (uint32_t sample = 0; sample < tree->timeline.count; sample++) {
        const Items items = report_list(tree->timeline.samples[sample].report, list);
        for (uint32_t i = 0; i < items.count; i++) {
            Node *node = node_of_id[items.items[i].id];
            const uint32_t count = node->occurrence_count++;
            node->occurrences[count] = (Occurrence){sample, i};
            node->most_members += node->most_members == 0 ||
                                  (count >= node->most_members &&
                                   node->occurrences[count - node->most_members].sample == sample);
        }
    }
    return true;
}

static Node *add_resident_node(Tree *tree, const Owner *owner) {
    Node *node = ARENA_NEW(tree->arena, Node, 1);
    if (node != NULL) {
        *node = (Node){.level = owner->part <= PART_KERNEL ? LEVEL_RESIDENT : LEVEL_INFO,
                       .category = owner->category,
                       .part = (Part)owner->part,
                       .site = NO_ID,
                       .label = owner->file != NO_ID ? pool_file(tree->pool, owner->file) : NULL,
                       .next = tree->resident,
                       .source = SOURCE_OCCURRENCES,
                       .list = LIST_RESIDENT};
        tree->resident = node;
    }
    return node;
}

static bool add_resident(Tree *tree) {
    const size_t owner_count = tree->pool->owners.keys.count;
    Node **nodes = ARENA_NEW(tree->arena, Node *, owner_count);
    for (size_t sample = 0; nodes != NULL && sample < tree->timeline.count; sample++) {
        const Items items = tree->timeline.samples[sample].report->resident;
        for (size_t i = 0; i < items.count; i++) {
            const Id id = items.items[i].id;
            nodes[id] =
                nodes[id] != NULL ? nodes[id] : add_resident_node(tree, pool_owner(tree->pool, id));
        }
    }
    if (tree->arena->failed || !tree_link_occurrences(tree, LIST_RESIDENT, nodes, owner_count)) {
        return false;
    }
    for (Node *node = tree->resident; node != NULL; node = node->next) {
        node_settle(tree, node);
    }
    return true;
}

bool tree_build(Tree *tree, const Timeline *timeline, const Context *context) {
    const Pool *pool = &context->archive->pool;
    *tree = (Tree){.pool = pool,
                   .arena = context->arena,
                   .timeline = *timeline,
                   .branch_count = pool->categories.keys.count};
    tree->branches = ARENA_NEW(tree->arena, Branch *, tree->branch_count);
    tree->site_items = ARENA_NEW(tree->arena, const Item *, timeline->count);
    if (tree->branches == NULL || tree->site_items == NULL) {
        return false;
    }
    tree->all_malloc_listed = timeline->unit <= KIB;
    for (size_t i = 0; i < timeline->count; i++) {
        tree->site_items[i] = timeline->samples[i].report->sites.items;
        tree->all_malloc_listed &=
            timeline->samples[i].report->listing[LIST_MALLOC] == LISTING_WHOLE;
        if (!add_categories(tree, timeline->samples[i].report)) {
            return false;
        }
    }
    Node absent = {.level = LEVEL_CATEGORY,
                   .part = PART_NONE,
                   .source = SOURCE_BLOCKS,
                   .blocks = ARENA_NEW(tree->arena, const Category *, timeline->count)};
    if (absent.blocks == NULL) {
        return false;
    }
    node_settle(tree, &absent);
    tree->absent = absent.change;
    return add_resident(tree);
}

Node *tree_combine(const Tree *tree, const Node *model, const Node *whole, const Node *const *terms,
                   size_t term_count) {
    Node *node = ARENA_NEW(tree->arena, Node, 1);
    if (node != NULL) {
        *node = (Node){.level = whole != NULL ? LEVEL_REST : model->level,
                       .category = model->category,
                       .part = model->part,
                       .site = NO_ID,
                       .label = model->label,
                       .parent = model->parent,
                       .source = SOURCE_TERMS,
                       .whole = whole,
                       .terms = terms,
                       .term_count = term_count};
        node_settle(tree, node);
    }
    return node;
}

const Node *tree_category(const Tree *tree, Id category) {
    return tree->branches[category] != NULL ? &tree->branches[category]->node : NULL;
}

const Node *tree_part(const Tree *tree, Id category, Part part) {
    return tree->branches[category] != NULL ? tree->branches[category]->parts[part] : NULL;
}

const Node *tree_resident(const Tree *tree, Part part) {
    const Node *node = tree->resident;
    while (node != NULL && node->part != part) {
        node = node->next;
    }
    return node;
}

Change tree_category_change(const Tree *tree, Id category) {
    return tree->branches[category] != NULL ? tree->branches[category]->node.change : tree->absent;
}
