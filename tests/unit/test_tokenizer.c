#include "support.h"

#include "parse/nmt/nmt.h"

/* With the rules of the NMT section that are valid in that state. */
static bool try_token(const char *line, States state, Amount unit, Token *token) {
    const Rules rules = all_sections[0]->rules;
    Tokenizer tokenizer = {0};
    for (size_t i = 0; i < rules.count; i++) {
        tokenizer_add(&tokenizer, rules.items[i].pattern, rules.items[i].scanner);
        tokenizer_enable(&tokenizer, i,
                         rules.items[i].within == 0 || (rules.items[i].within & state) != 0);
    }
    return tokenize(&tokenizer, slice_of(line), unit, token);
}

static Token token_of(const char *line, States state) {
    Token token;
    assert_true(try_token(line, state, KIB, &token));
    assert_null(token.expected);
    return token;
}

TEST(each_form_gives_its_size_count_and_deltas) {
    static const struct {
        const char *line;
        Field field;
        Amount kilobytes[2];
        Amount count[2];
    } cases[] = {
        {"(malloc=103KB +29KB #1265 +712)", FIELD_SIZE, {103, 29}, {1265, 712}},
        {"(malloc=38KB, #56)", FIELD_SIZE, {38, 0}, {56, 0}},
        {"(malloc=2417KB +2055KB)", FIELD_SIZE, {2417, 2055}, {UNKNOWN, 0}},
        {"(malloc=31KB #124) (peak=52KB #170)", FIELD_PEAK, {52, 0}, {124, 0}},
        {"(malloc=7KB type=Code +3KB #318 +107)", FIELD_SIZE, {7, 3}, {318, 107}},
        {"((malloc=46KB tag=Symbol #2953) (peak=50KB #3001))", FIELD_SIZE, {46, 0}, {2953, 0}},
        {"(arena=22KB -8 #38 -14)", FIELD_SIZE, {22, -8}, {38, -14}},
        {"(arena=1608KB +452d #10 +5)", FIELD_SIZE, {1608, 452}, {10, 5}},
        {"(arena=18014398509481617KB -7 #5)", FIELD_SIZE, {-367, -7}, {5, 0}},
        {"(4KB -11KB #3 -8)", FIELD_SIZE, {4, -11}, {3, -8}},
        {"(stack: 1024KB +64KB #12 +1)", FIELD_SIZE, {1024, 64}, {12, 1}},
        {"(Stack: 1024KB)", FIELD_SIZE, {1024, 0}, {UNKNOWN, 0}},
        {"(mmap: reserved=8KB, committed=7KB -1KB, largest_committed=9KB +5KB)",
         FIELD_COMMITTED,
         {7, -1},
         {UNKNOWN, 0}},
        {"(malloc=5KB owner=Some Name +1KB #2)", FIELD_SIZE, {5, 1}, {2, 0}},
        {"( waste=73KB =10,42% -43KB)", FIELD_SIZE, {73, -43}, {UNKNOWN, 0}},
        {"( waste=0KB =-nan%)", FIELD_SIZE, {0, 0}, {UNKNOWN, 0}},
        {"- A (reserved=16384KB, committed=13908KB, readonly=3KB) <1>",
         FIELD_READONLY,
         {3, 0},
         {UNKNOWN, 0}},
        {"Total: reserved=9KB +0KB, committed=8KB -2KB +5 since noon",
         FIELD_COMMITTED,
         {8, -2},
         {UNKNOWN, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Token token = token_of(cases[i].line, METADATA);
        assert_amount(token.fields.values[cases[i].field].value, cases[i].kilobytes[0] * KIB);
        assert_amount(token.fields.values[cases[i].field].delta, cases[i].kilobytes[1] * KIB);
        assert_amount(token.fields.values[FIELD_COUNT].value, cases[i].count[0]);
        assert_amount(token.fields.values[FIELD_COUNT].delta, cases[i].count[1]);
    }
}

TEST(a_counter_wraps_in_every_unit) {
    Token token;
    assert_true(try_token("(arena=18446744073709551615 #1)", METADATA, 1, &token));
    assert_amount(token.fields.values[FIELD_SIZE].value, -1);
    assert_true(try_token("(arena=17592186044414MB #1)", METADATA, MIB, &token));
    assert_amount(token.fields.values[FIELD_SIZE].value, -2 * MIB);
    assert_true(token.fields.wrapped);
}

TEST(a_type_ends_at_a_count_a_delta_or_the_bracket) {
    assert_slice(token_of("(malloc=1KB tag=Arena Chunk, mmap #3)", DETAILS).fields.type,
                 "Arena Chunk, mmap");
    assert_slice(token_of("(malloc=0KB type=Object Monitors -3KB)", DETAILS).fields.type,
                 "Object Monitors");
    assert_slice(token_of("(reserved=4KB, committed=4KB Tag=Thread Stack)", DETAILS).fields.type,
                 "Thread Stack");
    assert_slice(token_of("(malloc=1KB type=GC, newer=5KB #3)", DETAILS).fields.type, "GC");
}

static Slice tail_of(const char *line) {
    return token_of(line, DETAILS).frame.tail;
}

TEST(a_frame_ends_where_its_form_ends) {
    assert_slice(tail_of("x [0x00007f8bbf31697a] A::operator+(int)+0x7a <- +0x1"),
                 "A::operator+(int)+0x7a");
    assert_slice(tail_of("[0xf7a1b2c3]JavaMain+0x8f in libjli.so\\n\"}"),
                 "JavaMain+0x8f in libjli.so");
    assert_slice(tail_of("[0x00007f344bed4f72][0x00007f344bed4f73]B+0x1"), "");
}

TEST(a_region_gives_its_range_and_category) {
    const Token token =
        token_of("[0xe0000000 - 0xe0002000] reserved and committed 8KB for Thread Stack from", MAP);
    assert_int_equal(token.end - token.start, 8192);
    assert_slice(token.text, "Thread Stack");
}

TEST(look_alikes_have_no_keyword) {
    static const char *const lines[] = {"Total: 10 (C1: 8, C2: 2)",
                                        "took (12 ms)",
                                        "(12KB)",
                                        "malloc: out of memory",
                                        "Rss: plenty",
                                        "Klass Range: [0x0000000800000000 - 0x0000000840000000)",
                                        "[0x00000000f0000000, 0x00000000f0100000)",
                                        "[0x7f] short",
                                        "a-b rw-p"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Token token;
        assert_false(try_token(lines[i], METADATA, KIB, &token));
    }
}

TEST(figures_that_do_not_parse_say_what_was_expected) {
    static const char *const lines[] = {"(malloc=12",
                                        "(malloc=12KB #",
                                        "(malloc=12MB #1)",
                                        "(malloc=1,024KB #1)",
                                        "(malloc=12KB +3 #1)",
                                        "(malloc=12KB +1KB +1KB)",
                                        "(malloc=1KB #1 #2)",
                                        "(malloc=1KB type=)",
                                        "(malloc=99999999999999999999KB)",
                                        "(malloc=1KB +9007199254740992KB)",
                                        "A (reserved=1KB)",
                                        "Total: reserved=5KB, committed=3",
                                        "[0xe0000000 - 0xe0002000] reserved 8"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Token token;
        assert_true(try_token(lines[i], METADATA, KIB, &token));
        assert_non_null(token.expected);
    }
}

TEST(only_keywords_that_are_switched_on_are_found) {
    static char keywords[MAX_KEYWORDS][4];
    Tokenizer tokenizer = {0};
    Token token;
    for (size_t i = 0; i < MAX_KEYWORDS; i++) {
        keywords[i][0] = (char)('a' + i / 24);
        keywords[i][1] = (char)('A' + i % 24);
        tokenizer_add(&tokenizer, keywords[i], NULL);
    }
    for (size_t i = 0; i < MAX_KEYWORDS; i++) {
        assert_false(tokenize(&tokenizer, slice_of(keywords[i]), KIB, &token));
        tokenizer_enable(&tokenizer, i, true);
        assert_true(tokenize(&tokenizer, slice_of(keywords[i]), KIB, &token));
        assert_int_equal(token.keyword, i);
    }
    tokenizer_enable(&tokenizer, 0, false);
    assert_true(tokenize(&tokenizer, slice_of("aA aB"), KIB, &token));
    assert_slice(token.before, "aA ");
}

TEST(a_name_is_the_words_before_the_keyword) {
    assert_slice(trailing_words(slice_of("- Java Heap ")), "Java Heap");
    assert_slice(trailing_words(slice_of("09:00:00.5Z Arena Chunk, small ")), "Arena Chunk, small");
    assert_slice(trailing_words(slice_of("app_1 | 42 G1 ")), "G1");
    assert_slice(trailing_words(slice_of("java[12]: ")), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_gives_its_size_count_and_deltas),
        cmocka_unit_test(a_counter_wraps_in_every_unit),
        cmocka_unit_test(a_type_ends_at_a_count_a_delta_or_the_bracket),
        cmocka_unit_test(a_frame_ends_where_its_form_ends),
        cmocka_unit_test(a_region_gives_its_range_and_category),
        cmocka_unit_test(look_alikes_have_no_keyword),
        cmocka_unit_test(figures_that_do_not_parse_say_what_was_expected),
        cmocka_unit_test(only_keywords_that_are_switched_on_are_found),
        cmocka_unit_test(a_name_is_the_words_before_the_keyword),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
