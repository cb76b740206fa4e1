/* Finds the row or the section that the first line links to. */
#include "emit/html/html.h"
#include "judge/accounts.h"

/* The row that holds the first line's figure, where that is known; else NULL. */
static const Node *home_of_lead(const View *view) {
    static const Kind kinds[ACCOUNT_COUNT] = {[ACCOUNT_CONTAINER_SHARED] = KIND_CONTAINER_SHARED,
                                              [ACCOUNT_OTHER_PROCESSES] = KIND_OTHER_PROCESSES,
                                              [ACCOUNT_KERNEL] = KIND_CONTAINER_KERNEL};
    const Tree *tree = view->tree;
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

/* Of the rows that the first line is about, the one whose figure is nearest to the line's. In a tie
 * the most specific row wins: a site, then a table's row, then a part of the breakdown. */
static const Node *find_target(const View *view) {
    const Finding *lead = &view->words.lead;
    const Node *home = home_of_lead(view);
    const Node *best = NULL;
    for (size_t i = view->rows.count; i-- > 0;) {
        const Node *node = view->rows.items[i]->node;
        const bool is_named =
            node == lead->site || (node->level == LEVEL_JAVA && is_named_by(lead, node));
        if (node == home || (lead->balance != NULL && is_named)) {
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

const char *html_find_link(Page *page) {
    page->target = find_target(page->view);
    return page->target != NULL ? "lead" : find_section(page->view);
}
