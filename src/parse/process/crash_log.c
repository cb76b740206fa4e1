/* hs_err_pid*.log, and the start of it that the console gets.
 *
 * crash = opening [failure] ("An error report file" | heading {figure} ["END."])
 *
 * The console's lines add to the sample above them. A log is a sample of its own, and the other
 * sections read the JVM's sizes in it. An NMT report in its middle starts a new sample, so the
 * crash goes to the sample that is open when the log ends. */
#include "parse/process/mappings.h"
#include "scan/scanners.h"

enum {
    IN_OPENING = 1 << 1,
    IN_BODY = 1 << 2,
    IN_MAPPINGS = 1 << 3,
    IN_LOG = IN_OPENING | IN_BODY | IN_MAPPINGS
};

enum {
    LONGEST_ERROR = 60,
    LONGEST_VM_NAME = 300
};

typedef struct {
    Crash open; /* its failure is FAILURE_NONE between logs */
    bool thread_was_refused;
} CrashLog;

static Crash *open_crash(const Context *context) {
    return &((CrashLog *)context->data)->open;
}

/* A size or a count. Other keys end in the same words, as kernel_memory_usage_in_bytes does. */
static bool scan_figure(Token *token) {
    Slice *text = &token->after;
    if (!slice_is_empty(token->before) && token->before.end[-1] == '_') {
        return false;
    }
    take(text, " ");
    const bool found = take_size(text, &token->numbers[0]) || take_count(text, &token->numbers[0]);
    token->needs_line_end = slice_is_empty(*text);
    return found;
}

/* For a figure that follows an address, or a remark in brackets. */
static bool scan_later_figure(Token *token) {
    const char *colon = slice_find(slice_head(token->after, 80), ":");
    token->after.at = colon != NULL ? colon + 1 : token->after.at;
    return colon != NULL && scan_figure(token);
}

static bool scan_thread_count(Token *token) {
    take_while(&token->after, is_alphanumeric);
    return take(&token->after, ", length=") && scan_figure(token);
}

static bool take_total_and_free(Slice *text, Amount *sizes) {
    return take_size(text, &sizes[0]) && (take(text, "(") || take(text, " (")) &&
           (take(text, "AvailPageFile size ") || is_digit(peek(*text, 0))) &&
           take_size(text, &sizes[1]) && (take(text, ")") || take(text, " free)"));
}

static bool scan_total_and_free(Token *token) {
    return take_total_and_free(&token->after, token->numbers);
}

static bool scan_thread_failure(Token *token) {
    return slice_find(slice_head(token->after, LONGEST_ERROR), "thread") != NULL;
}

static bool scan_fatal_lack(Token *token) {
    return starts_with(token->after, "OutOfMemory encountered: ");
}

static bool is_in_error(char c) {
    return is_alphanumeric(c) || c == ' ';
}

static bool scan_error(Token *token) {
    token->text = slice_trim(slice_head(take_while(&token->after, is_in_error), LONGEST_ERROR));
    token->needs_line_end = slice_is_empty(token->after);
    return !slice_is_empty(token->text);
}

/* The lead is the start of the permissions. No word in the path must count as a lead. */
static bool scan_mapping_row(Token *token) {
    Slice range = token->before;
    return !slice_is_empty(take_last_while(&range, is_hex_digit)) && drop_suffix(&range, "-") &&
           slice_length(take_while(&token->after, is_permission)) == 3 && scan_rest_of_line(token);
}

static bool give_to_sample(Context *context) {
    Crash *crash = open_crash(context);
    Builder *builder = context->builder;
    Arena *arena = &builder->pool->texts;
    if (crash->failure != FAILURE_NONE && builder->is_open) {
        crash->deaths = crash->failure != FAILURE_OTHER;
        crash->is_log |= is_known(crash->facts[FACT_RAM]);
        builder->sample.crash =
            crash_merge(arena, builder->sample.crash, arena_copy(arena, crash, sizeof *crash));
    }
    crash->failure = FAILURE_NONE;
    return !arena->failed;
}

static LineResult open_log(Context *context, Failure failure) {
    CrashLog *log = context->data;
    if (!give_to_sample(context)) {
        return LINE_FAILED;
    }
    log->open = (Crash){failure, .thread_was_refused = log->thread_was_refused};
    for (Fact figure = 0; figure < FACT_COUNT; figure++) {
        log->open.facts[figure] = UNKNOWN;
    }
    return LINE_TAKEN;
}

/* A heading shows that this is the log itself, and not only the lines that the console got. */
static bool starts_body(const Context *context) {
    return !open_crash(context)->is_log;
}

/* The log takes the place of the console's lines on the same death. */
static void forget_crash_stdout(Context *context) {
    Sample *sample = &context->builder->sample;
    if (sample->crash != NULL && !sample->crash->is_log &&
        sample->crash->failure == open_crash(context)->failure) {
        sample->crash = NULL;
    }
}

static LineResult open_body(Context *context) {
    CrashLog *log = context->data;
    log->thread_was_refused &= log->open.is_log;
    log->open.is_log |= context->builder->is_open;
    return LINE_TAKEN;
}

static LineResult open_lack_of_memory(Context *context) {
    return open_log(context, FAILURE_ALLOCATION);
}

static LineResult open_fatal_error(Context *context) {
    return open_log(context, FAILURE_OTHER);
}

static LineResult close_log(Context *context) {
    return taken_if(give_to_sample(context));
}

static LineResult note_thread_error(Context *context) {
    ((CrashLog *)context->data)->thread_was_refused = starts_with(context->token.after, "EPERM");
    return LINE_TAKEN;
}

static LineResult note_thread_failure(Context *context) {
    open_crash(context)->failure = FAILURE_THREAD;
    return LINE_TAKEN;
}

static LineResult note_error(Context *context) {
    Crash *crash = open_crash(context);
    const Slice text = context->token.text;
    static const struct {
        const char *words;
        Failure failure;
    } errors[] = {{"Java heap", FAILURE_HEAP},      {"GC overhead", FAILURE_HEAP},
                  {"Metaspace", FAILURE_METASPACE}, {"class space", FAILURE_CLASS_SPACE},
                  {"C heap", FAILURE_ALLOCATION},   {"thread", FAILURE_THREAD}};
    crash->failure = FAILURE_ERROR;
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        crash->failure =
            slice_find(text, errors[i].words) != NULL ? errors[i].failure : crash->failure;
    }
    crash->error = arena_copy(&context->builder->pool->texts, text.at, slice_length(text));
    return taken_if(crash->error != NULL);
}

static LineResult note_system(Context *context) {
    Crash *crash = open_crash(context);
    const Slice name = slice_head(context->token.after, LONGEST_VM_NAME);
    crash->is_windows |= slice_find(name, " windows-") != NULL;
    crash->is_32_bit |= slice_find(name, "-x86") != NULL && slice_find(name, "64-Bit") == NULL;
    return LINE_TAKEN;
}

/* The first counts. In a container, the Memory: line repeats /proc/meminfo with the container's
 * sizes. */
static void keep(const Context *context, Fact figure, Amount value) {
    Amount *kept = &open_crash(context)->facts[figure];
    *kept = is_known(*kept) ? *kept : value;
}

static LineResult keep_figure(Context *context) {
    keep(context, context->rule->into[0], context->token.numbers[0]);
    return LINE_TAKEN;
}

static LineResult keep_ram(Context *context) {
    keep(context, FACT_FREE_RAM, context->token.numbers[1]);
    return keep_figure(context);
}

static LineResult keep_swap(Context *context) {
    keep(context, FACT_FREE_SWAP, context->token.numbers[1]);
    return keep_figure(context);
}

static LineResult keep_page_file(Context *context) {
    open_crash(context)->is_windows = true;
    return keep_swap(context);
}

static LineResult count_mapping(Context *context) {
    Amount *count = &open_crash(context)->facts[FACT_MAPPINGS];
    *count = amount_add(amount_max(*count, 0), 1);
    return LINE_TAKEN;
}

static LineResult keep_mapping_total(Context *context) {
    open_crash(context)->facts[FACT_MAPPINGS] = context->token.numbers[0];
    return LINE_TAKEN;
}

/* JDK 11 prints the limit on a line of its own, which has no lead, just above this one. */
static LineResult keep_limit_above(Context *context) {
    Slice above = heading_last_line(context->heading);
    Slice digits = take_last_while(&above, is_digit);
    Amount limit = 0;
    if (take_count(&digits, &limit) && slice_length(above) <= slice_length(context->token.before)) {
        keep(context, FACT_MAX_MAPPINGS, limit);
    }
    return LINE_TAKEN;
}

static const Rule rules[] = {
    {"There is insufficient memory for the Java", ANY_STATE, NULL, open_lack_of_memory,
     .needs_sample = true, .next = IN_OPENING},
    {"A fatal error has been detected by the Java", ANY_STATE, NULL, open_fatal_error,
     .needs_sample = true, .next = IN_OPENING},
    /* A paste can start below those. */
    {"Native memory allocation (", STATE_START, NULL, open_lack_of_memory, .needs_sample = true,
     .next = IN_OPENING},
    {"fatal error: ", STATE_START, scan_fatal_lack, open_fatal_error, .needs_sample = true,
     .next = IN_OPENING},
    {"- S U M M A R Y -", IN_LOG, NULL, open_body, .starts_block = starts_body,
     .before_block = forget_crash_stdout, .next = IN_BODY},
    {"- T H R E A D -", IN_LOG, NULL, open_body, .starts_block = starts_body,
     .before_block = forget_crash_stdout, .next = IN_BODY},
    {"- P R O C E S S -", IN_LOG, NULL, open_body, .starts_block = starts_body,
     .before_block = forget_crash_stdout, .next = IN_BODY},
    {"pthread_create failed (", ANY_STATE, NULL, note_thread_error, .next = STAY},
    {"An error report file with more", IN_LOG, NULL, close_log, .needs_sample = true,
     .next = STATE_START},
    {"END.", IN_BODY, scan_line_end, close_log, .needs_sample = true, .next = STATE_START},

    /* # Native memory allocation (mmap) failed to map 65536 bytes for G1 virtual space */
    {") failed to map", IN_OPENING, scan_figure, keep_figure, .into = {FACT_REQUEST}},
    {") failed to allocate", IN_OPENING, scan_figure, keep_figure, .into = {FACT_REQUEST}},
    {", pid=", IN_OPENING, scan_figure, keep_figure, .into = {FACT_PROCESS_ID}},
    /* # Cannot create worker GC thread. Out of system resources. */
    {"Cannot create ", IN_OPENING, scan_thread_failure, note_thread_failure, .next = STAY},
    /* #  fatal error: OutOfMemory encountered: Java heap space */
    {"OutOfMemory encountered: ", IN_OPENING, scan_error, note_error, .next = STAY},
    /* # Java VM: OpenJDK 64-Bit Server VM (17.0.9+9, mixed mode, g1 gc, linux-amd64) */
    {"Java VM: ", IN_OPENING, NULL, note_system, .next = IN_BODY},
    {"vm_info: ", IN_LOG, NULL, note_system, .next = IN_BODY},

    /* _java_thread_list=0x00007f2a10001c40, length=44, elements={ */
    {"_java_thread_list=", IN_LOG, scan_thread_count, keep_figure, .into = {FACT_JAVA_THREADS}},
    /* Heap address: 0x00000000e0000000, size: 512 MB, with a small h on JDK 8 */
    {"eap address: 0x", IN_LOG, scan_later_figure, keep_figure, .into = {FACT_HEAP_MAX}},
    {"Heap Max Capacity:", IN_LOG, scan_figure, keep_figure, .into = {FACT_HEAP_MAX}},
    {"MaxMetaspaceSize:", IN_LOG, scan_figure, keep_figure, .into = {FACT_MAX_METASPACE}},
    {"CompressedClassSpaceSize:", IN_LOG, scan_figure, keep_figure, .into = {FACT_MAX_CLASS_SPACE}},

    {"Dynamic libraries:", IN_LOG, NULL, NULL, .next = IN_MAPPINGS},
    {" r", IN_MAPPINGS, scan_mapping_row, count_mapping, .next = STAY},
    {" -", IN_MAPPINGS, scan_mapping_row, count_mapping, .next = STAY},
    {"Total number of mappings:", IN_LOG, scan_figure, keep_mapping_total, .next = IN_BODY},
    {"VM Arguments:", IN_MAPPINGS, NULL, NULL, .next = IN_BODY},
    /* /proc/sys/vm/max_map_count (maximum number of memory map areas a process may have): 65530 */
    {"/proc/sys/vm/max_map_count", IN_LOG, scan_later_figure, keep_figure,
     .into = {FACT_MAX_MAPPINGS}},
    {"/proc/sys/kernel/pid_max", IN_LOG, NULL, keep_limit_above, .next = STAY},

    /* rlimit (soft/hard): STACK 8192k/infinity , NPROC 63000/63000 , AS 3145728k/3145728k */
    {", NPROC ", IN_LOG, scan_figure, keep_figure, .into = {FACT_MAX_USER_TASKS}},
    {", AS ", IN_LOG, scan_figure, keep_figure, .into = {FACT_MAX_ADDRESS_SPACE}},
    {"Virtual Size:", IN_LOG, scan_figure, keep_figure, .into = {FACT_ADDRESS_SPACE}},
    {"Swapped out:", IN_LOG, scan_figure, keep_figure, .into = {FACT_SWAP}},
    {"MemTotal:", IN_LOG, scan_figure, keep_figure, .into = {FACT_RAM}},
    {"MemFree:", IN_LOG, scan_figure, keep_figure, .into = {FACT_FREE_RAM}},
    {"MemAvailable:", IN_LOG, scan_figure, keep_figure, .into = {FACT_AVAILABLE_RAM}},
    {"Active(file):", IN_LOG, scan_figure, keep_figure, .into = {FACT_ACTIVE_CACHE}},
    {"Inactive(file):", IN_LOG, scan_figure, keep_figure, .into = {FACT_INACTIVE_CACHE}},
    {"SwapFree:", IN_LOG, scan_figure, keep_figure, .into = {FACT_FREE_SWAP}},
    {"CommitLimit:", IN_LOG, scan_figure, keep_figure, .into = {FACT_MAX_COMMITTED}},
    {"Committed_AS:", IN_LOG, scan_figure, keep_figure, .into = {FACT_MACHINE_COMMITTED}},
    {"memory_usage_in_bytes:", IN_LOG, scan_figure, keep_figure, .into = {FACT_CONTAINER_USE}},
    {"memory_usage:", IN_LOG, scan_figure, keep_figure, .into = {FACT_CONTAINER_USE}},
    {"cache_usage_in_bytes:", IN_LOG, scan_figure, keep_figure, .into = {FACT_CONTAINER_CACHE}},
    {"cache_usage:", IN_LOG, scan_figure, keep_figure, .into = {FACT_CONTAINER_CACHE}},
    {"maximum number of tasks:", IN_LOG, scan_figure, keep_figure, .into = {FACT_MAX_TASKS}},
    {"current number of tasks:", IN_LOG, scan_figure, keep_figure, .into = {FACT_TASKS}},

    /* Memory: 4k page, physical 16384000k(200000k free), swap 0k(0k free) */
    {" physical ", IN_LOG, scan_total_and_free, keep_ram, .into = {FACT_RAM}},
    {", swap ", IN_LOG, scan_total_and_free, keep_swap, .into = {FACT_MACHINE_SWAP}},
    /* TotalPageFile size 37400M (AvailPageFile size 3M) */
    {"TotalPageFile size ", IN_LOG, scan_total_and_free, keep_page_file,
     .into = {FACT_MACHINE_SWAP}},
    /* current process commit charge ("private bytes"): 590M, peak: 590M */
    {"process commit charge", IN_LOG, scan_later_figure, keep_figure, .into = {FACT_COMMIT_CHARGE}},
};

static Amount *facts_of_crash(void *data) {
    return ((CrashLog *)data)->open.facts;
}

/* JDK 8 prints no END., and a paste may stop anywhere, even in the Total line. */
static bool finish(Context *context) {
    const bool is_last =
        context->line == NULL || (!context->line->ended && context->token.expected != NULL);
    return !is_last || give_to_sample(context);
}

const Section crash_log_section = {.name = "a crash log",
                                   .block = BLOCK_CRASH_LOG,
                                   .facts = facts_of_crash,
                                   .spans_samples = true,
                                   .rules = RULES(rules),
                                   .data_size = sizeof(CrashLog),
                                   .finish = finish};
