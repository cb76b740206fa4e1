#include "stages.h"

#define DIFF                                                                                       \
    "Total: reserved=9KB +2KB, committed=9KB +2KB\n"                                               \
    "- GC (reserved=9KB +2KB, committed=9KB +2KB)\n(malloc=9KB +2KB #1)\n"

TEST(a_diff_supplies_its_baseline_unless_there_are_two_files) {
    static const size_t counts[] = {2, 2, 4};
    Stages stages = {0};
    for (size_t files = 1; files <= COUNT_OF(counts); files++) {
        stages_read(&stages, DIFF);
        assert_true(stages_plan(&stages));
        assert_int_equal(stages.plan.count, counts[files - 1]);
        assert_amount(sample_total(plan_first(&stages.plan)).committed, (files == 2 ? 9 : 7) * KIB);
    }
    stages_free(&stages);
}

TEST(another_process_id_starts_another_run) {
    Stages stages = {0};
    stages_read(&stages, made_log(&stages, 7, 0, 8, 100));
    stages_read(&stages, made_log(&stages, 8, 100, 2, 0));
    assert_true(stages_plan(&stages));
    assert_int_equal(stages.plan.run_count, 2);
    assert_int_equal(stages.plan.count, 8);
    assert_true(stages_said(&stages, "are from 2 processes"));

    stages.options.run = 2;
    assert_true(stages_plan(&stages));
    assert_int_equal(stages.plan.mode, MODE_PAIR);
    assert_amount(plan_first(&stages.plan)->origin.process_id, 8);

    stages.options.run = 3;
    assert_false(stages_plan(&stages));
    assert_true(stages_said(&stages, "no such process"));
    stages_free(&stages);
}

TEST(two_streams_under_one_name_are_two_reports) {
    Stages stages = {0};
    nmtdiff *comparison = nmtdiff_create();
    assert_int_equal(read_bytes(comparison, slice_of(made_summary(&stages, 7, -1, 400)), 1),
                     NMTDIFF_OK);
    assert_int_equal(read_bytes(comparison, slice_of(made_summary(&stages, 7, -1, 500)), 1),
                     NMTDIFF_OK);
    assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
    assert_null(nmtdiff_message(comparison, 0));
    nmtdiff_free(comparison);
    stages_free(&stages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diff_supplies_its_baseline_unless_there_are_two_files),
        cmocka_unit_test(another_process_id_starts_another_run),
        cmocka_unit_test(two_streams_under_one_name_are_two_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
