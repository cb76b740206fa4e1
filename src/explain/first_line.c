/* The first line gives the verdict: the first suspect, or "cannot tell", or "no sign of a leak". */
#include "explain/explain.h"

#include <ctype.h>

#include "explain/draft.h"

static const char *describe_evidence(const Ledger *ledger) {
    const Choice kinds[] = {{ledger_has(ledger, IS_RECORDING), "a flight recording"},
                            {ledger_has(ledger, HAS_RESIDENT), "resident memory"},
                            {ledger_has(ledger, HAS_THREADS), "threads"},
                            {ledger_has(ledger, HAS_LOADERS), "class loaders"},
                            {ledger_has(ledger, HAS_HISTOGRAM), "heap objects"},
                            {ledger_has(ledger, HAS_CONTAINER), "the container"}};
    const char *list =
        texts_join(ledger->arena, choose_all(ledger->arena, kinds, COUNT_OF(kinds)), ", ");
    if (!ledger_has(ledger, HAS_NMT)) {
        return arena_join(ledger->arena, list, "; ", "without NMT");
    }
    return list[0] != '\0' ? arena_format(ledger->arena, "NMT, %s", list) : "NMT alone";
}

static void describe_change(Phrase *line, const Ledger *ledger) {
    const Amount resident = node_delta(tree_find_overall(ledger->tree, KIND_RESIDENT_TOTAL));
    const Amount committed = non_heap_change(ledger->tree).delta.committed;
    const Amount scratch = scratch_change(ledger->tree);
    if (ledger->plan->mode == MODE_SIDES) {
        phrase_add(line, "%s", real_differences_describe(ledger));
    } else if (!is_known(committed) && is_known(resident)) {
        phrase_add(line, "resident %s", numeral_change(resident).text);
    } else if (is_known(committed) &&
               amount_magnitude(scratch) < amount_max(amount_magnitude(committed) / 2, 4 * MIB)) {
        phrase_add(line, "outside Java Heap %s", numeral_change(committed).text);
    } else if (is_known(committed)) {
        phrase_add(line, "outside Java Heap %s, or %s without Arena Chunk, which is temporary",
                   numeral_change(committed).text,
                   numeral_change(amount_subtract(committed, scratch)).text);
    }
}

/* A rise in warm-up is ok, but the first line still mentions a large one. */
static void describe_warmup(Phrase *line, const Ledger *ledger) {
    const Balance *largest = NULL;
    Amount most = RESIDENT_SWING;
    for (const Balance *each = ledger->balances; each < ledger->balances + ledger->count; each++) {
        const Amount early = each->rise.total - amount_max(each->rise.after_warmup, 0);
        if (early >= most && early > each->rise.total / 2) {
            largest = each;
            most = early;
        }
    }
    if (largest != NULL) {
        phrase_add(line, "%s rose by %s in the first third, as in warm-up", largest->name,
                   numeral_size(most).text);
    }
}

/* What would show more, where nothing was found. */
static Texts advise(const Verdict *verdict) {
    const Ledger *ledger = &verdict->ledger;
    const bool is_snapshot = ledger_has(ledger, IS_SNAPSHOT);
    const bool can_capture = !ledger_has(ledger, GRAALVM | IS_DEAD);
    const bool lacks_rss = !ledger_has(ledger, HAS_RESIDENT);
    const Choice next[] = {
        {is_snapshot, ledger_has(ledger, IS_DEAD)
                          ? "To check for a leak, compare it with an earlier report of this JVM."
                          : "To check for a leak, save another sample later, and compare the two."},
        {can_capture && !ledger_has(ledger, HAS_SMAPS),
         lacks_rss && ledger_has(ledger, IS_RECORDING)
             ? "To check native memory too, compare two captures by `nmt-capture PID`, or record on JDK 21 or later."
         : lacks_rss && ledger_has(ledger, HAS_NMT)
             ? "NMT does not see all of a process. Give its size from top or ps with `--rss`, or capture with `nmt-capture PID`."
             : "To see the parts of resident memory, capture with `nmt-capture PID`, which adds smaps."},
        {can_capture && !is_snapshot && verdict->is_unchecked[SCOPE_JAVA_HEAP],
         "To check the Java heap too, compare two captures by `nmt-capture --heap PID`."}};
    return choose_all(ledger->arena, next, COUNT_OF(next));
}

static Finding word_ok(const Verdict *verdict) {
    const Ledger *ledger = &verdict->ledger;
    Arena *arena = ledger->arena;
    const bool *is_unchecked = verdict->is_unchecked;
    const bool has_only_heap =
        !ledger_has(ledger, HAS_NMT | HAS_RESIDENT | HAS_METASPACE | HAS_CONTAINER);
    const char *scope = is_unchecked[SCOPE_JAVA_HEAP] ? " outside the Java heap,"
                        : has_only_heap               ? " in the Java heap,"
                        : ledger_has(ledger, IS_RECORDING) && is_unchecked[SCOPE_OUTSIDE_NMT]
                            ? " in the JVM's own figures,"
                            : "";
    const char *samples =
        ledger->plan->mode == MODE_SIDES ? "between the two sides"
        : ledger_has(ledger, ACROSS_JVMS)
            ? "between these different processes"
            : arena_format(arena, "in %zu samples%s", ledger->plan->count,
                           ledger->plan->run_count > 1 ? " of one of several processes" : "");
    Phrase words = {arena, "; ", ""};
    phrase_add(&words, "no sign of a leak%s %s (%s)", scope, samples, describe_evidence(ledger));
    describe_warmup(&words, ledger);
    describe_change(&words, ledger);
    if (is_unchecked[SCOPE_OUTSIDE_NMT] &&
        (ledger_has(ledger, HAS_RESIDENT | IS_RECORDING) || !ledger_has(ledger, HAS_NMT))) {
        phrase_add(&words, "%s is unchecked", scope_words(ledger, SCOPE_OUTSIDE_NMT));
    }
    if (is_unchecked[SCOPE_CONTAINER] && is_known(verdict->headroom.limit)) {
        phrase_add(&words, "%s is unchecked", scope_words(ledger, SCOPE_CONTAINER));
    }
    return (Finding){.text = words.text, .next = advise(verdict)};
}

/* With no listing the parts are committed bytes, so the rest of RSS is not one of them. */
static const char *describe_largest_parts(const Ledger *ledger, const Explanation *explanation) {
    const Sample *last = ledger->last;
    const Amount beside = amount_add(sample_size(last, NO_ID, KIND_CONTAINER_SHARED),
                                     sample_size(last, NO_ID, KIND_OTHER_PROCESSES));
    const bool jvm_is_most =
        explanation->parts.count > 0 && beside <= sample_size(last, NO_ID, KIND_CONTAINER_JVM);
    const Parts *parts = jvm_is_most ? &explanation->parts : &explanation->container_parts;
    Phrase list = {ledger->arena, ", ", ""};
    size_t named = 0;
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        if (last_size(each->node) > 0 && each->part != PART_GAP && named++ < MOST_NAMED) {
            phrase_add(&list, "%s %s", each->title, numeral_size(last_size(each->node)).text);
        }
    }
    return named == 0 ? "cannot tell:"
                      : arena_format(ledger->arena, "largest parts of %s memory: %s;",
                                     jvm_is_most ? parts->measure : "the container's", list.text);
}

static Finding word_snapshot(const Verdict *verdict, const Explanation *explanation) {
    const Ledger *ledger = &verdict->ledger;
    const Sample *sample = ledger->last;
    Texts names = {0};
    Phrase words = {ledger->arena, "; ",
                    sample->crash != NULL
                        ? "the JVM crashed, but its log does not report a lack of memory"
                        : ""};
    phrase_add(&words, "%s one sample cannot show a leak (%s)",
               describe_largest_parts(ledger, explanation), describe_evidence(ledger));
    const Balance *objects = &ledger->balances[ACCOUNT_LIVE_OBJECTS];
    if (ledger_has(ledger, HAS_HISTOGRAM) && is_measured(objects)) {
        const bool is_cut = sample->lists[LIST_HEAP_CLASSES].completeness == COMPLETENESS_PARTIAL;
        /* Beside the parts of a whole process, a small class is not worth naming. */
        const Amount least = ledger_has(ledger, HAS_NMT | HAS_RESIDENT) ? MIB : 1;
        phrase_add(&words, "Java objects %s%s%s", is_cut ? "at least " : "",
                   numeral_size(objects->rise.size).text,
                   describe_own_classes(ledger->tree, least, &names));
    }
    if (heap_counted_again(sample) > 0) {
        const Amount heap =
            sample->crash != NULL ? committed_heap(sample) : heap_counted_again(sample) / 2;
        phrase_add(&words, "the resident total of %s may count ZGC's heap of %s three times",
                   numeral_size(sample_size(sample, NO_ID, KIND_RESIDENT_TOTAL)).text,
                   numeral_size(heap).text);
    }
    return (Finding){.names = names, .text = words.text, .next = advise(verdict)};
}

Finding first_line(const Verdict *verdict, const Explanation *explanation,
                   const LimitChecks *limits) {
    const Findings *findings = &explanation->findings;
    const Ledger *ledger = &verdict->ledger;
    Arena *arena = ledger->arena;
    if (findings->suspect_count > 0) {
        return findings->items[0];
    }
    if (ledger_has(ledger, IS_SNAPSHOT) && !plan_is_void(ledger->plan)) {
        return word_snapshot(verdict, explanation);
    }
    const Defect *defect = verdict_defect(verdict);
    if (defect != NULL) {
        Finding line = {.text = arena_format(arena, "cannot tell: %s", defect->cause)};
        texts_format(arena, &line.next, "%c%s.", toupper((unsigned char)defect->remedy[0]),
                     defect->remedy + 1);
        return line;
    }
    for (const Finding *each = findings->items; each < findings->items + findings->count; each++) {
        if (each->outcome == OUTCOME_UNCLEAR) {
            Finding line = *each;
            line.text = arena_format(arena, "cannot tell: %s", each->text);
            return line;
        }
    }
    /* A gate with a size of its own can be stricter than the allowances. */
    for (const LimitCheck *each = limits->items; each < limits->items + limits->count; each++) {
        if (each->limit->kind == LIMIT_LEAK && each->result == RESULT_EXCEEDED) {
            return (Finding){
                .text = arena_format(arena, "%s fails: %s", each->limit->option, each->reason)};
        }
    }
    return word_ok(verdict);
}
