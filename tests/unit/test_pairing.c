#include "stages.h"

/* A whole detail report in which GC has 100 KB of malloc, and these sites. */
#define REPORT(gc, sites)                                                                          \
    "Total: reserved=" gc "KB, committed=" gc "KB\n- GC (reserved=" gc "KB, committed=" gc         \
    "KB)\n(malloc=" gc "KB #9)\nVirtual memory map:\nDetails:\n" sites
#define SITE(address, symbol, size) "[0x" address "] " symbol "\n(malloc=" size "KB type=GC #1)\n"
#define END "[0x00000001]\n(reserved=0KB, committed=0KB Type=GC)\n"

static void compare(Stages *stages, const char *before, const char *after) {
    stages_read(stages, before);
    stages_read(stages, after);
    stages_compare(stages);
}

/* The only site of GC with that label. */
static const Node *site_named(const Stages *stages, const char *label) {
    const Node *found = NULL;
    size_t count = 0;
    for (const Node *site = tree_find(&stages->tree, CATEGORY_GC, KIND_MALLOC)->sites; site != NULL;
         site = site->next) {
        if (strcmp(site->label, label) == 0) {
            found = site;
            count++;
        }
    }
    assert_int_equal(count, 1);
    return found;
}

TEST(one_process_pairs_by_address) {
    Stages stages = {0};
    compare(&stages,
            REPORT("100", SITE("00401010", "a+0x1", "60") SITE("00402020", "b+0x2", "40") END),
            REPORT("100", SITE("00401010", "a+0x1", "70") SITE("00403030", "c+0x3", "30") END));
    assert_int_equal(stages.tree.pairing.match, MATCH_ADDRESS);
    assert_amount(node_delta(site_named(&stages, "a")), 10 * KIB);
    assert_int_equal(site_named(&stages, "b")->change.status, STATUS_GONE);
    assert_int_equal(site_named(&stages, "c")->change.status, STATUS_NEW);
    assert_amount(stages.tree.pairing.paired_bytes, 130 * KIB);
    assert_amount(stages.tree.pairing.listed_bytes, 200 * KIB);
    stages_free(&stages);
}

TEST(a_library_that_moved_by_whole_pages_pairs_by_symbol) {
    Stages stages = {0};
    compare(&stages, REPORT("100", SITE("00401010", "a+0x1", "60") SITE("00402020", "", "40") END),
            REPORT("100", SITE("00901010", "a+0x1", "75") SITE("00902020", "", "25") END));
    assert_int_equal(stages.tree.pairing.match, MATCH_SYMBOL);
    assert_amount(node_delta(site_named(&stages, "a")), 15 * KIB);
    assert_amount(node_delta(site_named(&stages, "0x00402020")), -15 * KIB);
    stages_free(&stages);
}

TEST(other_builds_pair_by_label_and_a_rename_stays_in_the_rest) {
    Stages stages = {0};
    compare(&stages,
            REPORT("100", SITE("00401010", "a(int)+0x1", "30") SITE("00401050", "a(int)+0x9", "30")
                              SITE("00402020", "old+0x2", "40") END),
            REPORT("105",
                   SITE("00901777", "a(int)+0x1", "65") SITE("00905555", "renamed+0x2", "40") END));
    assert_int_equal(stages.tree.pairing.match, MATCH_NAME);
    assert_amount(node_delta(site_named(&stages, "a")), 5 * KIB);
    assert_true(site_named(&stages, "old")->unpaired);
    assert_true(site_named(&stages, "renamed")->unpaired);
    stages_free(&stages);
}

TEST(a_site_past_a_cut_is_unknown) {
    Stages stages = {0};
    compare(&stages,
            REPORT("100", SITE("00401010", "a+0x1", "60") SITE("00402020", "b+0x2", "40") END),
            REPORT("100", SITE("00401010", "a+0x1", "60")));
    assert_int_equal(site_named(&stages, "a")->change.status, STATUS_SAME);
    assert_int_equal(site_named(&stages, "b")->change.status, STATUS_UNKNOWN);
    stages_free(&stages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_process_pairs_by_address),
        cmocka_unit_test(a_library_that_moved_by_whole_pages_pairs_by_symbol),
        cmocka_unit_test(other_builds_pair_by_label_and_a_rename_stays_in_the_rest),
        cmocka_unit_test(a_site_past_a_cut_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
