#include "stages.h"

#include "parse/reader.h"

void stages_read(Stages *stages, const char *text) {
    if (stages->archive.pool.arena == NULL) {
        stages->arena.escape = &stages->escape;
        stages->messages.arena = &stages->arena;
        pool_init(&stages->archive.pool, &stages->arena);
    }
    FILE *stream = stream_of(slice_of(text));
    const char *name = arena_format(&stages->arena, "file%zu", stages->archive.file_count);
    if (setjmp(stages->escape.point) != 0) {
        fail_msg("%s", stages->messages.list.items[stages->messages.list.count - 1].text);
    }
    read_reports(&stages->archive, stream, name, 0, &stages->messages);
    assert_int_equal(fclose(stream), 0);
}

bool stages_plan(Stages *stages) {
    stages->plan =
        (Plan){&stages->archive, &stages->options, &stages->messages, .arena = &stages->arena};
    if (setjmp(stages->escape.point) != 0) {
        return false;
    }
    plan_build(&stages->plan);
    return true;
}

void stages_compare(Stages *stages) {
    assert_true(stages_plan(stages));
    tree_build(&stages->tree, &stages->plan);
    pair_sites(&stages->tree, stages->options.match);
}

void stages_free(Stages *stages) {
    arena_clear(&stages->arena);
}

bool stages_said(const Stages *stages, const char *text) {
    for (size_t i = 0; i < stages->messages.list.count; i++) {
        if (strstr(stages->messages.list.items[i].text, text) != NULL) {
            return true;
        }
    }
    return false;
}

const char *made_summary(Stages *stages, int process_id, int minute, Amount kilobytes) {
    const Numeral size = numeral_integer(kilobytes);
    return arena_format(
        &stages->arena,
        "%s\n%d:\nTotal: reserved=%sKB, committed=%sKB\n- Other (reserved=%sKB, committed=%sKB)\n(malloc=%sKB #1)\n",
        numeral_integer(minute >= 0 ? 1772442000 + 60 * minute : UNKNOWN).text, process_id,
        size.text, size.text, size.text, size.text, size.text);
}

const char *made_log(Stages *stages, int process_id, int first_minute, int count, Amount step) {
    const char *log = "";
    for (int i = 0; i < count; i++) {
        log = arena_join(&stages->arena, log, "",
                         made_summary(stages, process_id, first_minute + 10 * i, 10000 + step * i));
    }
    return log;
}
