#include "support.h"

#include "emit/html/bars.h"
#include "emit/html/plot.h"

TEST(bars_stand_to_either_side_of_zero) {
    BarScale scale = {0, 0};
    bar_scale_widen(&scale, -100);
    bar_scale_widen(&scale, 300);
    bar_scale_widen(&scale, UNKNOWN);
    assert_int_equal(bar_on_scale(scale, -100).start, 0);
    assert_int_equal(bar_on_scale(scale, -100).length, CHART_SPAN / 4);
    assert_int_equal(bar_on_scale(scale, 300).start, CHART_SPAN / 4);
    assert_int_equal(bar_on_scale(scale, 300).length, CHART_SPAN * 3 / 4);
}

TEST(only_zero_has_no_bar) {
    const BarScale scale = {0, GIB};
    assert_true(bar_on_scale(scale, 1).length > 0);
    assert_int_equal(bar_on_scale(scale, 0).length, 0);
    assert_int_equal(bar_on_scale((BarScale){0, 0}, 0).length, 0);
}

TEST(an_axis_covers_its_values_with_round_numbers) {
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const Amount low = random_below(&seed, 8 * GIB) - GIB;
        const Amount high = low + (random_below(&seed, 8 * GIB) >> random_below(&seed, 34));
        const Axis axis = chart_axis(low, high);
        assert_true(axis.low <= low && axis.high >= high && axis.high > axis.low);
        assert_amount(axis.step % axis.unit, 0);
        assert_amount(axis.low % axis.step, 0);
        assert_amount(axis.high % axis.step, 0);
        assert_true((axis.high - axis.low) / axis.step <= MAX_STEPS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bars_stand_to_either_side_of_zero),
        cmocka_unit_test(only_zero_has_no_bar),
        cmocka_unit_test(an_axis_covers_its_values_with_round_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
