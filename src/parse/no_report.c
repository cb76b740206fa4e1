/* Says why a file has no report, and what to do about it. */
#include "parse/reader.h"
#include "parse/recording/jfr_samples.h"

#define TURN_ON "restart the JVM with -XX:NativeMemoryTracking=detail (or =summary)"
#define CAPTURE "nmt-capture PID"
#define GIVE_RECORDING "give nmtdiff the .jfr file itself"
#define POD                                                                                                                                      \
    "this is the status of a container, and has no figures on its memory; if it was killed, give nmtdiff the node's dmesg, or else run " CAPTURE \
    " in the container"
#define RECORD "give nmtdiff a flight recording, from -XX:StartFlightRecording"

/* What the JVM or jcmd prints in place of a report. If a file has several of these, the first in
 * this table is reported. */
/* clang-format off */
static const struct {
    NoReportCause cause;
    const char *patterns[6];
    const char *advice;
} answers[] = {
    {CAUSE_NMT_IS_OFF, {"Native memory tracking is not enabled"},
     "native memory tracking is not enabled in that JVM; run nmt-capture PID to save the figures that need no NMT, or " TURN_ON},
    {CAUSE_NMT_IS_OFF, {"PrintNMTStatistics is disabled"},
     "-XX:+PrintNMTStatistics prints nothing while tracking is off in that JVM; " TURN_ON},
    {CAUSE_FAILURE, {"Detail tracking is not enabled"},
     "detail tracking is not enabled in that JVM; ask for summary, or restart the JVM with -XX:NativeMemoryTracking=detail"},
    {CAUSE_FAILURE, {"Tracking level has been downgraded"},
     "the JVM gave up detail tracking for lack of resources; ask for summary, or restart the JVM with -XX:NativeMemoryTracking=detail"},
    {CAUSE_NMT_IS_OFF, {"Native memory tracking has been turned off"},
     "tracking was turned off in that JVM by the shutdown command; " TURN_ON},
    {CAUSE_NMT_IS_OFF, {"Native memory tracking has been shutdown"},
     "tracking was shut down earlier in that JVM; " TURN_ON},
    {CAUSE_NMT_IS_OFF, {"Shutdown is in progress"},
     "tracking is being shut down in that JVM; " TURN_ON},
    {CAUSE_FAILURE, {"This option is deprecated and will be ignored"},
     "that JVM ignores the shutdown command; ask for a report with " CAPTURE},
    {CAUSE_FAILURE, {"No baseline {for comparison|to compare}"},
     "a .diff needs a baseline; run jcmd PID VM.native_memory baseline first, or give nmtdiff two plain reports"},
    {CAUSE_FAILURE, {"No detail baseline for comparison"},
     "detail.diff needs a baseline taken under -XX:NativeMemoryTracking=detail; run jcmd PID VM.native_memory baseline first, or ask for summary.diff"},
    {CAUSE_FAILURE, {"Incorrect scale value"},
     "the JVM did not accept the scale; use scale=KB, scale=MB or scale=GB"},
    {CAUSE_FAILURE, {"At most one of the following option"},
     "jcmd was given two sub-commands; give it one, or use " CAPTURE},
    {CAUSE_FAILURE, {"No command to execute"},
     "jcmd was given no sub-command, such as detail; add one, or use " CAPTURE},
    {CAUSE_FAILURE, {"Unknown argument"},
     "jcmd was given an unknown argument; check its spelling, or use " CAPTURE},
    {CAUSE_FAILURE, {"Unknown diagnostic command"},
     "the JVM does not know that diagnostic command (JDK 8 has no VM.info); use " CAPTURE},
    {CAUSE_FAILURE, {"No such process", "non existent JVM pid"},
     "jcmd found no such process; list the running JVMs with jcmd -l"},
    {CAUSE_FAILURE, {"Premature EOF"},
     "the JVM died while it answered; look for its hs_err_pid*.log, which nmtdiff also reads"},
    {CAUSE_FAILURE, {"AttachNotSupportedException"},
     "jcmd could not attach to the process; run it as the JVM's user, in the JVM's container"},
    {CAUSE_FAILURE, {"java.io.IOException"},
     "jcmd could not talk to the process; check the PID with jcmd -l, and run it as the JVM's user"},
    {CAUSE_FAILURE, {"Baseline failed"},
     "the JVM failed to store a baseline; nmtdiff does not need a baseline, so save two reports with " CAPTURE},
    {CAUSE_FAILURE, {"Baseline {taken|succeeded}", "Successfully baselined"},
     "the baseline command prints no figures; save a report with " CAPTURE},
    {CAUSE_FAILURE, {"Native Memory Tracking Statistics"},
     "the statistics command describes NMT's own tables; save a report with " CAPTURE},
    {CAUSE_FAILURE, {"Print native memory usage"},
     "this is jcmd's help text; leave out \"help\", or use " CAPTURE},
    {CAUSE_OTHER_FORMAT, {"NATIVEMEMINFO", "MEMUSER", "1CIJAVAVERSION"},
     "this is an OpenJ9 javacore, and OpenJ9 has no NMT; compare the NATIVEMEMINFO sections of two javacores"},
    {CAUSE_OTHER_FORMAT, {"Memory Type First Observed"},
     "jfr view gives no figures over time; " GIVE_RECORDING},
    {CAUSE_OTHER_FORMAT, {"jdk.NativeMemoryUsage %brace"},
     "the NMT events are cut short or damaged; " GIVE_RECORDING},
    {CAUSE_OTHER_FORMAT, {"jdk.NativeMemoryUsage{Total|}Peak"},
     "these events are only GraalVM's peaks; print jdk.NativeMemoryUsage and jdk.NativeMemoryUsageTotal, or " GIVE_RECORDING},
    {CAUSE_OTHER_FORMAT, {"\"jdk.NativeMemoryUsage{Total|}\""},
     "these NMT events were changed after jfr print: their keys are in another order, or their numbers are text; give its output unchanged, or " GIVE_RECORDING},
    {CAUSE_OTHER_FORMAT, {"profiler.Malloc{ %brace|\"}"}, JFR_IS_PROFILE},
    {CAUSE_OTHER_FORMAT, {"jdk.ResidentSetSize", "\"recording\": %brace"}, JFR_NO_EVENTS},
    {CAUSE_FAILURE, {"KB, count="},
     "these GraalVM figures have no category's name above them; include the start of the report"},
    {CAUSE_FAILURE, {"reserved=<"},
     "the figures are broken up by HTML tags; save the page as text"},
    {CAUSE_FAILURE, {"Total: reserved="},
     "the Total line is cut short or damaged; capture again with " CAPTURE},
    {CAUSE_FAILURE, {"(reserved=", "(malloc="},
     "these figures belong to no category or call site; include the lines above them"},
    {CAUSE_FAILURE, {"Native Memory Tracking:"},
     "the report is cut short before its \"Total: reserved=\" line; capture again with " CAPTURE},
    {CAUSE_NMT_IS_OFF, {"# JRE version:"},
     "a crash log or VM.info has an NMT report only if tracking is on; " TURN_ON},

    /* Keep these last, so that every answer above has priority. */
    {CAUSE_NONE, {"OOMKilled\": false"}, POD},
    {CAUSE_NONE, {"OOMKilled", "Exit Code: 137"},
     "this is the status of a killed container, and does not say what used the memory; give nmtdiff the kernel's report of the kill, from dmesg on the node"},
    {CAUSE_NONE, {"Restart Count:"}, POD},
    {CAUSE_NONE, {"VIRT RES ", "VSZ RSS ", "PID {%textRSS|PPID USER STAT VSZ}"},
     "this is the output of top or ps, which is not read; give the JVM's RES or RSS with --rss, beside a report from " CAPTURE},
    {CAUSE_NONE, {"MEMORY(bytes)", "MEM USAGE / LIMIT"},
     "this shows only a container's total; to see what uses the memory, run " CAPTURE " in the container"},
    {CAUSE_NONE, {"[gc{]|,| }", "GC(%count) ", "[GC {(|pause|[}", "[Full GC "},
     "this is a GC log, which is not read; " RECORD},
    {CAUSE_NONE, {"S0{C S1C| S1 E O} "}, "this is the output of jstat, which is not read; " RECORD},
    {CAUSE_NONE, {"JAVA PROFILE 1.0"},
     "this is a heap dump, which is not read; open it in a heap analyzer such as Eclipse MAT"},
    {CAUSE_NONE, {"--- Execution profile ---", "Produced by %textasync-profiler",
                  "Thread.run{;|_[}", "heap{_v2/| profile: }%count", "definitely lost: ", "allocations from stack"},
     "this is a profiler's output, which is not read; open it with that profiler's tools, or " RECORD},
};
/* clang-format on */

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
    Tokenizer *tokenizer = &clues->tokenizer;
    clues->answer = COUNT_OF(answers);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        for (size_t j = 0; j < COUNT_OF(answers[i].patterns) && answers[i].patterns[j] != NULL;
             j++) {
            clues->owners[tokenizer->count] = (uint8_t)i;
            tokenizer_add(tokenizer, answers[i].patterns[j], NULL);
            tokenizer_enable(tokenizer, tokenizer->count - 1, true);
        }
    }
}

void no_report_note(NoReport *clues, const Line *line) {
    Token token;
    Slice rest = line_text(line);
    for (Slice text = rest; tokenize(&clues->tokenizer, text, 0, &token); text = token.after) {
        if (clues->owners[token.keyword] < clues->answer) {
            clues->answer = clues->owners[token.keyword];
            clues->advice = answers[clues->answer].advice;
            clues->cause = answers[clues->answer].cause;
            clues->line = line->number;
        }
    }
    clues->text_lines += !slice_is_empty(rest);
    clues->process_id_lines +=
        !slice_is_empty(take_while(&rest, is_digit)) && slice_equals(rest, ":");
}

void no_report_explain(const NoReport *clues, const LineReader *reader) {
    const char *file = reader->file;
    const Slice first_bytes = {reader->first_bytes,
                               reader->first_bytes + sizeof reader->first_bytes};
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        if (starts_with(first_bytes, compressions[i].magic)) {
            FAIL(reader->messages, (Place){file, 0},
                 "no report: the file is compressed (%s); pass <(%s %s) instead",
                 compressions[i].format, compressions[i].reader, file);
        }
    }
    const char *advice = "no line has \"Total: reserved=\"; save a report with " CAPTURE;
    if (clues->advice != NULL) {
        advice = clues->advice;
    } else if (clues->text_lines == 0) {
        advice = "the file is empty; save a report with " CAPTURE;
    } else if (clues->text_lines == clues->process_id_lines) {
        advice =
            "the file has only a process id, so jcmd failed; run jcmd again with 2>&1 to save its error message";
    }
    FAIL(reader->messages, (Place){file, clues->line}, "no report: %s", advice);
}
