#include "report/problem.h"

#include <inttypes.h>

void problem_warn(Messages *messages, const char *file, const Problem *problem) {
    const Place place = {file, problem->line};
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
