/* What the unit tests share. */
#ifndef NMT_TESTS_SUPPORT_H
#define NMT_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <nmtdiff/nmtdiff.h>

#include "base/amount.h"
#include "base/array.h"
#include "base/slice.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_amount(actual, expected)                                                            \
    assert_int_equal((uint64_t)(actual), (uint64_t)(Amount)(expected))
#define assert_slice(slice, expected) assert_true(slice_equals(slice, expected))

/* For tests that expect no failure. It lasts until the program ends. */
extern Arena test_arena;

/* A stream over a copy of the bytes. The caller closes it. */
FILE *stream_of(Slice bytes);

/* All of a stream or a fixture, with a NUL after it. The caller frees it. */
char *contents_of(FILE *stream);
char *read_fixture(const char *name);

/* The same for a fixture that may hold NULs. */
char *read_binary_fixture(const char *name, Slice *bytes);

/* Reads the bytes as one operand. */
nmtdiff_status read_bytes(nmtdiff *comparison, Slice bytes, long which);

/* A cell as a number; UNKNOWN if it is empty. */
Amount cell_amount(nmtdiff *comparison, size_t row, const char *column);

bool has_message(const nmtdiff *comparison, const char *text);

/* A seeded number from 0 to below bound, the same on every machine. */
Amount random_below(uint64_t *seed, Amount bound);

#endif
