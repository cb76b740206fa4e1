#include "parse/no_report.h"

#include "parse/recording/jfr_samples.h"

#define TURN_ON "restart the JVM with -XX:NativeMemoryTracking=detail (or =summary)"
#define CAPTURE "nmt-capture PID"

#define GIVE_RECORDING "give nmtdiff the .jfr file itself"
#define OPEN_J9                                                                                    \
    "this is an OpenJ9 javacore, and OpenJ9 has no NMT; compare the NATIVEMEMINFO sections of two javacores"
#define KILLED                                                                                     \
    "this is the status of a killed container, and does not say what used the memory; give nmtdiff the kernel's report of the kill, from dmesg on the node"
#define POD                                                                                                                                      \
    "this is the status of a container, and has no figures on its memory; if it was killed, give nmtdiff the node's dmesg, or else run " CAPTURE \
    " in the container"
#define PROCESS_LIST                                                                               \
    "this is the output of top or ps, which is not read; give the JVM's RES or RSS with --rss, beside a report from " CAPTURE
#define CONTAINER_LIST                                                                             \
    "this shows only a container's total; to see what uses the memory, run " CAPTURE               \
    " in the container"
#define RECORD "give nmtdiff a flight recording, from -XX:StartFlightRecording"
#define GC_LOG "this is a GC log, which is not read; " RECORD
#define PROFILE                                                                                    \
    "this is a profiler's output, which is not read; open it with that profiler's tools, or " RECORD

typedef enum {
    CAUSE_FAILURE,
    CAUSE_NMT_IS_OFF,   /* no warning is needed, since the result says so */
    CAUSE_OTHER_FORMAT, /* what looks like a section in such a file is not one */
    CAUSE_OTHER_TOOL /* people save its output beside a report, so it counts only if nothing is read
                      */
} Cause;

/* What the JVM or jcmd prints in place of a report. If a file has several of these, the first in
 * this table is reported. */
static const struct {
    const char *pattern;
    const char *advice;
    Cause cause;
} answers[] = {
    {"Native memory tracking is not enabled",
     "native memory tracking is not enabled in that JVM; run nmt-capture PID to save the figures that need no NMT, or " TURN_ON,
     CAUSE_NMT_IS_OFF},
    {"PrintNMTStatistics is disabled",
     "-XX:+PrintNMTStatistics prints nothing while tracking is off in that JVM; " TURN_ON,
     CAUSE_NMT_IS_OFF},
    {"Detail tracking is not enabled",
     "detail tracking is not enabled in that JVM; ask for summary, or restart the JVM with -XX:NativeMemoryTracking=detail",
     CAUSE_FAILURE},
    {"Tracking level has been downgraded",
     "the JVM gave up detail tracking for lack of resources; ask for summary, or restart the JVM with -XX:NativeMemoryTracking=detail",
     CAUSE_FAILURE},
    {"Native memory tracking has been turned off",
     "tracking was turned off in that JVM by the shutdown command; " TURN_ON, CAUSE_NMT_IS_OFF},
    {"Native memory tracking has been shutdown",
     "tracking was shut down earlier in that JVM; " TURN_ON, CAUSE_NMT_IS_OFF},
    {"Shutdown is in progress", "tracking is being shut down in that JVM; " TURN_ON,
     CAUSE_NMT_IS_OFF},
    {"This option is deprecated and will be ignored",
     "that JVM ignores the shutdown command; ask for a report with " CAPTURE, CAUSE_FAILURE},
    {"No baseline {for comparison|to compare}",
     "a .diff needs a baseline; run jcmd PID VM.native_memory baseline first, or give nmtdiff two plain reports",
     CAUSE_FAILURE},
    {"No detail baseline for comparison",
     "detail.diff needs a baseline taken under -XX:NativeMemoryTracking=detail; run jcmd PID VM.native_memory baseline first, or ask for summary.diff",
     CAUSE_FAILURE},
    {"Incorrect scale value",
     "the JVM did not accept the scale; use scale=KB, scale=MB or scale=GB", CAUSE_FAILURE},
    {"At most one of the following option",
     "jcmd was given two sub-commands; give it one, or use " CAPTURE, CAUSE_FAILURE},
    {"No command to execute",
     "jcmd was given no sub-command, such as detail; add one, or use " CAPTURE, CAUSE_FAILURE},
    {"Unknown argument", "jcmd was given an unknown argument; check its spelling, or use " CAPTURE,
     CAUSE_FAILURE},
    {"Unknown diagnostic command",
     "the JVM does not know that diagnostic command (JDK 8 has no VM.info); use " CAPTURE,
     CAUSE_FAILURE},
    {"No such process", "jcmd found no such process; list the running JVMs with jcmd -l",
     CAUSE_FAILURE},
    {"non existent JVM pid", "jcmd found no such process; list the running JVMs with jcmd -l",
     CAUSE_FAILURE},
    {"Premature EOF",
     "the JVM died while it answered; look for its hs_err_pid*.log, which nmtdiff also reads",
     CAUSE_FAILURE},
    {"AttachNotSupportedException",
     "jcmd could not attach to the process; run it as the JVM's user, in the JVM's container",
     CAUSE_FAILURE},
    {"java.io.IOException",
     "jcmd could not talk to the process; check the PID with jcmd -l, and run it as the JVM's user",
     CAUSE_FAILURE},
    {"Baseline failed",
     "the JVM failed to store a baseline; nmtdiff does not need a baseline, so save two reports with " CAPTURE,
     CAUSE_FAILURE},
    {"Baseline {taken|succeeded}",
     "the baseline command prints no figures; save a report with " CAPTURE, CAUSE_FAILURE},
    {"Successfully baselined",
     "the baseline command prints no figures; save a report with " CAPTURE, CAUSE_FAILURE},
    {"Native Memory Tracking Statistics",
     "the statistics command describes NMT's own tables; save a report with " CAPTURE,
     CAUSE_FAILURE},
    {"Print native memory usage", "this is jcmd's help text; leave out \"help\", or use " CAPTURE,
     CAUSE_FAILURE},
    {"NATIVEMEMINFO", OPEN_J9, CAUSE_OTHER_FORMAT},
    {"MEMUSER", OPEN_J9, CAUSE_OTHER_FORMAT},
    {"1CIJAVAVERSION", OPEN_J9, CAUSE_OTHER_FORMAT},
    {"Memory Type First Observed", "jfr view gives no figures over time; " GIVE_RECORDING,
     CAUSE_OTHER_FORMAT},
    {"jdk.NativeMemoryUsage %brace", "the NMT events are cut short or damaged; " GIVE_RECORDING,
     CAUSE_OTHER_FORMAT},
    {"jdk.NativeMemoryUsage{Total|}Peak",
     "these events are only GraalVM's peaks; print jdk.NativeMemoryUsage and jdk.NativeMemoryUsageTotal, or " GIVE_RECORDING,
     CAUSE_OTHER_FORMAT},
    {"\"jdk.NativeMemoryUsage{Total|}\"",
     "these NMT events were changed after jfr print: their keys are in another order, or their numbers are text; give its output unchanged, or " GIVE_RECORDING,
     CAUSE_OTHER_FORMAT},
    {"profiler.Malloc{ %brace|\"}", JFR_IS_PROFILE, CAUSE_OTHER_FORMAT},
    {"jdk.ResidentSetSize", JFR_NO_EVENTS, CAUSE_OTHER_FORMAT},
    {"\"recording\": %brace", JFR_NO_EVENTS, CAUSE_OTHER_FORMAT},
    {"KB, count=",
     "these GraalVM figures have no category's name above them; include the start of the report",
     CAUSE_FAILURE},
    {"reserved=<", "the figures are broken up by HTML tags; save the page as text", CAUSE_FAILURE},
    {"Total: reserved=", "the Total line is cut short or damaged; capture again with " CAPTURE,
     CAUSE_FAILURE},
    {"(reserved=", "these figures belong to no category or call site; include the lines above them",
     CAUSE_FAILURE},
    {"(malloc=", "these figures belong to no category or call site; include the lines above them",
     CAUSE_FAILURE},
    {"Native Memory Tracking:",
     "the report is cut short before its \"Total: reserved=\" line; capture again with " CAPTURE,
     CAUSE_FAILURE},
    {"# JRE version:", "a crash log or VM.info has an NMT report only if tracking is on; " TURN_ON,
     CAUSE_NMT_IS_OFF},

    /* Keep these last, so that every answer above has priority. */
    {"OOMKilled\": false", POD, CAUSE_OTHER_TOOL},
    {"OOMKilled", KILLED, CAUSE_OTHER_TOOL},
    {"Exit Code: 137", KILLED, CAUSE_OTHER_TOOL},
    {"Restart Count:", POD, CAUSE_OTHER_TOOL},
    {"VIRT RES ", PROCESS_LIST, CAUSE_OTHER_TOOL},
    {"VSZ RSS ", PROCESS_LIST, CAUSE_OTHER_TOOL},
    {"PID {%textRSS|PPID USER STAT VSZ}", PROCESS_LIST, CAUSE_OTHER_TOOL},
    {"MEMORY(bytes)", CONTAINER_LIST, CAUSE_OTHER_TOOL},
    {"MEM USAGE / LIMIT", CONTAINER_LIST, CAUSE_OTHER_TOOL},
    {"[gc{]|,| }", GC_LOG, CAUSE_OTHER_TOOL},
    {"GC(%count) ", GC_LOG, CAUSE_OTHER_TOOL},
    {"[GC {(|pause|[}", GC_LOG, CAUSE_OTHER_TOOL},
    {"[Full GC ", GC_LOG, CAUSE_OTHER_TOOL},
    {"S0{C S1C| S1 E O} ", "this is the output of jstat, which is not read; " RECORD,
     CAUSE_OTHER_TOOL},
    {"JAVA PROFILE 1.0",
     "this is a heap dump, which is not read; open it in a heap analyzer such as Eclipse MAT",
     CAUSE_OTHER_TOOL},
    {"--- Execution profile ---", PROFILE, CAUSE_OTHER_TOOL},
    {"Produced by %textasync-profiler", PROFILE, CAUSE_OTHER_TOOL},
    {"Thread.run{;|_[}", PROFILE, CAUSE_OTHER_TOOL},
    {"heap{_v2/| profile: }%count", PROFILE, CAUSE_OTHER_TOOL},
    {"definitely lost: ", PROFILE, CAUSE_OTHER_TOOL},
    {"allocations from stack", PROFILE, CAUSE_OTHER_TOOL},
};

static const struct {
    const char *magic;
    const char *format;
    const char *reader;
} compressions[] = {
    {"\x1f\x8b", "gzip", "zcat"},        {"\x28\xb5\x2f\xfd", "zstd", "zstdcat"},
    {"\xfd\x37\x7a\x58", "xz", "xzcat"}, {"BZh", "bzip2", "bzcat"},
    {"PK\x03\x04", "zip", "unzip -p"},
};

void no_report_init(NoReport *clues) {
    _Static_assert(COUNT_OF(answers) <= MAX_KEYWORDS, "the tokenizer has room for every answer");
    *clues = (NoReport){.best = COUNT_OF(answers)};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        tokenizer_add(&clues->tokenizer, answers[i].pattern, NULL);
        tokenizer_enable(&clues->tokenizer, i, true);
    }
}

void no_report_note(NoReport *clues, const Line *line) {
    Token token;
    Slice rest = line_text(line);
    for (Slice text = rest; tokenize(&clues->tokenizer, text, 0, &token); text = token.after) {
        if (token.keyword < clues->best) {
            clues->best = token.keyword;
            clues->best_line = line->number;
        }
    }

    clues->text_lines += !slice_is_empty(rest);
    clues->process_id_lines +=
        !slice_is_empty(take_while(&rest, is_digit)) && slice_equals(rest, ":");
}

bool no_report_is_other_format(const NoReport *clues) {
    return clues->best < COUNT_OF(answers) && answers[clues->best].cause == CAUSE_OTHER_FORMAT;
}

bool no_report_has_cause(const NoReport *clues) {
    return clues->best < COUNT_OF(answers) && answers[clues->best].cause != CAUSE_OTHER_TOOL;
}

void no_report_warn(const NoReport *clues, const char *file, Messages *messages) {
    if (no_report_has_cause(clues) && answers[clues->best].cause != CAUSE_NMT_IS_OFF) {
        WARN(messages, ((Place){file, clues->best_line}),
             "no NMT report, so only the other sections are read: %s", answers[clues->best].advice);
    }
}

void no_report_explain(const NoReport *clues, const LineReader *reader, Messages *messages) {
    const char *file = reader->file;
    const Slice first_bytes = {reader->first_bytes,
                               reader->first_bytes + sizeof reader->first_bytes};
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        if (starts_with(first_bytes, compressions[i].magic)) {
            FAIL(messages, (Place){file, 0},
                 "no report: the file is compressed (%s); pass <(%s %s) instead",
                 compressions[i].format, compressions[i].reader, file);
        }
    }
    const char *advice = "no line has \"Total: reserved=\"; save a report with " CAPTURE;
    if (clues->best < COUNT_OF(answers)) {
        advice = answers[clues->best].advice;
    } else if (clues->text_lines == 0) {
        advice = "the file is empty; save a report with " CAPTURE;
    } else if (clues->text_lines == clues->process_id_lines) {
        advice =
            "the file has only a process id, so jcmd failed; run jcmd again with 2>&1 to save its error message";
    }
    FAIL(messages, (Place){file, clues->best_line}, "no report: %s", advice);
}
