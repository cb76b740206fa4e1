/* Made series of 24 samples, ten minutes apart, each with 200 seeds of noise. */
#include "support.h"

#include "base/moment.h"
#include "diff/trend.h"

enum {
    SAMPLES = 24,
    SEEDS = 200
};

typedef Amount (*Scanner)(Amount sample, uint64_t *seed);

static TrendResult trend_of(Scanner shape, uint64_t seed, size_t count) {
    Point points[SAMPLES];
    Amount scratch[3 * SAMPLES];
    for (size_t i = 0; i < count; i++) {
        points[i] = (Point){shape((Amount)i, &seed), (Amount)i * 10 * MINUTE_MS, i};
    }
    return trend_of_points(&(TrendSeries){points, count, KIB, false, scratch});
}

static int count_trend(Scanner shape, Trend trend) {
    int count = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        count += trend_of(shape, seed, SAMPLES).kind == trend;
    }
    return count;
}

static Amount jitter(uint64_t *seed) {
    return random_below(seed, 64) * KIB;
}

static Amount steady_leak(Amount sample, uint64_t *seed) {
    return 100 * MIB + sample * 2 * MIB + jitter(seed);
}

static Amount late_leak(Amount sample, uint64_t *seed) {
    return 100 * MIB + amount_max(0, sample - 18) * 2 * MIB + jitter(seed);
}

static Amount small_leak_on_a_large_base(Amount sample, uint64_t *seed) {
    return 6 * GIB + sample * 100 * KIB + jitter(seed);
}

static Amount leak_under_a_sawtooth(Amount sample, uint64_t *seed) {
    return 100 * MIB + sample % 4 * 40 * MIB + sample * MIB + jitter(seed);
}

static Amount sawtooth(Amount sample, uint64_t *seed) {
    return 100 * MIB + sample % 4 * 40 * MIB + jitter(seed);
}

static Amount single_jump(Amount sample, uint64_t *seed) {
    return 100 * MIB + (sample >= 11 ? 30 * MIB : 0) + jitter(seed);
}

static Amount warm_up(Amount sample, uint64_t *seed) {
    return 100 * MIB - (64 * MIB >> 2 * sample) + jitter(seed);
}

static Amount noise(Amount sample, uint64_t *seed) {
    (void)sample;
    return 100 * MIB + random_below(seed, 50 * KIB) * KIB;
}

static Amount idle(Amount sample, uint64_t *seed) {
    (void)sample;
    return 100 * MIB + jitter(seed);
}

static Amount release(Amount sample, uint64_t *seed) {
    return 100 * MIB - sample * MIB + jitter(seed);
}

static Amount single_drop(Amount sample, uint64_t *seed) {
    return (sample == 0 ? 100 * MIB : 50 * MIB) + jitter(seed);
}

static Amount plateau(Amount sample, uint64_t *seed) {
    return 100 * MIB + amount_min(sample, 15) * MIB + jitter(seed);
}

static Amount leak_after_warm_up(Amount sample, uint64_t *seed) {
    return warm_up(sample, seed) + sample * MIB;
}

TEST(warm_up_is_no_part_of_a_trend) {
    assert_int_equal(count_trend(plateau, TREND_STEP), SEEDS);

    assert_in_range(trend_of(leak_after_warm_up, 1, SAMPLES).per_hour, 6 * MIB - MIB / 4,
                    6 * MIB + MIB / 4);
}

TEST(leaks_are_growing) {
    assert_int_equal(count_trend(steady_leak, TREND_GROWING), SEEDS);
    assert_int_equal(count_trend(late_leak, TREND_GROWING), SEEDS);
    assert_int_equal(count_trend(small_leak_on_a_large_base, TREND_GROWING), SEEDS);
    assert_int_equal(count_trend(leak_under_a_sawtooth, TREND_GROWING), SEEDS);
}

TEST(other_shapes_are_not) {
    assert_int_equal(count_trend(single_jump, TREND_STEP), SEEDS);
    assert_int_equal(count_trend(warm_up, TREND_STEP), SEEDS);
    assert_int_equal(count_trend(sawtooth, TREND_CHURN), SEEDS);
    assert_int_equal(count_trend(idle, TREND_FLAT), SEEDS);
    assert_int_equal(count_trend(release, TREND_SHRINKING), SEEDS);
    assert_int_equal(count_trend(single_drop, TREND_STEP), SEEDS);
}

TEST(noise_is_seldom_growing) {
    assert_in_range(count_trend(noise, TREND_GROWING), 0, SEEDS / 25);
    assert_in_range(count_trend(noise, TREND_CHURN), SEEDS * 3 / 4, SEEDS);
}

TEST(the_rate_comes_from_the_floors) {
    assert_in_range(trend_of(steady_leak, 1, SAMPLES).per_hour, 12 * MIB - 64 * KIB,
                    12 * MIB + 64 * KIB);
    assert_in_range(trend_of(late_leak, 1, SAMPLES).per_hour, 12 * MIB - 128 * KIB,
                    12 * MIB + 128 * KIB);
    assert_in_range(trend_of(leak_under_a_sawtooth, 1, SAMPLES).per_hour, 6 * MIB - 64 * KIB,
                    6 * MIB + 64 * KIB);
    assert_amount(trend_of(single_jump, 1, SAMPLES).per_hour, UNKNOWN);
}

TEST(a_trend_takes_six_samples) {
    assert_int_equal(trend_of(steady_leak, 1, 5).kind, TREND_NONE);
    assert_int_equal(trend_of(steady_leak, 1, 6).kind, TREND_GROWING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaks_are_growing),
        cmocka_unit_test(warm_up_is_no_part_of_a_trend),
        cmocka_unit_test(other_shapes_are_not),
        cmocka_unit_test(noise_is_seldom_growing),
        cmocka_unit_test(the_rate_comes_from_the_floors),
        cmocka_unit_test(a_trend_takes_six_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
