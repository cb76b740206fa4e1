/* Prints which rows of the tables of causes and holders some files reach, for test_causes.py. It
 * fails if the findings depend on the order of the causes. Usage: probe_causes FILE... */
#include "stages.h"

#include "explain/holder_table.h"
#include "explain/words.h"
#include "judge/verdicts.h"
#include "parse/reader.h"

enum {
    SHUFFLES = 20
};

static const char *all_words(Arena *arena, Findings findings) {
    const char *words = "";
    for (const Finding *each = findings.items; each < findings.items + findings.count; each++) {
        words = arena_format(arena, "%s%s %s\n", words, each->kind, each->text);
        for (size_t i = 0; i < each->next.count; i++) {
            words = arena_join(arena, words, " ", each->next.items[i]);
        }
    }
    return words;
}

static bool order_matters(Arena *arena, const Verdicts *verdicts, Cause *rows, size_t count) {
    const char *expected = all_words(arena, findings_make(verdicts, known_causes()));
    uint64_t seed = 1;
    for (int round = 0; round < SHUFFLES; round++) {
        for (size_t i = count; i > 1; i--) {
            const size_t other = (size_t)random_below(&seed, (Amount)i);
            const Cause row = rows[other];
            rows[other] = rows[i - 1];
            rows[i - 1] = row;
        }
        if (strcmp(expected, all_words(arena, findings_make(verdicts, (Causes){rows, count}))) !=
            0) {
            return true;
        }
    }
    return false;
}

static void print_reached(const Verdicts *verdicts) {
    const Causes causes = known_causes();
    const Holders holders = known_holders();
    const Findings findings = findings_make(verdicts, causes);
    for (const Finding *each = findings.items; each < findings.items + findings.count; each++) {
        if (each->cause != NULL) {
            assert_true(printf("cause %td %zu\n", each->cause - causes.items, causes.count) > 0);
        }
        if (each->holder != NULL && each->holder != &library_holder) {
            assert_true(printf("holder %td %zu\n", each->holder - holders.items, holders.count) >
                        0);
        }
    }
}

int main(int argc, char **argv) {
    Stages stages = {0};
    assert_true(pool_init(&stages.archive.pool));
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        size_t found = 0;
        assert_non_null(file);
        assert_true(read_reports(&stages.archive, file, argv[i], 0, &stages.messages, &found));
        assert_int_equal(fclose(file), 0);
    }
    stages_compare(&stages);
    Verdicts verdicts;
    assert_true(verdicts_make(&verdicts, &stages.series));
    const Causes causes = known_causes();
    Cause *rows = arena_copy(&stages.arena, causes.items, causes.count * sizeof(Cause));
    assert_non_null(rows);
    const bool fails = order_matters(&stages.arena, &verdicts, rows, causes.count);
    print_reached(&verdicts);
    stages_free(&stages);
    return fails;
}
