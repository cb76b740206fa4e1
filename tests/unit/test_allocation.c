/* Fails each allocation in turn. The linker sends the library's calls to the wrappers here. */
#include "support.h"

#include <stdlib.h>

static struct {
    long until_failure; /* negative: never */
    long live;
} heap = {-1, 0};

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

static bool succeeds(bool adds_block) {
    const bool ok = heap.until_failure-- != 0;
    heap.live += ok && adds_block;
    return ok;
}

void *__wrap_malloc(size_t size) {
    return succeeds(true) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return succeeds(true) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    return succeeds(memory == NULL) ? __real_realloc(memory, size) : NULL;
}

void __wrap_free(void *memory) {
    heap.live -= memory != NULL;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool run(nmtdiff *comparison, const char *const *options, const Slice *texts, FILE *out) {
    const bool each = *options != NULL && strcmp(*options, "each") == 0;
    bool ok = true;
    for (; ok && *options != NULL; options += 2) {
        ok = nmtdiff_set_option(comparison, options[0], options[1]) == NMTDIFF_OK;
    }
    for (; ok && texts->at != NULL; texts++) {
        ok = read_bytes(comparison, *texts, NMTDIFF_ALL_REPORTS) == NMTDIFF_OK &&
             (!each || nmtdiff_end_process(comparison, "pod", NULL) == NMTDIFF_OK);
    }
    return ok && nmtdiff_compare(comparison) == NMTDIFF_OK &&
           nmtdiff_write(comparison, out) == NMTDIFF_OK;
}

static void fail_each_allocation(const char *const *options, const char *first,
                                 const char *second) {
    Slice texts[3] = {{NULL, NULL}};
    char *owned[] = {read_binary_fixture(first, &texts[0]),
                     second != NULL ? read_binary_fixture(second, &texts[1]) : NULL};
    FILE *out = tmpfile();
    const long live = heap.live;
    long turn = 0;
    for (bool failed = true; failed; turn++) {
        heap.until_failure = turn;
        nmtdiff *comparison = nmtdiff_create();
        const bool ok = comparison != NULL && run(comparison, options, texts, out);
        failed = heap.until_failure < 0;
        assert_true(ok != failed);
        assert_true(comparison == NULL || has_message(comparison, "out of memory") == failed);
        nmtdiff_free(comparison);
        assert_int_equal(heap.live, live);
    }
    heap.until_failure = -1;
    assert_true(turn > 30);
    assert_int_equal(fclose(out), 0);
    free(owned[0]);
    free(owned[1]);
}

TEST(across_a_restart) {
    const char *const options[] = {"category", "Total-GC", "max-growth", "Internal=1MB", NULL};
    fail_each_allocation(options, "restart/jdk8u472-stripped/healthy.detail.txt",
                         "restart/jdk8u472-stripped/leaking.detail.txt");
}

TEST(across_jdks) {
    const char *const options[] = {"format", "json", "max-committed", "Wisp=1MB", NULL};
    fail_each_allocation(options, "captured/jdk7u161/before.detail.txt",
                         "captured/jdk11/jvm.detail.diff.txt");
}

TEST(in_a_series) {
    const char *const options[] = {"format", "html", "fail-on-leak", NULL, NULL};
    fail_each_allocation(options, "series/jdk17.steady-leak.detail-diff.log", NULL);
}

TEST(without_nmt) {
    const char *const options[] = {"memory-limit", "200MB", "format", "html", NULL};
    fail_each_allocation(options, "no-nmt/abridged/before.txt", "no-nmt/abridged/after.txt");
}

TEST(with_resident_memory) {
    const char *const options[] = {NULL};
    fail_each_allocation(options, "resident/mixed-jdk21/before.txt",
                         "resident/mixed-jdk21/after.txt");
}

TEST(with_every_section) {
    const char *const options[] = {"format", "json", NULL};
    fail_each_allocation(options, "incidents/tomcat-jdk17-inflater/before.txt",
                         "incidents/tomcat-jdk17-inflater/after.txt");
}

TEST(with_several_runs) {
    const char *const options[] = {"fail-on-leak", "1GB", NULL};
    fail_each_allocation(options, "faults/runs/two-pods.log", NULL);
}

TEST(in_a_fleet) {
    const char *const options[] = {"each", NULL, "format", "json", "fail-on-leak", "1GB", NULL};
    fail_each_allocation(options, "series/jdk25.idle.summary.log", "faults/runs/two-pods.log");
}

TEST(with_a_table_of_mappings) {
    const char *const options[] = {"memory-limit", "1GB", NULL};
    fail_each_allocation(options, "process/maps-jdk25/before.nmt.txt",
                         "process/maps-jdk25/before.pmap-extended.txt");
}

TEST(with_other_sources) {
    const char *const options[] = {"format", "html", NULL};
    fail_each_allocation(options, "other-sources/graalvm.made-up.txt",
                         "other-sources/jfr-jdk25.print.json");
}

TEST(with_a_binary_recording) {
    const char *const options[] = {NULL};
    fail_each_allocation(options, "other-sources/binary-jdk21.jfr", NULL);
}

TEST(with_a_container_and_its_kill) {
    const char *const options[] = {"format", "html", NULL};
    fail_each_allocation(options, "containers/tmpfs-files/memory.stat.txt",
                         "containers/made-kill.txt");
}

TEST(with_crash_logs) {
    const char *const options[] = {"format", "html", NULL};
    fail_each_allocation(options, "crashes/made-heap-full.log", "crashes/made-windows-commit.log");
}

TEST(failed_reads_do_not_pile_up) {
    Slice text;
    char *owned = read_binary_fixture("series/jdk25.idle.summary.log", &text);
    nmtdiff *comparison = nmtdiff_create();
    assert_int_equal(read_bytes(comparison, text, 9999), NMTDIFF_ERROR);
    const long live = heap.live;
    for (int i = 0; i < 20; i++) {
        assert_int_equal(read_bytes(comparison, text, 9999), NMTDIFF_ERROR);
    }
    assert_true(heap.live - live < 10); /* for the messages */
    nmtdiff_free(comparison);
    free(owned);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(across_a_restart),
        cmocka_unit_test(across_jdks),
        cmocka_unit_test(in_a_series),
        cmocka_unit_test(in_a_fleet),
        cmocka_unit_test(with_resident_memory),
        cmocka_unit_test(without_nmt),
        cmocka_unit_test(with_other_sources),
        cmocka_unit_test(with_a_table_of_mappings),
        cmocka_unit_test(with_several_runs),
        cmocka_unit_test(with_every_section),
        cmocka_unit_test(with_a_binary_recording),
        cmocka_unit_test(with_a_container_and_its_kill),
        cmocka_unit_test(with_crash_logs),
        cmocka_unit_test(failed_reads_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
