#include "view/row.h"

#include "diff/label.h"

Amount row_rank(const ViewOptions *options, const Change *change) {
    const Figures figures = change_shown(change);
    switch (options->sort) {
    case SORT_COMMITTED:
        return change->after.committed;
    case SORT_RESERVED:
        return amount_magnitude(figures.reserved);
    case SORT_COUNT:
        return amount_magnitude(figures.count);
    default:
        return change->status == STATUS_NONE ? figures.committed
                                             : amount_magnitude(figures.committed);
    }
}

static void set_frames(const Tree *tree, Row *row) {
    const Node *node = row->node;
    if (node->site == NO_ID) {
        row->frames = &node->label;
        row->frame_count = 1;
        return;
    }
    const Identity *site = pool_identity(tree->pool, node->site);
    const char **frames = ARENA_NEW(tree->arena, const char *, site->length);
    for (size_t i = 0; frames != NULL && i < site->length; i++) {
        frames[row->frame_count++] = pool_frame_text(tree->pool, site->key[i]).at;
    }
    row->frames = frames;
}

static Numeral round_p(double p) {
    return p < 0.01   ? (Numeral){"< 0.01"}
           : p < 0.05 ? (Numeral){"< 0.05"}
                      : numeral_ratio(amount_round(p * 100), 100, 2);
}

static void set_difference(const RowMaker *maker, Row *row) {
    RowDifference *difference = ARENA_NEW(maker->tree->arena, RowDifference, 1);
    if (difference != NULL) {
        difference->figures = difference_of_node(maker->series, row->node);
        difference->p = difference->figures.significance != DIFFERENCE_NONE
                            ? numeral_probability(difference->figures.p)
                            : (Numeral){""};
        difference->rough_p =
            difference->p.text[0] != '\0' ? round_p(difference->figures.p) : difference->p;
        row->leads = difference->figures.significance == DIFFERENCE_REAL &&
                     maker->options->sort == SORT_DELTA;
    }
    row->difference = difference;
}

static bool is_named(const RowMaker *maker, const Node *node) {
    bool found = false;
    for (size_t i = 0;
         node->label != NULL && is_plain_text(maker->options) && i < maker->names->count; i++) {
        found |= strcmp(node->label, maker->names->items[i]) == 0;
    }
    return found;
}

Row row_make(const RowMaker *maker, const Node *node) {
    const ViewOptions *options = maker->options;
    Row row = {.level = node->level,
               .kind = node->kind,
               .category =
                   node->category != NO_ID ? pool_category(maker->tree->pool, node->category) : "",
               .site = node->label != NULL ? node->label : "",
               .change = &node->change,
               .trend = trend_of_node(maker->series, node),
               .is_leaf = node->level == LEVEL_SITE || node->level == LEVEL_REST ||
                          (!kind_is_from_nmt(node->kind) && kind_table[node->kind].adds_up),
               .node = node,
               .rank = row_rank(options, &node->change)};
    if (node->level == LEVEL_JAVA && kind_is_count(node->kind) && options->sort == SORT_DELTA) {
        row.rank = amount_magnitude(change_shown(&node->change).count);
    }
    if (node->kind == KIND_HEAP_CLASS && options->policy.for_people && !options->quiet) {
        row.site = label_of_class(maker->tree->arena, row.site);
    }
    if (node->kind == KIND_THREAD_GROUP && strchr(row.site, '*') != NULL) {
        row.example = pool_example(maker->tree->pool, row.site);
    }
    row.leads = row.trend.kind == TREND_GROWING && options->policy.for_people &&
                options->sort == SORT_DELTA && !category_is_scratch(node->category);
    if (maker->tree->plan->mode == MODE_SIDES) {
        set_difference(maker, &row);
    }
    if (node->level == LEVEL_SITE) {
        set_frames(maker->tree, &row);
    }
    row.is_named = node->level != LEVEL_SITE && is_named(maker, node);
    return row;
}

static Amount known_size(const Change *change) {
    return amount_max(change->before.committed, change->after.committed);
}

int row_compare_kinds(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    return COMPARE(kind_table[a->kind].order, kind_table[b->kind].order);
}

static int compare_names(const Row *a, const Row *b) {
    int order = COMPARE(a->level == LEVEL_REST, b->level == LEVEL_REST);
    order = order != 0 ? order : strcmp(a->site, b->site);
    order = order != 0 ? order : strcmp(a->category, b->category);
    order = order != 0 ? order : row_compare_kinds(a, b);
    for (size_t i = 0; order == 0 && i < a->frame_count && i < b->frame_count; i++) {
        order = strcmp(a->frames[i], b->frames[i]);
    }
    order = order != 0 ? order : COMPARE(a->frame_count, b->frame_count);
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

bool row_passes_min(const RowMaker *maker, const Node *node) {
    const Change *change = &node->change;
    const Amount min = maker->options->min;
    if (change->status == STATUS_NONE || change->status == STATUS_UNKNOWN) {
        return min == 0 || known_size(change) >= min ||
               (maker->options->sort == SORT_RESERVED && change->after.reserved >= min);
    }
    return min == 0 || amount_magnitude(change->delta.committed) >= min ||
           (maker->options->sort == SORT_RESERVED &&
            amount_magnitude(change->delta.reserved) >= min);
}

bool row_is_idle(const Row *row) {
    const Change *change = row->change;
    if (row->trend.kind == TREND_GROWING ||
        (row->level == LEVEL_CATEGORY && row->trend.kind == TREND_CHURN)) {
        return false;
    }
    if (change->status == STATUS_NONE || change->status == STATUS_UNKNOWN) {
        return !figures_any(change->before) && !figures_any(change->after);
    }
    return change->status == STATUS_SAME || !figures_any(change->delta);
}
