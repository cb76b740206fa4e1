#include "support.h"

#include "base/intern.h"
#include "base/moment.h"
#include "base/texts.h"

TEST(a_sum_that_does_not_fit_is_unknown) {
    assert_amount(amount_add(INT64_MAX - 1, 1), INT64_MAX);
    assert_amount(amount_add(INT64_MAX, 1), UNKNOWN);
    assert_amount(amount_subtract(-INT64_MAX, 1), UNKNOWN);
    assert_amount(amount_add(UNKNOWN, 1), UNKNOWN);
    assert_amount(amount_subtract(1, UNKNOWN), UNKNOWN);
    assert_amount(amount_round(1e19), UNKNOWN);
}

TEST(an_arena_refuses_a_size_that_overflows) {
    static Escape escape;
    static Arena arena = {.escape = &escape};
    assert_non_null(arena_alloc(&arena, 0, 8));
    if (setjmp(escape.point) == 0) {
        arena_alloc(&arena, SIZE_MAX / 4, 8);
    }
    assert_true(escape.is_out_of_memory);
    arena_clear(&arena);
}

TEST(keys_keep_their_ids_as_the_table_grows) {
    Interner interner = {.arena = &test_arena};
    char key[64] = "";
    assert_int_equal(interner_find(&interner, key, 1), NO_ID);
    for (int pass = 0; pass < 2; pass++) {
        for (Id id = 0; id < 5000; id++) {
            memcpy(key + id % 40, &id, sizeof id);
            assert_int_equal(intern(&interner, key, id % 40 + sizeof id), id);
            assert_int_equal(interner_find(&interner, key, id % 40 + sizeof id), id);
            memset(key, 0, sizeof key);
        }
    }
    assert_int_equal(interner_find(&interner, key, sizeof key), NO_ID);
}

TEST(keys_keep_their_ids_when_the_table_is_freed) {
    Interner interner = {.arena = &test_arena};
    for (Id id = 0; id < 4000; id++) {
        assert_int_equal(intern(&interner, &id, sizeof id), id);
        id_table_free(&interner.ids);
        ARRAY_TRIM(&test_arena, interner.keys);
        const Id earlier = id / 2;
        assert_int_equal(intern(&interner, &earlier, sizeof earlier), earlier);
    }
}

TEST(decimals_stop_at_64_bits) {
    uint64_t number = 0;
    Slice largest = slice_of("18446744073709551615");
    Slice too_large = slice_of("18446744073709551616");
    assert_true(take_decimal(&largest, &number) && number == UINT64_MAX);
    assert_false(take_decimal(&too_large, &number));
}

TEST(numbers_round_half_away_from_zero) {
    assert_string_equal(numeral_scaled(1536, KIB).text, "2");
    assert_string_equal(numeral_scaled(-1536, KIB).text, "-2");
    assert_string_equal(numeral_scaled(-511, KIB).text, "0");
    assert_string_equal(numeral_scaled(MIB - 1, MIB).text, "1.00");
    assert_string_equal(numeral_scaled(-MIB / 4, MIB).text, "-0.25");
    assert_string_equal(numeral_integer(-INT64_MAX).text, "-9223372036854775807");
    assert_string_equal(numeral_integer(UNKNOWN).text, "");
    assert_string_equal(numeral_change(378383 * KIB).text, "+369.5 MB");
    assert_string_equal(numeral_change(0).text, "0 KB");
    assert_string_equal(numeral_percent(1, 0).text, "");
}

TEST(the_calendar_knows_leap_years) {
    assert_amount(days_since_1970(2000, 3, 1), 11017);
    assert_string_equal(
        moment_text((Moment){.kind = MOMENT_UTC, .milliseconds = INT64_C(1709251199000)}).text,
        "2024-02-29T23:59:59Z");
    assert_string_equal(
        moment_text((Moment){.kind = MOMENT_LOCAL, .milliseconds = INT64_C(4107542400000)}).text,
        "2100-03-01T00:00:00");
    assert_amount(moment_elapsed((Moment){.kind = MOMENT_LOCAL, .milliseconds = 0},
                                 (Moment){.kind = MOMENT_UTC, .milliseconds = 5}),
                  UNKNOWN);
}

TEST(only_printable_utf8_is_kept) {
    char text[] = "caf\xc3\xa9 \x1b[2J \xc2\x9b \xff \xed\xa0\x80 \xf0\x9f\x98\x80 \xe2\x82";
    make_printable(text);
    assert_string_equal(text, "caf\xc3\xa9 ?[2J ?? ? ??? \xf0\x9f\x98\x80 ??");
}

TEST(a_list_of_texts_drops_none) {
    Arena arena = {0};
    Texts texts = {0};
    for (int i = 0; i < 100; i++) {
        texts_add(&arena, &texts, arena_format(&arena, "%d", i));
    }
    assert_int_equal(texts.count, 100);
    for (size_t i = 0; i < texts.count; i++) {
        assert_string_equal(texts.items[i], numeral_integer((Amount)i).text);
    }
    arena_clear(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sum_that_does_not_fit_is_unknown),
        cmocka_unit_test(an_arena_refuses_a_size_that_overflows),
        cmocka_unit_test(keys_keep_their_ids_as_the_table_grows),
        cmocka_unit_test(keys_keep_their_ids_when_the_table_is_freed),
        cmocka_unit_test(decimals_stop_at_64_bits),
        cmocka_unit_test(numbers_round_half_away_from_zero),
        cmocka_unit_test(the_calendar_knows_leap_years),
        cmocka_unit_test(only_printable_utf8_is_kept),
        cmocka_unit_test(a_list_of_texts_drops_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
