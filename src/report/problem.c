#include "report/problem.h"

#include <inttypes.h>

const char *problem_text(Arena *arena, const Problem *problem) {
    const Place place = problem->place;
    const char *line = place.line > 0 ? arena_format(arena, ":%" PRIu64, place.line) : "";
    return arena_format(arena, "%s%s: %s%s%s.", place.file, line, problem->type->before,
                        problem->detail != NULL ? problem->detail : "", problem->type->after);
}

void problem_warn(Messages *messages, const Problem *problem) {
    const Place place = problem->place;
    const char *before = problem->type->before;
    const char *detail = problem->detail != NULL ? problem->detail : "";
    const char *after = problem->type->after;
    if (problem->times > 1) {
        WARN(messages, place, "%s%s%s (and %" PRIu64 " more like it in this report)", before,
             detail, after, problem->times - 1);
    } else {
        WARN(messages, place, "%s%s%s", before, detail, after);
    }
}
