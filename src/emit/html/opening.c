#include "emit/html/opening.h"

#include "emit/html/html.h"
#include "emit/html/plot.h"
#include "judge/accounts.h"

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

static const char *title_of_use(const Headroom *headroom) {
    return headroom->is_whole_container ? "The container, less what the kernel can drop"
           : !headroom->is_resident     ? "Total committed"
           : headroom->files > 0        ? "Resident memory, less files"
                                        : "Resident memory";
}

/* With no title, the chart has that of its row. */
static void add_chart(Opening *opening, const RowMaker *maker, const Node *node,
                      const char *title) {
    if (node != NULL) {
        Row *row = &opening->charts.items[opening->charts.count];
        *row = row_make(maker, node);
        opening->titles[opening->charts.count++] = title != NULL ? title : html_row_title(row);
    }
}

static void choose_charts(Opening *opening, const View *view, const RowMaker *maker) {
    const Tree *tree = maker->tree;
    const Finding *lead = &view->words.lead;
    const Headroom *headroom = chart_headroom(view);
    opening->charts.items = ARENA_NEW(tree->arena, Row, MAX_OPENING_CHARTS);
    if (opening->charts.items == NULL) {
        return;
    }
    if (lead->chart == NULL && plan_has_nmt(tree->plan)) {
        add_chart(opening, maker, outside_heap(tree), "outside Java Heap");
    } else if (lead->chart == NULL) {
        add_chart(opening, maker, tree_find_overall(tree, KIND_RESIDENT_TOTAL), NULL);
    } else if (lead->headroom == NULL) {
        add_chart(opening, maker, lead->chart, lead->balance != NULL ? lead->brief : NULL);
    }
    opening->lead_grows = lead->balance != NULL && lead->balance->is_growing;
    if (opening->lead_grows) {
        opening->charts.items[0].trend.kind = TREND_GROWING;
        opening->charts.items[0].trend.per_hour = lead->per_hour;
    }
    if (headroom != NULL) {
        add_chart(opening, maker, headroom->node, title_of_use(headroom));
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

/* The row that holds the first line's figure, where that is known; else NULL. */
static const Node *home_of_lead(const View *view) {
    static const Kind kinds[ACCOUNT_COUNT] = {[ACCOUNT_CONTAINER_SHARED] = KIND_CONTAINER_SHARED,
                                              [ACCOUNT_OTHER_PROCESSES] = KIND_OTHER_PROCESSES,
                                              [ACCOUNT_KERNEL] = KIND_CONTAINER_KERNEL};
    const Tree *tree = view->series->tree;
    const Finding *lead = &view->words.lead;
    if (lead->balance != NULL && kinds[lead->balance->id] != KIND_NONE) {
        return tree_find_overall(tree, kinds[lead->balance->id]);
    }
    if (lead->kind != NULL || view_is_snapshot(view) ||
        (plan_has_nmt(view->plan) && !view_has_sides(view))) {
        return lead->row;
    }
    const Node *resident = tree_find_overall(tree, KIND_RESIDENT_TOTAL);
    return is_known(node_delta(resident)) ? resident : tree_category(tree, CATEGORY_TOTAL);
}

static bool is_named_by(const Finding *lead, const Node *node) {
    for (size_t i = 0; node->level == LEVEL_JAVA && i < lead->names.count; i++) {
        if (strcmp(node->label, lead->names.items[i]) == 0) {
            return true;
        }
    }
    return node == lead->site;
}

/* How far the node's figure is from the finding's, in whole percent, so that rounding is a tie. */
static Amount distance(const Finding *lead, const Node *node) {
    const Amount bytes = lead->balance != NULL && lead->balance->is_by_size
                             ? node->change.after.committed
                             : change_shown(&node->change).committed;
    const Amount gap = amount_magnitude(amount_subtract(bytes, lead->bytes));
    return is_known(gap) ? gap / amount_max(lead->bytes / 100, 1) : INT64_MAX;
}

static const Node *nearer(const Finding *lead, const Node *best, const Node *node) {
    return best == NULL || distance(lead, node) < distance(lead, best) ? node : best;
}

/* Of the rows that the first line is about, the one whose figure is nearest to its own. In a tie
 * the most specific row wins: a site, then a table's row, then a part of the breakdown. */
static const Node *find_target(const View *view) {
    const Finding *lead = &view->words.lead;
    const Node *home = home_of_lead(view);
    const Node *best = NULL;
    for (size_t i = view->row_count; i-- > 0;) {
        const Node *node = view_row(view, i)->node;
        if (node == home || (lead->balance != NULL && is_named_by(lead, node))) {
            best = nearer(lead, best, node);
        }
    }
    /* The heap's part is its size, and not the objects in it. */
    const bool has_part = lead->balance != NULL && lead->balance->id != ACCOUNT_LIVE_OBJECTS;
    const Parts *parts = &view->words.parts;
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        if (has_part && each->is_shown && each->part == accounts[lead->balance->id].part) {
            best = nearer(lead, best, each->node);
        }
    }
    return best;
}

/* For a first line with no row of its own: the section that its figures come from, or NULL. */
static const char *find_section(const View *view) {
    const Explanation *words = &view->words;
    const Node *home = home_of_lead(view);
    const bool is_charge = home != NULL ? home->level == LEVEL_CONTAINER : words->parts.count == 0;
    if (is_charge && words->container_parts.count > 0) {
        return "charge";
    }
    if (words->lead.kind == NULL && !view_is_snapshot(view) && plan_has_nmt(view->plan) &&
        view->tables[0].rows.count > 0) {
        return list_table[LIST_SUMMARY].id;
    }
    return words->parts.count > 0 && words->lead.rank != RANK_KILLED ? "breakdown" : NULL;
}

bool opening_build(Opening *opening, const View *view) {
    const RowMaker maker = view_row_maker(view);
    const Findings *findings = &view->words.findings;
    Rows *evidence = &opening->evidence;
    *opening = (Opening){.target = find_target(view)};
    opening->link = opening->target != NULL ? "lead" : find_section(view);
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
