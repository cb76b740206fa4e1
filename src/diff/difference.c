/* The two-sided Mann-Whitney test says how likely two sides' values are to be this far apart by
 * chance. Equal values share the mean of their ranks. Ranks are doubled, to keep them whole. */
#include "diff/search.h"

enum {
    LARGEST_EXACT_SIDE = 20 /* beyond that, the test uses the normal curve */
};

const char *significance_name(Significance significance) {
    return significance == DIFFERENCE_REAL    ? "real"
           : significance == DIFFERENCE_NOISE ? "noise"
                                              : "";
}

/* Counts the ways to pick that many of the ranks, by their sum. */
static double exact_p(const Amount *ranks, size_t count, size_t picked, Amount distance,
                      Arena *arena) {
    const size_t width = count * (count + 1) + 1;
    double *ways = block_resize(arena, NULL, (picked + 1) * width, sizeof *ways);
    memset(ways, 0, (picked + 1) * width * sizeof *ways);
    ways[0] = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t rank = (size_t)ranks[i];
        for (size_t size = i < picked ? i + 1 : picked; size > 0; size--) {
            for (size_t sum = rank; sum <= size * rank && sum < width; sum++) {
                ways[size * width + sum] += ways[(size - 1) * width + sum - rank];
            }
        }
    }
    const Amount mean = (Amount)(picked * (count + 1));
    double as_far = 0;
    double all = 0;
    for (size_t sum = 0; sum < width; sum++) {
        all += ways[picked * width + sum];
        as_far += amount_magnitude((Amount)sum - mean) >= distance ? ways[picked * width + sum] : 0;
    }
    block_free(ways);
    return as_far / all;
}

/* Both tails of the normal curve, by Abramowitz and Stegun's formula 26.2.19. */
static double normal_p(double distance, double variance) {
    /* Newton's method, since the program links to no maths library. */
    double root = variance + 1;
    for (int i = 0; i < 64; i++) {
        root = (root + variance / root) / 2;
    }
    const double z = distance / root;
    double power =
        1 +
        z * (0.0498673470 +
             z * (0.0211410061 +
                  z * (0.0032776263 + z * (0.0000380036 + z * (0.0000488906 + z * 0.0000053830)))));
    for (int i = 0; i < 4; i++) {
        power *= power;
    }
    return 1 / power;
}

/* values has those of BEFORE, in order, and then those of AFTER. It has room for as many again. */
static double rank_test(Amount *values, size_t before, size_t after, Arena *arena) {
    const size_t count = before + after;
    Amount *ranks = memcpy(values + count, values, count * sizeof *values);
    amounts_median(ranks, count); /* sorts them */
    if (ranks[0] == ranks[count - 1]) {
        return 1;
    }
    Amount excess = -(Amount)before * (Amount)(count + 1); /* of BEFORE's ranks, over their mean */
    double ties = 0;
    for (size_t first = 0, end = 0, next = 0; first < count; first = end) {
        const Amount value = ranks[first];
        while (end < count && ranks[end] == value) {
            end++;
        }
        for (size_t i = first; i < end; i++) {
            ranks[i] = (Amount)(first + end + 1);
        }
        for (; next < before && values[next] == value; next++) {
            excess += ranks[first];
        }
        const double tied = (double)(end - first);
        ties += tied * tied * tied - tied;
    }
    if (before <= LARGEST_EXACT_SIDE && after <= LARGEST_EXACT_SIDE) {
        return exact_p(ranks, count, before, amount_magnitude(excess), arena);
    }
    const double n = (double)count;
    const double variance = (double)before * (double)after / 12 * (n + 1 - ties / (n * (n - 1)));
    const double distance = (double)amount_magnitude(excess) / 2 - 0.5;
    return distance > 0 ? normal_p(distance, variance) : 1;
}

Difference difference_of_node(const Tree *tree, const Node *node) {
    const Plan *plan = tree->plan;
    Difference difference = {
        DIFFERENCE_NONE, 1, {UNKNOWN, UNKNOWN}, {UNKNOWN, UNKNOWN}, {UNKNOWN, UNKNOWN}};
    if (node == NULL || plan->mode != MODE_SIDES) {
        return difference;
    }
    const Figures *samples = node_samples(plan, node, true);
    size_t counts[2] = {0, 0};
    for (size_t side = 0; side < 2; side++) {
        const Span span = side == 0 ? plan->before : plan->after;
        Amount *values = plan->scratch + counts[0];
        for (size_t i = span.first; i < span.first + span.count; i++) {
            values[counts[side]] = node_value(node, samples[i]);
            counts[side] += is_known(values[counts[side]]);
        }
        if (counts[side] > 0) {
            difference.medians[side] = amounts_median(values, counts[side]);
            difference.largest[side] = values[counts[side] - 1];
            difference.spreads[side] = amount_subtract(difference.largest[side], values[0]);
        }
    }
    if (counts[0] >= LEAST_SIDE_RUNS && counts[1] >= LEAST_SIDE_RUNS) {
        difference.p = rank_test(plan->scratch, counts[0], counts[1], tree->arena);
        difference.significance = difference.p < 0.05 ? DIFFERENCE_REAL : DIFFERENCE_NOISE;
    }
    return difference;
}
