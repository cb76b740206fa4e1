/* The finding on a process that the kernel killed for lack of memory. */
#include "explain/explain.h"

#include "explain/draft.h"

static const struct {
    const char *name; /* as json gives it */
    const char *words;
    const char *advice;
} causes[KIND_COUNT] = {
    [KIND_NONE] =
        {NULL, NULL,
         "Give all of the kernel's report, from `invoked oom-killer` to `Killed process`, or captures from before the kill."},
    [KIND_CONTAINER_JVM] =
        {"jvm", "the JVM",
         "To see what in the JVM uses it, run `nmt-capture` on the restarted JVM, and again before the next kill."},
    [KIND_CONTAINER_SHARED] = {"shared_memory", "shared memory or tmpfs", TMPFS_ADVICE},
    [KIND_OTHER_PROCESSES] = {"other_processes", "other processes", OTHER_PROCESSES_ADVICE},
    [KIND_CONTAINER_KERNEL] = {"kernel", "the kernel's own memory", KERNEL_ADVICE},
    [KIND_PAGE_CACHE] =
        {NULL, "page cache that the kernel could not drop",
         "Look for fast writes to a slow disk, and for files that are locked in memory."},
};

static const char *describe_others(Arena *arena, const Kill *kill) {
    return kill->largest_other == NULL ? ""
           : kill->other_count == 1    ? arena_format(arena, " (\"%s\")", kill->largest_other)
                                       : arena_format(arena, " (%zu, led by \"%s\")",
                                                      kill->other_count, kill->largest_other);
}

static void describe_split(Phrase *seen, const Plan *plan, Kind cause) {
    const Sample *sample = plan->kill;
    const Amount bytes = sample_size(sample, NO_ID, cause);
    const Amount before =
        plan->before_kill != NULL ? sample_size(plan->before_kill, NO_ID, cause) : UNKNOWN;
    const bool is_all = cause == KIND_CONTAINER_JVM && sample->jvm_has_all_anonymous;
    phrase_add(seen, "%s of it was %s%s", numeral_size(bytes).text,
               is_all ? "the JVM and any other processes" : causes[cause].words,
               cause == KIND_OTHER_PROCESSES ? describe_others(seen->arena, sample->kill) : "");
    if (cause == KIND_CONTAINER_SHARED && cache_may_be_shared(sample)) {
        phrase_add(seen, " (or files not yet written to disk, since the line shmem is missing)");
    }
    if (amount_subtract(bytes, before) >= MIB) {
        phrase_add(seen, ", which had grown by %s", numeral_size(bytes - before).text);
    }
    if (cause != KIND_CONTAINER_JVM) {
        phrase_add(seen, ", and the JVM had %s",
                   numeral_size(sample_size(sample, NO_ID, KIND_CONTAINER_JVM)).text);
    }
}

/* For a report with no statistics of a container. */
static void describe_processes(Phrase *seen, const Sample *sample) {
    const Amount own = sample->facts[FACT_ANONYMOUS];
    if (is_known(own)) {
        phrase_add(seen, "the JVM had %s of anonymous memory", numeral_size(own).text);
    } else {
        phrase_add(seen, "the report does not say what used the memory");
    }
    if (sample->facts[FACT_SHARED] > amount_max(own / 4, MIB)) {
        phrase_add(seen, " and mapped %s of shared memory, such as ZGC's heap",
                   numeral_size(sample->facts[FACT_SHARED]).text);
    }
    if (sample->kill->others >= MIB) {
        phrase_add(seen, ", and other processes%s had %s",
                   describe_others(seen->arena, sample->kill),
                   numeral_size(sample->kill->others).text);
    }
}

Finding kill_word(const Verdict *verdict) {
    const Tree *tree = verdict->ledger.tree;
    Arena *arena = tree->arena;
    const Sample *sample = tree->plan->kill;
    const Kill *kill = sample->kill;
    const Kind cause = cause_of_kill(tree->plan);
    const bool has_split = is_known(sample_size(sample, NO_ID, KIND_CONTAINER_TOTAL));
    const bool for_container = kill->reason == KILLED_FOR_CONTAINER;
    const bool for_machine = kill->reason == KILLED_FOR_MACHINE;
    Finding finding = {"out_of_memory",
                       OUTCOME_SUSPECT,
                       for_machine ? kill->machine_ram : sample->facts[FACT_MEMORY_LIMIT],
                       UNKNOWN,
                       .rank = RANK_KILLED,
                       .row = has_split ? tree_find_overall(tree, cause) : NULL};
    finding.chart = finding.row;
    const char *of_size =
        finding.bytes > 0 ? arena_format(arena, " of %s", numeral_size(finding.bytes).text) : "";
    finding.brief =
        for_container ? arena_format(arena, "killed at the container's limit%s", of_size)
        : for_machine ? arena_format(arena, "killed when the machine's memory%s ran out", of_size)
                      : "killed by the kernel for lack of memory";
    Phrase seen = {arena, "", arena_format(arena, "%s: ", finding.brief)};
    if (has_split && cause != KIND_NONE) {
        describe_split(&seen, tree->plan, cause);
    } else {
        describe_processes(&seen, sample);
    }
    if (kill->victim != NULL && strcmp(kill->victim, "java") != 0) {
        phrase_add(&seen, "; the kernel chose \"%s\", %s", kill->victim,
                   kill->victim_is_jvm ? "which is taken to be the JVM" : "and not the JVM");
    }
    const Sample *captured = tree->plan->before_kill;
    if (captured != NULL && finding.bytes > 0 && captured->facts[FACT_MEMORY_LIMIT] > 0 &&
        amount_magnitude(finding.bytes - captured->facts[FACT_MEMORY_LIMIT]) > MIB) {
        phrase_add(&seen,
                   "; the captures have another limit, %s, so this may be another container's kill",
                   numeral_size(captured->facts[FACT_MEMORY_LIMIT]).text);
    }
    finding.text = seen.text;
    const Choice names[] = {{for_container, "container"},
                            {for_machine, "machine"},
                            {for_container || for_machine, causes[cause].name}};
    const Choice next[] = {
        {for_machine,
         "The kernel kills the largest process, whether or not that one grew. Check `shmem` and `slab_unreclaimable` in its report too, which belong to no process. Give each container a memory limit, or add memory."},
        {!for_machine && (cause != KIND_CONTAINER_JVM || plan_last(tree->plan) == sample),
         causes[cause].advice},
        {kill->count > 1,
         arena_format(
             arena,
             kill->is_last
                 ? "This is the last of %zu kills in the log."
                 : "The log has %zu kills. The later ones are of other programs, or are cut short.",
             kill->count)}};
    finding.names = choose_all(arena, names, COUNT_OF(names));
    finding.next = choose_all(arena, next, COUNT_OF(next));
    return finding;
}
