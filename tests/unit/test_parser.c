/* Line forms that no fixture has, and damage. */
#include "support.h"

#include <stdlib.h>

#include "parse/reader.h"

#define SUMMARY                                                                                    \
    "Total: reserved=30KB +5KB, committed=30KB +5KB\n"                                             \
    "- Thread (reserved=20KB, committed=20KB)\n(thread #0)\n(stack: 20KB #2)\n"                    \
    "- Other (reserved=10KB +5KB, committed=10KB +5KB)\n(malloc=10KB +5KB #3 +1)\n"
#define FRAME "[0x00007f0000000010] f()+0x1\n"

typedef struct {
    Archive archive;
    Messages messages;
    const Sample *sample;
} Parsed;

static Parsed parse(const char *text) {
    Parsed parsed = {0};
    FILE *stream = stream_of(slice_of(text));
    parsed.messages.arena = arena_new(&test_arena);
    pool_init(&parsed.archive.pool, parsed.messages.arena);
    const size_t found = read_reports(&parsed.archive, stream, "text", 0, &parsed.messages);
    assert_int_equal(found, 1);
    assert_int_equal(fclose(stream), 0);
    parsed.sample = parsed.archive.samples.items[0];
    return parsed;
}

static void release(Parsed *parsed) {
    block_free(parsed->messages.arena);
}

static const Identity *site_at(const Parsed *parsed, size_t index) {
    assert_true(index < sample_site_count(parsed->sample));
    return pool_identity(&parsed->archive.pool, sample_site(parsed->sample, index)->id);
}

static const Frame *frame_at(const Parsed *parsed, size_t site, size_t depth) {
    return pool_frame(&parsed->archive.pool, site_at(parsed, site)->key[depth]);
}

static void assert_only_problem(const Sample *report, const char *text, LineNumber line) {
    assert_int_equal(report->problems.count, 1);
    assert_non_null(strstr(report->problems.items[0].type->before, text));
    assert_int_equal(report->problems.items[0].place.line, line);
}

TEST(a_diff_has_a_baseline) {
    Parsed parsed = parse(SUMMARY);
    const Figures *before =
        &sample_find(parsed.sample->baseline, CATEGORY_OTHER, KIND_MALLOC)->figures;
    assert_int_equal(parsed.sample->summary, SUMMARY_WHOLE);
    assert_amount(before->committed, 5 * KIB);
    assert_amount(before->count, 2);
    release(&parsed);
}

TEST(aix_stacks_count_twice_and_no_threads_is_unknown) {
    Parsed parsed = parse(SUMMARY FRAME "(20KB type=Thread Stack #2)\n");
    assert_amount(sample_find(parsed.sample, CATEGORY_THREAD, KIND_STACK)->figures.reserved,
                  20 * KIB);
    assert_amount(sample_find(parsed.sample, CATEGORY_THREAD, KIND_STACK)->figures.committed,
                  20 * KIB);
    assert_null(sample_find(parsed.sample, CATEGORY_THREAD, KIND_THREADS));
    assert_int_equal(site_at(&parsed, 0)->category, CATEGORY_THREAD_STACK);
    release(&parsed);
}

TEST(stacks_can_be_empty_or_share_a_line_with_their_figures) {
    Parsed parsed = parse(
        SUMMARY
        "(malloc=1KB type=GC +1KB #1 +1)\n[BOOTSTRAP] (malloc=2KB +1KB #1)\n[No stack] (malloc=3KB +1KB #1)\n"
        "[0x00007f0000000020]   (malloc=4KB +1KB, #1)\n[0x00007f0000000030]a+0x1[0x00007f0000000040]b+0x2\n(5KB -1KB #1)\n"
        "[BOOSTRAP] (mmap: reserved=8KB +4KB, committed=8KB)\n");
    static const Id depths[] = {0, 0, 0, 1, 2, 0};
    assert_int_equal(sample_site_count(parsed.sample), COUNT_OF(depths));
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        assert_int_equal(site_at(&parsed, i)->length, depths[i]);
    }
    assert_int_equal(site_at(&parsed, 4)->category, CATEGORY_THREAD);
    assert_int_equal(parsed.sample->problems.count, 0);
    release(&parsed);
}

TEST(a_frame_is_its_symbol_and_offset) {
    Parsed parsed = parse(
        SUMMARY
        "[0x00007f0000000010]JavaMain+0x8f in libjli.so\n[0x00007f0000000020] in libfoo.so+0x1a2b\n"
        "[0x00007f0000000030] V\\u003cT\\u003e::f(T\\u0026)+0x1f  (path\\file.cpp:123)\n[0xf7001000]  (file.cpp:9)\n(malloc=1KB +1KB #1)\n");
    static const char *const texts[] = {"JavaMain+0x8f", "libfoo.so+0x1a2b", "V<T>::f(T&)+0x1f",
                                        "0xf7001000"};
    static const FrameKind kinds[] = {FRAME_FOREIGN, FRAME_OFFSET, FRAME_SYMBOL, FRAME_BARE};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(pool_frame_text(&parsed.archive.pool, site_at(&parsed, 0)->key[i]).at,
                            texts[i]);
        assert_int_equal(frame_at(&parsed, 0, i)->kind, kinds[i]);
    }
    release(&parsed);
}

TEST(a_gone_site_has_no_earlier_count) {
    Parsed parsed = parse(SUMMARY FRAME "(malloc=0KB type=Internal -3KB)\n");
    assert_amount(sample_site(parsed.sample, 0)->figures.count, 0);
    assert_amount(sample_site(parsed.sample->baseline, 0)->figures.committed, 3 * KIB);
    assert_amount(sample_site(parsed.sample->baseline, 0)->figures.count, UNKNOWN);
    release(&parsed);
}

TEST(the_later_of_two_totals_counts) {
    Parsed parsed = parse("7:\nTotal: reserved=1KB, committed=1KB\n" SUMMARY);
    assert_amount(sample_total(parsed.sample).committed, 30 * KIB);
    assert_amount(parsed.sample->origin.process_id, 7);
    release(&parsed);
}

TEST(frames_that_no_figures_follow_join_no_site) {
    Parsed parsed = parse(
        SUMMARY
        "\"main\" #1 tid=0x1 nid=0x2 runnable [0x00007f1111111000]\n[0x00007f2222222000]\n\n" FRAME
            FRAME FRAME FRAME "(malloc=1KB +1KB #1)\n" FRAME);
    assert_int_equal(sample_site_count(parsed.sample), 1);
    assert_int_equal(site_at(&parsed, 0)->length, 4);
    assert_int_equal(parsed.sample->problems.count, 0);
    release(&parsed);
}

TEST(a_site_that_lost_its_figures_is_a_problem) {
    Parsed parsed = parse(SUMMARY FRAME FRAME FRAME "\n" FRAME FRAME "(malloc=1KB +1KB #1)\n");
    assert_int_equal(site_at(&parsed, 0)->length, 2);
    assert_only_problem(parsed.sample, "lost its figures", 13);
    release(&parsed);
}

TEST(lines_under_an_unreadable_header_join_no_category) {
    Parsed parsed = parse(SUMMARY "- GC (reserved=1KB, comm\n(arena=1KB #1)\n");
    assert_null(sample_find(parsed.sample, CATEGORY_OTHER, KIND_ARENA));
    assert_int_equal(parsed.sample->summary, SUMMARY_CUT);
    assert_only_problem(parsed.sample, "cannot read this line", 7);
    release(&parsed);
}

TEST(a_category_that_repeats_adds_nothing) {
    Parsed parsed = parse(SUMMARY "- Other (reserved=99KB, committed=99KB)\n(malloc=99KB #9)\n");
    assert_amount(sample_find(parsed.sample, CATEGORY_OTHER, KIND_MALLOC)->figures.committed,
                  10 * KIB);
    assert_only_problem(parsed.sample, "repeats an earlier one", 7);
    release(&parsed);
}

TEST(an_empty_baseline_is_a_problem) {
    Parsed parsed = parse(
        "Total: reserved=9KB +9KB, committed=9KB +9KB\n- A (reserved=9KB +9KB, committed=9KB +9KB)\n(malloc=9KB +9KB)\n");
    assert_only_problem(parsed.sample, "baseline was empty", 1);
    release(&parsed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diff_has_a_baseline),
        cmocka_unit_test(aix_stacks_count_twice_and_no_threads_is_unknown),
        cmocka_unit_test(stacks_can_be_empty_or_share_a_line_with_their_figures),
        cmocka_unit_test(a_frame_is_its_symbol_and_offset),
        cmocka_unit_test(a_gone_site_has_no_earlier_count),
        cmocka_unit_test(the_later_of_two_totals_counts),
        cmocka_unit_test(frames_that_no_figures_follow_join_no_site),
        cmocka_unit_test(a_site_that_lost_its_figures_is_a_problem),
        cmocka_unit_test(lines_under_an_unreadable_header_join_no_category),
        cmocka_unit_test(a_category_that_repeats_adds_nothing),
        cmocka_unit_test(an_empty_baseline_is_a_problem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
