/* The kernel's report of a kill for lack of memory, from dmesg, the journal or syslog.
 *
 * kill = ["invoked oom-killer"] [usage] [statistics] [tasks] [constraint] ["Killed process"]
 *
 * Any part may be missing: the kernel limits how often it prints the first ones, and people paste
 * only some. The last kill in a file is kept. cgroup.c reads statistics that have a line for each
 * key. */
#include <stdlib.h>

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
    bool kills_group;   /* more victims of the same kill follow */
    size_t name_column; /* in the table of tasks, counted from the column after rss */
    ARRAY(Task) tasks;
} KillReport;

static LineResult open_report(Context *context) {
    KillReport *report = context->data;
    report->kill = (Kill){.count = report->kill.count + 1};
    report->line = context->line->number;
    report->victim_id = report->victim_virtual_size = report->ram_pages = UNKNOWN;
    report->kills_group = false;
    report->tasks.count = 0;
    for (Fact fact = 0; fact < SAMPLE_FACT_COUNT; fact++) {
        report->facts[fact] = UNKNOWN;
    }
    context->kill_facts = report->facts;
    return LINE_TAKEN;
}

static KillReport *report_at(Context *context) {
    if (context->state == STATE_START) {
        open_report(context);
    }
    return context->data;
}

static LineResult note_container(Context *context) {
    report_at(context)->kill.reason = KILLED_FOR_CONTAINER;
    return LINE_TAKEN;
}

/* Some old kernels write "Out of memory" for a container too. */
static LineResult note_machine(Context *context) {
    Kill *kill = &report_at(context)->kill;
    kill->reason = kill->reason == KILLED_FOR_UNKNOWN ? KILLED_FOR_MACHINE : kill->reason;
    return LINE_TAKEN;
}

static LineResult keep_usage(Context *context) {
    KillReport *report = report_at(context);
    const Amount limit = context->token.numbers[1];
    if (is_known(report->facts[FACT_CHARGE])) {
        open_report(context);
    }
    report->kill.reason = KILLED_FOR_CONTAINER;
    report->facts[FACT_CHARGE] = context->token.numbers[0];
    report->facts[FACT_MEMORY_LIMIT] = limit < NO_MEMORY_LIMIT ? limit : UNKNOWN;
    return LINE_TAKEN;
}

/* Old kernels print one line for each group below the one that is full. */
static LineResult add_statistic(Context *context) {
    Amount *sum = &((KillReport *)context->data)->facts[context->rule->into[0]];
    *sum = amount_add(amount_max(*sum, 0), context->token.numbers[0]);
    return LINE_TAKEN;
}

static LineResult keep_ram(Context *context) {
    Slice before = context->token.before;
    Slice digits = take_last_while(&before, is_digit);
    take_count(&digits, &((KillReport *)context->data)->ram_pages);
    return LINE_TAKEN;
}

static bool is_not_blank(char c) {
    return c != ' ';
}

static LineResult open_tasks(Context *context) {
    KillReport *report = report_at(context);
    report->name_column = 0;
    for (Slice rest = slice_trim(context->token.text);
         !starts_with(rest, "name") && !slice_is_empty(rest); report->name_column++) {
        take_while(&rest, is_not_blank);
        take(&rest, " ");
    }
    return LINE_TAKEN;
}

/* NULL when memory runs out, or past the limit on names. */
static const char *pooled_name(Context *context, Slice name) {
    char text[LONGEST_NAME];
    const Id id = context_add_name(context, context_name(context, name, text));
    return id != NO_ID ? pool_name(context->builder->pool, id) : NULL;
}

static LineResult add_task(Context *context) {
    KillReport *report = context->data;
    const Amount *numbers = context->token.numbers;
    Slice name = slice_trim(context->token.text);
    for (size_t i = 0; i < report->name_column && !slice_is_empty(name); i++) {
        take_while(&name, is_not_blank);
        take(&name, " ");
    }
    const Task task = {numbers[1], numbers[2], numbers[3], pooled_name(context, name)};
    return taken_if(task.name != NULL && ARRAY_PUSH(report->tasks, task));
}

static LineResult note_group(Context *context) {
    ((KillReport *)context->data)->kills_group = true;
    return LINE_TAKEN;
}

/* Applications log "Killed process" too, but with neither the kernel's sizes nor its reason. */
static bool is_from_kernel(const Context *context) {
    return is_known(context->token.numbers[3]) || context->state != STATE_START ||
           slice_find(context->token.before, "ut of memory: ") != NULL;
}

static LineResult keep_victim(Context *context) {
    KillReport *report = context->data;
    const Token *token = &context->token;
    const bool is_same_kill = context->state == STATE_START && report->kill.count > 0 &&
                              (report->kills_group || report->victim_id == token->numbers[0]);
    if (is_same_kill && (report->kill.victim == NULL || strcmp(report->kill.victim, "java") == 0 ||
                         !slice_equals(token->text, "java"))) {
        return LINE_TAKEN;
    }
    if (!is_same_kill) {
        report_at(context);
    }
    if (slice_find(token->before, "cgroup out of memory") != NULL) {
        report->kill.reason = KILLED_FOR_CONTAINER;
    } else if (report->kill.reason == KILLED_FOR_UNKNOWN &&
               slice_find(token->before, "Out of memory") != NULL) {
        report->kill.reason = KILLED_FOR_MACHINE;
    }
    context->kill_facts = NULL;
    report->line = context->line->number;
    report->victim_id = token->numbers[0];
    report->victim_virtual_size = token->numbers[3];
    report->facts[FACT_ANONYMOUS] = token->numbers[4];
    report->facts[FACT_SHARED] = token->numbers[6];
    report->kill.victim = pooled_name(context, token->text);
    return taken_if(report->kill.victim != NULL);
}

/* clang-format off */
static const Rule rules[] = {
    {" invoked oom-killer:", .action = open_report, .next = IN_REPORT},
    /* memory: usage 307200kB, limit 307200kB, failcnt 221853 */
    {"^memory: usage %kb, limit {%kb|}", .action = keep_usage, .next = IN_REPORT},
    /* Memory cgroup stats for /demo: cache:32KB rss:524188KB shmem:0KB */
    {"Memory cgroup stats for ", .action = note_container, .next = IN_REPORT},
    {" cache:%kb", IN_REPORT, .action = add_statistic, .into = {FACT_CHARGED_FILES}},
    {" rss:%kb", IN_REPORT, .action = add_statistic, .into = {FACT_CHARGED_ANONYMOUS}},
    {" shmem:%kb", IN_REPORT, .action = add_statistic, .into = {FACT_CHARGED_SHARED}},
    {" active_file:%kb", IN_REPORT, .action = add_statistic, .into = {FACT_ACTIVE_FILES}},
    {" inactive_file:%kb", IN_REPORT, .action = add_statistic, .into = {FACT_INACTIVE_FILES}},
    /* 163701 pages RAM */
    {" pages RAM", IN_KILL, .action = keep_ram},
    /* [  pid  ]   uid  tgid total_vm      rss pgtables_bytes swapents oom_score_adj name */
    {"] uid tgid total_vm rss%rest", .action = open_tasks, .next = IN_TASKS},
    /* [    103]     0   103   485538    11033   290816        0           900 java */
    {"] %count %count %count %count %rest", IN_TASKS, .action = add_task},
    {"oom-kill:constraint=CONSTRAINT_MEMCG", .action = note_container, .next = IN_REPORT},
    {"oom-kill:constraint=CONSTRAINT_NONE", .action = note_machine, .next = IN_REPORT},
    /* Old kernels give the reason on a line of its own, above the victim. */
    {"Memory cgroup out of memory: Kill process ", .action = note_container, .next = IN_REPORT},
    {"Out of memory: Kill process ", .action = note_machine, .next = IN_REPORT},
    {"to be killed due to memory.oom.group", .action = note_group},
    /* Killed process 77 (java) total-vm:5000000kB, anon-rss:770000kB, file-rss:9000kB, shmem-rss:0kB */
    {"Killed process %count{, UID %count,|} (%text){, UID %count,|}{ total-vm:%kb|}{, anon-rss:%kb|}{, file-rss:%kb|}{, shmem-rss:%kb|}",
     .action = keep_victim, .next = STATE_START, .when = is_from_kernel},
};
/* clang-format on */

static int compare_names(const void *left, const void *right) {
    return strcmp(((const Task *)left)->name, ((const Task *)right)->name);
}

/* The victim, unless it has another name and a task in the table is called java. */
static const Task *find_jvm(const KillReport *report) {
    const bool victim_is_java =
        report->kill.victim != NULL && strcmp(report->kill.victim, "java") == 0;
    const Task *victim = NULL;
    const Task *java = NULL;
    for (const Task *task = report->tasks.items;
         task != NULL && task < report->tasks.items + report->tasks.count; task++) {
        victim = task->id == report->victim_id ? task : victim;
        if (strcmp(task->name, "java") == 0 &&
            (java == NULL || task->resident_pages > java->resident_pages)) {
            java = task;
        }
    }
    return java != NULL && !victim_is_java ? java : victim;
}

/* The table counts pages, and the victim's line has the same size in KB. */
static Amount page_size(const KillReport *report) {
    for (size_t i = 0; i < report->tasks.count; i++) {
        const Task *task = &report->tasks.items[i];
        if (task->id == report->victim_id && task->virtual_pages > 0 &&
            report->victim_virtual_size > 0) {
            const Amount size = report->victim_virtual_size / task->virtual_pages;
            return size >= 48 * KIB ? 64 * KIB : size >= 12 * KIB ? 16 * KIB : 4 * KIB;
        }
    }
    return 4 * KIB;
}

static Amount bytes_of(Amount pages, Amount page) {
    return is_known(pages) && pages < INT64_MAX / page ? pages * page : UNKNOWN;
}

static void sum_up_tasks(KillReport *report) {
    Kill *kill = &report->kill;
    array_sort(report->tasks.items, report->tasks.count, sizeof(Task), compare_names);
    const Amount page = page_size(report);
    const Task *jvm = find_jvm(report);
    Amount of_name = 0;
    Amount most = 0;
    kill->machine_ram = bytes_of(report->ram_pages, page);
    kill->others = jvm != NULL ? 0 : UNKNOWN;
    for (size_t i = 0; jvm != NULL && i < report->tasks.count; i++) {
        const Task *task = &report->tasks.items[i];
        const Amount bytes = task != jvm ? bytes_of(task->resident_pages, page) : 0;
        of_name = amount_add(i > 0 && task->name == task[-1].name ? of_name : 0, bytes);
        kill->largest_other = of_name > most ? task->name : kill->largest_other;
        most = amount_max(most, of_name);
        kill->others = amount_add(kill->others, bytes);
        kill->other_count += task != jvm;
    }
    kill->victim_is_jvm = jvm == NULL || jvm->id == report->victim_id || kill->victim == NULL;
    if (jvm != NULL && (jvm->id != report->victim_id || !is_known(report->facts[FACT_ANONYMOUS]))) {
        report->facts[FACT_ANONYMOUS] = bytes_of(jvm->resident_pages, page);
        report->facts[FACT_SHARED] = UNKNOWN;
    }
}

static bool has_kill(const void *data) {
    return ((const KillReport *)data)->kill.count > 0;
}

static bool build_sample(Context *context) {
    KillReport *report = context->data;
    Builder *builder = context->builder;
    sum_up_tasks(report);
    if (!builder_start(builder, (Origin){{context->file, report->line}, 1, .process_id = UNKNOWN},
                       KIB, NO_TOTAL)) {
        return false;
    }
    builder->sample.has_nmt = false;
    memcpy(builder->sample.facts, report->facts, sizeof report->facts);
    builder->sample.kill = arena_copy(&builder->pool->texts, &report->kill, sizeof report->kill);
    return builder->sample.kill != NULL;
}

static Amount *facts_of_kill(void *data) {
    return ((KillReport *)data)->facts;
}

static void release(void *data) {
    free(((KillReport *)data)->tasks.items);
}

const Section kernel_kill_section = {.name = "the kernel's report of a kill",
                                     .block = BLOCK_KILL,
                                     .spans_samples = true,
                                     .rules = RULES(rules),
                                     .data_size = sizeof(KillReport),
                                     .release = release,
                                     .facts = facts_of_kill,
                                     .has_samples = has_kill,
                                     .build_sample = build_sample};
