#include "emit/html/opening.h"

enum {
    MAX_EVIDENCE = 8
};

/* NULL when memory runs out. */
static const Node *outside_heap(const Tree *tree) {
    const Node *total = tree_category(tree, CATEGORY_TOTAL);
    const Node **heap = ARENA_NEW(tree->arena, const Node *, 1);
    if (heap == NULL || (*heap = tree_category(tree, CATEGORY_JAVA_HEAP)) == NULL) {
        return total;
    }
    return tree_combine(tree, total, total, heap, 1);
}

static void choose_charts(Opening *opening, const View *view, const RowMaker *maker) {
    const Tree *tree = maker->tree;
    const Finding *lead = &view->words.lead;
    const Node *resident = tree_find_overall(tree, KIND_RESIDENT_TOTAL);
    const bool has_nmt = plan_has_nmt(tree->plan);
    const Node *first = lead->chart != NULL ? lead->chart : has_nmt ? outside_heap(tree) : resident;
    opening->charts.items = ARENA_NEW(tree->arena, Row, 2);
    if (first == NULL || opening->charts.items == NULL) {
        return;
    }
    Row *row = &opening->charts.items[opening->charts.count++];
    *row = row_make(maker, first);
    opening->title = lead->balance != NULL ? lead->brief
                     : first == resident   ? kind_table[KIND_RESIDENT_TOTAL].plain
                                           : "outside Java Heap";
    if (lead->balance != NULL && lead->balance->is_growing) {
        row->trend.kind = TREND_GROWING;
        row->trend.per_hour = lead->per_hour;
    }
    if (first != resident && resident != NULL &&
        tree_find_overall(tree, KIND_MEMORY_LIMIT) != NULL) {
        opening->charts.items[opening->charts.count++] = row_make(maker, resident);
    }
}

static bool has_node(Rows rows, const Node *node) {
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.items[i].node == node) {
            return true;
        }
    }
    return false;
}

static void add_named_rows(Rows *rows, const RowMaker *maker, const char *name) {
    for (List list = LIST_THREADS; list <= LIST_HEAP_CLASSES; list++) {
        for (const Node *node = maker->tree->lists[list]; node != NULL; node = node->next) {
            if (strcmp(node->label, name) == 0 && rows->count < MAX_EVIDENCE &&
                !has_node(*rows, node)) {
                rows->items[rows->count++] = row_make(maker, node);
                return;
            }
        }
    }
}

static const Row *find_row(const View *view, const Node *node) {
    const Row *row = NULL;
    for (size_t i = 0; (row = view_row(view, i)) != NULL && row->node != node; i++) {
    }
    return row;
}

/* The site, if the first line names it. Else the row that has its figure. */
static const Row *find_target(const View *view) {
    const Finding *lead = &view->words.lead;
    const Row *row = find_row(view, lead->site);
    return row != NULL ? row : find_row(view, lead->row);
}

bool opening_build(Opening *opening, const View *view) {
    const RowMaker maker = view_row_maker(view);
    const Findings *findings = &view->words.findings;
    Rows *evidence = &opening->evidence;
    *opening = (Opening){.target = find_target(view)};
    if (view_is_series(view)) {
        choose_charts(opening, view, &maker);
    }
    evidence->items = ARENA_NEW(maker.tree->arena, Row, MAX_EVIDENCE);
    for (size_t i = 0; evidence->items != NULL && i < findings->suspect_count; i++) {
        for (size_t j = 0; j < findings->items[i].names.count; j++) {
            add_named_rows(evidence, &maker, findings->items[i].names.items[j]);
        }
    }
    return !maker.tree->arena->failed;
}

bool opening_draws(const Opening *opening, const Row *row) {
    return has_node(opening->charts, row->node);
}
