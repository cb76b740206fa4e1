#include "arguments.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static bool differ_only_in_numbers(const char *a, const char *b) {
    while (*a != '\0' || *b != '\0') {
        if (count_digits(a) > 0 && count_digits(b) > 0) {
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

/* For names that differ only in their numbers, of any length. */
static int compare_numbers(const void *left, const void *right) {
    const char *a = *(char *const *)left;
    const char *b = *(char *const *)right;
    while (*a != '\0') {
        if (count_digits(a) == 0) {
            a++;
            b++;
            continue;
        }
        a += strspn(a, "0");
        b += strspn(b, "0");
        const size_t length = count_digits(a);
        const int order =
            length != count_digits(b) ? (length < count_digits(b) ? -1 : 1) : strncmp(a, b, length);
        if (order != 0) {
            return order;
        }
        a += length;
        b += length;
    }
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void undo_glob_order(char **names, size_t count) {
    bool by_bytes = true;
    bool by_locale = true;
    for (size_t i = 1; i < count; i++) {
        if (!differ_only_in_numbers(names[i - 1], names[i]) || strstr(names[i], "@-") != NULL) {
            return;
        }
        by_bytes = by_bytes && strcmp(names[i - 1], names[i]) <= 0;
        by_locale = by_locale && compare_without_punctuation(names[i - 1], names[i]) <= 0;
    }
    if (count >= 3 && (by_bytes || by_locale)) {
        qsort(names, count, sizeof *names, compare_numbers);
    }
}
