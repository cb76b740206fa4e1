#include "report/problem.h"

#include <inttypes.h>

/* A problem's detail stands between the two halves. */
static const struct {
    const char *before;
    const char *after;
} wordings[PROBLEM_KIND_COUNT] = {
    [PROBLEM_UNREADABLE] =
        {"cannot read this line: expected ",
         "; its figures are unknown, so mend the line or capture the report again"},
    [PROBLEM_WRAPPED] =
        {"a counter in the JVM wrapped below zero; it is read as the negative number it is, so do not rely on that figure",
         ""},
    [PROBLEM_MISPLACED] =
        {"this line repeats an earlier one or belongs to no category or call site, and is ignored; check for lost lines, or two reports mixed together",
         ""},
    [PROBLEM_PARTS_MISSING] =
        {"the lines under ",
         " do not add up to it; the missing ones are unknown, so check for lost lines"},
    [PROBLEM_FIGURES_MISSING] =
        {"the call site above this line has lost its figures; sites that are not listed are unknown, so check for lost lines",
         ""},
    [PROBLEM_SUMMARY_CUT] =
        {"the report is cut short: its summary ends here without adding up to Total; what is missing is unknown, so capture it again with jcmd PID VM.native_memory",
         ""},
    [PROBLEM_SITES_CUT] =
        {"the report is cut short: it ends here, before the last of its call sites; those are unknown, so capture it again with jcmd PID VM.native_memory detail",
         ""},
    [PROBLEM_EMPTY_BASELINE] =
        {"the JVM's baseline was empty, so every delta equals its value; take the baseline again once the JVM has started",
         ""},
    [PROBLEM_SMAPS_CUT] = {"the smaps is cut short (",
                           "); its figures are unknown, so save all of /proc/PID/smaps"},
    [PROBLEM_SMAPS_FOREIGN] =
        {"the smaps is from another process: it lacks most of the report's memory map; its figures are unknown, so save /proc/PID/smaps with the JVM's PID",
         ""},
    [PROBLEM_SMAPS_REPEATED] =
        {"this mapping overlaps an earlier one and is ignored; save one smaps after each report",
         ""},
};

void problem_warn(Messages *messages, const char *file, const Problem *problem) {
    const Place place = {file, problem->line};
    const char *before = wordings[problem->kind].before;
    const char *detail = problem->detail != NULL ? problem->detail : "";
    const char *after = wordings[problem->kind].after;
    if (problem->times > 1) {
        WARN(messages, place, "%s%s%s (and %" PRIu64 " more like it in this report)", before,
             detail, after, problem->times - 1);
    } else {
        WARN(messages, place, "%s%s%s", before, detail, after);
    }
}
