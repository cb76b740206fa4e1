/* The public header of release 1.2.0. C refuses a function that is declared again with
 * another type, so this file stops compiling if one of them changes. */
#include "support.h"

/* NOLINTBEGIN(readability-redundant-declaration) */
nmtdiff *nmtdiff_create(void);
void nmtdiff_free(nmtdiff *comparison);
nmtdiff_status nmtdiff_set_option(nmtdiff *comparison, const char *name, const char *value);
nmtdiff_status nmtdiff_read(nmtdiff *comparison, FILE *stream, const char *name, long which);
nmtdiff_status nmtdiff_end_process(nmtdiff *comparison, const char *name, const char *failure);
nmtdiff_status nmtdiff_compare(nmtdiff *comparison);
nmtdiff_status nmtdiff_write(nmtdiff *comparison, FILE *stream);
nmtdiff_status nmtdiff_verdict(const nmtdiff *comparison);
size_t nmtdiff_row_count(const nmtdiff *comparison);
const char *nmtdiff_cell(nmtdiff *comparison, size_t row, const char *column);
const char *nmtdiff_message(const nmtdiff *comparison, size_t index);
const char *nmtdiff_find_option(const char *name_or_letter, nmtdiff_arity *arity);
nmtdiff_status nmtdiff_write_help(FILE *stream);
const char *nmtdiff_version(void);
/* NOLINTEND(readability-redundant-declaration) */

TEST(constants_keep_their_values) {
    const long now[] = {NMTDIFF_OK,          NMTDIFF_EXCEEDED,  NMTDIFF_ERROR,
                        NMTDIFF_NO_VALUE,    NMTDIFF_VALUE,     NMTDIFF_OPTIONAL_VALUE,
                        NMTDIFF_ALL_REPORTS, NMTDIFF_ONE_REPORT};
    const long released[] = {0, 1, 2, 0, 1, 2, 0, LONG_MIN};
    assert_memory_equal(now, released, sizeof released);
}

TEST(options_keep_their_names_and_values) {
    static const struct {
        const char *typed;
        const char *name;
        nmtdiff_arity arity;
    } options[] = {
        {"f", "format", NMTDIFF_VALUE}, {"q", "quiet", NMTDIFF_NO_VALUE},
        {"vs", "vs", NMTDIFF_NO_VALUE}, {"each", "each", NMTDIFF_NO_VALUE},
        {"rss", "rss", NMTDIFF_VALUE},  {"fail-on-leak", "fail-on-leak", NMTDIFF_OPTIONAL_VALUE}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        nmtdiff_arity arity = NMTDIFF_NO_VALUE;
        assert_string_equal(nmtdiff_find_option(options[i].typed, &arity), options[i].name);
        assert_int_equal(arity, options[i].arity);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_keep_their_values),
        cmocka_unit_test(options_keep_their_names_and_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
