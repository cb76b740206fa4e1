/* The ranked call sites, with a rest row for each part so that they still add up. */
#include "view/tables.h"

#include <stdlib.h>

#include "diff/pairing.h"

enum {
    SCRATCH_SITES_SHOWN = 2
};

static bool by_function(const ViewOptions *options) {
    return options->by == BY_DEFAULT ? options->policy.by_function && !options->stacks
                                     : options->by == BY_FUNCTION;
}

static Amount top_of(const ViewOptions *options) {
    if (is_known(options->top)) {
        return options->top;
    }
    return options->quiet || options->policy.top == 0 ? INT64_MAX : options->policy.top;
}

static bool is_unknown(const Node *node) {
    return node->change.status == STATUS_UNKNOWN;
}

static size_t count_sites(const Node *parent) {
    size_t count = 0;
    for (const Node *site = parent->sites; site != NULL; site = site->next) {
        count++;
    }
    return count;
}

static int compare_labels(const void *left, const void *right) {
    return strcmp((*(const Node *const *)left)->label, (*(const Node *const *)right)->label);
}

static int compare_members(const void *left, const void *right) {
    const Node *a = *(const Node *const *)left;
    const Node *b = *(const Node *const *)right;
    int order = compare_labels(left, right);
    order = order != 0 ? order : COMPARE(is_unknown(a), is_unknown(b));
    return order != 0 ? order : COMPARE(a->site, b->site);
}

/* Whether the row can be left out before its trend is worked out, which takes a pass over every
 * sample. In a long log, most sites are at neither end. */
static bool is_hidden(const RowMaker *maker, const Node *node) {
    const Change *change = &node->change;
    const bool at_neither_end = !figures_any(change->before) && !figures_any(change->after);
    const bool unchanged = change->status == STATUS_SAME && !figures_any(change->delta) &&
                           !maker->tree->plan->has_trends;
    return hides_unchanged(maker->options) && (at_neither_end || unchanged);
}

static void offer(const RowMaker *maker, const Node *node, Rows *rows) {
    const bool hides = hides_unchanged(maker->options);
    if (node != NULL && row_passes_min(maker, node) && !is_hidden(maker, node)) {
        rows->items[rows->count] = row_make(maker, node);
        rows->count += !(hides && row_is_idle(&rows->items[rows->count]));
    }
}

/* Keeps the sites of the functions that have a site to show, and gives how many. Mostly those are
 * few, and the rest then need no sorting. */
static size_t drop_hidden_functions(const RowMaker *maker, const Node **sites, size_t count) {
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        const Node *site = sites[i];
        if (!is_hidden(maker, site)) {
            sites[i] = sites[shown];
            sites[shown++] = site;
        }
    }
    array_sort(sites, shown < count ? shown : 0, sizeof(Node *), compare_labels);
    size_t kept = shown;
    for (size_t i = shown; i < count; i++) {
        if (bsearch(&sites[i], sites, shown, sizeof(Node *), compare_labels) != NULL) {
            sites[kept++] = sites[i];
        }
    }
    return kept;
}

/* Only sites known on both sides add up. A function is unknown only if all of its sites are. */
static void offer_functions(const RowMaker *maker, const Node **sites, size_t count, Rows *rows) {
    count = drop_hidden_functions(maker, sites, count);
    array_sort(sites, count, sizeof(Node *), compare_members);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t known = 0;
        for (; end < count && strcmp(sites[end]->label, sites[first]->label) == 0; end++) {
            known += !is_unknown(sites[end]);
        }
        offer(maker,
              tree_combine(maker->tree, sites[first], NULL, sites + first,
                           known > 0 ? known : end - first),
              rows);
    }
}

static bool offer_sites(const RowMaker *maker, const Node *parent, Rows *rows) {
    const char *grep = maker->options->grep;
    const Node **sites = ARENA_NEW(maker->tree->arena, const Node *, count_sites(parent));
    if (sites == NULL) {
        return false;
    }
    size_t count = 0;
    for (const Node *site = parent->sites; site != NULL; site = site->next) {
        if (!site->unpaired && (grep == NULL || site_has_frame(maker->tree, site, grep))) {
            sites[count++] = site;
        }
    }
    if (by_function(maker->options)) {
        offer_functions(maker, sites, count, rows);
    } else {
        for (size_t i = 0; i < count; i++) {
            offer(maker, sites[i], rows);
        }
    }
    return true;
}

static const char *describe_left_out(const RowMaker *maker, const Row *rows, size_t count) {
    Arena *arena = maker->tree->arena;
    const bool is_snapshot = maker->tree->plan->mode == MODE_SNAPSHOT;
    size_t unknown = 0;
    Amount bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const Change *change = rows[i].change;
        unknown += change->status == STATUS_UNKNOWN;
        bytes = amount_add(bytes,
                           change->status == STATUS_UNKNOWN ? 0 : change_shown(change).committed);
    }
    const size_t known = count - unknown;
    const char *noun = by_function(maker->options) ? "function" : "call site";
    const char *text = "";
    if (known > 0) {
        const char *verb = !is_snapshot ? "changed by" : known == 1 ? "has" : "have";
        text = arena_format(arena, "%zu more %s%s %s %s in all", known, noun, known == 1 ? "" : "s",
                            verb, (is_snapshot ? numeral_size : numeral_change)(bytes).text);
    }
    if (unknown > 0) {
        text = arena_join(arena, text, ", and ",
                          arena_format(arena, "%zu more %s%s unknown", unknown, noun,
                                       unknown == 1 ? " is" : "s are"));
    }
    return arena_format(arena, "%s; -n all lists them", text);
}

static const Node *rest_of(const Tree *tree, const Node *parent, Rows listed) {
    size_t count = 0;
    const Node **terms = ARENA_NEW(tree->arena, const Node *, count_sites(parent));
    for (size_t i = 0; terms != NULL && i < listed.count; i++) {
        const Node *site = listed.items[i].node;
        if (site->parent == parent && !is_unknown(site)) {
            terms[count++] = site;
        }
    }
    return terms != NULL ? tree_combine(tree, parent, parent, terms, count) : NULL;
}

/* Show a rest row only if it ranks among the sites shown. */
static bool is_worth_showing(const RowMaker *maker, const Node *rest, const Row *last_shown) {
    const Change *change = &rest->change;
    const Figures moved = change_shown(change);
    return change->status != STATUS_SAME &&
           (amount_magnitude(moved.committed) > 0 || amount_magnitude(moved.reserved) > 0) &&
           row_passes_min(maker, rest) && top_of(maker->options) > 0 &&
           (maker->options->grep == NULL || rest->term_count > 0) &&
           (last_shown == NULL || row_rank(maker->options, change) >= last_shown->rank);
}

/* A busy JIT has dozens of sites that swing, and would fill the table. */
static bool limits_scratch(const RowMaker *maker) {
    return is_plain_text(maker->options) && !maker->blames_jit;
}

/* Moves the scratch sites past the largest behind all others, and gives how many stand before
 * them. */
static size_t move_scratch_back(Rows rows) {
    size_t kept = 0;
    size_t scratch = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const Row row = rows.items[i];
        if (!category_is_scratch(row.node->category) || ++scratch <= SCRATCH_SITES_SHOWN) {
            rows.items[i] = rows.items[kept];
            rows.items[kept++] = row;
        }
    }
    return kept;
}

/* Makes a rest for each part, against the listed sites. */
static void make_rests(const RowMaker *maker, const bool *chosen, Rows listed,
                       const Row *last_shown, Rows *rests) {
    const Tree *tree = maker->tree;
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        const Node *parent = tree->site_parents[i];
        const bool is_wanted = is_chosen(chosen, parent) &&
                               !(category_is_scratch(parent->category) && limits_scratch(maker));
        const Node *rest = is_wanted ? rest_of(tree, parent, listed) : NULL;
        if (rest != NULL && (rest->term_count > 0 || row_passes_min(maker, parent)) &&
            (!hides_unchanged(maker->options) || is_worth_showing(maker, rest, last_shown))) {
            rests->items[rests->count++] = row_make(maker, rest);
        }
    }
}

/* Both are in order, and the first has room for the second. */
static Rows merge(Rows rows, Rows others) {
    const Rows merged = {rows.items, rows.count + others.count};
    while (others.count > 0) {
        Row *place = &rows.items[rows.count + others.count - 1];
        const bool is_own = rows.count > 0 && row_compare(&rows.items[rows.count - 1],
                                                          &others.items[others.count - 1]) > 0;
        *place = is_own ? rows.items[--rows.count] : others.items[--others.count];
    }
    return merged;
}

bool site_rows_build(const RowMaker *maker, const bool *chosen, Rows *result, const char **more) {
    const Tree *tree = maker->tree;
    size_t room = tree->site_parent_count;
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        room += count_sites(tree->site_parents[i]);
    }
    Rows sites = {arena_reserve(tree->arena, room, sizeof(Row)), 0};
    Rows rests = {ARENA_NEW(tree->arena, Row, tree->site_parent_count), 0};
    if (sites.items == NULL || rests.items == NULL) {
        return false;
    }
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        if (is_chosen(chosen, tree->site_parents[i]) &&
            !offer_sites(maker, tree->site_parents[i], &sites)) {
            return false;
        }
    }
    array_sort(sites.items, sites.count, sizeof(Row), row_compare);
    const size_t eligible = limits_scratch(maker) ? move_scratch_back(sites) : sites.count;
    const Rows shown = {sites.items, (size_t)amount_min(top_of(maker->options), (Amount)eligible)};
    const bool truncated = shown.count < sites.count;
    *more = truncated
                ? describe_left_out(maker, sites.items + shown.count, sites.count - shown.count)
                : NULL;

    /* The footer sums what --top left out, so a rest row must not count it again. */
    const Rows listed = has_footers(maker->options) ? sites : shown;
    make_rests(maker, chosen, listed,
               truncated && shown.count > 0 ? &shown.items[shown.count - 1] : NULL, &rests);
    array_sort(rests.items, rests.count, sizeof(Row), row_compare);
    *result = merge(shown, rests);
    return !tree->arena->failed;
}
