#include "report/death.h"

static bool is_same_death(const Crash *a, const Crash *b) {
    const Amount ids[] = {a->facts[FACT_PROCESS_ID], b->facts[FACT_PROCESS_ID]};
    return a->is_log != b->is_log && a->failure == b->failure &&
           a->facts[FACT_REQUEST] == b->facts[FACT_REQUEST] &&
           (ids[0] == ids[1] || !is_known(ids[0]) || !is_known(ids[1]));
}

const Crash *crash_merge(Arena *arena, const Crash *earlier, const Crash *later) {
    if (earlier == NULL || later == NULL) {
        return earlier != NULL ? earlier : later;
    }
    const bool is_same = is_same_death(earlier, later);
    Crash merged =
        (is_same ? earlier->is_log : later->deaths == 0 && earlier->deaths > 0) ? *earlier : *later;
    merged.deaths = earlier->deaths + later->deaths - (is_same && later->deaths > 0);
    merged.thread_was_refused |=
        is_same && (earlier->thread_was_refused || later->thread_was_refused);
    return arena_copy(arena, &merged, sizeof merged);
}
