#include "support.h"

#include "scan/heading.h"

static Moment moment_of(const char *text) {
    Slice rest = slice_of(text);
    Moment moment = {0};
    assert_true(take_moment(&rest, &moment));
    assert_true(slice_is_empty(rest));
    return moment;
}

TEST(every_form_gives_the_same_instant) {
    static const char *const forms[] = {"Mon Mar 2 21:00:00 UTC 2026",
                                        "Mon Mar 2 09:00:00 PM UTC 2026",
                                        "Mon 02 Mar 2026 09:00:00 PM UTC",
                                        "Mon, 02 Mar 2026 22:00:00 +0100",
                                        "Mon 2 Mar 21:00:00 GMT 2026",
                                        "Mon Mar 2 18:00:00 -03 2026",
                                        "Mon Mar 2 21:00:00 2026 UTC",
                                        "2026-03-02T21:00:00Z",
                                        "2026-03-03T02:30:00+05:30",
                                        "2026-03-02 21:00:00,000 UTC",
                                        "2026/03/02 21:00Z",
                                        "20260302T210000Z",
                                        "1772485200",
                                        "1772485200.000"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_int_equal(moment_of(forms[i]).kind, MOMENT_UTC);
        assert_amount(moment_of(forms[i]).milliseconds, INT64_C(1772485200000));
    }
}

TEST(summer_time_adds_no_hour) {
    assert_amount(moment_elapsed(moment_of("Sun Mar 29 01:55:00 CET 2026"),
                                 moment_of("Sun Mar 29 03:05:00 CEST 2026")),
                  10 * MINUTE_MS);
    assert_amount(moment_elapsed(moment_of("Sun Nov 1 01:55:00 EDT 2026"),
                                 moment_of("Sun Nov 1 01:05:00 EST 2026")),
                  10 * MINUTE_MS);
}

TEST(only_a_zone_that_is_the_same_everywhere_compares_with_utc) {
    const Moment utc = moment_of("2026-07-02T16:00:00Z");
    assert_amount(moment_elapsed(utc, moment_of("Jul 2 09:00:00 MST 2026")), 0);
    assert_amount(moment_elapsed(utc, moment_of("Jul 2 18:00:00 CEST 2026")), 0);
    assert_amount(moment_elapsed(utc, moment_of("Jul 2 19:00:00 MSK 2026")), UNKNOWN);
    assert_amount(moment_elapsed(utc, moment_of("Jul 2 10:00:00 CST 2026")), UNKNOWN);
}

TEST(syslog_times_give_intervals_but_no_date) {
    const Moment moment = find_moment(slice_of("Mar 02 09:00:00 host java[7]: "));
    assert_amount(moment_elapsed(moment, moment_of("Mar 3 09:00:00")), DAY_MS);
    assert_string_equal(moment_text(moment).text, "");
}

TEST(other_numbers_are_no_time) {
    static const char *const texts[] = {"16793",        "2026-13-02T09:00:00",
                                        "2026-03-02",   "2026-03-02T25:00:00",
                                        "09:00:00.123", "request 1772485200"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(find_moment(slice_of(texts[i])).kind, MOMENT_NONE);
    }
}

TEST(a_day_that_the_month_lacks_is_no_date) {
    static const char *const texts[] = {"2026-02-31T09:00:00Z", "2026-02-29T09:00:00Z",
                                        "2100-02-29 09:00:00", "Apr 31 09:00:00",
                                        "Mar 2 2026 25:00:00 PM"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(find_moment(slice_of(texts[i])).kind, MOMENT_NONE);
    }
    assert_int_equal(moment_in_name("nmt-20260631-0900.txt").kind, MOMENT_NONE);
    assert_string_equal(moment_text(moment_of("2028-02-29T09:00:00Z")).text,
                        "2028-02-29T09:00:00Z");
    assert_int_equal(moment_of("Feb 29 09:00:00").kind, MOMENT_YEARLESS);
}

static Heading heading_of(const char *const *lines, const char *prefix, const char *suffix) {
    static HeadingFinder finder;
    heading_clear(&finder);
    for (; *lines != NULL; lines++) {
        heading_note(&finder, slice_of(*lines));
    }
    return heading_take(&finder, slice_of(prefix), slice_of(suffix));
}

TEST(the_last_date_on_a_line_of_its_own_counts) {
    const char *const lines[] = {"2026-03-02T08:00:00Z",
                                 "=== 2026-03-02T09:00:00Z ===", "done at 2026-03-02T10:00:00Z",
                                 "42:", NULL};
    const Heading heading = heading_of(lines, "", "");
    assert_string_equal(moment_text(heading.time).text, "2026-03-02T09:00:00Z");
    assert_amount(heading.process_id, 42);
}

TEST(a_line_stands_on_its_own_under_the_prefix_of_total) {
    const char *const lines[] = {"2026-05-05T00:00:01.5Z stdout F 1772442000",
                                 "2026-05-05T00:00:01.75Z stdout F 42:", NULL};
    const char *prefix = "2026-05-05T00:00:02.125Z stdout F ";
    assert_string_equal(moment_text(heading_of(lines, prefix, "").time).text,
                        "2026-03-02T09:00:00Z");
    assert_amount(heading_of(lines, prefix, "").process_id, 42);
    assert_string_equal(moment_text(heading_of(lines + 1, prefix, "").time).text,
                        "2026-05-05T00:00:02Z");
}

TEST(times_in_names) {
    static const char *const cases[][2] = {{"logs/nmt-20260302-0900.txt", "2026-03-02T09:00:00"},
                                           {"2026-03-02_09-00-07Z/nmt.txt", "2026-03-02T09:00:07Z"},
                                           {"nmt.2026-03-02.txt", "2026-03-02T00:00:00"},
                                           {"nmt.1772442000", "2026-03-02T09:00:00Z"},
                                           {"nmt-2603020900.txt", "2026-03-02T09:00:00"},
                                           {"2026-03-02/nmt-1.txt", ""},
                                           {"hs_err_pid20260399.log", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(moment_text(moment_in_name(cases[i][0])).text, cases[i][1]);
    }
    assert_string_equal(moment_text(find_moment(slice_of("2603020900"))).text,
                        "2026-03-02T09:00:00");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_in_names),
        cmocka_unit_test(every_form_gives_the_same_instant),
        cmocka_unit_test(summer_time_adds_no_hour),
        cmocka_unit_test(only_a_zone_that_is_the_same_everywhere_compares_with_utc),
        cmocka_unit_test(syslog_times_give_intervals_but_no_date),
        cmocka_unit_test(other_numbers_are_no_time),
        cmocka_unit_test(a_day_that_the_month_lacks_is_no_date),
        cmocka_unit_test(the_last_date_on_a_line_of_its_own_counts),
        cmocka_unit_test(a_line_stands_on_its_own_under_the_prefix_of_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
