/* The finding on a JVM that died for lack of memory. */
#include "explain/explain.h"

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

/* A clause whose figure the log lacks is left out. */
static void add_clause(Phrase *seen, const char *before, Numeral figure, const char *after) {
    if (figure.text[0] != '\0') {
        phrase_add(seen, "%s%s%s", before, figure.text, after);
    }
}

/* The plan may have a copy of the sample, but that shares its crash. */
static bool is_last_sample(const Verdict *verdict) {
    return verdict->shortage.sample->crash == verdict->ledger.last->crash;
}

/* What was full, or else what was asked for. */
static Amount size_of_failure(const Verdict *verdict) {
    const Crash *crash = verdict->shortage.sample->crash;
    const Amount *figures = crash->facts;
    switch (crash->failure) {
    case FAILURE_HEAP:
        return is_known(figures[FACT_HEAP_MAX]) || !is_last_sample(verdict)
                   ? figures[FACT_HEAP_MAX]
                   : largest_heap(verdict->ledger.last);
    case FAILURE_METASPACE:
        return figures[FACT_MAX_METASPACE];
    case FAILURE_CLASS_SPACE:
        return figures[FACT_MAX_CLASS_SPACE];
    default:
        return figures[FACT_REQUEST];
    }
}

static void describe_failure(Phrase *seen, const Crash *crash, Amount size) {
    if (crash->error != NULL) {
        phrase_add(seen, "the JVM died of OutOfMemoryError (%s)", crash->error);
        add_clause(seen,
                   crash->failure == FAILURE_HEAP        ? "-Xmx is "
                   : crash->failure == FAILURE_METASPACE ? "-XX:MaxMetaspaceSize is "
                                                         : "-XX:CompressedClassSpaceSize is ",
                   numeral_size(size), "");
    } else if (crash->failure == FAILURE_THREAD && crash->thread_was_refused) {
        phrase_add(
            seen,
            "the JVM died when the system would not let it start one (EPERM), so it did not lack memory");
    } else if (crash->failure == FAILURE_THREAD) {
        phrase_add(seen, "the JVM died when it could not start a thread");
    } else if (crash->failure == FAILURE_CODE_CACHE) {
        phrase_add(seen, "the JVM died when it had no room for more compiled code");
    } else if (is_known(size)) {
        phrase_add(seen, "the JVM died asking for %s%s",
                   (size < KIB ? numeral_integer : numeral_size)(size).text,
                   size < KIB ? " bytes" : "");
    } else {
        phrase_add(seen, "the JVM died when it was refused memory");
    }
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
    const Amount *facts = crash->facts;
    const bool is_consumer = shortage->consumer == CONSUMER_THREAD_STACKS;
    Phrase threads = {seen->arena, ", ", " Java threads"};
    /* The largest of many small groups explains nothing. */
    if (crash->thread_group != NULL &&
        facts[FACT_GROUP_THREADS] >= amount_max(facts[FACT_JAVA_THREADS] / 10, 2)) {
        phrase_add(&threads, "%s of them named \"%s\"",
                   facts[FACT_GROUP_THREADS] == facts[FACT_JAVA_THREADS]
                       ? "all"
                       : numeral_integer(facts[FACT_GROUP_THREADS]).text,
                   crash->thread_group);
    }
    if (is_consumer) {
        add_clause(&threads, "whose stacks reserve ", numeral_size(facts[FACT_THREAD_STACKS]), "");
    }
    add_clause(seen, is_consumer ? "it was probably used up by " : "it had ",
               numeral_integer(facts[FACT_JAVA_THREADS]), threads.text);
}

/* What the JVM was doing, and what used the memory up. */
static void describe_activity(Phrase *seen, const Shortage *shortage) {
    const Crash *crash = shortage->sample->crash;
    if (shortage->is_at_start) {
        describe_start(seen, shortage);
    }
    if (shortage->consumer == CONSUMER_JIT) {
        phrase_add(seen, "the %s compiler asked for it, in %s", crash->compiler, crash->method);
    }
    if (shortage->has_many_threads ||
        (shortage->what == SHORT_OF_THREADS && crash->facts[FACT_JAVA_THREADS] > 0)) {
        describe_threads(seen, shortage);
    }
}

static const char *describe_limit(Arena *arena, const char *noun, Numeral limit) {
    return limit.text[0] != '\0' ? arena_format(arena, "%s, with a limit of %s", noun, limit.text)
                                 : noun;
}

static void describe_resource(Phrase *seen, const Shortage *shortage) {
    const Amount *figures = shortage->sample->crash->facts;
    Arena *arena = seen->arena;
    if (shortage->sample->crash->failure == FAILURE_THREAD && is_known(figures[FACT_MAX_TASKS])) {
        add_clause(seen, "the container had ", numeral_integer(figures[FACT_TASKS]),
                   describe_limit(arena, " tasks", numeral_integer(figures[FACT_MAX_TASKS])));
    } else if (shortage->what == SHORT_OF_THREADS) {
        add_clause(seen, "its user may have ", numeral_integer(figures[FACT_MAX_USER_TASKS]),
                   " threads in all");
    }
    if (shortage->what == SHORT_OF_MAPPINGS) {
        add_clause(
            seen, "it had ", numeral_integer(figures[FACT_MAPPINGS]),
            is_known(figures[FACT_MAX_MAPPINGS])
                ? describe_limit(arena, " mappings", numeral_integer(figures[FACT_MAX_MAPPINGS]))
                : " mappings, which is about the usual limit");
    } else if (shortage->what == SHORT_OF_ADDRESSES) {
        add_clause(seen, "its limit (AS) is ", numeral_size(figures[FACT_MAX_ADDRESS_SPACE]), "");
        add_clause(seen, "it had reserved ", numeral_size(figures[FACT_ADDRESS_SPACE]), "");
    } else if (shortage->what == SHORT_OF_DATA) {
        add_clause(seen, "its limit (DATA) is ", numeral_size(figures[FACT_MAX_DATA]), "");
    } else if (shortage->what == SHORT_OF_COMMIT) {
        add_clause(seen, "", numeral_size(shortage->commit_left),
                   " was left under the kernel's CommitLimit");
    } else if (shortage->what == SHORT_OF_32_BITS) {
        phrase_add(seen, "it is a 32-bit JVM, which has 2 to 4 GB of addresses");
    }
    if (shortage->what == SHORT_OF_CONTAINER || shortage->what == SHORT_OF_UNKNOWN) {
        add_clause(seen, "the container had ", numeral_size(shortage->container_left), " left");
    }
}

static void describe_machine(Phrase *seen, const Shortage *shortage) {
    const Crash *crash = shortage->sample->crash;
    const Numeral left = numeral_size(shortage->machine_left);
    const bool has_swap = crash->facts[FACT_FREE_SWAP] >= MIB;
    if (shortage->request_exceeds_machine) {
        phrase_add(seen, "the request is more than RAM and %s together",
                   crash->is_windows ? "page file" : "swap");
        add_clause(seen, "the machine has ", numeral_size(crash->facts[FACT_RAM]), " of RAM");
    } else if (!is_known(shortage->machine_left)) {
        add_clause(seen, "the machine had ", numeral_size(crash->facts[FACT_FREE_RAM]),
                   " free, besides its page cache");
    } else if (!shortage->machine_is_short && !shortage->commit_is_short) {
        add_clause(seen, "the machine was not short, with ", left,
                   crash->is_windows ? " left to commit"
                   : has_swap        ? " available in RAM and swap"
                                     : " available");
    } else {
        add_clause(seen, "", left,
                   crash->is_windows ? " was left to commit, in RAM and page file"
                   : has_swap        ? " was available in RAM and swap"
                                     : " was available");
    }
}

static void describe_share(Phrase *seen, const Shortage *shortage) {
    const Sample *sample = shortage->sample;
    const Crash *crash = sample->crash;
    const Amount limit = sample->facts[FACT_MEMORY_LIMIT];
    const bool is_container = limit > 0 && limit < shortage->machine_size &&
                              !shortage->machine_is_short && !shortage->commit_is_short;
    const Amount whole = is_container ? limit : shortage->machine_size;
    const Amount own = shortage->held;
    const Amount heap = committed_heap(sample);
    const char *share =
        whole <= 0 ? ""
                   : arena_format(seen->arena, " of the %s's %s%s%s%s",
                                  is_container ? "container" : "machine", numeral_size(whole).text,
                                  is_known(own) ? " (" : "", numeral_percent(own, whole).text,
                                  is_known(own) ? ")" : "");
    if (is_known(own)) {
        add_clause(seen, "this JVM held ", numeral_size(own), share);
    } else if (heap > 0) {
        add_clause(seen, "this JVM's heap had committed ", numeral_size(heap), share);
    }
    const Amount swapped = crash->facts[FACT_SWAP];
    add_clause(seen, "it had ", numeral_size(swapped >= MIB ? swapped : UNKNOWN), " more in swap");
}

Finding out_of_memory_word(const Verdict *verdict) {
    const Shortage *shortage = &verdict->shortage;
    const Crash *crash = shortage->sample->crash;
    Arena *arena = verdict->ledger.arena;
    Phrase seen = {arena, "; ", ""};
    Finding finding = {"out_of_memory", OUTCOME_SUSPECT, size_of_failure(verdict), UNKNOWN,
                       .rank = RANK_DEAD};
    describe_failure(&seen, crash, finding.bytes);
    describe_activity(&seen, shortage);
    describe_resource(&seen, shortage);
    describe_machine(&seen, shortage);
    /* The sample that a console's lines follow is from before the death. */
    if (crash->is_log) {
        describe_share(&seen, shortage);
    }
    if (!is_last_sample(verdict)) {
        phrase_add(&seen, "this was the process at %s, and the figures below are of another",
                   place_text(arena, shortage->sample->origin.place));
    }
    finding.brief = arena_format(arena, "%s%s", shortage->is_likely ? "probably " : "",
                                 resources[shortage->what].title);
    finding.text = arena_format(arena, "%s: %s", finding.brief, seen.text);
    /* The first name is always what ran out, so an unknown cause has none. */
    const char *const names[] = {resources[shortage->what].name, resources[shortage->victim].name,
                                 consumers[shortage->consumer].name};
    for (size_t i = 0; i < COUNT_OF(names) && names[0] != NULL; i++) {
        if (names[i] != NULL) {
            texts_add(arena, &finding.names, names[i]);
        }
    }
    if (shortage->others_held_most) {
        texts_add(arena, &finding.next,
                  "Most of the memory was not this JVM's. Look at what else ran on the machine.");
    }
    if (consumers[shortage->consumer].advice != NULL) {
        texts_add(arena, &finding.next, consumers[shortage->consumer].advice);
    }
    texts_add(arena, &finding.next, resources[shortage->what].advice);
    if (shortage->deaths > 1) {
        texts_format(
            arena, &finding.next,
            "This is the last of %zu deaths for lack of memory. `--each` gives the cause in each file.",
            shortage->deaths);
    }
    return finding;
}
