#include "report/sample.h"

#include <inttypes.h>

const char *problem_text(Arena *arena, const Problem *problem) {
    return arena_format(arena, "%s%s%s", problem->type->before,
                        problem->detail != NULL ? problem->detail : "", problem->type->after);
}

void problem_warn(Messages *messages, const Problem *problem) {
    Arena *arena = messages->arena;
    WARN(messages, problem->place, "%s%s", problem_text(arena, problem),
         problem->times > 1 ? arena_format(arena, " (and %" PRIu64 " more like it in this report)",
                                           problem->times - 1)
                            : "");
}
