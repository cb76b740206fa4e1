/* Makes, compares and filters single rows. */
#include "view/build.h"

static Amount rank_of(Sort sort, const Node *node) {
    const Figures shown = change_shown(&node->change);
    if (sort == SORT_COUNT ||
        (sort == SORT_DELTA && node->level == LEVEL_JAVA && kind_is_count(node->kind))) {
        return amount_magnitude(shown.count);
    }
    if (sort == SORT_RESERVED) {
        return amount_magnitude(shown.reserved);
    }
    return sort == SORT_COMMITTED || node->change.status == STATUS_NONE
               ? node->change.after.committed
               : amount_magnitude(shown.committed);
}

static Texts frames_of(const View *view, const Node *node) {
    const Pool *pool = view->tree->pool;
    const Identity *site = node->site != NO_ID ? pool_identity(pool, node->site) : NULL;
    const size_t count = site != NULL ? site->length : 1;
    Texts frames = {ARENA_NEW(view->arena, const char *, count), count, count};
    for (size_t i = 0; i < count; i++) {
        frames.items[i] = site != NULL ? pool_frame_text(pool, site->key[i]).at : node->label;
    }
    return frames;
}

bool is_named_by(const Finding *finding, const Node *node) {
    bool found = false;
    for (size_t i = 0; node->label != NULL && i < finding->names.count; i++) {
        found |= strcmp(node->label, finding->names.items[i]) == 0;
    }
    return found;
}

Row row_make(const View *view, const Node *node) {
    const ViewOptions *options = view->options;
    const bool for_people = options->audience != FOR_SCRIPTS;
    Row row = {node, node->level, node->kind, &node->change, .rank = rank_of(options->sort, node)};
    row.category = node->category != NO_ID ? pool_category(view->tree->pool, node->category) : "";
    row.site = node->label != NULL ? node->label : "";
    if (node->kind == KIND_HEAP_CLASS && for_people && !options->quiet) {
        row.site = label_of_class(view->arena, row.site);
    }
    row.trend = trend_of_node(view->tree, node);
    row.leads =
        row.trend.kind == TREND_GROWING && for_people && !category_is_scratch(node->category);
    if (view_has_sides(view)) {
        const Difference difference = difference_of_node(view->tree, node);
        row.difference = arena_copy(view->arena, &difference, sizeof difference);
        row.leads = difference.significance == DIFFERENCE_REAL;
    }
    row.leads &= options->sort == SORT_DELTA;
    if (node->level == LEVEL_SITE) {
        row.frames = frames_of(view, node);
    } else {
        row.is_pinned = node->level == LEVEL_CATEGORY || kind_table[node->kind].is_total ||
                        (is_default_text(options) && is_named_by(&view->words.lead, node));
    }
    return row;
}

static Amount known_size(const Change *change) {
    return amount_max(change->before.committed, change->after.committed);
}

static int compare_names(const Row *a, const Row *b) {
    int order = COMPARE(a->level == LEVEL_REST, b->level == LEVEL_REST);
    order = order != 0 ? order : strcmp(a->site, b->site);
    order = order != 0 ? order : strcmp(a->category, b->category);
    order = order != 0 ? order : COMPARE(a->kind, b->kind);
    for (size_t i = 0; order == 0 && i < a->frames.count && i < b->frames.count; i++) {
        order = strcmp(a->frames.items[i], b->frames.items[i]);
    }
    order = order != 0 ? order : COMPARE(a->frames.count, b->frames.count);
    return order != 0 ? order : COMPARE(a->node->site, b->node->site);
}

int row_compare(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    int order = COMPARE(b->leads, a->leads);
    order = order != 0 ? order : COMPARE(b->rank, a->rank);
    if (order == 0 && !is_known(a->rank)) {
        const bool unknown = a->change->status == STATUS_UNKNOWN;
        order = COMPARE(unknown, b->change->status == STATUS_UNKNOWN);
        order =
            order != 0 || !unknown ? order : COMPARE(known_size(b->change), known_size(a->change));
    }
    return order != 0 ? order : compare_names(a, b);
}

static bool has_delta(const Change *change) {
    return change->status != STATUS_NONE && change->status != STATUS_UNKNOWN;
}

bool passes_min(const View *view, const Node *node) {
    const Change *change = &node->change;
    const Amount min = view->options->min;
    const Amount committed =
        has_delta(change) ? amount_magnitude(change->delta.committed) : known_size(change);
    const Amount reserved =
        has_delta(change) ? amount_magnitude(change->delta.reserved) : change->after.reserved;
    return min == 0 || committed >= min ||
           (view->options->sort == SORT_RESERVED && reserved >= min);
}

bool row_is_idle(const Row *row) {
    const Change *change = row->change;
    if (row->trend.kind == TREND_GROWING ||
        (row->level == LEVEL_CATEGORY && row->trend.kind == TREND_CHURN)) {
        return false;
    }
    return has_delta(change) ? change->status == STATUS_SAME || !figures_any(change->delta)
                             : !figures_any(change->before) && !figures_any(change->after);
}
