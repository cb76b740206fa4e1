/* Equal values share the mean of their ranks. Ranks are doubled here, which keeps them whole. */
#include "diff/rank_test.h"

#include <string.h>

typedef struct {
    size_t ranks[2 * LARGEST_EXACT_SIDE]; /* of all values, as far as there is room */
    double first_sum;                     /* of the first side's */
    double ties;                          /* the sum of t^3 - t over each t equal values */
} Ranking;

static size_t count_equal(Side side, size_t from, Amount value) {
    size_t count = 0;
    while (from + count < side.count && side.sorted[from + count] == value) {
        count++;
    }
    return count;
}

static Ranking rank(Side a, Side b) {
    Ranking ranking = {.ties = 0};
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        const Amount value =
            j == b.count || (i < a.count && a.sorted[i] < b.sorted[j]) ? a.sorted[i] : b.sorted[j];
        const size_t in_a = count_equal(a, i, value);
        const size_t in_b = count_equal(b, j, value);
        const size_t doubled = 2 * (i + j) + in_a + in_b + 1;
        for (size_t k = i + j; k < i + j + in_a + in_b && k < (size_t)2 * LARGEST_EXACT_SIDE; k++) {
            ranking.ranks[k] = doubled;
        }
        const double tied = (double)(in_a + in_b);
        ranking.first_sum += (double)doubled * (double)in_a;
        ranking.ties += tied * tied * tied - tied;
        i += in_a;
        j += in_b;
    }
    return ranking;
}

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

/* Counts the ways to pick the first side, by their sum of ranks. */
static double exact_p(const Ranking *ranking, size_t picked, size_t count, double *ways) {
    const size_t width = count * (count + 1) + 1;
    const double mean = (double)(picked * (count + 1));
    memset(ways, 0, (picked + 1) * width * sizeof *ways);
    ways[0] = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t rank = ranking->ranks[i];
        for (size_t size = i < picked ? i + 1 : picked; size > 0; size--) {
            for (size_t sum = rank; sum <= size * rank && sum < width; sum++) {
                ways[size * width + sum] += ways[(size - 1) * width + sum - rank];
            }
        }
    }
    double as_far = 0;
    double all = 0;
    for (size_t sum = 0; sum < width; sum++) {
        all += ways[picked * width + sum];
        as_far += magnitude((double)sum - mean) >= magnitude(ranking->first_sum - mean)
                      ? ways[picked * width + sum]
                      : 0;
    }
    return as_far / all;
}

/* The program links to no maths library. */
static double square_root(double value) {
    double root = value + 1;
    for (int i = 0; i < 64; i++) {
        root = (root + value / root) / 2;
    }
    return root;
}

/* Both tails of the normal curve, by Abramowitz and Stegun's formula 26.2.19. */
static double normal_p(double z) {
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

double rank_test(Side a, Side b, double *table) {
    if (a.sorted[0] == b.sorted[b.count - 1] && b.sorted[0] == a.sorted[a.count - 1]) {
        return 1;
    }
    const Ranking ranking = rank(a, b);
    if (a.count <= LARGEST_EXACT_SIDE && b.count <= LARGEST_EXACT_SIDE) {
        return exact_p(&ranking, a.count, a.count + b.count, table);
    }
    const double count = (double)(a.count + b.count);
    const double variance =
        (double)a.count * (double)b.count / 12 * (count + 1 - ranking.ties / (count * (count - 1)));
    const double distance = magnitude(ranking.first_sum - (double)a.count * (count + 1)) / 2 - 0.5;
    return distance > 0 ? normal_p(distance / square_root(variance)) : 1;
}
