/* The rows for Total and the categories, with their parts. */
#include "view/build.h"

/* Whether a category or a part has a row among the call sites. */
static bool has_site_row(const Table *sites, const Node *node) {
    for (size_t i = 0; i < sites->rows.count; i++) {
        const Node *site = sites->rows.items[i].node;
        if (site->category == node->category &&
            (node->level == LEVEL_CATEGORY || site->kind == node->kind)) {
            return true;
        }
    }
    return false;
}

/* The number of threads or classes says more than their bytes do. */
static const char *describe_count(Arena *arena, const Branch *branch) {
    const Node *counter = branch->children[KIND_THREADS] != NULL ? branch->children[KIND_THREADS]
                                                                 : branch->children[KIND_CLASSES];
    if (counter == NULL ||
        (counter->change.status != STATUS_NONE && counter->change.status != STATUS_CHANGED)) {
        return NULL;
    }
    return arena_format(arena, "%s %s", kind_name(counter->kind),
                        arena_join(arena, numeral_integer(counter->change.before.count).text,
                                   " -> ", numeral_integer(counter->change.after.count).text));
}

static bool shows_category(const View *view, const Branch *branch, const Row *row) {
    bool shown = passes_min(view, row->node);
    if (hides_unchanged(view->options)) {
        return shown && (!row_is_idle(row) || row->aside != NULL);
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const Node *part = branch->children[kind];
        shown = shown || (part != NULL && kind_table[kind].adds_up && passes_min(view, part));
    }
    return shown;
}

static void add_with_parts(const View *view, Table *table, Row row, const Table *sites) {
    ARRAY_PUSH(view->arena, table->rows, row);
    for (Kind kind = 0; kind < KIND_COUNT && !hides_unchanged(view->options); kind++) {
        const Node *part = view->tree->branches[row.node->category]->children[kind];
        if (part != NULL && (passes_min(view, part) || has_site_row(sites, part))) {
            ARRAY_PUSH(view->arena, table->rows, row_make(view, part));
        }
    }
}

/* Categories that two JDKs split differently become one row, which lists the change of each.
 * Returns the new number of rows. */
static size_t join_groups(const View *view, Row *rows, size_t count) {
    const CategoryMoves *moves = &view->words.moves;
    Row *groups[KNOWN_CATEGORY_COUNT] = {NULL};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Row row = rows[i];
        const Id first = row.node->category < KNOWN_CATEGORY_COUNT
                             ? moves->group_of[row.node->category]
                             : CATEGORY_TOTAL;
        if (first == CATEGORY_TOTAL) {
            rows[kept++] = row;
            continue;
        }
        if (groups[first] == NULL) {
            groups[first] = &rows[kept++];
            *groups[first] = row_make(view, moves->group_sums[first]);
            groups[first]->aside = "";
        }
        const char *change = arena_format(view->arena, "%s %s", row.category,
                                          numeral_change(node_delta(row.node)).text);
        groups[first]->aside = arena_join(view->arena, groups[first]->aside, ", ", change);
    }
    array_sort(rows, kept, sizeof(Row), row_compare);
    return kept;
}

Table category_table(const View *view, const Table *sites) {
    const Tree *tree = view->tree;
    Table table = {.list = LIST_SUMMARY};
    Row *rows = ARENA_NEW(view->arena, Row, tree->branch_count);
    size_t count = 0;
    for (Id id = CATEGORY_TOTAL + 1; id < tree->branch_count; id++) {
        const Branch *branch = tree->branches[id];
        if (branch != NULL && is_chosen(view, &branch->node)) {
            Row *row = &rows[count];
            *row = row_make(view, &branch->node);
            row->aside = describe_count(view->arena, branch);
            count += shows_category(view, branch, row) || has_site_row(sites, row->node);
        }
    }
    array_sort(rows, count, sizeof(Row), row_compare);
    if (view->options->audience == FOR_BROWSER && !view->options->all && view->chosen == NULL) {
        count = join_groups(view, rows, count);
    }
    const Node *total = tree_category(tree, CATEGORY_TOTAL);
    if (is_chosen(view, total)) {
        add_with_parts(view, &table, row_make(view, total), sites);
    }
    for (size_t i = 0; i < count; i++) {
        add_with_parts(view, &table, rows[i], sites);
    }
    return table;
}
