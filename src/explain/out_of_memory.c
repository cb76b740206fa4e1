/* The finding on a JVM that died for lack of memory. */
#include "explain/explain.h"

#include "explain/choice.h"
#include "judge/accounts.h"

static const struct {
    const char *name; /* as json gives it */
    const char *title;
    const char *advice;
} resources[SHORT_OF_COUNT] = {
    [SHORT_OF_UNKNOWN] =
        {NULL, "out of memory, but the log does not tell what ran out",
         "Look for the rest of the log, for the JVM's console output, and at the machine's memory at that time."},
    [SHORT_OF_NOTHING] = {NULL, "an OutOfMemoryError that is not for a full heap",
                          "The log's Java frames show what asked for it."},
    [SHORT_OF_PERMISSION] =
        {"threads", "a thread was refused",
         "Look for a seccomp profile that forbids clone3, as those of old container runtimes do."},
    [SHORT_OF_METASPACE] =
        {"metaspace", "out of metaspace",
         "Raise `-XX:MaxMetaspaceSize`, or for class space `-XX:CompressedClassSpaceSize`. If it fills again, look for class loaders that leak."},
    [SHORT_OF_HEAP] =
        {"heap", "out of Java heap",
         "Start it with `-XX:+HeapDumpOnOutOfMemoryError` to see what fills the heap, or raise `-Xmx`. If the log shows little of it used, one request was too large."},
    [SHORT_OF_THREADS] =
        {"threads", "out of threads",
         "Look at what starts so many threads, and at their limit: on Linux the container's pids, `ulimit -u` or systemd's `TasksMax`."},
    [SHORT_OF_MAPPINGS] =
        {"mappings", "out of memory mappings",
         "Raise `vm.max_map_count`, or find what maps so many files or starts so many threads. The log lists the mappings."},
    [SHORT_OF_CODE_CACHE] =
        {"code_cache", "out of code cache",
         "Raise `-XX:ReservedCodeCacheSize`. If it fills again, look for code that keeps generating classes."},
    [SHORT_OF_ADDRESSES] =
        {"address_space", "out of address space",
         "Raise or remove `ulimit -v`. A JVM reserves far more addresses than it uses memory."},
    [SHORT_OF_DATA] =
        {"address_space", "out of address space",
         "Raise or remove `ulimit -d`. It limits the heap, thread stacks and malloc together."},
    [SHORT_OF_MACHINE] =
        {"machine", "out of memory on the machine",
         "Add memory or swap, or lower `-Xmx` and `-Xms` here and in any other JVM on it."},
    [SHORT_OF_COMMIT] =
        {"machine", "at the kernel's commit limit",
         "If `vm.overcommit_memory` is 2, add swap or raise `vm.overcommit_ratio`."},
    [SHORT_OF_CONTAINER] = {"container", "out of memory in the container",
                            "Raise the container's limit, or lower `-Xmx` and `-Xms`."},
    [SHORT_OF_32_BITS] = {"address_space", "out of address space",
                          "Use a 64-bit JVM, or lower `-Xmx` and `-Xss`."},
};

static const struct {
    const char *name; /* as json gives it */
    const char *advice;
} consumers[CONSUMER_COUNT] = {
    [CONSUMER_INITIAL_HEAP] =
        {NULL, "Lower or remove `-Xms`. The JVM commits all of it before it runs any code."},
    [CONSUMER_THREAD_STACKS] =
        {"thread_stacks",
         "Search the code for that thread name, or for an executor that is created per request."},
    [CONSUMER_JIT] =
        {"jit",
         "Update the JDK, or exclude that method with `-XX:CompileCommand=exclude,CLASS::METHOD`."},
};

/* The JVM's own limits, which an OutOfMemoryError names. */
static const struct {
    Fact fact;
    const char *option;
} limits[FAILURE_ERROR + 1] = {
    [FAILURE_HEAP] = {FACT_HEAP_MAX, "-Xmx"},
    [FAILURE_METASPACE] = {FACT_MAX_METASPACE, "-XX:MaxMetaspaceSize"},
    [FAILURE_CLASS_SPACE] = {FACT_MAX_CLASS_SPACE, "-XX:CompressedClassSpaceSize"}};

/* The plan may have a copy of the sample, but that shares its crash. */
static bool is_last_sample(const Verdict *verdict) {
    return verdict->shortage.sample->crash == verdict->ledger.last->crash;
}

/* What was full, or else what was asked for. */
static Amount size_of_failure(const Verdict *verdict) {
    const Crash *crash = verdict->shortage.sample->crash;
    const Fact limit = limits[crash->failure].fact;
    const Amount size = crash->facts[limit != FACT_NONE ? limit : FACT_REQUEST];
    return !is_known(size) && limit == FACT_HEAP_MAX && is_last_sample(verdict)
               ? largest_heap(verdict->ledger.last)
               : size;
}

static void describe_failure(Phrase *seen, const Crash *crash, Amount size) {
    if (crash->error != NULL) {
        phrase_add(seen, "the JVM died of OutOfMemoryError (%s)", crash->error);
        if (is_known(size) && limits[crash->failure].option != NULL) {
            phrase_add(seen, "%s is %s", limits[crash->failure].option, numeral_size(size).text);
        }
        return;
    }
    const Choice reasons[] = {
        {crash->failure == FAILURE_THREAD && crash->thread_was_refused,
         "when the system would not let it start one (EPERM), so it did not lack memory"},
        {crash->failure == FAILURE_THREAD, "when it could not start a thread"},
        {crash->failure == FAILURE_CODE_CACHE, "when it had no room for more compiled code"},
        {!is_known(size), "when it was refused memory"},
        {size < KIB, arena_format(seen->arena, "asking for %s bytes", numeral_integer(size).text)},
        {true, arena_format(seen->arena, "asking for %s", numeral_size(size).text)}};
    phrase_add(seen, "the JVM died %s", choose_first(seen->arena, reasons, COUNT_OF(reasons)));
}

static void describe_start(Phrase *seen, const Shortage *shortage) {
    const Crash *crash = shortage->sample->crash;
    Phrase start = {seen->arena, ", ", "this was at start-up"};
    if (crash->heap_option != NULL) {
        phrase_add(&start, "%s %s",
                   shortage->consumer == CONSUMER_INITIAL_HEAP ? "caused by" : "with",
                   crash->heap_option);
    }
    if (crash->command != NULL) {
        phrase_add(&start, "running %s", crash->command);
    }
    phrase_add(seen, "%s", start.text);
}

static void describe_threads(Phrase *seen, const Shortage *shortage) {
    const Crash *crash = shortage->sample->crash;
    const Amount count = crash->facts[FACT_JAVA_THREADS];
    const Amount in_group = crash->facts[FACT_GROUP_THREADS];
    const Amount stacks = crash->facts[FACT_THREAD_STACKS];
    const bool is_consumer = shortage->consumer == CONSUMER_THREAD_STACKS;
    Phrase threads = {seen->arena, ", ", " Java threads"};
    /* The largest of many small groups explains nothing. */
    if (crash->thread_group != NULL && in_group >= amount_max(count / 10, 2)) {
        phrase_add(&threads, "%s of them named \"%s\"",
                   in_group == count ? "all" : numeral_integer(in_group).text, crash->thread_group);
    }
    if (is_consumer && is_known(stacks)) {
        phrase_add(&threads, "whose stacks reserve %s", numeral_size(stacks).text);
    }
    phrase_add(seen, "it %s %s%s", is_consumer ? "was probably used up by" : "had",
               numeral_integer(count).text, threads.text);
}

/* Leaves the clause out if its figure, which the format has as %s, is unknown. */
static void add_size(Phrase *seen, bool applies, const char *format, Amount bytes) {
    if (applies && is_known(bytes)) {
        phrase_add(seen, format, numeral_size(bytes).text);
    }
}

static void describe_resource(Phrase *seen, const Shortage *shortage) {
    const Amount *facts = shortage->sample->crash->facts;
    const ShortOf what = shortage->what;
    if (shortage->sample->crash->failure == FAILURE_THREAD && is_known(facts[FACT_MAX_TASKS]) &&
        is_known(facts[FACT_TASKS])) {
        phrase_add(seen, "the container had %s tasks, with a limit of %s",
                   numeral_integer(facts[FACT_TASKS]).text,
                   numeral_integer(facts[FACT_MAX_TASKS]).text);
    } else if (what == SHORT_OF_THREADS && is_known(facts[FACT_MAX_USER_TASKS])) {
        phrase_add(seen, "its user may have %s threads in all",
                   numeral_integer(facts[FACT_MAX_USER_TASKS]).text);
    }
    if (what == SHORT_OF_MAPPINGS) {
        phrase_add(seen, "it had %s mappings, %s%s", numeral_integer(facts[FACT_MAPPINGS]).text,
                   is_known(facts[FACT_MAX_MAPPINGS]) ? "with a limit of "
                                                      : "which is about the usual limit",
                   numeral_integer(facts[FACT_MAX_MAPPINGS]).text);
    } else if (what == SHORT_OF_32_BITS) {
        phrase_add(seen, "it is a 32-bit JVM, which has 2 to 4 GB of addresses");
    }
    add_size(seen, what == SHORT_OF_ADDRESSES, "its limit (AS) is %s",
             facts[FACT_MAX_ADDRESS_SPACE]);
    add_size(seen, what == SHORT_OF_ADDRESSES, "it had reserved %s", facts[FACT_ADDRESS_SPACE]);
    add_size(seen, what == SHORT_OF_DATA, "its limit (DATA) is %s", facts[FACT_MAX_DATA]);
    add_size(seen, what == SHORT_OF_COMMIT, "%s was left under the kernel's CommitLimit",
             shortage->commit_left);
    add_size(seen, what == SHORT_OF_CONTAINER || what == SHORT_OF_UNKNOWN,
             "the container had %s left", shortage->container_left);
}

static void describe_machine(Phrase *seen, const Shortage *shortage, bool is_short) {
    const Crash *crash = shortage->sample->crash;
    if (shortage->request_exceeds_machine) {
        phrase_add(seen, "the request is more than RAM and %s together",
                   crash->is_windows ? "page file" : "swap");
        add_size(seen, true, "the machine has %s of RAM", crash->facts[FACT_RAM]);
    } else if (!is_known(shortage->machine_left)) {
        add_size(seen, true, "the machine had %s free, besides its page cache",
                 crash->facts[FACT_FREE_RAM]);
    } else {
        phrase_add(seen, is_short ? "%s was %s" : "the machine was not short, with %s %s",
                   numeral_size(shortage->machine_left).text,
                   crash->is_windows                     ? "left to commit, in RAM and page file"
                   : crash->facts[FACT_FREE_SWAP] >= MIB ? "available in RAM and swap"
                                                         : "available");
    }
}

/* If the log does not say what the JVM held, its heap is the nearest figure. */
static void describe_share(Phrase *seen, const Shortage *shortage, bool is_short) {
    const Sample *sample = shortage->sample;
    const Amount limit = sample->facts[FACT_MEMORY_LIMIT];
    const bool is_container = limit > 0 && limit < shortage->machine_size && !is_short;
    const Amount whole = is_container ? limit : shortage->machine_size;
    const Amount own = is_known(shortage->held) ? shortage->held : committed_heap(sample);
    const char *share =
        arena_format(seen->arena, " of the %s's %s (%s)", is_container ? "container" : "machine",
                     numeral_size(whole).text, numeral_percent(own, whole).text);
    if (own > 0) {
        phrase_add(seen, "this %s %s%s",
                   is_known(shortage->held) ? "JVM held" : "JVM's heap had committed",
                   numeral_size(own).text, whole > 0 ? share : "");
    }
    const Amount swapped = sample->crash->facts[FACT_SWAP];
    add_size(seen, swapped >= MIB, "it had %s more in swap", swapped);
}

Finding out_of_memory_word(const Verdict *verdict) {
    const Shortage *shortage = &verdict->shortage;
    const Crash *crash = shortage->sample->crash;
    Arena *arena = verdict->ledger.arena;
    Phrase seen = {arena, "; ", ""};
    Finding finding = {"out_of_memory", OUTCOME_SUSPECT, size_of_failure(verdict), UNKNOWN,
                       .rank = RANK_DEAD};
    describe_failure(&seen, crash, finding.bytes);
    if (shortage->is_at_start) {
        describe_start(&seen, shortage);
    }
    if (shortage->consumer == CONSUMER_JIT) {
        phrase_add(&seen, "the %s compiler asked for it, in %s", crash->compiler, crash->method);
    }
    if (shortage->has_many_threads ||
        (shortage->what == SHORT_OF_THREADS && crash->facts[FACT_JAVA_THREADS] > 0)) {
        describe_threads(&seen, shortage);
    }
    describe_resource(&seen, shortage);
    const bool is_short = shortage->machine_is_short || shortage->commit_is_short;
    describe_machine(&seen, shortage, is_short);
    /* The sample that a console's lines follow is from before the death. */
    if (crash->is_log) {
        describe_share(&seen, shortage, is_short);
    }
    if (!is_last_sample(verdict)) {
        phrase_add(&seen, "this was the process at %s, and the figures below are of another",
                   place_text(arena, shortage->sample->origin.place));
    }
    finding.brief = arena_format(arena, "%s%s", shortage->is_likely ? "probably " : "",
                                 resources[shortage->what].title);
    finding.text = arena_format(arena, "%s: %s", finding.brief, seen.text);
    /* The first name is always what ran out, so an unknown cause has none. */
    const bool is_named = resources[shortage->what].name != NULL;
    const Choice names[] = {{is_named, resources[shortage->what].name},
                            {is_named, resources[shortage->victim].name},
                            {is_named, consumers[shortage->consumer].name}};
    const Choice next[] = {
        {shortage->others_held_most,
         "Most of the memory was not this JVM's. Look at what else ran on the machine."},
        {true, consumers[shortage->consumer].advice},
        {true, resources[shortage->what].advice},
        {shortage->deaths > 1,
         arena_format(
             arena,
             "This is the last of %zu deaths for lack of memory. `--each` gives the cause in each file.",
             shortage->deaths)}};
    finding.names = choose_all(arena, names, COUNT_OF(names));
    finding.next = choose_all(arena, next, COUNT_OF(next));
    return finding;
}
