#include "diff/row.h"

Amount row_rank(const Settings *settings, const Change *change) {
    const Figures figures = change_shown(change);
    switch (settings->sort) {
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
    const Site *site = pool_site(tree->pool, node->site);
    const char **frames = ARENA_NEW(tree->arena, const char *, site->depth);
    for (size_t i = 0; frames != NULL && i < site->depth; i++) {
        frames[row->frame_count++] = pool_frame(tree->pool, site->frames[i])->text;
    }
    row->frames = frames;
}

Row row_make(const RowMaker *maker, const Node *node) {
    const Settings *settings = maker->settings;
    Row row = {.level = node->level,
               .part = node->part,
               .category =
                   node->category != NO_ID ? pool_category(maker->tree->pool, node->category) : "",
               .site = node->label != NULL ? node->label : "",
               .change = &node->change,
               .course = course_of_node(maker->tracer, node),
               .is_leaf = node->level == LEVEL_SITE || node->level == LEVEL_REST ||
                          part_is_resident_addend(node->part),
               .node = node,
               .rank = row_rank(settings, &node->change)};
    row.leads = row.course.trend == TREND_GROWING && settings_for_people(settings) &&
                settings->sort == SORT_DELTA && !category_is_scratch(node->category);
    if (node->level == LEVEL_SITE) {
        set_frames(maker->tree, &row);
    }
    return row;
}

static Amount known_size(const Change *change) {
    return amount_max(change->before.committed, change->after.committed);
}

static int compare_names(const Row *a, const Row *b) {
    int order = COMPARE(a->level, b->level);
    order = order != 0 ? order : strcmp(a->site, b->site);
    order = order != 0 ? order : strcmp(a->category, b->category);
    order = order != 0 ? order : COMPARE(a->part, b->part);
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
    const Amount min = maker->settings->min;
    if (change->status == STATUS_NONE || change->status == STATUS_UNKNOWN) {
        return min == 0 || known_size(change) >= min ||
               (maker->settings->sort == SORT_RESERVED && change->after.reserved >= min);
    }
    return min == 0 || amount_magnitude(change->delta.committed) >= min ||
           (maker->settings->sort == SORT_RESERVED &&
            amount_magnitude(change->delta.reserved) >= min);
}

bool row_is_idle(const Row *row) {
    const Change *change = row->change;
    if (row->course.trend == TREND_GROWING ||
        (row->level == LEVEL_CATEGORY && row->course.trend == TREND_CHURN)) {
        return false;
    }
    if (change->status == STATUS_NONE || change->status == STATUS_UNKNOWN) {
        return !figures_any(change->before) && !figures_any(change->after);
    }
    return change->status == STATUS_SAME || !figures_any(change->delta);
}
