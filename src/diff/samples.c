#include "diff/samples.h"

/* Some consecutive samples, to which nodes are added or from which they are taken. */
typedef struct {
    size_t first;
    size_t count;
    Figures *figures;
    bool subtract;
    bool printed; /* one of those samples has a line for it */
} Window;

/* A site and its part are rounded separately. */
enum {
    ROUNDING_UNITS = 1
};

static inline void apply(const Window *window, size_t sample, Figures figures) {
    Figures *sum = &window->figures[sample - window->first];
    *sum = window->subtract ? figures_subtract(*sum, figures) : figures_add(*sum, figures);
}

/* A .diff prints what is new or gone with figures of 0. */
static bool is_printed(const Report *report, Figures figures) {
    return report->kind == REPORT_PLAIN || figures_any(figures);
}

/* In MB or GB, what is too small to print can still be thousands of blocks. */
static Figures nothing(const Report *report, bool counted) {
    return (Figures){0, 0, counted && report->unit <= KIB ? 0 : UNKNOWN};
}

static Figures part_sample(const Tree *tree, const Node *node, size_t index) {
    const Sample *sample = &tree->timeline.samples[index];
    const Category *block = node->blocks[index];
    const Figures *figures = category_part(block, node->part);
    if (figures != NULL) {
        return *figures;
    }
    const bool may_be_lost = block != NULL ? !block->complete : sample->cut;
    return node->level == LEVEL_INFO || may_be_lost ? UNKNOWN_FIGURES
                                                    : nothing(sample->report, node->counted);
}

static Figures category_sample(const Tree *tree, const Node *node, size_t index) {
    const Sample *sample = &tree->timeline.samples[index];
    const Category *block = node->blocks[index];
    Figures figures = block != NULL ? block->figures
                      : sample->cut ? UNKNOWN_FIGURES
                                    : nothing(sample->report, false);
    figures.count =
        node->malloc_part != NULL ? part_sample(tree, node->malloc_part, index).count : UNKNOWN;
    return figures;
}

static void apply_blocks(const Tree *tree, const Node *node, Window *window) {
    const bool is_category = node->part == PART_NONE;
    for (size_t i = window->first; i < window->first + window->count; i++) {
        const Figures figures =
            is_category ? category_sample(tree, node, i) : part_sample(tree, node, i);
        const bool has_line = is_category ? node->blocks[i] != NULL
                                          : category_part(node->blocks[i], node->part) != NULL;
        window->printed |= has_line && (node->level == LEVEL_INFO ||
                                        is_printed(tree->timeline.samples[i].report, figures));
        apply(window, i, figures);
    }
}

const Item *node_item(const Tree *tree, const Node *node, size_t occurrence) {
    const Occurrence at = node->occurrences[occurrence];
    return &report_list(tree->timeline.samples[at.sample].report, node->list).items[at.index];
}

static size_t first_occurrence_from(const Node *node, size_t sample) {
    size_t low = 0;
    for (size_t high = node->occurrence_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (node->occurrences[middle].sample < sample) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A cut report or a .diff may list only some of the sites that share a key. */
static bool lists_all_members(const Tree *tree, const Node *node, size_t sample, Figures sum,
                              size_t members) {
    const Timeline *timeline = &tree->timeline;
    if (node->list == LIST_RESIDENT ||
        (timeline->count == 2 && timeline_first(timeline)->kind == REPORT_BASELINE)) {
        return true;
    }
    if (node->key == KEY_EXACT) {
        return members == node->most_members;
    }
    if (node->key == KEY_LABEL || node->parent->source != SOURCE_BLOCKS) {
        return false;
    }
    /* No room is left in the part for another member. */
    const Amount room =
        amount_subtract(part_sample(tree, node->parent, sample).reserved, sum.reserved);
    return is_known(room) &&
           amount_magnitude(room) <= ROUNDING_UNITS * timeline->samples[sample].report->unit;
}

static Figures unlisted(const Node *node, const Report *report) {
    if (report->listing[node->list] != LISTING_WHOLE || node->level == LEVEL_INFO) {
        return UNKNOWN_FIGURES;
    }
    return node->list == LIST_RESIDENT ? (Figures){0, UNKNOWN, UNKNOWN}
                                       : nothing(report, node->list == LIST_MALLOC);
}

static void apply_occurrences(const Tree *tree, const Node *node, Window *window) {
    const size_t end = window->first + window->count;
    size_t next = first_occurrence_from(node, window->first);
    if (node->list == LIST_MALLOC && tree->all_malloc_listed) {
        /* The other samples would add 0, and most sites are in few samples of a long log. */
        for (; next < node->occurrence_count && node->occurrences[next].sample < end; next++) {
            const Occurrence at = node->occurrences[next];
            apply(window, at.sample, tree->site_items[at.sample][at.index].figures);
            window->printed = true;
        }
        return;
    }
    for (size_t sample = window->first; sample < end; sample++) {

        const Report *report = tree->timeline.samples[sample].report;
        Figures sum = {0};
        size_t members = 0;
        for (; next < node->occurrence_count && node->occurrences[next].sample == sample;
             next++, members++) {
            sum = figures_add(sum, node_item(tree, node, next)->figures);
        }
        if (members == 0) {
            sum = unlisted(node, report);
        } else if (report->listing[node->list] != LISTING_WHOLE &&
                   !lists_all_members(tree, node, sample, sum, members)) {
            sum = UNKNOWN_FIGURES;
        }
        window->printed |= members > 0 && is_printed(report, sum);
        apply(window, sample, sum);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): two deep at most, for a rest, its functions, their sites */
static void apply_node(const Tree *tree, const Node *node, Window *window) {
    if (node->source == SOURCE_BLOCKS) {
        apply_blocks(tree, node, window);
    } else if (node->source == SOURCE_OCCURRENCES) {
        apply_occurrences(tree, node, window);
    } else {
        const bool subtract = window->subtract;
        if (node->whole != NULL) {
            apply_node(tree, node->whole, window);
            window->printed = true;
            window->subtract = !subtract;
        }
        for (size_t i = 0; i < node->term_count; i++) {
            apply_node(tree, node->terms[i], window);
        }
        window->subtract = subtract;
    }
}

void node_samples(const Tree *tree, const Node *node, Figures *samples) {
    Window window = {.count = tree->timeline.count, .figures = samples};
    memset(samples, 0, window.count * sizeof *samples);
    apply_node(tree, node, &window);
}

static bool take_sample(const Tree *tree, const Node *node, size_t index, Figures *figures) {
    Window window = {.first = index, .count = 1, .figures = figures};
    *figures = (Figures){0};
    apply_node(tree, node, &window);
    if (!is_known(node_value(node, *figures))) {
        *figures = UNKNOWN_FIGURES;
    }
    return window.printed;
}

/* A function's sites are each rounded on their own. */
static bool is_rounding(const Tree *tree, const Node *node, Figures delta) {
    const bool is_function = node->level == LEVEL_SITE && node->source == SOURCE_TERMS;
    const Amount rounding =
        timeline_rounding(&tree->timeline) * (is_function ? (Amount)node->term_count : 1);
    return rounding > 0 && !part_is_tally(node->part) && !part_is_of_process(node->part) &&
           amount_magnitude(delta.committed) <= rounding &&
           amount_magnitude(delta.reserved) <= rounding;
}

void node_settle(const Tree *tree, Node *node) {
    Change *change = &node->change;
    *change = (Change){UNKNOWN_FIGURES, UNKNOWN_FIGURES, UNKNOWN_FIGURES, STATUS_NONE};
    const bool in_after = take_sample(tree, node, tree->timeline.count - 1, &change->after);
    if (tree->timeline.count == 1) {
        return;
    }
    const bool in_before = take_sample(tree, node, 0, &change->before);
    change->delta = figures_subtract(change->after, change->before);
    if (!is_known(node_value(node, change->delta))) {
        change->status = STATUS_UNKNOWN;
    } else if (is_rounding(tree, node, change->delta)) {
        change->status = STATUS_SAME;
    } else if (in_before != in_after) {
        change->status = in_after ? STATUS_NEW : STATUS_GONE;
    } else {
        change->status = figures_any(change->delta) ? STATUS_CHANGED : STATUS_SAME;
    }
}
