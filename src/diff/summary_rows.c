#include "diff/summary_rows.h"

/* A JVM maps dozens of libraries, and an application can map thousands of files. */
enum {
    FILES_FOR_PEOPLE = 5
};

/* For each category, the parts that have site rows, as bits. */
static unsigned *find_divided_parts(const Tree *tree, Rows site_rows) {
    unsigned *divided = ARENA_NEW(tree->arena, unsigned, tree->branch_count);
    for (size_t i = 0; divided != NULL && i < site_rows.count; i++) {
        const Node *node = site_rows.items[i].node;
        if (node->category != NO_ID) {
            divided[node->category] |= 1U << node->part;
        }
    }
    return divided;
}

/* Every part that can have sites has a rest row, except that --category leaves out pooled ones. */
static bool is_divided(const Tree *tree, const bool *chosen, Part part) {

    return tree_has_sites(tree) && part_has_sites(part) &&
           (chosen == NULL || !tree->pairing.pooled[list_of_part(part)]);
}

/* Threads and classes say more than their bytes do. */
static const char *describe_tally(const Tree *tree, const Branch *branch) {
    const Node *tally = branch->parts[PART_THREADS] != NULL ? branch->parts[PART_THREADS]
                                                            : branch->parts[PART_CLASSES];
    if (tally == NULL ||
        (tally->change.status != STATUS_NONE && tally->change.status != STATUS_CHANGED)) {
        return NULL;
    }
    const Numeral before = numeral_integer(tally->change.before.count);
    return arena_format(tree->arena, "%s %s%s%s", part_name(tally->part), before.text,
                        before.text[0] != '\0' ? " -> " : "",
                        numeral_integer(tally->change.after.count).text);
}

static bool shows_part(const RowMaker *maker, const Node *part, unsigned divided) {
    return part != NULL && ((part->level == LEVEL_PART && (divided >> part->part & 1) != 0) ||
                            row_passes_min(maker, part));
}

static bool shows_category(const RowMaker *maker, const Branch *branch, const Row *row,
                           unsigned divided) {
    if (divided != 0) {
        return true;
    }
    if (settings_hide_unchanged(maker->settings)) {
        return row_passes_min(maker, &branch->node) && (!row_is_idle(row) || row->aside != NULL);
    }
    bool shown = row_passes_min(maker, &branch->node);
    for (Part part = PART_MALLOC; part_is_addend(part); part++) {
        shown = shown || shows_part(maker, branch->parts[part], 0);
    }
    return shown;
}

static void add_with_parts(const RowMaker *maker, const bool *chosen, Row row, unsigned divided,
                           Rows *rows) {
    const Tree *tree = maker->tree;
    const Branch *branch = tree->branches[row.node->category];
    rows->items[rows->count++] = row;
    for (Part part = PART_MALLOC;
         part < PART_RESIDENT_TOTAL && !settings_hide_unchanged(maker->settings); part++) {
        if (shows_part(maker, branch->parts[part], divided)) {
            Row *added = &rows->items[rows->count++];
            *added = row_make(maker, branch->parts[part]);
            added->is_leaf = added->level == LEVEL_PART && !is_divided(tree, chosen, part);
        }
    }
}

bool category_rows_build(const RowMaker *maker, const bool *chosen, Rows site_rows, Rows *rows) {
    const Tree *tree = maker->tree;
    const unsigned *divided = find_divided_parts(tree, site_rows);
    Rows categories = {ARENA_NEW(tree->arena, Row, tree->branch_count), 0};
    *rows = (Rows){
        arena_reserve(tree->arena, tree->branch_count * (1 + PART_RESIDENT_TOTAL), sizeof(Row)), 0};
    if (divided == NULL || categories.items == NULL || rows->items == NULL) {
        return false;
    }
    if (is_chosen(chosen, tree_category(tree, CATEGORY_TOTAL))) {
        add_with_parts(maker, chosen, row_make(maker, tree_category(tree, CATEGORY_TOTAL)), 0,
                       rows);
    }
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        const Branch *branch = tree->branches[category];
        if (branch != NULL && is_chosen(chosen, &branch->node)) {
            Row *row = &categories.items[categories.count];
            *row = row_make(maker, &branch->node);
            row->aside = describe_tally(tree, branch);
            categories.count += shows_category(maker, branch, row, divided[category]);
        }
    }
    array_sort(categories.items, categories.count, sizeof(Row), row_compare);
    for (size_t i = 0; i < categories.count; i++) {
        add_with_parts(maker, chosen, categories.items[i],
                       divided[categories.items[i].node->category], rows);
    }
    return !tree->arena->failed;
}

/* The total, then its addends, then the information. */
static int compare_resident(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    if (part_is_resident_addend(a->part) && part_is_resident_addend(b->part)) {
        return row_compare(a, b);
    }
    return COMPARE(a->part, b->part);
}

static bool shows_resident(const RowMaker *maker, const Row *row) {
    const Settings *settings = maker->settings;
    if (row->part == PART_RESIDENT_TOTAL) {
        return true;
    }
    if (!row_passes_min(maker, row->node)) {
        return false;
    }
    const bool always = row->part == PART_TRACKED_MALLOC || row->part == PART_UNTRACKED;
    return !settings_hide_unchanged(settings) || always ||
           (row->part != PART_RESIDENT_AMBIGUOUS && row->change->status != STATUS_UNKNOWN &&
            !row_is_idle(row));
}

static const char *drop_small_files(const RowMaker *maker, Rows *rows) {
    size_t kept = 0;
    size_t files = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].site[0] == '\0' || ++files <= FILES_FOR_PEOPLE) {
            rows->items[kept++] = rows->items[i];
        }
    }
    const size_t dropped = rows->count - kept;
    rows->count = kept;
    return dropped > 0
               ? arena_format(maker->tree->arena, "%zu more mapped file%s; --all lists them",
                              dropped, dropped == 1 ? "" : "s")
               : NULL;
}

bool resident_rows_build(const RowMaker *maker, const bool *chosen, Rows *rows, const char **more) {
    const Tree *tree = maker->tree;
    *rows = (Rows){arena_reserve(tree->arena, tree->pool->owners.keys.count, sizeof(Row)), 0};
    if (rows->items == NULL) {
        return false;
    }
    for (const Node *node = tree->resident; node != NULL; node = node->next) {
        if (is_chosen(chosen, node)) {
            rows->items[rows->count] = row_make(maker, node);
            rows->count += shows_resident(maker, &rows->items[rows->count]);
        }
    }
    array_sort(rows->items, rows->count, sizeof(Row), compare_resident);
    *more = settings_hide_unchanged(maker->settings) && !maker->settings->quiet
                ? drop_small_files(maker, rows)
                : NULL;
    return !tree->arena->failed;
}
