/* Every prefix of a report is read whole, found cut, or refused, and never invents a change. */
#include "support.h"

#include <stdlib.h>

/* Categories this small can vanish from a summary's end within the rounding of its Total. */
enum {
    FEW_UNITS = 12
};

static size_t count_text(Slice text, const char *wanted) {
    size_t count = 0;
    for (text.at = slice_find(text, wanted); text.at != NULL; text.at = slice_find(text, wanted)) {
        text.at++;
        count++;
    }
    return count;
}

/* The lines of figures that follow a frame. */
static size_t count_sites(Slice prefix) {
    const char *details = slice_find(prefix, "Details:");
    const Slice sites = {details != NULL ? details : prefix.end, prefix.end};
    return count_text(sites, "(malloc=") + count_text(sites, "reserved=");
}

static void check_rows(nmtdiff *comparison, Amount unit, Slice prefix, size_t *known_sites) {
    for (size_t row = 0; row < nmtdiff_row_count(comparison); row++) {
        const Amount committed = cell_amount(comparison, row, "committed_delta");
        const Amount reserved = cell_amount(comparison, row, "reserved_delta");
        const Amount allowed = has_message(comparison, "cut short") ? 0 : FEW_UNITS * unit;
        if (amount_magnitude(committed) > allowed || amount_magnitude(reserved) > allowed) {
            fail_msg("cut at byte %zu: %s %s changed", slice_length(prefix),
                     nmtdiff_cell(comparison, row, "level"),
                     nmtdiff_cell(comparison, row, "category"));
        }
        *known_sites +=
            is_known(committed) && strcmp(nmtdiff_cell(comparison, row, "level"), "site") == 0;
    }
}

static void check_prefix(Slice whole, Slice prefix, Amount unit, bool typed) {
    nmtdiff *comparison = nmtdiff_create();
    assert_int_equal(nmtdiff_set_option(comparison, "format", "csv"), NMTDIFF_OK);
    assert_int_equal(read_bytes(comparison, whole, 1), NMTDIFF_OK);
    if (read_bytes(comparison, prefix, 1) != NMTDIFF_OK) {
        assert_true(has_message(comparison, "no report"));
        assert_int_equal(count_text(prefix, "Java Heap"), 0);
    } else {
        size_t known_sites = 0;
        assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
        check_rows(comparison, unit, prefix, &known_sites);
        /* Untyped sites can share a stack, and are then one row. */
        if (typed && prefix.end[-1] == '\n') {
            assert_int_equal(known_sites, count_sites(prefix));
        }
    }
    nmtdiff_free(comparison);
}

/* Tries every step-th place, at line ends only or at any byte. */
static void check_prefixes(const char *fixture, Amount unit, bool at_line_ends, size_t step) {
    char *text = read_fixture(fixture);
    const Slice whole = slice_of(text);
    size_t places = 0;
    for (const char *end = whole.at + 1; end <= whole.end; end++) {
        if ((!at_line_ends || end[-1] == '\n') && places++ % step == 0) {
            check_prefix(whole, (Slice){whole.at, end}, unit,
                         strstr(text, "Type=") != NULL || strstr(text, "Tag=") != NULL);
        }
    }
    assert_true(places > 100);
    free(text);
}

TEST(a_summary_cut_at_any_byte) {
    check_prefixes("captured/jdk25/after.summary.txt", KIB, false, 1);
    check_prefixes("captured/jdk17/after.summary.b.txt", 1, false, 1);
    check_prefixes("captured/jdk21/after.summary.mb.txt", MIB, false, 1);
}

TEST(a_diff_cut_at_any_byte) {
    check_prefixes("captured/jdk7u161/jvm.detail.diff.txt", KIB, false, 1);
    check_prefixes("captured/jdk11/jvm.summary.diff.txt", KIB, false, 1);
}

TEST(a_detail_report_cut_at_a_line) {
    check_prefixes("captured/jdk7u161/after.detail.txt", KIB, true, 1);
    check_prefixes("captured/jdk8u472-stripped/before.detail.txt", KIB, true, 1);
    check_prefixes("captured/jdk8u144/before.detail.txt", KIB, true, 7);
    check_prefixes("captured/jdk25/before.detail.txt", KIB, true, 11);
}

TEST(a_detail_report_cut_within_a_line) {
    check_prefixes("captured/jdk8u472-stripped/before.detail.txt", KIB, false, 53);
}

/* Each section follows a report of its own here, which keeps the test quick. */
static void check_section(const char *capture, const char *start, size_t length, size_t step) {
    static const char report[] =
        "Total: reserved=5KB, committed=5KB\n- GC (reserved=5KB, committed=5KB)\n(malloc=5KB #1)\n";
    const char *section = strstr(capture, start);
    assert_non_null(section);
    char *text = malloc(sizeof report + strlen(section));
    assert_non_null(text);
    memcpy(text, report, sizeof report);
    memcpy(text + strlen(report), section, strlen(section) + 1);
    const Slice whole = slice_of(text);
    for (size_t end = strlen(report); end < length; end += step) {
        nmtdiff *comparison = nmtdiff_create();
        assert_int_equal(nmtdiff_set_option(comparison, "format", "csv"), NMTDIFF_OK);
        assert_int_equal(read_bytes(comparison, whole, 1), NMTDIFF_OK);
        assert_int_equal(read_bytes(comparison, (Slice){text, text + end}, 1), NMTDIFF_OK);
        assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
        for (size_t row = 0; row < nmtdiff_row_count(comparison); row++) {
            const char *status = nmtdiff_cell(comparison, row, "status");
            assert_true(strcmp(status, "same") == 0 || strcmp(status, "unknown") == 0);
        }
        nmtdiff_free(comparison);
    }
    free(text);
}

TEST(a_java_section_cut_within_a_line) {
    char *capture = read_fixture("incidents/tomcat-jdk17-inflater/after.txt");
    check_section(capture, "Full thread dump", 40000, 397);
    check_section(capture, "ClassLoader         Parent", 14000, 139);
    check_section(capture, " num     #instances", 700, 3);
    free(capture);
}

/* A cut that leaves nothing whole is refused. */
TEST(a_capture_without_nmt_cut_at_any_byte_of_its_totals) {
    char *capture = read_fixture("no-nmt/abridged/after.txt");
    const Slice whole = slice_of(capture);
    const char *totals = strstr(capture, "Resident Set Size:");
    const char *threads = strstr(capture, "Full thread dump");
    size_t compared = 0;
    for (const char *end = capture; end < threads; end += end < totals ? 101 : 1) {
        nmtdiff *comparison = nmtdiff_create();
        assert_int_equal(nmtdiff_set_option(comparison, "format", "csv"), NMTDIFF_OK);
        assert_int_equal(read_bytes(comparison, whole, 1), NMTDIFF_OK);
        if (read_bytes(comparison, (Slice){capture, end}, 1) == NMTDIFF_OK &&
            nmtdiff_compare(comparison) == NMTDIFF_OK) {
            compared++;
        }
        for (size_t row = 0; row < nmtdiff_row_count(comparison); row++) {
            const char *status = nmtdiff_cell(comparison, row, "status");
            assert_true(strcmp(status, "same") == 0 || strcmp(status, "unknown") == 0);
        }
        nmtdiff_free(comparison);
    }
    assert_true(compared + 101 >= (size_t)(threads - totals));
    free(capture);
}

TEST(a_recording_cut_within_its_only_chunk_is_refused) {
    Slice whole;
    char *bytes = read_binary_fixture("other-sources/binary-jdk21.jfr", &whole);
    for (size_t length = 4; length < slice_length(whole); length += length < 100 ? 1 : 997) {
        nmtdiff *comparison = nmtdiff_create();
        assert_int_equal(read_bytes(comparison, slice_head(whole, length), -1), NMTDIFF_ERROR);
        assert_true(has_message(comparison, "cut short"));
        nmtdiff_free(comparison);
    }
    free(bytes);
}

/* The default text for an input that must be readable. The caller frees it. */
static char *output_for(Slice input) {
    nmtdiff *comparison = nmtdiff_create();
    FILE *out = tmpfile();
    assert_int_equal(read_bytes(comparison, input, 1), NMTDIFF_OK);
    assert_int_equal(nmtdiff_compare(comparison), NMTDIFF_OK);
    assert_int_equal(nmtdiff_write(comparison, out), NMTDIFF_OK);
    char *text = contents_of(out);
    assert_int_equal(fclose(out), 0);
    nmtdiff_free(comparison);
    return text;
}

/* tmpfs filled this container, so a figure that lost its last digits would blame another part. */
TEST(a_kill_cut_at_any_byte_blames_nothing_else) {
    char *log = read_fixture("containers/made-kill.txt");
    size_t named = 0;
    for (const char *end = strchr(log, '\n') + 1; *end != '\0'; end++) {
        char *text = output_for((Slice){log, end});
        const char *cause = strstr(text, " of it was ");
        if (cause != NULL && !starts_with(slice_of(cause), " of it was shared memory")) {
            fail_msg("cut at byte %td: %.100s", end - log, text);
        }
        named += cause != NULL;
        free(text);
    }
    assert_true(named > 300);
    free(log);
}

/* Its machine had memory to spare, so a figure that lost its last digits would be blamed. */
TEST(a_crash_log_cut_at_any_byte_blames_nothing_else) {
    char *log = read_fixture("crashes/made-mappings.log");
    for (const char *end = strstr(log, "# Native"); *end != '\0'; end++) {
        char *text = output_for((Slice){log, end});
        if (!starts_with(slice_of(text), "# out of memory mappings:") &&
            !starts_with(slice_of(text), "# out of memory, but the log does not tell")) {
            fail_msg("cut at byte %td: %.100s", end - log, text);
        }
        free(text);
    }
    free(log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_summary_cut_at_any_byte),
        cmocka_unit_test(a_diff_cut_at_any_byte),
        cmocka_unit_test(a_detail_report_cut_at_a_line),
        cmocka_unit_test(a_detail_report_cut_within_a_line),
        cmocka_unit_test(a_java_section_cut_within_a_line),
        cmocka_unit_test(a_recording_cut_within_its_only_chunk_is_refused),
        cmocka_unit_test(a_kill_cut_at_any_byte_blames_nothing_else),
        cmocka_unit_test(a_crash_log_cut_at_any_byte_blames_nothing_else),
        cmocka_unit_test(a_capture_without_nmt_cut_at_any_byte_of_its_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
