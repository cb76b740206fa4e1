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
} KillFigures;

typedef struct {
    KillFigures open; /* of the report that is being read */
    KillFigures best; /* of the earlier reports */
    int best_rank;
    Amount victim_id;
    Amount victim_virtual_size;
    Amount ram_pages;
    bool kills_group;   /* more victims of the same kill follow */
    size_t name_column; /* in the table of tasks, counted from the column after rss */
    ARRAY(Task) tasks;
} KillReport;

static bool is_java(const char *name) {
    return name != NULL && strcmp(name, "java") == 0;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const Task *)left)->name, ((const Task *)right)->name);
}

/* NULL if the table lacks it. */
static const Task *find_victim(const KillReport *report) {
    for (size_t i = 0; i < report->tasks.count; i++) {
        if (report->tasks.items[i].id == report->victim_id) {
            return &report->tasks.items[i];
        }
    }
    return NULL;
}

/* The victim, unless it has another name and a task in the table is called java. */
static const Task *find_jvm(const KillReport *report) {
    const Task *java = NULL;
    for (size_t i = 0; i < report->tasks.count && !is_java(report->open.kill.victim); i++) {
        const Task *task = &report->tasks.items[i];
        if (is_java(task->name) && (java == NULL || task->resident_pages > java->resident_pages)) {
            java = task;
        }
    }
    return java != NULL ? java : find_victim(report);
}

/* The table counts pages, and the victim's line has the same size in KB. */
static Amount page_size(const KillReport *report) {
    const Task *victim = find_victim(report);
    const Amount size = victim != NULL && victim->virtual_pages > 0
                            ? report->victim_virtual_size / victim->virtual_pages
                            : 0;
    return size >= 48 * KIB ? 64 * KIB : size >= 12 * KIB ? 16 * KIB : 4 * KIB;
}

static void sum_up_tasks(KillReport *report) {
    Kill *kill = &report->open.kill;
    array_sort(report->tasks.items, report->tasks.count, sizeof(Task), compare_names);
    const Amount page = page_size(report);
    const Task *jvm = find_jvm(report);
    Amount of_name = 0;
    Amount most = 0;
    kill->machine_ram = in_bytes(report->ram_pages, page);
    kill->others = jvm != NULL ? 0 : UNKNOWN;
    for (size_t i = 0; jvm != NULL && i < report->tasks.count; i++) {
        const Task *task = &report->tasks.items[i];
        const Amount bytes = task != jvm ? in_bytes(task->resident_pages, page) : 0;
        of_name = amount_add(i > 0 && task->name == task[-1].name ? of_name : 0, bytes);
        kill->largest_other = of_name > most ? task->name : kill->largest_other;
        most = amount_max(most, of_name);
        kill->others = amount_add(kill->others, bytes);
        kill->other_count += task != jvm;
    }
    kill->victim_is_jvm = jvm == NULL || jvm->id == report->victim_id || kill->victim == NULL;
    if (jvm != NULL &&
        (jvm->id != report->victim_id || !is_known(report->open.facts[FACT_ANONYMOUS]))) {
        report->open.facts[FACT_ANONYMOUS] = in_bytes(jvm->resident_pages, page);
        report->open.facts[FACT_SHARED] = UNKNOWN;
    }
}

/* Prefers the kill of a java process, and then a report that names its victim, since that one is
 * not cut short. If two reports rank the same, it keeps the later one. */
static void keep_if_best(KillReport *report) {
    const Task *jvm = find_jvm(report);
    const bool has_java = is_java(report->open.kill.victim) || (jvm != NULL && is_java(jvm->name));
    const int rank = 2 * has_java + (report->open.kill.victim != NULL);
    if (report->open.kill.count > 0 && rank >= report->best_rank) {
        sum_up_tasks(report);
        report->best = report->open;
        report->best_rank = rank;
    }
}

static void open_report(Context *context) {
    KillReport *report = context->data;
    keep_if_best(report);
    report->open.kill = (Kill){.count = report->open.kill.count + 1};
    report->open.line = context->line->number;
    report->victim_id = report->victim_virtual_size = report->ram_pages = UNKNOWN;
    report->kills_group = false;
    report->tasks.count = 0;
    for (Fact fact = 0; fact < SAMPLE_FACT_COUNT; fact++) {
        report->open.facts[fact] = UNKNOWN;
    }
    context->kill_facts = report->open.facts;
}

static KillReport *report_at(Context *context) {
    if (context->state == STATE_START) {
        open_report(context);
    }
    return context->data;
}

/* Some old kernels write "Out of memory" for a container too. */
static void set_reason(Kill *kill, KilledFor reason) {
    kill->reason = kill->reason != KILLED_FOR_CONTAINER ? reason : kill->reason;
}

/* The rule's variant is the reason. */
static void note_reason(Context *context) {
    set_reason(&report_at(context)->open.kill, (KilledFor)context->rule->variant);
}

static void keep_usage(Context *context) {
    KillReport *report = report_at(context);
    const Amount limit = context->token.numbers[1];
    if (is_known(report->open.facts[FACT_CHARGE])) {
        open_report(context);
    }
    report->open.kill.reason = KILLED_FOR_CONTAINER;
    report->open.facts[FACT_CHARGE] = context->token.numbers[0];
    report->open.facts[FACT_MEMORY_LIMIT] = limit < NO_MEMORY_LIMIT ? limit : UNKNOWN;
}

static void keep_ram(Context *context) {
    Slice before = context->token.before;
    take_last_count(&before, &((KillReport *)context->data)->ram_pages);
}

static void open_tasks(Context *context) {
    KillReport *report = report_at(context);
    Slice titles = slice_trim(context->token.text);
    report->name_column = 0;
    while (!slice_is_empty(titles) && !starts_with(take_column(&titles), "name")) {
        report->name_column++;
    }
}

static void add_task(Context *context) {
    KillReport *report = context->data;
    const Amount *numbers = context->token.numbers;
    char text[LONGEST_NAME];
    Slice name = slice_trim(context->token.text);
    for (size_t i = 0; i < report->name_column && !slice_is_empty(name); i++) {
        take_column(&name);
    }
    const char *kept = context_keep_name(context, context_name(context, name, text));
    ARRAY_PUSH(context->arena, report->tasks, ((Task){numbers[1], numbers[2], numbers[3], kept}));
}

static void note_group(Context *context) {
    ((KillReport *)context->data)->kills_group = true;
}

/* Applications log "Killed process" too, but with neither the kernel's sizes nor its reason. */
static bool is_from_kernel(const Context *context) {
    return is_known(context->token.numbers[3]) || context->state != STATE_START ||
           slice_find(context->token.before, "ut of memory: ") != NULL;
}

/* Of the victims of one kill, the first is kept, unless only a later one is called java. */
static void keep_victim(Context *context) {
    char text[LONGEST_NAME];
    KillReport *report = context->data;
    const Token *token = &context->token;
    const bool is_same_kill = context->state == STATE_START && report->open.kill.count > 0 &&
                              (report->kills_group || report->victim_id == token->numbers[0]);
    if (is_same_kill && (report->open.kill.victim == NULL || is_java(report->open.kill.victim) ||
                         !slice_equals(token->text, "java"))) {
        return;
    }
    if (!is_same_kill) {
        report_at(context);
    }
    if (slice_find(token->before, "cgroup out of memory") != NULL) {
        set_reason(&report->open.kill, KILLED_FOR_CONTAINER);
    } else if (slice_find(token->before, "Out of memory") != NULL) {
        set_reason(&report->open.kill, KILLED_FOR_MACHINE);
    }
    context->kill_facts = NULL;
    report->open.line = context->line->number;
    report->victim_id = token->numbers[0];
    report->victim_virtual_size = token->numbers[3];
    report->open.facts[FACT_ANONYMOUS] = token->numbers[4];
    report->open.facts[FACT_SHARED] = token->numbers[6];
    report->open.kill.victim = context_keep_name(context, context_name(context, token->text, text));
}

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
    {"] uid tgid total_vm rss%rest", .action = open_tasks, .next = IN_TASKS},
    /* [    103]     0   103   485538    11033   290816        0           900 java */
    {"] %count %count %count %count %rest", IN_TASKS, .action = add_task},
    {"oom-kill:constraint=CONSTRAINT_MEMCG", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_CONTAINER},
    {"oom-kill:constraint=CONSTRAINT_NONE", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_MACHINE},
    /* Old kernels give the reason on a line of its own, above the victim. */
    {"Memory cgroup out of memory: Kill process ", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_CONTAINER},
    {"Out of memory: Kill process ", .action = note_reason, .next = IN_REPORT, .variant = KILLED_FOR_MACHINE},
    {"to be killed due to memory.oom.group", .action = note_group},
    /* Killed process 77 (java) total-vm:5000000kB, anon-rss:770000kB, file-rss:9000kB, shmem-rss:0kB */
    {"Killed process %count{, UID %count,|} (%text){, UID %count,|}{ total-vm:%kb|}{, anon-rss:%kb|}{, file-rss:%kb|}{, shmem-rss:%kb|}",
     .action = keep_victim, .next = STATE_START, .when = is_from_kernel},
};
/* clang-format on */

static Amount *facts_of_kill(const Context *context) {
    return ((KillReport *)context->data)->open.facts;
}

static bool has_kill(const void *data) {
    return ((const KillReport *)data)->open.kill.count > 0;
}

static void build_sample(Context *context) {
    KillReport *report = context->data;
    Builder *builder = context->builder;
    KillFigures *best = &report->best;
    keep_if_best(report);
    best->kill.is_last = best->kill.count == report->open.kill.count;
    best->kill.count = report->open.kill.count;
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
                                     .data_size = sizeof(KillReport),
                                     .facts = facts_of_kill,
                                     .has_samples = has_kill,
                                     .build_sample = build_sample};
