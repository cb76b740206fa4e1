/* The rows for Total and the categories, with their parts. */
#include "view/tables.h"

/* Which of a category's parts have site rows. */
typedef struct {
    bool any;
    bool parts[KIND_COUNT];
} Divided;

static Divided *find_divided_parts(const Tree *tree, Rows site_rows) {
    Divided *divided = ARENA_NEW(tree->arena, Divided, tree->branch_count);
    for (size_t i = 0; divided != NULL && i < site_rows.count; i++) {
        const Node *node = site_rows.items[i].node;
        if (node->category != NO_ID) {
            divided[node->category].any = true;
            divided[node->category].parts[node->kind] = true;
        }
    }
    return divided;
}

/* Every part that can have sites has a rest row, except that --category leaves out untyped ones. */
static bool has_rest_row(const Tree *tree, const bool *chosen, Kind kind) {
    const List sites = kind_table[kind].sites;
    return tree_has_sites(tree) && sites != LIST_NONE &&
           (chosen == NULL || !tree->pairing.untyped[sites]);
}

/* Threads and classes say more than their bytes do. */
static const char *describe_count(const Tree *tree, const Branch *branch) {
    const Node *counter = branch->children[KIND_THREADS] != NULL ? branch->children[KIND_THREADS]
                                                                 : branch->children[KIND_CLASSES];
    if (counter == NULL ||
        (counter->change.status != STATUS_NONE && counter->change.status != STATUS_CHANGED)) {
        return NULL;
    }
    const Numeral before = numeral_integer(counter->change.before.count);
    return arena_format(tree->arena, "%s %s%s%s", kind_name(counter->kind), before.text,
                        before.text[0] != '\0' ? " -> " : "",
                        numeral_integer(counter->change.after.count).text);
}

static bool shows_category(const RowMaker *maker, const Branch *branch, const Row *row,
                           const Divided *divided) {
    if (divided->any) {
        return true;
    }
    bool shown = row_passes_min(maker, &branch->node);
    if (hides_unchanged(maker->options)) {
        return shown && (!row_is_idle(row) || row->aside != NULL);
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const Node *part = branch->children[kind];
        shown = shown || (part != NULL && kind_table[kind].adds_up && row_passes_min(maker, part));
    }
    return shown;
}

static void add_with_parts(const RowMaker *maker, const bool *chosen, Row row,
                           const Divided *divided, Rows *rows) {
    const Branch *branch = maker->tree->branches[row.node->category];
    rows->items[rows->count++] = row;
    const size_t first = rows->count;
    for (Kind kind = 0; kind < KIND_COUNT && !hides_unchanged(maker->options); kind++) {
        const Node *part = branch->children[kind];
        if (part != NULL && (divided->parts[kind] || row_passes_min(maker, part))) {
            Row *added = &rows->items[rows->count++];
            *added = row_make(maker, part);
            added->is_leaf = kind_table[kind].adds_up && !has_rest_row(maker->tree, chosen, kind);
        }
    }
    array_sort(rows->items + first, rows->count - first, sizeof(Row), row_compare_kinds);
}

bool category_rows_build(const RowMaker *maker, const bool *chosen, Rows site_rows, Rows *rows) {
    const Tree *tree = maker->tree;
    const Divided *divided = find_divided_parts(tree, site_rows);
    Rows categories = {ARENA_NEW(tree->arena, Row, tree->branch_count), 0};
    const size_t rows_each = hides_unchanged(maker->options) ? 1 : KIND_COUNT;
    *rows = (Rows){arena_reserve(tree->arena, tree->branch_count * rows_each, sizeof(Row)), 0};
    if (divided == NULL || categories.items == NULL || rows->items == NULL) {
        return false;
    }
    if (is_chosen(chosen, tree_category(tree, CATEGORY_TOTAL))) {
        add_with_parts(maker, chosen, row_make(maker, tree_category(tree, CATEGORY_TOTAL)),
                       &divided[CATEGORY_TOTAL], rows);
    }
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        const Branch *branch = tree->branches[category];
        if (branch != NULL && is_chosen(chosen, &branch->node)) {
            Row *row = &categories.items[categories.count];
            *row = row_make(maker, &branch->node);
            row->aside = describe_count(tree, branch);
            categories.count += shows_category(maker, branch, row, &divided[category]);
        }
    }
    array_sort(categories.items, categories.count, sizeof(Row), row_compare);
    for (size_t i = 0; i < categories.count; i++) {
        add_with_parts(maker, chosen, categories.items[i],
                       &divided[categories.items[i].node->category], rows);
    }
    return !tree->arena->failed;
}
