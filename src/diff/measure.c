/* The one place that decides whether something that a report lacks is 0 or unknown. */
#include "diff/node.h"

static inline size_t first_occurrence_from(const Node *node, size_t sample_index) {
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

/* The node's first entry in the sample, or NULL. */
static const Entry *entry_in(const Plan *plan, const Node *node, size_t sample_index) {
    const size_t next = first_occurrence_from(node, sample_index);
    return next < node->occurrence_count && node->occurrences[next].sample_index == sample_index
               ? node_entry(plan, node, next)
               : NULL;
}

/* Whether the node's parent in that sample lists all of its children. */
static bool is_parent_complete(const Plan *plan, const Node *node, size_t sample_index) {
    const Sample *sample = plan->items[sample_index].sample;
    if (node->list != LIST_SUMMARY) {
        return sample->lists[node->list].completeness == COMPLETENESS_WHOLE;
    }
    const Entry *category =
        node->parent != NULL ? entry_in(plan, node->parent, sample_index) : NULL;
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

static inline Figures sum_entries(const Plan *plan, const Node *node, size_t sample_index) {
    if (!node->has_several && node->occurrence_count == plan->count) {
        return node_entry(plan, node, sample_index)->figures;
    }
    Figures sum = {0};
    size_t members = 0;
    for (size_t i = first_occurrence_from(node, sample_index);
         i < node->occurrence_count && node->occurrences[i].sample_index == sample_index; i++) {
        const Figures figures = node_entry(plan, node, i)->figures;
        sum = members++ == 0 ? figures : figures_add(sum, figures);
    }
    return members > 0 ? sum : absent(plan, node, sample_index);
}

/* A cut report or a .diff may list only some of the sites that share a key. */
static bool lists_all_members(const Plan *plan, const Node *node, size_t sample_index,
                              Figures sum) {
    if (node->level != LEVEL_SITE || !(node->is_loose || node->has_several) ||
        is_parent_complete(plan, node, sample_index) ||
        (plan->mode == MODE_PAIR && plan_first(plan)->kind == REPORT_BASELINE)) {
        return true;
    }
    if (node->site == NO_ID || node->parent->is_sum) {
        return false;
    }
    /* No room is left in the part for another member. The two are rounded separately. */
    const Amount room =
        amount_subtract(sum_entries(plan, node->parent, sample_index).reserved, sum.reserved);
    return is_known(room) && amount_magnitude(room) <= plan->items[sample_index].sample->unit;
}

/* Whether the sample's resident memory is divided too coarsely to give this row. Every split finds
 * the heap, the code and the files alike. */
static bool needs_finer_split(const Plan *plan, const Node *node, size_t sample_index) {
    return plan->items[sample_index].sample->split != plan->split &&
           kind_table[node->kind].depends_on_split && node->category != CATEGORY_JAVA_HEAP &&
           node->category != CATEGORY_CODE;
}

/* The figures in one sample, of a node that has no terms. */
static inline Figures figures_in(const Plan *plan, const Node *node, size_t sample_index) {
    if (node->is_sum) {
        return (Figures){node->values[sample_index], UNKNOWN, UNKNOWN};
    }
    Figures sum = sum_entries(plan, node, sample_index);
    if (needs_finer_split(plan, node, sample_index) ||
        !lists_all_members(plan, node, sample_index, sum)) {
        return UNKNOWN_FIGURES;
    }
    if (node->count_source != NULL) {
        sum.count = sum_entries(plan, node->count_source, sample_index).count;
    }
    return sum;
}

static bool has_terms(const Node *node) {
    return node->is_sum && node->values == NULL;
}

/* Visits only the samples that list the node: most sites are in few samples of a long log. Each
 * entry is in another report's memory, and a short loop lets the CPU fetch several at once. */
static void add_sparse_values(const Plan *plan, const Node *node, bool subtract, Figures *samples) {
    const bool is_count = kind_is_count(node->kind);
    for (size_t i = 0; i < node->occurrence_count; i++) {
        const Figures *figures = &node_entry(plan, node, i)->figures;
        Figures *sums = &samples[node->occurrences[i].sample_index];
        const Amount value = is_count ? figures->count : figures->committed;
        Amount *sum = is_count ? &sums->count : &sums->committed;
        *sum = subtract ? amount_subtract(*sum, value) : amount_add(*sum, value);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): a few deep at most, for a rest, its functions, their sites */
static void add_samples(const Plan *plan, const Node *node, bool subtract, bool values_only,
                        Figures *samples) {
    if (values_only && node_is_sparse(plan, node)) {
        add_sparse_values(plan, node, subtract, samples);
    } else if (has_terms(node)) {
        if (node->whole != NULL) {
            add_samples(plan, node->whole, subtract, values_only, samples);
            subtract = !subtract;
        }
        for (size_t i = 0; i < node->term_count; i++) {
            add_samples(plan, node->terms[i], subtract, values_only, samples);
        }
    } else {
        for (size_t i = 0; i < plan->count; i++) {
            const Figures figures = figures_in(plan, node, i);
            samples[i] =
                subtract ? figures_subtract(samples[i], figures) : figures_add(samples[i], figures);
        }
    }
}

const Figures *node_samples(const Plan *plan, const Node *node, bool values_only) {
    memset(plan->samples, 0, plan->count * sizeof *plan->samples);
    add_samples(plan, node, false, values_only, plan->samples);
    return plan->samples;
}

/* Each figure's median over the runs that know it. */
static Figures take_medians(const Plan *plan, const Node *node, Span side) {
    const Figures *samples = node_samples(plan, node, false);
    Amount *values = plan->scratch;
    size_t counts[3] = {0};
    for (size_t i = side.first; i < side.first + side.count; i++) {
        const Figures figures = samples[i];
        const Amount all[3] = {figures.committed, figures.reserved, figures.count};
        for (size_t j = 0; j < 3 && is_known(node_value(node, figures)); j++) {
            values[j * side.count + counts[j]] = all[j];
            counts[j] += is_known(all[j]);
        }
    }
    return (Figures){amounts_median(values, counts[0]),
                     amounts_median(values + side.count, counts[1]),
                     amounts_median(values + 2 * side.count, counts[2])};
}

static Figures side_of(const Node *node, bool is_after) {
    return is_after ? node->change.after : node->change.before;
}

/* A sum is worked out from the sides of its terms, which are settled already. Under --vs most sums
 * take medians of their own. A part and its rest do not, so that the rows of a part add up. */
static inline Figures take_side(const Plan *plan, const Node *node, bool is_after) {
    const Span side = is_after ? plan->after : plan->before;
    Figures figures = {0};
    if (plan->mode == MODE_SIDES &&
        !(has_terms(node) && (node->level == LEVEL_REST || node->level == LEVEL_PART))) {
        figures = take_medians(plan, node, side);
    } else if (has_terms(node)) {
        for (size_t i = 0; i < node->term_count; i++) {
            figures = figures_add(figures, side_of(node->terms[i], is_after));
        }
        figures = node->whole != NULL ? figures_subtract(side_of(node->whole, is_after), figures)
                                      : figures;
    } else {
        figures = figures_in(plan, node, side.first);
    }
    return is_known(node_value(node, figures)) ? figures : UNKNOWN_FIGURES;
}

/* Whether a sample of that side has a line for the node, if only with figures of 0. A .diff prints
 * such a line for what is new or gone, so there it does not count. */
/* NOLINTNEXTLINE(misc-no-recursion): as add_samples */
static bool is_printed(const Plan *plan, const Node *node, Span side) {
    bool printed = node->is_sum && (node->whole != NULL || node->values != NULL);
    for (size_t i = 0; node->is_sum && !printed && i < node->term_count; i++) {
        printed = is_printed(plan, node->terms[i], side);
    }
    for (size_t i = side.first; !node->is_sum && !printed && i < side.first + side.count; i++) {
        printed = entry_in(plan, node, i) != NULL &&
                  (plan->items[i].sample->kind == REPORT_PLAIN || node->level == LEVEL_INFO);
    }
    return printed;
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
    change->after = take_side(plan, node, true);
    change->before = plan->mode != MODE_SNAPSHOT ? take_side(plan, node, false) : UNKNOWN_FIGURES;
    change->delta = figures_subtract(change->after, change->before);
    const bool in_after = figures_any(change->after) || is_printed(plan, node, plan->after);
    const bool in_before = figures_any(change->before) || is_printed(plan, node, plan->before);
    if (plan->mode == MODE_SNAPSHOT) {
        change->status = STATUS_NONE;
    } else if (!is_known(node_value(node, change->delta))) {
        change->status = STATUS_UNKNOWN;
    } else if (is_rounding(plan, node, change->delta)) {
        change->status = STATUS_SAME;
    } else if (in_before != in_after) {
        change->status = in_after ? STATUS_NEW : STATUS_GONE;
    } else {
        change->status = figures_any(change->delta) ? STATUS_CHANGED : STATUS_SAME;
    }
}
