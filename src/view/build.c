#include "view/build.h"

/* Total-X keeps every category but X. Total alone keeps only its own row. */
void view_choose_categories(View *view) {
    const Tree *tree = view->tree;
    bool *chosen = ARENA_NEW(view->arena, bool, tree->branch_count);
    for (size_t i = 0; i < view->options->categories.count; i++) {
        const char *name = view->options->categories.items[i];
        int *weights = ARENA_NEW(view->arena, int, tree->branch_count);
        if (!category_sum_parse(tree, name, NULL, "--category", view->plan->messages, weights)) {
            longjmp(view->arena->escape->point, 1);
        }
        const int everything = strchr(name, '-') != NULL ? weights[CATEGORY_TOTAL] : 0;
        for (Id category = 0; category < tree->branch_count; category++) {
            chosen[category] |= weights[category] + everything > 0;
        }
        view->chosen = chosen;
    }
}

static void list_rows(View *view) {
    view->rows.count = 0;
    for (const Table *table = view->tables; table < view->tables + view->table_count; table++) {
        for (size_t i = 0; i < table->rows.count; i++) {
            ARRAY_PUSH(view->arena, view->rows, &table->rows.items[i]);
        }
    }
}

void view_build(View *view) {
    const Table sites = site_table(view);
    view->tables[view->table_count++] = category_table(view, &sites);
    for (List list = LIST_NONE + 1; list < LIST_COUNT; list++) {
        if (list_table[list].table == list) {
            view->tables[view->table_count++] = list_rows_table(view, list);
        }
    }
    view->tables[view->table_count++] = sites;
    list_rows(view);
    if (view->options->audience == FOR_TERMINAL && !view->options->quiet) {
        view->remarks = remarks_write(view);
    }
    if (is_default_text(view->options)) {
        screen_fit(view);
        list_rows(view);
    }
}
