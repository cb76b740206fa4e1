#include "diff/measure.h"

/* Some consecutive samples, to which nodes are added or from which they are taken. */
typedef struct {
    size_t first;
    size_t count;
    Figures *figures;
    bool subtract;
    bool values_only; /* it spans all samples, and the other figures need not be right */
    bool printed;     /* one of those samples has a line for it */
} Window;

/* A site and its part are rounded separately. */
enum {
    ROUNDING_UNITS = 1
};

static size_t first_occurrence_from(const Node *node, size_t sample_index) {
    size_t low = 0;
    for (size_t high = node->occurrence_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (node->occurrences[middle].sample_index < sample_index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* For a node with at most one entry a sample. NULL if this sample has none. */
static const Entry *entry_in(const Plan *plan, const Node *node, size_t sample_index) {
    const size_t next = first_occurrence_from(node, sample_index);
    return next < node->occurrence_count && node->occurrences[next].sample_index == sample_index
               ? node_entry(plan, node, next)
               : NULL;
}

/* Whether the node's parent in that sample lists all of its children. */
static bool is_parent_complete(const Plan *plan, const Node *node, size_t sample_index) {
    if (node->list != LIST_SUMMARY) {
        return plan->items[sample_index].sample->lists[node->list].completeness ==
               COMPLETENESS_WHOLE;
    }
    const Entry *category =
        node->parent != NULL ? entry_in(plan, node->parent, sample_index) : NULL;
    const Sample *sample = plan->items[sample_index].sample;
    return category != NULL
               ? category->complete
               : !plan->items[sample_index].cut && sample->has_nmt && !sample->has_total_only;
}

/* The figures of a node in a sample that lacks it. */
static Figures absent(const Plan *plan, const Node *node, size_t sample_index) {
    if (node->level == LEVEL_INFO || !is_parent_complete(plan, node, sample_index)) {
        return UNKNOWN_FIGURES;
    }
    /* In MB or GB, what is too small to print can still be thousands of blocks. */
    const bool exact =
        !list_table[node->list].from_nmt || plan->items[sample_index].sample->unit <= KIB;
    return (Figures){0, kind_table[node->kind].measure == MEASURE_MEMORY ? 0 : UNKNOWN,
                     node->counted && exact ? 0 : UNKNOWN};
}

static Figures part_in(const Plan *plan, const Node *part, size_t sample_index) {
    const Entry *entry = entry_in(plan, part, sample_index);
    return entry != NULL ? entry->figures : absent(plan, part, sample_index);
}

/* A cut report or a .diff may list only some of the sites that share a key. */
static bool lists_all_members(const Plan *plan, const Node *node, size_t sample_index, Figures sum,
                              size_t members) {
    if (node->level != LEVEL_SITE || is_parent_complete(plan, node, sample_index) ||
        (plan->mode == MODE_PAIR && plan_first(plan)->kind == REPORT_BASELINE)) {
        return true;
    }
    if (node->key == KEY_EXACT) {
        return members == node->most_members;
    }
    if (node->key == KEY_LABEL || node->parent->is_sum) {
        return false;
    }
    /* No room is left in the part for another member. */
    const Amount room =
        amount_subtract(part_in(plan, node->parent, sample_index).reserved, sum.reserved);
    return is_known(room) &&
           amount_magnitude(room) <= ROUNDING_UNITS * plan->items[sample_index].sample->unit;
}

/* A .diff prints what is new or gone with figures of 0. */
static bool is_printed(const Node *node, const Sample *sample, Figures figures) {
    return sample->kind == REPORT_PLAIN || node->level == LEVEL_INFO || figures_any(figures);
}

/* The other samples would add 0, and most sites are in few samples of a long log. Each entry is in
 * another report's memory, and a short loop lets the processor fetch several at once. */
static void apply_values(const Plan *plan, const Node *node, const Window *window) {
    const bool is_count = kind_is_count(node->kind);
    for (size_t i = 0; i < node->occurrence_count; i++) {
        const Figures *figures = &node_entry(plan, node, i)->figures;
        Figures *sums = &window->figures[node->occurrences[i].sample_index];
        const Amount value = is_count ? figures->count : figures->committed;
        Amount *sum = is_count ? &sums->count : &sums->committed;
        *sum = window->subtract ? amount_subtract(*sum, value) : amount_add(*sum, value);
    }
}

/* Every split finds the heap, the code and the files alike. */
static bool depends_on_split(const Node *node) {
    return kind_table[node->kind].depends_on_split && node->category != CATEGORY_JAVA_HEAP &&
           node->category != CATEGORY_CODE;
}

/* A node's figures in one sample. *next is its first occurrence from there on, and is moved on. */
static inline Figures sum_entries(const Plan *plan, const Node *node, size_t sample_index,
                                  size_t *next, bool *printed) {
    Figures sum = {0};
    size_t members = 0;
    for (; *next < node->occurrence_count && node->occurrences[*next].sample_index == sample_index;
         ++*next, members++) {
        const Figures figures = node_entry(plan, node, *next)->figures;
        sum = members == 0 ? figures : figures_add(sum, figures);
    }
    if (members == 0) {
        sum = absent(plan, node, sample_index);
    } else if (!lists_all_members(plan, node, sample_index, sum, members)) {
        sum = UNKNOWN_FIGURES;
    }
    if (node->list == LIST_RESIDENT && plan->items[sample_index].sample->split != plan->split &&
        depends_on_split(node)) {
        sum = UNKNOWN_FIGURES;
    }
    if (node->count_source != NULL) {
        sum.count = part_in(plan, node->count_source, sample_index).count;
    }
    *printed |= members > 0 && is_printed(node, plan->items[sample_index].sample, sum);
    return sum;
}

static void apply_entries(const Plan *plan, const Node *node, Window *window) {
    size_t next = first_occurrence_from(node, window->first);
    for (size_t i = 0; i < window->count; i++) {
        const Figures figures = sum_entries(plan, node, window->first + i, &next, &window->printed);
        Figures *sum = &window->figures[i];
        *sum = window->subtract ? figures_subtract(*sum, figures) : figures_add(*sum, figures);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): two deep at most, for a rest, its functions, their sites */
static void apply_node(const Plan *plan, const Node *node, Window *window) {
    if (window->values_only && node_is_sparse(plan, node)) {
        apply_values(plan, node, window);
    } else if (!node->is_sum) {
        apply_entries(plan, node, window);
    } else if (node->values != NULL) {
        for (size_t i = 0; i < window->count; i++) {
            const Figures figures = {node->values[window->first + i], UNKNOWN, UNKNOWN};
            window->figures[i] =
                (window->subtract ? figures_subtract : figures_add)(window->figures[i], figures);
        }
        window->printed = true;
    } else {
        const bool subtract = window->subtract;
        if (node->whole != NULL) {
            apply_node(plan, node->whole, window);
            window->subtract = !subtract;
        }
        for (size_t i = 0; i < node->term_count; i++) {
            apply_node(plan, node->terms[i], window);
        }
        window->subtract = subtract;
    }
}

void node_samples(const Plan *plan, const Node *node, bool values_only, Figures *samples) {
    Window window = {.count = plan->count, .figures = samples, .values_only = values_only};
    memset(samples, 0, window.count * sizeof *samples);
    apply_node(plan, node, &window);
}

static bool take_sample(const Plan *plan, const Node *node, size_t index, Figures *figures) {
    Window window = {.first = index, .count = 1, .figures = figures};
    if (node->is_sum) {
        *figures = (Figures){0};
        apply_node(plan, node, &window);
    } else {
        size_t next = first_occurrence_from(node, index);
        *figures = sum_entries(plan, node, index, &next, &window.printed);
    }
    if (!is_known(node_value(node, *figures))) {
        *figures = UNKNOWN_FIGURES;
    }
    return window.printed;
}

/* Each figure's median over the runs that know it. */
static bool take_medians(const Plan *plan, const Node *node, Span side, Figures *figures) {
    Amount *values = plan->side_scratch;
    size_t counts[3] = {0};
    bool printed = false;
    for (size_t i = side.first; i < side.first + side.count; i++) {
        printed |= take_sample(plan, node, i, figures);
        const Amount all[3] = {figures->committed, figures->reserved, figures->count};
        for (size_t j = 0; j < 3; j++) {
            values[j * side.count + counts[j]] = all[j];
            counts[j] += is_known(all[j]);
        }
    }
    *figures =
        (Figures){amounts_median(values, counts[0]), amounts_median(values + side.count, counts[1]),
                  amounts_median(values + 2 * side.count, counts[2])};
    return printed;
}

/* A rest is worked out from the sides of its part and sites, which are settled already. With
 * several runs a side it must be, since medians do not add up. */
static bool take_side(const Plan *plan, const Node *node, bool is_after, Figures *figures) {
    const Span side = is_after ? plan->after : plan->before;
    const bool is_rest = node->is_sum && node->whole != NULL;
    if (!is_rest && plan->mode != MODE_SIDES) {
        return take_sample(plan, node, side.first, figures);
    }
    if (!is_rest && !(node->is_sum && node->level == LEVEL_PART)) {
        return take_medians(plan, node, side, figures);
    }
    Figures terms = {0};
    for (size_t i = 0; i < node->term_count; i++) {
        terms = figures_add(terms, is_after ? node->terms[i]->change.after
                                            : node->terms[i]->change.before);
    }
    *figures = node->whole == NULL
                   ? terms
                   : figures_subtract(
                         is_after ? node->whole->change.after : node->whole->change.before, terms);
    *figures = is_known(node_value(node, *figures)) ? *figures : UNKNOWN_FIGURES;
    return true;
}

/* A function's sites are each rounded on their own. */
static bool is_rounding(const Plan *plan, const Node *node, Figures delta) {
    const bool is_function = node->level == LEVEL_SITE && node->is_sum;
    const Amount rounding = plan_rounding(plan) * (is_function ? (Amount)node->term_count : 1);
    return rounding > 0 && !kind_is_count(node->kind) && kind_is_from_nmt(node->kind) &&
           amount_magnitude(delta.committed) <= rounding &&
           amount_magnitude(delta.reserved) <= rounding;
}

void node_settle(const Plan *plan, Node *node) {
    Change *change = &node->change;
    *change = (Change){UNKNOWN_FIGURES, UNKNOWN_FIGURES, UNKNOWN_FIGURES, STATUS_NONE};
    const bool in_after = take_side(plan, node, true, &change->after);
    if (plan->mode == MODE_SNAPSHOT) {
        return;
    }
    const bool in_before = take_side(plan, node, false, &change->before);
    change->delta = figures_subtract(change->after, change->before);
    if (!is_known(node_value(node, change->delta))) {
        change->status = STATUS_UNKNOWN;
    } else if (is_rounding(plan, node, change->delta)) {
        change->status = STATUS_SAME;
    } else if (in_before != in_after) {
        change->status = in_after ? STATUS_NEW : STATUS_GONE;
    } else {
        change->status = figures_any(change->delta) ? STATUS_CHANGED : STATUS_SAME;
    }
}
