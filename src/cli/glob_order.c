#include "arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/amount.h"

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

/* False if the names differ in more than their numbers. Sets *order by the first numbers that
 * differ, which can be of any length. */
static bool compare_numbers(const char *a, const char *b, int *order) {
    while (*a != '\0' || *b != '\0') {
        if (count_digits(a) > 0 && count_digits(b) > 0) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            *order = *order != 0 ? *order : COMPARE(count_digits(a), count_digits(b));
            *order = *order != 0 ? *order : strncmp(a, b, count_digits(a));
            a += count_digits(a);
            b += count_digits(b);
        } else if (*a++ != *b++) {
            return false;
        }
    }
    return true;
}

/* As shells sort in most locales other than C: nmt-10.txt comes even before nmt-1.txt. */
static int compare_without_punctuation(const char *a, const char *b) {
    for (;; a++, b++) {
        while (ispunct((unsigned char)*a)) {
            a++;
        }
        while (ispunct((unsigned char)*b)) {
            b++;
        }
        if (*a != *b || *a == '\0') {
            return (unsigned char)*a - (unsigned char)*b;
        }
    }
}

static int compare_names(const void *left, const void *right) {
    const char *a = *(char *const *)left;
    const char *b = *(char *const *)right;
    int order = 0;
    return compare_numbers(a, b, &order) && order != 0 ? order : strcmp(a, b);
}

void undo_glob_order(char **names, size_t count) {
    bool by_bytes = true;
    bool by_locale = true;
    for (size_t i = 1; i < count; i++) {
        int order = 0;
        if (!compare_numbers(names[i - 1], names[i], &order) || strstr(names[i], "@-") != NULL) {
            return;
        }
        by_bytes = by_bytes && strcmp(names[i - 1], names[i]) <= 0;
        by_locale = by_locale && compare_without_punctuation(names[i - 1], names[i]) <= 0;
    }
    if (count >= 3 && (by_bytes || by_locale)) {
        qsort(names, count, sizeof *names, compare_names);
    }
}
