/* The first line when there is no suspect. */
#include "explain/words.h"

#include "diff/native.h"
#include "judge/facts.h"
#include "judge/process_rules.h"

static const char *describe_evidence(Arena *arena, Facts facts) {
    static const struct {
        Facts fact;
        const char *name;
    } sources[] = {{HAS_RESIDENT, "resident memory"},
                   {HAS_THREADS, "threads"},
                   {HAS_LOADERS, "class loaders"},
                   {HAS_HISTOGRAM, "heap objects"}};
    const char *list = "";
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        list = (facts & sources[i].fact) != 0 ? arena_format(arena, "%s, %s", list, sources[i].name)
                                              : list;
    }
    if ((facts & HAS_NMT) == 0) {
        return arena_format(arena, "without NMT%s%s", list[0] != '\0' ? ":" : "",
                            list + (list[0] != '\0'));
    }
    return list[0] != '\0' ? arena_format(arena, "NMT%s", list) : "NMT alone";
}

/* A run that is not shown by itself, and grew by much more than what is. */
static const Run *hidden_growth(const Plan *plan) {
    const Run *largest = NULL;
    Amount most = amount_max(
        8 * MIB, plan->shown != NULL ? amount_add(plan->shown->growth, plan->shown->growth) : 0);
    for (size_t i = 0; i < plan->run_count; i++) {
        const Run *run = &plan->runs[i];
        if (run != plan->shown && run->growth > most) {
            largest = run;
            most = run->growth;
        }
    }
    return largest;
}

static const char *describe_native_change(const Tree *tree) {
    const Amount native = native_change(tree).delta.committed;
    if (!plan_has_nmt(tree->plan)) {
        const Amount resident = node_delta(tree_find_overall(tree, KIND_RESIDENT_TOTAL));
        return is_known(resident)
                   ? arena_format(tree->arena, "resident %s", numeral_change(resident).text)
                   : "native memory is unchecked";
    }
    const Amount scratch = scratch_change(tree);
    const char *text =
        arena_format(tree->arena, "outside Java Heap %s", numeral_change(native).text);
    return amount_magnitude(scratch) < amount_max(amount_magnitude(native) / 2, 4 * MIB)
               ? text
               : arena_format(tree->arena, "%s, or %s without Arena Chunk, which is temporary",
                              text, numeral_change(amount_subtract(native, scratch)).text);
}

static const char *describe(const Verdicts *all, const Finding *heap) {
    const Tree *tree = all->series->tree;
    const Facts facts = all->facts;
    const Plan *plan = tree->plan;
    Arena *arena = tree->arena;
    const char *evidence = describe_evidence(arena, facts);
    if (plan_is_void(plan)) {
        return "no verdict: the reports are repeated or out of order";
    }
    if (plan->samples[0].cut || plan->samples[plan->count - 1].cut) {
        return "no verdict: a report is cut short or does not add up, and nothing stands out in it";
    }
    if (plan_has_total_only(plan)) {
        return "no verdict: with only NMT's Total, a leak looks like a heap that grows";
    }
    const Run *hidden = hidden_growth(plan);
    if (hidden != NULL) {
        const size_t number = (size_t)(hidden - plan->runs) + 1;
        return arena_format(
            arena, "no verdict: of %zu processes, #%zu grew by %s outside Java Heap; see --run=%zu",
            plan->run_count, number, numeral_size(hidden->growth).text, number);
    }
    const Defect *defect = defects_find(plan->defects, DEFECT_HIDES_GROWTH);
    if (defect != NULL) {
        return arena_format(arena, "no verdict: %s", defect->cause);
    }
    if (plan->mode == MODE_SNAPSHOT && heap_counted_again(all) > 0) {
        return arena_format(
            arena,
            "the resident total of %s may count ZGC's heap of %s three times; no size is unusual otherwise (%s)",
            numeral_size(report_size(plan_last(plan), NO_ID, KIND_RESIDENT_TOTAL)).text,
            numeral_size(heap_counted_again(all) / 2).text, evidence);
    }
    if (plan->mode == MODE_SNAPSHOT) {
        return arena_format(
            arena, "no size is unusual in this report (%s); it takes two to show a leak", evidence);
    }
    if ((facts & ACROSS_JVMS) != 0) {
        return arena_format(arena, "no suspect between these different processes (%s); %s",
                            evidence, describe_native_change(tree));
    }
    const Amount heap_change = node_delta(all->breakdown.parts[PART_JAVA_HEAP]);
    if (facts_fit(facts, 0, HAS_NMT | HAS_SMAPS) && is_known(heap_change) &&
        heap_change < -RESIDENT_SWING) {
        return arena_format(
            arena,
            "no verdict: the heap shrank by %s, which can hide growth in a resident total (%s)",
            numeral_size(-heap_change).text, evidence);
    }
    const bool doubts_heap = heap != NULL && (facts & HAS_HISTOGRAM) == 0;
    return arena_format(arena, "no sign of a leak%s in %zu reports%s (%s); %s%s",
                        doubts_heap ? " in native memory" : "", plan->count,
                        plan->run_count > 1 ? " of one of several processes" : "", evidence,
                        doubts_heap ? heap->brief : describe_native_change(tree),
                        doubts_heap              ? " is unchecked"
                        : heap_hides_growth(all) ? "; the Java heap is unchecked"
                                                 : "");
}

Finding all_clear(const Verdicts *all, const Findings *findings) {
    const Tree *tree = all->series->tree;
    const Facts facts = all->facts;
    const Finding *heap = NULL;
    for (size_t i = 0; i < findings->count; i++) {
        heap = findings->items[i].verdict == &all->items[SUBJECT_HEAP] ? &findings->items[i] : heap;
    }
    Finding clear = {.text = describe(all, heap)};
    if (plan_is_void(tree->plan)) {
        return clear;
    }
    if (facts_fit(facts, HAS_NMT, HAS_RESIDENT | GRAALVM)) {
        advise(
            all, &clear.next,
            "NMT does not see all of a process. Give its size from top or ps with `--rss`, or capture with `nmt-capture PID`.");
    } else if ((facts & (HAS_SMAPS | GRAALVM)) == 0) {
        advise(all, &clear.next,
               "To divide resident memory, capture with `nmt-capture PID`, which adds smaps.");
    }
    if (heap == NULL && heap_hides_growth(all)) {
        advise(
            all, &clear.next,
            "The heap had all its memory from the start. To check it for a leak, compare two of `nmt-capture --heap PID`.");
    }
    for (size_t i = 0; heap != NULL && i < heap->next.count; i++) {
        texts_add(tree->arena, &clear.next, heap->next.items[i]);
    }
    return clear;
}
