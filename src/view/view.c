#include "view/view.h"

#include "diff/category_sum.h"
#include "diff/measure.h"
#include "view/category_rows.h"
#include "view/list_rows.h"
#include "view/site_rows.h"

/* Total-X keeps every category but X. Total alone is only its own row. */
static bool choose_name(const Tree *tree, const char *name, Messages *messages, bool *chosen) {
    int *weights = ARENA_NEW(tree->arena, int, tree->branch_count);
    if (weights == NULL || !category_sum_parse(tree, name, "--category", messages, weights)) {
        return false;
    }
    const int everything = strchr(name, '-') != NULL ? weights[CATEGORY_TOTAL] : 0;
    for (Id category = 0; category < tree->branch_count; category++) {
        chosen[category] |= weights[category] + everything > 0;
    }
    return true;
}

static bool build_tables(View *view, const bool *chosen) {
    const RowMaker maker = {view->series->tree, view->series, view->options,
                            view->words.blames_jit};
    Table sites = {.list = LIST_MALLOC_SITES};
    Table *categories = &view->tables[view->table_count++];
    categories->list = LIST_SUMMARY;
    bool ok = site_rows_build(&maker, chosen, &sites.rows, &sites.more) &&
              category_rows_build(&maker, chosen, sites.rows, &categories->rows);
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

bool view_build(View *view, const SeriesBuffer *series, const Explanation *words,
                const ViewOptions *options, Messages *messages) {
    const Tree *tree = series->tree;
    *view = (View){.options = options,
                   .plan = tree->plan,
                   .series = series,
                   .words = *words,
                   .messages = messages};
    bool *chosen =
        options->categories.count > 0 ? ARENA_NEW(tree->arena, bool, tree->branch_count) : NULL;
    for (size_t i = 0; i < options->categories.count; i++) {
        if (chosen == NULL || !choose_name(tree, options->categories.items[i], messages, chosen)) {
            return false;
        }
    }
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
    node_samples(view->plan, row->node, view->series->samples);
    return view->series->samples;
}
