#include "support.h"

#include "emit/html/html.h"

TEST(an_axis_covers_its_values_with_round_numbers) {
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const Amount low = random_below(&seed, 8 * GIB) - GIB;
        const Amount high = low + (random_below(&seed, 8 * GIB) >> random_below(&seed, 34));
        const Axis axis = size_axis(low, high);
        assert_true(axis.low <= low && axis.high >= high && axis.high > axis.low);
        assert_amount(axis.step % axis.unit, 0);
        assert_amount(axis.low % axis.step, 0);
        assert_amount(axis.high % axis.step, 0);
        assert_true((axis.high - axis.low) / axis.step <= MAX_STEPS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_axis_covers_its_values_with_round_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
