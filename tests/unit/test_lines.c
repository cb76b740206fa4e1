#include "support.h"

#include <stdlib.h>

#include "scan/lines.h"

/* Every line under the byte rule, each followed by | if it ended. */
static char *split(Slice bytes) {
    char *joined = calloc(slice_length(bytes) + 1, 1);
    char *out = joined;
    FILE *stream = stream_of(bytes);
    LineReader reader = {stream, .arena = &test_arena};
    Line line;
    lines_open(&reader);
    for (LineNumber number = 1; lines_next(&reader, &line); number++) {
        const Slice text = line_text(&line);
        assert_int_equal(line.number, number);
        memcpy(out, text.at, slice_length(text));
        out += slice_length(text);
        *out = line.ended ? '|' : '\0';
        out += line.ended;
    }
    arena_clear(&test_arena);
    assert_int_equal(fclose(stream), 0);
    return joined;
}

static void assert_split(Slice bytes, const char *expected) {
    char *joined = split(bytes);
    assert_string_equal(joined, expected);
    free(joined);
}

#define BYTES(literal) ((Slice){literal, &(literal)[sizeof(literal) - 1]})

TEST(every_line_end_ends_one_line) {
    assert_split(slice_of("a\nb\r\nc\rd\n\r\ne"), "a|b|c|d||e");
}

TEST(other_bytes_are_one_blank) {
    assert_split(slice_of("\xef\xbb\xbf  a\t\xc2\xa0 b\x1b\x7f"
                          "c~ \n"),
                 "a b c~|");
}

TEST(utf16_reads_in_both_byte_orders) {
    assert_split(BYTES("\xff\xfe"
                       "a\0 \0 \0b\0\r\0\n\0c\0\r\0\n\0"),
                 "a b|c|");
    assert_split(BYTES("\xfe\xff\0a\0\r\0\n\0c\0\r\0\n"), "a|c|");
}

/* The rule as the manual states it, one byte at a time. */
static void split_slowly(Slice bytes, char *out) {
    const char *line = out;
    char previous = '\0';
    for (; bytes.at < bytes.end; bytes.at++) {
        const char c = *bytes.at;
        if (c == '\r' || (c == '\n' && previous != '\r')) {
            out -= out > line && out[-1] == ' ';
            *out++ = '|';
            line = out;
        } else if (c > ' ' && c <= '~') {
            *out++ = c;
        } else if (c != '\0' && c != '\n' && out > line && out[-1] != ' ') {
            *out++ = ' ';
        }
        previous = (char)(c != '\0' ? c : previous);
    }
    out[out > line && out[-1] == ' ' ? -1 : 0] = '\0';
}

TEST(random_bytes_follow_the_rule_across_block_ends) {
    enum {
        SIZE = 200000
    };
    static const char alphabet[] = "aaaaaaaaaaaaaaaaaaaa!~   \t\0\r\n\n\x7f\x80\xa1\xff";
    static char bytes[SIZE];
    static char expected[SIZE + 1];
    for (uint64_t round = 1; round <= 20; round++) {
        uint64_t seed = round;
        for (size_t i = 0; i < SIZE; i++) {
            bytes[i] = alphabet[random_below(&seed, sizeof alphabet - 1)];
        }
        split_slowly((Slice){bytes, bytes + SIZE}, expected);
        assert_split((Slice){bytes, bytes + SIZE}, expected);
    }
}

TEST(a_long_line_is_read_whole) {
    static const size_t lengths[] = {65535, 65536, 65537, 98302, 98304, 500000};
    static char bytes[500016];
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        memset(bytes, 'x', sizeof bytes);
        bytes[1] = '\n';
        memcpy(bytes + 2 + lengths[i], "\r\nnext\n", sizeof "\r\nnext\n");
        char *joined = split(slice_of(bytes));

        assert_string_equal(joined + 2 + lengths[i], "|next|");
        free(joined);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_end_ends_one_line),
        cmocka_unit_test(other_bytes_are_one_blank),
        cmocka_unit_test(utf16_reads_in_both_byte_orders),
        cmocka_unit_test(random_bytes_follow_the_rule_across_block_ends),
        cmocka_unit_test(a_long_line_is_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
