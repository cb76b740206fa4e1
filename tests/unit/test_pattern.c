#include "support.h"

#include "parse/section.h"

static bool matches(const char *pattern, const char *line, Token *token) {
    Tokenizer tokenizer = {0};
    tokenizer_add(&tokenizer, pattern, NULL);
    tokenizer_enable(&tokenizer, 0, true);
    return tokenize(&tokenizer, slice_of(line), KIB, token);
}

static Token token_of(const char *pattern, const char *line) {
    Token token = {0};
    if (!matches(pattern, line, &token)) {
        fail_msg("\"%s\" does not match \"%s\"", pattern, line);
    }
    return token;
}

TEST(each_slot_gives_its_number) {
    static const struct {
        const char *pattern;
        const char *line;
        Amount number;
    } cases[] = {
        {"is%size", "is 9216K", 9 * MIB},
        {"is%size", "is24M,", 24 * MIB},
        {"is%size", "is\\t 2048 kB", 2 * MIB},
        {"is%size", "is 50,25 MB", 50 * MIB + 256 * KIB},
        {"is%size", "is 1.5 GB", 1536 * MIB},
        {"is%size", "is 2.0 TB", 2048 * GIB},
        {"is%size", "is 12 bytes", 12},
        {"is%size", "is 1 byte", 1},
        {"is%kb", "is 4 k", 4096},
        {"is%count", "is 12, or so", 12},
        {"is%amount", "is 8192k/infinity", 8 * MIB},
        {"is%amount", "is 12 boxes", 12},
        {"is%digits", "is 9223372036854775807", INT64_MAX},
        {"at 0x%hex", "at 0x00fF]", 255},
        {"at 0x%hex", "at 0xffffffff7fffe000]", UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_amount(token_of(cases[i].pattern, cases[i].line).numbers[0], cases[i].number);
    }
}

TEST(a_line_of_another_form_does_not_match) {
    static const char *const cases[][2] = {
        {"is%size", "is 12"},
        {"is%size", "is 12 Monkeys"},
        {"is%size", "is 17179869184.00 GB"},
        {"is%kb", "is 12 MB"},
        {"is%count", "is 512m"},
        {"is%count", "is -1"},
        {"is%count", "is 9223372036854775808"},
        {"is%amount", "is 24Mi"},
        {"at 0x%hex", "at 0x"},
        {"is %count of", "is 1 o"},
        {"is {a|b}", "is c"},
        {"is %text)", "is (open"},
        {"END.%end", "END. Or not"},
        {"^limit:", "kernel_limit:"},
        {"^MaxHeap", "SoftMaxHeap"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Token token;
        if (matches(cases[i][0], cases[i][1], &token)) {
            fail_msg("\"%s\" matches \"%s\"", cases[i][0], cases[i][1]);
        }
    }
}

TEST(a_number_keeps_its_place_whichever_choice_is_taken) {
    const char *pattern = "used {%count of %count|%size|}, then %count.";
    Token token = token_of(pattern, "used 2K, then 7. More");
    assert_amount(token.numbers[0], UNKNOWN);
    assert_amount(token.numbers[1], UNKNOWN);
    assert_amount(token.numbers[2], 2048);
    assert_amount(token.numbers[3], 7);
    assert_slice(token.after, " More");
    token = token_of(pattern, "used 1 of 3, then 8.");
    assert_amount(token.numbers[1], 3);
    assert_amount(token.numbers[2], UNKNOWN);
    assert_amount(token.numbers[3], 8);
}

TEST(a_choice_that_fails_late_takes_nothing) {
    const Token token = token_of("is{ %count bytes|}", "is 12");
    assert_amount(token.numbers[0], UNKNOWN);
    assert_slice(token.after, " 12");
    assert_false(token.needs_line_end);
}

TEST(only_a_bare_count_at_the_end_may_be_cut) {
    assert_true(token_of("is%count", "is 12").needs_line_end);
    assert_true(token_of("is%amount", "is 12").needs_line_end);
    assert_false(token_of("is%amount", "is 12K").needs_line_end);
    assert_false(token_of("is%count", "is 12,").needs_line_end);
    assert_false(token_of("is%digits", "is 12").needs_line_end);
}

TEST(each_slot_gives_its_text) {
    assert_slice(token_of("dump %text VM (", "dump Open JDK VM (25)").text, "Open JDK");
    assert_slice(token_of("1:%name", "1: [B (java.base)").text, "[B");
    assert_slice(token_of("1:%name", "1: a.B\\n\"}").text, "a.B");
    assert_slice(token_of("id=%rest", "nid=7 runnable").text, "7 runnable");
    assert_slice(token_of("event %brace", "event {}").after, "}");
    assert_slice(token_of("END.%end", "END.\"}").after, "\"}");
}

TEST(text_is_not_searched_down_a_long_line) {
    char line[400] = "is ";
    memset(line + 3, 'x', 300);
    line[303] = ':';
    Token token;
    assert_false(matches("is %text:", line, &token));
}

static bool take_one_of(Slice *text, const char *const *names) {
    while (*names != NULL && !take(text, *names)) {
        names++;
    }
    return *names != NULL;
}

/* NULL if the pattern is well formed. Counts its numbers. */
static const char *fault_in(const char *pattern, size_t *numbers) {
    static const char *const number_slots[] = {"%size",   "%kb",  "%count", "%amount",
                                               "%digits", "%hex", NULL};
    static const char *const other_slots[] = {"%name", "%rest", "%brace", "%end", NULL};
    Slice rest = slice_of(pattern);
    bool is_in_choice = false;
    take(&rest, "^");
    if (strcspn(rest.at, "%{") == 0) {
        return "it has no keyword";
    }
    while (!slice_is_empty(rest)) {
        if (take_one_of(&rest, number_slots)) {
            ++*numbers;
        } else if (take(&rest, "%text")) {
            if (strchr("%{|}", peek(rest, 0)) != NULL) {
                return "no fixed text follows %text";
            }
        } else if (!take_one_of(&rest, other_slots)) {
            const char c = *rest.at++;
            /* A brace in the keyword is plain text, since only { ends a keyword. */
            const bool is_in_keyword = strcspn(pattern, "%{") >= (size_t)(rest.at - pattern);
            if (c == '%') {
                return "it has an unknown slot";
            }
            if (c == '{' ? is_in_choice
                         : (c == '|' || c == '}') && !is_in_choice && !is_in_keyword) {
                return "a brace or a bar is out of place";
            }
            is_in_choice = c == '{' || (is_in_choice && c != '}');
        }
    }
    return is_in_choice             ? "a choice is not closed"
           : *numbers > MAX_NUMBERS ? "it has too many numbers"
                                    : NULL;
}

TEST(the_check_finds_faults) {
    static const char *const patterns[] = {
        "%size", "a%sise", "a{b", "a{b{c}}", "a%kb|b", "a%text", "a%kb%kb%kb%kb%kb%kb%kb%kb%kb"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        size_t numbers = 0;
        assert_non_null(fault_in(patterns[i], &numbers));
    }
}

TEST(every_pattern_of_every_section_is_well_formed) {
    for (size_t i = 0; all_sections[i] != NULL; i++) {
        const Rules rules = all_sections[i]->rules;
        for (const Rule *rule = rules.items; rule < rules.items + rules.count; rule++) {
            size_t numbers = 0;
            const char *fault = fault_in(rule->pattern, &numbers);
            for (size_t place = 0; fault == NULL && place < MAX_NUMBERS; place++) {
                if (rule->into[place] != FACT_NONE && place >= numbers && rule->scanner == NULL) {
                    fault = "a fact has no number";
                } else if (rule->into[place] >= SAMPLE_FACT_COUNT &&
                           all_sections[i]->facts == NULL) {
                    fault = "a sample has no room for its fact";
                }
            }
            if (fault != NULL) {
                fail_msg("\"%s\": %s", rule->pattern, fault);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_slot_gives_its_number),
        cmocka_unit_test(a_line_of_another_form_does_not_match),
        cmocka_unit_test(a_number_keeps_its_place_whichever_choice_is_taken),
        cmocka_unit_test(a_choice_that_fails_late_takes_nothing),
        cmocka_unit_test(only_a_bare_count_at_the_end_may_be_cut),
        cmocka_unit_test(each_slot_gives_its_text),
        cmocka_unit_test(text_is_not_searched_down_a_long_line),
        cmocka_unit_test(the_check_finds_faults),
        cmocka_unit_test(every_pattern_of_every_section_is_well_formed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
