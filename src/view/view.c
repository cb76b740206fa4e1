#include "view/view.h"

#include "diff/category_sum.h"
#include "diff/measure.h"
#include "view/tables.h"

/* Total-X keeps every category but X. Total alone is only its own row. */
static bool choose_name(const Tree *tree, const char *name, Messages *messages, bool *chosen) {
    int *weights = ARENA_NEW(tree->arena, int, tree->branch_count);
    if (weights == NULL || !category_sum_parse(tree, name, NULL, "--category", messages, weights)) {
        return false;
    }
    const int everything = strchr(name, '-') != NULL ? weights[CATEGORY_TOTAL] : 0;
    for (Id category = 0; category < tree->branch_count; category++) {
        chosen[category] |= weights[category] + everything > 0;
    }
    return true;
}

/* Puts a group's row in the place of its members', whose changes it lists. */
static void join_groups(const RowMaker *maker, const CategoryMoves *moves, Rows *rows) {
    Row *groups[KNOWN_CATEGORY_COUNT] = {NULL};
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const Row row = rows->items[i];
        const Id first = row.node->category < KNOWN_CATEGORY_COUNT
                             ? moves->group_of[row.node->category]
                             : CATEGORY_TOTAL;
        if (first == CATEGORY_TOTAL) {
            rows->items[kept++] = row;
            continue;
        }
        if (groups[first] == NULL) {
            groups[first] = &rows->items[kept++];
            *groups[first] = row_make(maker, moves->group_sums[first]);
            groups[first]->aside = "";
        }
        groups[first]->aside =
            arena_join(maker->tree->arena, groups[first]->aside, ", ",
                       arena_format(maker->tree->arena, "%s %s", row.category,
                                    numeral_change(row.change->delta.committed).text));
    }
    rows->count = kept;
    array_sort(rows->items + 1, kept - 1, sizeof(Row), row_compare);
}

RowMaker view_row_maker(const View *view) {
    return (RowMaker){view->series->tree, view->series, view->options, view->words.blames_jit,
                      &view->words.lead.names};
}

static bool build_tables(View *view, const bool *chosen) {
    const RowMaker maker = view_row_maker(view);
    Table sites = {.list = LIST_MALLOC_SITES};
    Table *categories = &view->tables[view->table_count++];
    categories->list = LIST_SUMMARY;
    bool ok = site_rows_build(&maker, chosen, &sites.rows, &sites.more) &&
              category_rows_build(&maker, chosen, sites.rows, &categories->rows);
    if (ok && view->options->policy.joins_groups && hides_unchanged(view->options) &&
        chosen == NULL) {
        join_groups(&maker, &view->words.moves, &categories->rows);
    }
    for (List list = 0; ok && list < LIST_COUNT; list++) {
        if (list != LIST_NONE && list_table[list].table == list) {
            Table *table = &view->tables[view->table_count++];
            table->list = list;
            ok = list_rows_build(&maker, chosen, list, &table->rows, &table->more);
        }
    }
    view->tables[view->table_count++] = sites;
    for (size_t i = 0; i < view->table_count; i++) {
        view->row_count += view->tables[i].rows.count;
    }
    return ok;
}

bool view_choose_categories(const Tree *tree, const ViewOptions *options, Messages *messages,
                            const bool **chosen) {
    bool *kept =
        options->categories.count > 0 ? ARENA_NEW(tree->arena, bool, tree->branch_count) : NULL;
    *chosen = kept;
    for (size_t i = 0; i < options->categories.count; i++) {
        if (kept == NULL || !choose_name(tree, options->categories.items[i], messages, kept)) {
            return false;
        }
    }
    return true;
}

bool view_build(View *view, const bool *chosen) {
    const Tree *tree = view->series->tree;
    if (tree_has_sites(tree) && !view_is_snapshot(view)) {
        view->match = match_name(tree->pairing.match);
        view->paired_bytes = tree->pairing.paired_bytes;
        view->listed_bytes = tree->pairing.listed_bytes;
    }
    return build_tables(view, chosen);
}

const Row *view_row(const View *view, size_t index) {
    for (size_t i = 0; i < view->table_count; i++) {
        const Rows *rows = &view->tables[i].rows;
        if (index < rows->count) {
            return &rows->items[index];
        }
        index -= rows->count;
    }
    return NULL;
}

const Figures *view_samples(const View *view, const Row *row) {
    node_samples(view->plan, row->node, !view->options->samples, view->series->samples);
    return view->series->samples;
}
