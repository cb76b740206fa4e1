#include "support.h"

#include <stdlib.h>

#include "report/pool.h"

/* Its tail is all the rest, as for a quick search. */
static FrameLine start_of(const char *printed, Slice *rest) {
    FrameLine line = {0};
    *rest = slice_of(printed);
    assert_true(take(rest, "[0x") && take_frame_address(rest, &line));
    return line;
}

static Id add(FrameTable *table, const char *printed) {
    Slice rest;
    FrameLine line = start_of(printed, &rest);
    take_frame_tail(&rest, &line);
    return frame_table_add(table, &line);
}

static Id find(const FrameTable *table, const char *printed) {
    Slice rest;
    const FrameLine line = start_of(printed, &rest);
    return frame_table_find(table, &line);
}

TEST(an_address_has_only_hexadecimal_digits) {
    for (size_t digits = 8; digits <= 16; digits += 8) {
        for (size_t place = 0; place < digits; place++) {
            for (int byte = 1; byte < 256; byte++) {
                char text[] = "0123456789abCDEF";
                uint64_t address = 0;
                text[digits] = '\0';
                text[place] = (char)byte;
                const bool is_address = strspn(text, "0123456789abcdefABCDEF") == digits;
                assert_int_equal(take_address(&(Slice){text, text + digits}, digits, &address),
                                 is_address);
                assert_true(!is_address || address == strtoull(text, NULL, 16));
            }
        }
    }
}

TEST(each_spelling_is_a_frame_and_prints_as_it_came) {
    static const char *const lines[] = {"[0x00000000f0000010]f()+0x1",
                                        "[0x00000000f0000010] f()+0x1",
                                        "[0xf0000010]f()+0x1",
                                        "[0x00000000f0000010]f()+0x1 in libf.so",
                                        "[0x00000000f0000010] in libf.so+0x1",
                                        "[0x00000000f0000010]"};
    FrameTable table = {.texts.arena = &test_arena};
    assert_int_equal(find(&table, lines[0]), NO_ID);
    for (Id id = 0; id < COUNT_OF(lines); id++) {
        char printed[64];
        assert_int_equal(add(&table, lines[id]), id);
        assert_int_equal(find(&table, lines[id]), id == 0 ? 0 : NO_ID);
        assert_int_equal(table.frames.items[id].first_at_address, 0);
        assert_true(strlen(lines[id]) < frame_table_print_size(&table, id));
        *frame_table_print(&table, id, printed) = '\0';
        assert_string_equal(printed, lines[id]);
        assert_int_equal(table.frames.items[id].text_id == table.frames.items[0].text_id, id < 4);
    }
}

TEST(frames_keep_their_ids_as_the_table_grows) {
    FrameTable table = {.texts.arena = &test_arena};
    Arena arena = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (Id id = 0; id < 5000; id++) {
            const char *line = arena_format(&arena, "[0x%016x]f%u()+0x1", id % 100, id / 100);
            assert_int_equal(add(&table, line), id);
            assert_int_equal(table.frames.items[id].first_at_address, id % 100);
        }
    }
    arena_clear(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_has_only_hexadecimal_digits),
        cmocka_unit_test(each_spelling_is_a_frame_and_prints_as_it_came),
        cmocka_unit_test(frames_keep_their_ids_as_the_table_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
