/* The kernel's report of a kill for lack of memory, from dmesg, the journal or syslog.
 *
 * kill = ["invoked oom-killer"] [usage] [statistics] [tasks] [constraint] ["Killed process"]
 *
 * Any part may be missing: the kernel limits how often it prints the first ones, and people paste
 * only some. A node's log has the kills of other pods too, so the last one of a java process is
 * kept. cgroup.c reads statistics that have a line for each key. */
#include "parse/section.h"

enum {
    IN_REPORT = 1 << 1,
    IN_TASKS = 1 << 2,
    IN_KILL = IN_REPORT | IN_TASKS
};

#define NO_MEMORY_LIMIT (INT64_C(1) << 50)

typedef struct {
    Amount id;
    Amount virtual_pages;
    Amount resident_pages;
    const char *name;
} Task;

typedef struct {
    Kill kill;
    Amount facts[SAMPLE_FACT_COUNT];
    LineNumber line;
    Amount victim_id;
    Amount victim_virtual_size;
    Amount ram_pages;
    bool kills_group; /* more victims of the same kill follow */
    int rank;
} Report;

typedef struct {
    Report open;       /* first, so the data is a Report too */
    Report best;       /* of the earlier ones */
    ARRAY(Task) tasks; /* of the open one */
} Reports;

static bool is_java(const char *name) {
    return name != NULL && strcmp(name, "java") == 0;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const Task *)left)->name, ((const Task *)right)->name);
}

/* The table counts pages, and the victim's line has the same size in KB. victim may be NULL. */
static Amount page_size(const Report *report, const Task *victim) {
    const Amount size = victim != NULL && victim->virtual_pages > 0
                            ? report->victim_virtual_size / victim->virtual_pages
                            : 0;
    return size >= 48 * KIB ? 64 * KIB : size >= 12 * KIB ? 16 * KIB : 4 * KIB;
}

/* The tasks must be in the order of their names. */
static void sum_up_tasks(Reports *all, const Task *jvm, Amount page) {
    Report *report = &all->open;
    Kill *kill = &report->kill;
    Amount of_name = 0;
    Amount most = 0;
    kill->others = 0;
    kill->other_count = all->tasks.count - 1;
    for (size_t i = 0; i < all->tasks.count; i++) {
        const Task *task = &all->tasks.items[i];
        const Amount bytes = task != jvm ? in_bytes(task->resident_pages, page) : 0;
        of_name = amount_add(i > 0 && task->name == task[-1].name ? of_name : 0, bytes);
        kill->largest_other = of_name > most ? task->name : kill->largest_other;
        most = amount_max(most, of_name);
        kill->others = amount_add(kill->others, bytes);
    }
    kill->victim_is_jvm = jvm->id == report->victim_id || kill->victim == NULL;
    if (jvm->id != report->victim_id || !is_known(report->facts[FACT_ANONYMOUS])) {
        report->facts[FACT_ANONYMOUS] = in_bytes(jvm->resident_pages, page);
        report->facts[FACT_SHARED] = UNKNOWN;
    }
}

/* The JVM is the victim, unless that has another name and a task in the table is called java.
 *
 * The best report is of a java process, and then one that names its victim, since that one is not
 * cut short. Of two that rank the same, the later is kept. */
static void close_report(Reports *all) {
    Report *report = &all->open;
    const Task *victim = NULL;
    const Task *java = NULL; /* the largest */
    array_sort(all->tasks.items, all->tasks.count, sizeof(Task), compare_names);
    for (size_t i = 0; i < all->tasks.count; i++) {
        const Task *task = &all->tasks.items[i];
        victim = task->id == report->victim_id ? task : victim;
        if (is_java(task->name) && (java == NULL || task->resident_pages > java->resident_pages)) {
            java = task;
        }
    }
    const Task *jvm = java != NULL && !is_java(report->kill.victim) ? java : victim;
    const Amount page = page_size(report, victim);
    report->kill.machine_ram = in_bytes(report->ram_pages, page);
    if (jvm != NULL) {
        sum_up_tasks(all, jvm, page);
    }
    report->rank =
        2 * (java != NULL || is_java(report->kill.victim)) + (report->kill.victim != NULL);
    all->best = report->rank >= all->best.rank ? *report : all->best;
    all->tasks.count = 0;
}

static void open_report(Context *context) {
    Report *report = context->data;
    close_report(context->data);
    *report = (Report){{.count = report->kill.count + 1, .victim_is_jvm = true, .others = UNKNOWN},
                       .line = context->line->number,
                       .victim_id = UNKNOWN,
                       .victim_virtual_size = UNKNOWN,
                       .ram_pages = UNKNOWN};
    for (Fact fact = 0; fact < SAMPLE_FACT_COUNT; fact++) {
        report->facts[fact] = UNKNOWN;
    }
    context->kill_facts = report->facts;
}

/* For a line that can be a report's first. The rule's variant is the reason that it shows. Some old
 * kernels write "Out of memory" for a container too. */
static void note_reason(Context *context) {
    Kill *kill = &((Report *)context->data)->kill;
    if (context->state == STATE_START) {
        open_report(context);
    }
    if (kill->reason != KILLED_FOR_CONTAINER && context->rule->variant != KILLED_FOR_UNKNOWN) {
        kill->reason = (KilledFor)context->rule->variant;
    }
}

static void keep_usage(Context *context) {
    Report *report = context->data;
    const Amount limit = context->token.numbers[1];
    if (context->state == STATE_START || is_known(report->facts[FACT_CHARGE])) {
        open_report(context);
    }
    report->kill.reason = KILLED_FOR_CONTAINER;
    report->facts[FACT_CHARGE] = context->token.numbers[0];
    report->facts[FACT_MEMORY_LIMIT] = limit < NO_MEMORY_LIMIT ? limit : UNKNOWN;
}

static void keep_ram(Context *context) {
    Slice before = context->token.before;
    take_last_count(&before, &((Report *)context->data)->ram_pages);
}

static const char *keep_name(Context *context, Slice name) {
    char text[LONGEST_NAME];
    return context_keep_name(context, context_name(context, name, text));
}

/* Kernels differ in how many more numbers stand before the name. */
static void add_task(Context *context) {
    const Amount *numbers = context->token.numbers;
    Slice name = slice_trim(context->token.text);
    for (Slice rest = name; !slice_is_empty(take_any(&rest, "-0123456789")) && take(&rest, " ");) {
        name = rest;
    }
    const Task task = {numbers[1], numbers[2], numbers[3], keep_name(context, name)};
    ARRAY_PUSH(context->arena, ((Reports *)context->data)->tasks, task);
}

static void note_group(Context *context) {
    ((Report *)context->data)->kills_group = true;
}

/* Applications log "Killed process" too, but with neither the kernel's sizes nor its reason. */
static bool is_from_kernel(const Context *context) {
    return is_known(context->token.numbers[3]) || context->state != STATE_START;
}

/* Of the victims of one kill, the first is kept, unless only a later one is called java. */
static void keep_victim(Context *context) {
    Report *report = context->data;
    const Token *token = &context->token;
    const bool is_same_kill = context->state == STATE_START && report->kill.count > 0 &&
                              (report->kills_group || report->victim_id == token->numbers[0]);
    if (!is_same_kill) {
        note_reason(context);
    } else if (report->kill.victim == NULL || is_java(report->kill.victim) ||
               !slice_equals(token->text, "java")) {
        return;
    }
    context->kill_facts = NULL;
    report->line = context->line->number;
    report->victim_id = token->numbers[0];
    report->victim_virtual_size = token->numbers[3];
    report->facts[FACT_ANONYMOUS] = token->numbers[4];
    report->facts[FACT_SHARED] = token->numbers[6];
    report->kill.victim = keep_name(context, token->text);
}

/* Killed process 77 (java) total-vm:5000000kB, anon-rss:770000kB, file-rss:9000kB, shmem-rss:0kB */
#define VICTIM                                                                                     \
    "Killed process %count{, UID %count,|} (%text){, UID %count,|}{ total-vm:%kb|}{, anon-rss:%kb|}{, file-rss:%kb|}{, shmem-rss:%kb|}"

/* clang-format off */
static const Rule rules[] = {
    {" invoked oom-killer:", .action = open_report, .next = IN_REPORT},
    /* memory: usage 307200kB, limit 307200kB, failcnt 221853 */
    {"^memory: usage %kb, limit {%kb|}", .action = keep_usage, .next = IN_REPORT},
    {"^kmem: usage %kb", IN_REPORT, .into = {FACT_CHARGED_KERNEL}, .keep = KEEP_SUM},
    /* Memory cgroup stats for /demo: cache:32KB rss:524188KB shmem:0KB */
    {"Memory cgroup stats for ", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_CONTAINER},
    {" cache:%kb", IN_REPORT, .into = {FACT_CHARGED_FILES}, .keep = KEEP_SUM},
    {" rss:%kb", IN_REPORT, .into = {FACT_CHARGED_ANONYMOUS}, .keep = KEEP_SUM},
    {" shmem:%kb", IN_REPORT, .into = {FACT_CHARGED_SHARED}, .keep = KEEP_SUM},
    {" active_file:%kb", IN_REPORT, .into = {FACT_ACTIVE_FILES}, .keep = KEEP_SUM},
    {" inactive_file:%kb", IN_REPORT, .into = {FACT_INACTIVE_FILES}, .keep = KEEP_SUM},
    /* 163701 pages RAM */
    {" pages RAM", IN_KILL, .action = keep_ram},
    /* [  pid  ]   uid  tgid total_vm      rss pgtables_bytes swapents oom_score_adj name */
    {"] uid tgid total_vm rss%rest", .action = note_reason, .next = IN_TASKS},
    /* [    103]     0   103   485538    11033   290816        0           900 java */
    {"] %count %count %count %count %rest", IN_TASKS, .action = add_task},
    {"oom-kill:constraint=CONSTRAINT_MEMCG", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_CONTAINER},
    {"oom-kill:constraint=CONSTRAINT_NONE", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_MACHINE},
    /* Old kernels give the reason on a line of its own, above the victim. */
    {"Memory cgroup out of memory: Kill process ", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_CONTAINER},
    {"Out of memory: Kill process ", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_MACHINE},
    {"to be killed due to memory.oom.group", .action = note_group},
    {"cgroup out of memory: %text" VICTIM, .action = keep_victim, .next = STATE_START, .variant = KILLED_FOR_CONTAINER},
    {"Out of memory{ (%text)|}: %text" VICTIM, .action = keep_victim, .next = STATE_START, .variant = KILLED_FOR_MACHINE},
    {VICTIM, .action = keep_victim, .next = STATE_START, .when = is_from_kernel},
};
/* clang-format on */

static Amount *facts_of_kill(const Context *context) {
    return ((Report *)context->data)->facts;
}

static bool has_kill(const void *data) {
    return ((const Report *)data)->kill.count > 0;
}

static void build_sample(Context *context) {
    Reports *all = context->data;
    Builder *builder = context->builder;
    Report *best = &all->best;
    close_report(all);
    best->kill.is_last = best->kill.count == all->open.kill.count;
    best->kill.count = all->open.kill.count;
    builder_start(builder, (Origin){{context->file, best->line}, 1, .process_id = UNKNOWN}, KIB,
                  NO_TOTAL);
    builder->sample.has_nmt = false;
    memcpy(builder->sample.facts, best->facts, sizeof best->facts);
    builder->sample.kill = arena_copy(builder->pool->arena, &best->kill, sizeof best->kill);
}

const Section kernel_kill_section = {.name = "the kernel's report of a kill",
                                     .block = BLOCK_KILL,
                                     .spans_samples = true,
                                     .rules = RULES(rules),
                                     .data_size = sizeof(Reports),
                                     .facts = facts_of_kill,
                                     .has_samples = has_kill,
                                     .build_sample = build_sample};
