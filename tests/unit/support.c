#include "support.h"

#include <stdlib.h>

Arena test_arena;

FILE *stream_of(Slice bytes) {
    FILE *stream = tmpfile();
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes.at, 1, slice_length(bytes), stream), slice_length(bytes));
    rewind(stream);
    return stream;
}

char *contents_of(FILE *stream) {
    assert_int_equal(fseek(stream, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(stream);
    char *text = calloc(length + 1, 1);
    rewind(stream);
    assert_non_null(text);
    assert_int_equal(fread(text, 1, length, stream), length);
    return text;
}

char *read_fixture(const char *name) {
    Slice unused;
    return read_binary_fixture(name, &unused);
}

char *read_binary_fixture(const char *name, Slice *bytes) {
    char path[FILENAME_MAX];
    assert_in_range(snprintf(path, sizeof path, "%s%s", FIXTURES, name), 1, sizeof path - 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char *text = contents_of(file);
    *bytes = (Slice){text, text + ftell(file)};
    assert_int_equal(fclose(file), 0);
    return text;
}

nmtdiff_status read_bytes(nmtdiff *comparison, Slice bytes, long which) {
    FILE *stream = stream_of(bytes);
    /* Each operand gets its own name, or two would count as the same one given twice. */
    static unsigned count;
    char name[32];
    assert_true(snprintf(name, sizeof name, "input%u", ++count) > 0);
    const nmtdiff_status status = nmtdiff_read(comparison, stream, name, which);
    assert_int_equal(fclose(stream), 0);
    return status;
}

Amount cell_amount(nmtdiff *comparison, size_t row, const char *column) {
    const char *cell = nmtdiff_cell(comparison, row, column);
    assert_non_null(cell);
    return cell == NULL || cell[0] == '\0' ? UNKNOWN : strtoll(cell, NULL, 10);
}

bool has_message(const nmtdiff *comparison, const char *text) {
    for (size_t i = 0; nmtdiff_message(comparison, i) != NULL; i++) {
        if (strstr(nmtdiff_message(comparison, i), text) != NULL) {
            return true;
        }
    }
    return false;
}

Amount random_below(uint64_t *seed, Amount bound) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (Amount)(*seed >> 24) % bound;
}
