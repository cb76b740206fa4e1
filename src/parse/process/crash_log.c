/* hs_err_pid*.log, and the start of it that the console gets.
 *
 * crash = opening [failure] ("An error report file" | heading {figure} ["END."])
 *
 * The console's lines add to the sample above them. A log is a sample of its own, and the other
 * sections read the JVM's sizes in it. An NMT report in its middle starts a new sample, so the
 * crash goes to the sample that is open when the log ends. */
#include "parse/java/java_list.h"
#include "parse/process/process.h"

#define TOTAL_AND_FREE "%size{ |}({AvailPageFile size |}%size{ free|})"

enum {
    IN_OPENING = 1 << 1,
    IN_BODY = 1 << 2,
    IN_MAPPINGS = 1 << 3,
    IN_THREADS = 1 << 4,
    AWAITS_TASK = 1 << 5,
    IN_LOG = IN_OPENING | IN_BODY | IN_MAPPINGS | IN_THREADS | AWAITS_TASK
};

enum {
    LONGEST_ERROR = 60,
    LONGEST_VM_NAME = 300
};

typedef struct {
    Crash open; /* first, so the data is a Crash too. Its failure is FAILURE_NONE between logs */
    bool thread_was_refused;
    Amount thread_rows;        /* in the open log */
    ARRAY(Amount) group_sizes; /* of those threads, by the id of the group's name */
} CrashLog;

static bool scan_error(Token *token) {
    token->text = slice_trim(slice_head(take_name_with(&token->after, " "), LONGEST_ERROR));
    token->needs_line_end = slice_is_empty(token->after);
    return !slice_is_empty(token->text);
}

/* The keyword is the start of the permissions. The rest of the line is passed over, since a path
 * may hold another keyword. A damaged row is taken too, or it would look like a row of pmap. */
static bool scan_mapping_row(Token *token) {
    Slice range = token->before;
    const bool is_row = !slice_is_empty(take_last_while(&range, is_hex_digit)) &&
                        drop_suffix(&range, "-") &&
                        slice_length(take_any(&token->after, PERMISSIONS)) == 3;
    token->after.at = token->after.end;
    return is_row;
}

static void give_to_sample(Context *context) {
    Crash *crash = context->data;
    Builder *builder = context->builder;
    Arena *arena = builder->pool->arena;
    if (crash->failure != FAILURE_NONE && builder->is_open) {
        crash->deaths = crash->failure != FAILURE_OTHER;
        crash->is_log |= is_known(crash->facts[FACT_RAM]);
        builder->sample.crash =
            crash_merge(arena, builder->sample.crash, arena_copy(arena, crash, sizeof *crash));
    }
    crash->failure = FAILURE_NONE;
}

/* The rule's variant is the failure. */
static void open_log(Context *context) {
    CrashLog *log = context->data;
    give_to_sample(context);
    log->thread_rows = 0;
    log->group_sizes.count = 0;
    log->open =
        (Crash){(Failure)context->rule->variant, .thread_was_refused = log->thread_was_refused};
    for (Fact figure = 0; figure < FACT_COUNT; figure++) {
        log->open.facts[figure] = UNKNOWN;
    }
}

/* A heading shows that this is the log itself, and not only the lines that the console got. */
static bool starts_body(const Context *context) {
    return !((Crash *)context->data)->is_log;
}

/* If the console's lines above describe the same crash, the log replaces them. */
static void forget_crash_stdout(Context *context) {
    Sample *sample = &context->builder->sample;
    if (sample->crash != NULL && !sample->crash->is_log &&
        sample->crash->failure == ((Crash *)context->data)->failure) {
        sample->crash = NULL;
    }
}

static void open_body(Context *context) {
    CrashLog *log = context->data;
    log->thread_was_refused &= log->open.is_log;
    log->open.is_log |= context->builder->is_open;
}

static void note_thread_error(Context *context) {
    ((CrashLog *)context->data)->thread_was_refused = starts_with(context->token.after, "EPERM");
}

/* The rule's variant is the failure. */
static void note_failure(Context *context) {
    ((Crash *)context->data)->failure = (Failure)context->rule->variant;
}

static void note_error(Context *context) {
    Crash *crash = context->data;
    const Slice text = context->token.text;
    static const struct {
        const char *words;
        Failure failure;
    } errors[] = {{"Java heap", FAILURE_HEAP},      {"GC overhead", FAILURE_HEAP},
                  {"Metaspace", FAILURE_METASPACE}, {"class space", FAILURE_CLASS_SPACE},
                  {"C heap", FAILURE_ALLOCATION},   {"thread", FAILURE_THREAD},
                  {"CodeCache", FAILURE_CODE_CACHE}};
    if (context->state == STATE_START) {
        open_log(context);
    }
    crash->failure = FAILURE_ERROR;
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        crash->failure =
            slice_find(text, errors[i].words) != NULL ? errors[i].failure : crash->failure;
    }
    crash->error = context_keep_name(context, text);
}

static void note_system(Context *context) {
    Crash *crash = context->data;
    const Slice name = slice_head(context->token.after, LONGEST_VM_NAME);
    crash->is_windows |= slice_find(name, " windows-") != NULL;
    /* On every processor, only a 64-bit JVM has its width in its name. */
    crash->is_32_bit |= slice_find(name, " VM (") != NULL && slice_find(name, "64-Bit") == NULL &&
                        slice_find(name, "-amd64") == NULL && slice_find(name, "-aarch64") == NULL;
}

static void note_uninitialized(Context *context) {
    ((Crash *)context->data)->is_uninitialized = true;
}

/* This line also has the log's date. The heading finder would not see it, since a rule takes it. */
static void keep_uptime(Context *context) {
    heading_note(context->heading, context->text);
    keep_facts(context);
}

/* The method is the word around the "::". */
static void note_compile_task(Context *context) {
    Crash *crash = context->data;
    Slice before = context->token.text;
    Slice after = context->token.after;
    const Slice method = {take_last_until(&before, ARGUMENT_ENDS).at,
                          take_until(&after, ARGUMENT_ENDS).end};
    crash->compiler = context->rule->variant == 1 ? "C1" : "C2";
    crash->method = context_keep_name(context, slice_head(method, LONGEST_WORD));
}

static void add_thread(Context *context) {
    CrashLog *log = context->data;
    char own[LONGEST_NAME];
    char text[LONGEST_NAME];
    Slice name = context->token.text;
    drop_suffix(&name, "\\"); /* inside a json string, the quote is escaped */
    const Slice group = thread_group_name(context_name(context, name, own), text);
    const Id id = context_add_name(context, group);
    Amount *size = ARRAY_AT(context->arena, log->group_sizes, id);
    if (!slice_is_empty(group) && ++*size > log->open.facts[FACT_GROUP_THREADS]) {
        log->open.facts[FACT_GROUP_THREADS] = *size;
        log->open.thread_group = pool_name(context->builder->pool, id);
    }
}

/* JDK 8 states no count of threads, so its rows are counted. */
static void add_stack(Context *context) {
    CrashLog *log = context->data;
    Amount *facts = log->open.facts;
    const Amount size = amount_subtract(context->token.numbers[1], context->token.numbers[0]);
    amount_add_to(&facts[FACT_THREAD_STACKS], amount_max(size, 0));
    facts[FACT_JAVA_THREADS] = amount_max(facts[FACT_JAVA_THREADS], ++log->thread_rows);
}

static void keep_page_file(Context *context) {
    ((Crash *)context->data)->is_windows = true;
    keep_facts(context);
}

static void count_mapping(Context *context) {
    amount_add_to(&((Crash *)context->data)->facts[FACT_MAPPINGS], 1);
}

/* JDK 11 prints the limit on a line of its own, which has no keyword, just above this one. */
static void keep_limit_above(Context *context) {
    Slice above = heading_last_line(context->heading);
    Amount limit = 0;
    Amount *kept = &((Crash *)context->data)->facts[FACT_MAX_MAPPINGS];
    if (!is_known(*kept) && take_last_count(&above, &limit) &&
        slice_length(above) <= slice_length(context->token.before)) {
        *kept = limit;
    }
}

static const Rule rules[] = {
    {"There is insufficient memory for the Java", .action = open_log, .variant = FAILURE_ALLOCATION,
     .needs_sample = true, .next = IN_OPENING},
    {"A fatal error has been detected by the Java", .action = open_log, .variant = FAILURE_OTHER,
     .needs_sample = true, .next = IN_OPENING},
    /* A paste can lack both of those lines. */
    {"Native memory allocation (", STATE_START, .action = open_log, .variant = FAILURE_ALLOCATION,
     .needs_sample = true, .next = IN_OPENING},
    {"fatal error: OutOfMemory encountered: ", STATE_START, scan_error, note_error,
     .needs_sample = true, .next = IN_OPENING},
    {"- {S U M M A R Y|T H R E A D|P R O C E S S} -", IN_LOG, .action = open_body,
     .starts_block = starts_body, .before_block = forget_crash_stdout, .next = IN_BODY},
    {"pthread_create failed (", .action = note_thread_error},
    {"An error report file with more", IN_LOG, .action = give_to_sample, .needs_sample = true,
     .next = STATE_START},
    {"END.%end", IN_BODY | IN_THREADS | AWAITS_TASK, .action = give_to_sample, .needs_sample = true,
     .next = STATE_START},

    /* # Native memory allocation (mmap) failed to map 65536 bytes for G1 virtual space */
    {") failed to {map|allocate|protect} %amount", IN_OPENING, .into = {FACT_REQUEST}},
    {", pid=%count", IN_OPENING, .into = {FACT_PROCESS_ID}},
    /* # Cannot create worker GC thread. Out of system resources. */
    {"Cannot create%text thread", IN_OPENING, .action = note_failure, .variant = FAILURE_THREAD},
    /* ... Error detail: CodeCache: no room for vtable chunks */
    {"CodeCache: no room", IN_OPENING, .action = note_failure, .variant = FAILURE_CODE_CACHE},
    {"size of CodeCache is too small", IN_OPENING, .action = note_failure,
     .variant = FAILURE_CODE_CACHE},
    /* #  fatal error: Failed to map memory (Not enough space)
     * These are the ways to write ENOMEM, and Windows' error for a full page file. */
    {"fatal error: {%textNot enough space|%textCannot allocate memory|%textENOMEM|%text(1455)}",
     IN_OPENING, .action = note_failure, .variant = FAILURE_ALLOCATION},
    /* #  fatal error: Saw java.lang.OutOfMemoryError: Java heap space, aborting */
    {"Saw java.lang.OutOfMemoryError: ", IN_OPENING, scan_error, .action = note_error},
    {"Saw java.lang.OutOfMemoryError,", IN_OPENING, .action = note_failure,
     .variant = FAILURE_ALLOCATION},
    /* #  fatal error: OutOfMemory encountered: Java heap space */
    {"OutOfMemory encountered: ", IN_OPENING, scan_error, .action = note_error},
    /* # Java VM: OpenJDK 64-Bit Server VM (17.0.9+9, mixed mode, g1 gc, linux-amd64) */
    {"Java VM: ", IN_OPENING, .action = note_system, .next = IN_BODY},
    {"vm_info: ", IN_LOG, .action = note_system, .next = IN_BODY},

    /* Command Line: -Xms6g -Xmx6g org.demo.Cli --version */
    {"Command Line: ", IN_LOG, .action = crash_read_options},
    /* These two give the halves of the command line apart, so they replace it. */
    {"jvm_args: ", IN_LOG, .action = crash_read_options, .variant = 1},
    {"java_command: ", IN_LOG, .action = crash_read_command},
    /* elapsed time: 0.020000 seconds (0d 0h 0m 0s) */
    {"elapsed time: %count%text seconds", IN_LOG, .action = keep_uptime, .into = {FACT_UPTIME}},
    {"(not fully initialized)", IN_LOG, .action = note_uninitialized},
    {"Current CompileTask:", IN_LOG, .next = AWAITS_TASK},
    /* C2:  90000 4100       4       org.demo.Pricing::quote (900 bytes) */
    {"^C1:%text::", AWAITS_TASK, .action = note_compile_task, .next = IN_BODY, .variant = 1},
    {"^C2:%text::", AWAITS_TASK, .action = note_compile_task, .next = IN_BODY, .variant = 2},

    {"Java Threads: (", IN_LOG, .next = IN_THREADS},
    /* 0x01000800 JavaThread "job-1" [_thread_blocked, id=101, stack(0x20100000,0x20200000)] */
    {"JavaThread {\\|}\"%text\"", IN_THREADS, .action = add_thread},
    {"stack(0x%hex,0x%hex)", IN_THREADS, .action = add_stack},
    {"Other Threads:", IN_THREADS, .next = IN_BODY},
    /* _java_thread_list=0x00007f2a10001c40, length=44, elements={ */
    {"_java_thread_list=%text, length=%count", IN_LOG, .into = {FACT_JAVA_THREADS}},
    /* Heap address: 0x00000000e0000000, size: 512 MB, with a small h on JDK 8 */
    {"eap address: 0x%hex, size:%size", IN_LOG, .into = {FACT_NONE, FACT_HEAP_MAX}},
    {"Heap Max Capacity:%size", IN_LOG, .into = {FACT_HEAP_MAX}},
    {"MaxMetaspaceSize:%size", IN_LOG, .into = {FACT_MAX_METASPACE}},
    {"CompressedClassSpaceSize:%size", IN_LOG, .into = {FACT_MAX_CLASS_SPACE}},

    {"Dynamic libraries:", IN_LOG, .next = IN_MAPPINGS},
    {" r", IN_MAPPINGS, scan_mapping_row, .action = count_mapping},
    {" -", IN_MAPPINGS, scan_mapping_row, .action = count_mapping},
    {"Total number of mappings:%count", IN_LOG, .into = {FACT_MAPPINGS}, .keep = KEEP_LAST,
     .next = IN_BODY},
    {"VM Arguments:", IN_MAPPINGS, .next = IN_BODY},
    /* /proc/sys/vm/max_map_count (maximum number of memory map areas a process may have): 65530 */
    {"/proc/sys/vm/max_map_count%text:%count", IN_LOG, .into = {FACT_MAX_MAPPINGS}},
    {"/proc/sys/kernel/pid_max", IN_LOG, .action = keep_limit_above},

    /* rlimit (soft/hard): STACK 8192k/infinity , NPROC 63000/63000 , AS 3145728k/3145728k */
    {", NPROC %count", IN_LOG, .into = {FACT_MAX_USER_TASKS}},
    {", AS %size", IN_LOG, .into = {FACT_MAX_ADDRESS_SPACE}},
    {", DATA %size", IN_LOG, .into = {FACT_MAX_DATA}},
    {"Virtual Size:%size", IN_LOG, .into = {FACT_ADDRESS_SPACE}},
    {"Swapped out:%size", IN_LOG, .into = {FACT_SWAP}},
    {"MemTotal:%size", IN_LOG, .into = {FACT_RAM}},
    {"MemFree:%size", IN_LOG, .into = {FACT_FREE_RAM}},
    {"MemAvailable:%size", IN_LOG, .into = {FACT_AVAILABLE_RAM}},
    {"Active(file):%size", IN_LOG, .into = {FACT_ACTIVE_CACHE}},
    {"Inactive(file):%size", IN_LOG, .into = {FACT_INACTIVE_CACHE}},
    {"SwapFree:%size", IN_LOG, .into = {FACT_FREE_SWAP}},
    {"CommitLimit:%size", IN_LOG, .into = {FACT_MAX_COMMITTED}},
    {"Committed_AS:%size", IN_LOG, .into = {FACT_MACHINE_COMMITTED}},
    {"^memory_usage{_in_bytes|}:%amount", IN_LOG, .into = {FACT_CONTAINER_USE}},
    {"^cache_usage{_in_bytes|}:%amount", IN_LOG, .into = {FACT_CONTAINER_CACHE}},
    {"maximum number of tasks:%count", IN_LOG, .into = {FACT_MAX_TASKS}},
    {"current number of tasks:%count", IN_LOG, .into = {FACT_TASKS}},

    /* Memory: 4k page, physical 16384000k(200000k free), swap 0k(0k free)
     * In a container this line has the container's sizes, so /proc/meminfo, which comes first,
     * wins. */
    {" physical " TOTAL_AND_FREE, IN_LOG, .into = {FACT_RAM, FACT_FREE_RAM}},
    {", swap " TOTAL_AND_FREE, IN_LOG, .into = {FACT_MACHINE_SWAP, FACT_FREE_SWAP}},
    /* TotalPageFile size 37400M (AvailPageFile size 3M) */
    {"TotalPageFile size " TOTAL_AND_FREE, IN_LOG, .action = keep_page_file,
     .into = {FACT_MACHINE_SWAP, FACT_FREE_SWAP}},
    /* current process commit charge ("private bytes"): 590M, peak: 590M */
    {"process commit charge%text:%size", IN_LOG, .into = {FACT_COMMIT_CHARGE}},
};

static Amount *facts_of_crash(const Context *context) {
    return ((Crash *)context->data)->facts;
}

/* JDK 8 prints no END., and a paste may stop anywhere, even in the Total line. */
static void finish(Context *context) {
    if (context->line == NULL || (!context->line->ended && context->token.expected != NULL)) {
        give_to_sample(context);
    }
}

const Section crash_log_section = {.name = "a crash log",
                                   .block = BLOCK_CRASH_LOG,
                                   .facts = facts_of_crash,
                                   .spans_samples = true,
                                   .rules = RULES(rules),
                                   .data_size = sizeof(CrashLog),
                                   .finish = finish};
