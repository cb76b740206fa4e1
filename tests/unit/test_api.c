#include "support.h"

#include <stdlib.h>

#define REPORT(size)                                                                               \
    "Total: reserved=" #size "KB, committed=" #size "KB\n- Other (reserved=" #size                 \
    "KB, committed=" #size "KB)\n(malloc=" #size "KB #1)\n"

static const char three_reports[] = REPORT(10) REPORT(20) REPORT(40);

TEST(a_report_is_chosen_by_number) {
    static const struct {
        long which;
        Amount kilobytes;
    } cases[] = {{1, 10},
                 {2, 20},
                 {-1, 40},
                 {-2, 20},
                 {-3, 10},
                 {NMTDIFF_ONE_REPORT, 40},
                 {NMTDIFF_ALL_REPORTS, 40}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        nmtdiff *comparison = nmtdiff_create();
        assert_int_equal(read_bytes(comparison, slice_of(three_reports), cases[i].which),
                         NMTDIFF_OK);
        assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
        assert_amount(cell_amount(comparison, 0, "committed_after"), cases[i].kilobytes * KIB);
        assert_int_equal(has_message(comparison, "has 3 reports"),
                         cases[i].which == NMTDIFF_ONE_REPORT);
        nmtdiff_free(comparison);
    }
}

TEST(a_failed_read_adds_nothing) {
    nmtdiff *comparison = nmtdiff_create();
    assert_int_equal(read_bytes(comparison, slice_of(three_reports), -4), NMTDIFF_ERROR);
    assert_true(has_message(comparison, "no report @-4"));
    assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_ERROR);
    assert_true(has_message(comparison, "nothing to compare"));
    assert_int_equal(nmtdiff_write(comparison, stdout), NMTDIFF_ERROR);
    assert_int_equal(nmtdiff_verdict(comparison), NMTDIFF_ERROR);
    assert_int_equal(nmtdiff_row_count(comparison), 0);
    nmtdiff_free(comparison);
}

TEST(cells_go_by_column_name) {
    nmtdiff *comparison = nmtdiff_create();
    char *diff = read_fixture("captured/jdk21/jvm.detail.diff.txt");
    assert_int_equal(nmtdiff_set_option(comparison, "format", "csv"), NMTDIFF_OK);
    assert_int_equal(nmtdiff_set_option(comparison, "category", "Other"), NMTDIFF_OK);
    assert_int_equal(read_bytes(comparison, slice_of(diff), NMTDIFF_ALL_REPORTS), NMTDIFF_OK);
    assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
    assert_int_equal(nmtdiff_row_count(comparison), 4);
    assert_string_equal(nmtdiff_cell(comparison, 2, "site"), "Unsafe_AllocateMemory0");
    assert_non_null(strstr(nmtdiff_cell(comparison, 2, "stack"), ";0x"));
    assert_string_equal(nmtdiff_cell(comparison, 2, "committed_delta"), "50331648");
    assert_string_equal(nmtdiff_cell(comparison, 2, "bytes_per_hour"), "");
    assert_null(nmtdiff_cell(comparison, 4, "site"));
    assert_null(nmtdiff_cell(comparison, 0, "colour"));
    free(diff);
    nmtdiff_free(comparison);
}

TEST(a_new_option_discards_the_result_and_its_messages) {
    nmtdiff *comparison = nmtdiff_create();
    assert_int_equal(read_bytes(comparison, slice_of(three_reports), NMTDIFF_ALL_REPORTS),
                     NMTDIFF_OK);
    assert_int_equal(nmtdiff_set_option(comparison, "max-growth", "29KB"), NMTDIFF_OK);
    assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
    assert_int_equal(nmtdiff_verdict(comparison), NMTDIFF_EXCEEDED);
    assert_int_equal(nmtdiff_set_option(comparison, "quiet", NULL), NMTDIFF_OK);
    assert_null(nmtdiff_message(comparison, 0));
    assert_int_equal(nmtdiff_row_count(comparison), 0);
    assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
    assert_non_null(nmtdiff_message(comparison, 0));
    assert_null(nmtdiff_message(comparison, 1));
    nmtdiff_free(comparison);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_is_chosen_by_number),
        cmocka_unit_test(a_failed_read_adds_nothing),
        cmocka_unit_test(cells_go_by_column_name),
        cmocka_unit_test(a_new_option_discards_the_result_and_its_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
