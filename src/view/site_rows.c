/* The ranked call sites, with a rest row for each part so that they still add up. */
#include "view/build.h"

enum {
    MOST_SCRATCH_SITES = 2
};

static bool by_function(const ViewOptions *options) {
    return options->by == BY_DEFAULT ? options->audience == FOR_TERMINAL && !options->stacks
                                     : options->by == BY_FUNCTION;
}

/* How many sites to show; SIZE_MAX for all. */
static size_t top_of(const ViewOptions *options) {
    static const size_t defaults[] = {
        [FOR_SCRIPTS] = SIZE_MAX, [FOR_TERMINAL] = 20, [FOR_BROWSER] = 100};
    if (is_known(options->top)) {
        return options->top < INT32_MAX ? (size_t)options->top : SIZE_MAX;
    }
    return options->quiet ? SIZE_MAX : defaults[options->audience];
}

static bool is_unknown(const Node *node) {
    return !is_known(change_shown(&node->change).committed);
}

static int compare_sites(const void *left, const void *right) {
    const Node *a = *(const Node *const *)left;
    const Node *b = *(const Node *const *)right;
    int order = strcmp(a->label, b->label);
    order = order != 0 ? order : COMPARE(is_unknown(a), is_unknown(b));
    return order != 0 ? order : COMPARE(a->site, b->site);
}

/* Most sites did not change, or are in neither the first sample nor the last. This finds them
 * without row_make, which reads every sample for the trend. */
static bool is_hidden(const View *view, const Node *site) {
    const Change *change = &site->change;
    return hides_unchanged(view->options) &&
           ((!figures_any(change->before) && !figures_any(change->after)) ||
            (change->status == STATUS_SAME && !view->plan->has_trends));
}

static void add_site(const View *view, Table *table, const Node *site) {
    if (passes_min(view, site) && !is_hidden(view, site)) {
        const Row row = row_make(view, site);
        if (!hides_unchanged(view->options) || !row_is_idle(&row)) {
            ARRAY_PUSH(view->arena, table->rows, row);
        }
    }
}

/* A function is the sum of its known sites. It is unknown only if all of its sites are. */
static void add_functions(const View *view, Table *table, const Node **sites, size_t count) {
    array_sort(sites, count, sizeof(Node *), compare_sites);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t known = 0;
        bool is_shown = false;
        for (; end < count && strcmp(sites[end]->label, sites[first]->label) == 0; end++) {
            known += !is_unknown(sites[end]);
            is_shown = is_shown || !is_hidden(view, sites[end]);
        }
        const size_t terms = known > 0 ? known : end - first;
        if (is_shown) {
            add_site(
                view, table,
                tree_combine(view->tree, sites[first], NULL, (Nodes){sites + first, terms, terms}));
        }
    }
}

static void add_sites(const View *view, Table *table, const Node *part) {
    const char *grep = view->options->grep;
    Nodes sites = {0};
    bool shows_any = false;
    for (const Node *site = part->sites; site != NULL; site = site->next) {
        if (site->unpaired ||
            (grep != NULL && !site_has_any_frame(view->tree, site, (const char *[]){grep, NULL}))) {
            continue;
        }
        if (by_function(view->options)) {
            ARRAY_PUSH(view->arena, sites, site);
            shows_any = shows_any || !is_hidden(view, site);
        } else {
            add_site(view, table, site);
        }
    }
    add_functions(view, table, sites.items, shows_any ? sites.count : 0);
}

static const char *describe_left_out(const View *view, const Row *rows, size_t count) {
    const bool is_snapshot = view_is_snapshot(view);
    size_t known = 0;
    Amount bytes = 0;
    for (const Row *row = rows; row < rows + count; row++) {
        known += !is_unknown(row->node);
        bytes = amount_add(bytes, is_unknown(row->node) ? 0 : change_shown(row->change).committed);
    }
    const char *noun = by_function(view->options) ? "function" : "call site";
    Phrase words = {view->arena, ", and ", ""};
    if (known > 0) {
        const char *verb = !is_snapshot ? "changed by" : known == 1 ? "has" : "have";
        phrase_add(&words, "%zu more %s%s %s %s in all", known, noun, known == 1 ? "" : "s", verb,
                   (is_snapshot ? numeral_size : numeral_change)(bytes).text);
    }
    if (known < count) {
        phrase_add(&words, "%zu more %s%s unknown", count - known, noun,
                   count - known == 1 ? " is" : "s are");
    }
    return arena_format(view->arena, "%s; -n all lists them", words.text);
}

/* Adds a rest row: the part minus its sites in rows 0 to listed - 1. Text and html show it only if
 * it changed, and is as large as a site that is shown. */
static void add_rest(const View *view, Table *table, const Node *part, size_t listed,
                     Amount least_rank) {
    Nodes terms = {0};
    for (size_t i = 0; i < listed; i++) {
        const Node *site = table->rows.items[i].node;
        if (site->parent == part && !is_unknown(site)) {
            ARRAY_PUSH(view->arena, terms, site);
        }
    }
    const Node *rest = tree_combine(view->tree, part, part, terms);
    if (terms.count == 0 && !passes_min(view, part)) {
        return;
    }
    const Row row = row_make(view, rest);
    const Figures moved = change_shown(row.change);
    const bool has_moved =
        row.change->status != STATUS_SAME &&
        (amount_magnitude(moved.committed) > 0 || amount_magnitude(moved.reserved) > 0);
    if (!hides_unchanged(view->options) ||
        (has_moved && passes_min(view, rest) && row.rank >= least_rank &&
         (view->options->grep == NULL || terms.count > 0))) {
        ARRAY_PUSH(view->arena, table->rows, row);
    }
}

/* A busy JIT has dozens of sites that go up and down, and would fill default text. */
static bool is_jit_noise(const View *view, const Node *node) {
    return is_default_text(view->options) && !view->words.blames_jit &&
           category_is_scratch(node->category);
}

/* Sorts the sites, and moves all but the largest of the JIT's to the end. Returns how many sites
 * stand before those. */
static size_t rank_sites(const View *view, Row *rows, size_t count) {
    array_sort(rows, count, sizeof(Row), row_compare);
    size_t kept = 0;
    size_t noise = 0;
    for (size_t i = 0; i < count; i++) {
        const Row row = rows[i];
        if (!is_jit_noise(view, row.node) || ++noise <= MOST_SCRATCH_SITES) {
            rows[i] = rows[kept];
            rows[kept++] = row;
        }
    }
    return kept;
}

Table site_table(const View *view) {
    const Tree *tree = view->tree;
    Table table = {.list = LIST_MALLOC_SITES};
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        if (is_chosen(view, tree->site_parents.items[i])) {
            add_sites(view, &table, tree->site_parents.items[i]);
        }
    }
    const size_t count = table.rows.count;
    const size_t top = top_of(view->options);
    /* With no limit, the sort at the end is enough. */
    const size_t ranked = top < SIZE_MAX ? rank_sites(view, table.rows.items, count) : count;
    const size_t shown = top < ranked ? top : ranked;
    Amount least_rank = top > 0 ? UNKNOWN : INT64_MAX;
    if (shown < count) {
        table.footer = describe_left_out(view, table.rows.items + shown, count - shown);
        least_rank = shown > 0 ? table.rows.items[shown - 1].rank : least_rank;
    }
    /* The footer sums what --top left out, so a rest row must not count that again. */
    const size_t listed = has_footers(view->options) ? count : shown;
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        if (is_chosen(view, tree->site_parents.items[i]) &&
            !is_jit_noise(view, tree->site_parents.items[i])) {
            add_rest(view, &table, tree->site_parents.items[i], listed, least_rank);
        }
    }
    /* The rest rows replace the sites that are left out. */
    for (size_t i = count; i < table.rows.count; i++) {
        table.rows.items[shown + i - count] = table.rows.items[i];
    }
    table.rows.count -= count - shown;
    ARRAY_TRIM(view->arena, table.rows);
    array_sort(table.rows.items, table.rows.count, sizeof(Row), row_compare);
    return table;
}
