/* Byte sizes and counts that may be unknown, with checked arithmetic. */
#ifndef NMT_BASE_AMOUNT_H
#define NMT_BASE_AMOUNT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Amount;

#define UNKNOWN INT64_MIN

#define KIB INT64_C(1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)

static inline bool is_known(Amount amount) {
    return amount != UNKNOWN;
}

/* Unknown if either term is, or if the sum does not fit. */
static inline Amount amount_add(Amount a, Amount b) {
    if (!is_known(a) || !is_known(b) || (b > 0 ? a > INT64_MAX - b : a < -INT64_MAX - b)) {
        return UNKNOWN;
    }
    return a + b;
}

static inline Amount amount_subtract(Amount a, Amount b) {
    return is_known(b) ? amount_add(a, -b) : UNKNOWN;
}

static inline Amount amount_magnitude(Amount amount) {
    return is_known(amount) && amount < 0 ? -amount : amount;
}

/* UNKNOWN is below every amount, so the larger of two is known if either is. */
static inline Amount amount_max(Amount a, Amount b) {
    return a > b ? a : b;
}

/* Adds to a sum that is unknown until its first term. */
static inline void amount_add_to(Amount *sum, Amount term) {
    *sum = amount_add(amount_max(*sum, 0), term);
}

static inline Amount amount_min(Amount a, Amount b) {
    return a < b ? a : b;
}

/* The nearest amount, or UNKNOWN if there is none. */
static inline Amount amount_round(double value) {
    if (!(value > -9e18 && value < 9e18)) {
        return UNKNOWN;
    }
    return (Amount)(value < 0 ? value - 0.5 : value + 0.5);
}

/* Sorts the amounts, which must be known. Unknown if there are none. */
Amount amounts_median(Amount *amounts, size_t count);

/* -1, 0 or 1, for qsort. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
