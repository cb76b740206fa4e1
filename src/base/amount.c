#include "base/amount.h"

#include "base/array.h"

static int compare_amounts(const void *left, const void *right) {
    return COMPARE(*(const Amount *)left, *(const Amount *)right);
}

Amount amounts_median(Amount *amounts, size_t count) {
    if (count == 0) {
        return UNKNOWN;
    }
    array_sort(amounts, count, sizeof *amounts, compare_amounts);
    const Amount low = amounts[(count - 1) / 2];
    const Amount high = amounts[count / 2];
    return low / 2 + high / 2 + (low % 2 + high % 2) / 2;
}
