#include "stages.h"

#include "judge/limits.h"

static Limit limit_of(LimitKind kind, const char *name, Amount kilobytes) {
    return (Limit){.kind = kind, .option = "--limit", .name = name, .amount = kilobytes * KIB};
}

static LimitChecks judge_all(Stages *stages, Limit *items, size_t count) {
    const Limits limits = {items, count, count};
    Verdict verdict;
    verdict_make(&verdict, &stages->tree);
    LimitChecks checks = limits_start(&limits, &stages->tree);
    limits_check_run(&checks, &stages->messages, &verdict, "", true);
    limits_finish(&checks, &stages->messages);
    return checks;
}

static LimitResult judge(Stages *stages, LimitKind kind, const char *name, Amount kilobytes) {
    Limit limit = limit_of(kind, name, kilobytes);
    return judge_all(stages, &limit, 1).result;
}

static void compare_log(Stages *stages, int count, Amount step) {
    stages_read(stages, made_log(stages, 7, 0, count, step));
    stages_compare(stages);
}

TEST(a_size_is_exceeded_only_above_it) {
    Stages stages = {0};
    compare_log(&stages, 2, 500);
    assert_int_equal(judge(&stages, LIMIT_GROWTH, "Total", 500), RESULT_HELD);
    assert_int_equal(judge(&stages, LIMIT_GROWTH, "Total", 499), RESULT_EXCEEDED);
    assert_int_equal(judge(&stages, LIMIT_GROWTH, "Total-Other", 0), RESULT_HELD);
    assert_int_equal(judge(&stages, LIMIT_COMMITTED, "other", 10500), RESULT_HELD);
    assert_int_equal(judge(&stages, LIMIT_COMMITTED, "other", 10499), RESULT_EXCEEDED);
    stages_free(&stages);
}

TEST(a_percentage_is_of_the_before_value) {
    Stages stages = {0};
    compare_log(&stages, 2, 500);
    Limit limit = limit_of(LIMIT_GROWTH, "Other", 0);
    limit.is_percentage = true;
    limit.percentage = 4;
    const LimitChecks result = judge_all(&stages, &limit, 1);
    assert_int_equal(result.result, RESULT_EXCEEDED);
    assert_amount(result.items[0].allowed, 400 * KIB);
    assert_amount(result.items[0].actual, 500 * KIB);
    stages_free(&stages);
}

TEST(a_leak_takes_six_samples) {
    static const struct {
        int count;
        Amount step;
        LimitResult result;
    } cases[] = {{5, 2048, RESULT_UNJUDGED}, {6, 2048, RESULT_EXCEEDED}, {6, 0, RESULT_HELD}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Stages stages = {0};
        compare_log(&stages, cases[i].count, cases[i].step);
        assert_int_equal(judge(&stages, LIMIT_LEAK, "Total", 1024), cases[i].result);
        stages_free(&stages);
    }
}

TEST(a_limit_that_cannot_be_judged_outranks_a_breach) {
    Stages stages = {0};
    compare_log(&stages, 2, 500);
    Limit limits[] = {limit_of(LIMIT_GROWTH, "Nonesuch", 1), limit_of(LIMIT_GROWTH, "Total", 1)};
    const LimitChecks result = judge_all(&stages, limits, COUNT_OF(limits));
    assert_int_equal(result.items[1].result, RESULT_EXCEEDED);
    assert_int_equal(result.result, RESULT_UNJUDGED);
    stages_free(&stages);
}

TEST(one_report_has_a_size_but_no_growth) {
    Stages stages = {0};
    compare_log(&stages, 1, 0);
    assert_int_equal(judge(&stages, LIMIT_COMMITTED, "Total", 10000), RESULT_HELD);
    assert_int_equal(judge(&stages, LIMIT_GROWTH, "Total", 10000), RESULT_UNJUDGED);
    stages_free(&stages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_is_exceeded_only_above_it),
        cmocka_unit_test(a_percentage_is_of_the_before_value),
        cmocka_unit_test(a_leak_takes_six_samples),
        cmocka_unit_test(a_limit_that_cannot_be_judged_outranks_a_breach),
        cmocka_unit_test(one_report_has_a_size_but_no_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
