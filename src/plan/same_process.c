#include "plan/steps.h"

/* NMT updates its counters with no lock, so one figure that falls is not proof of a restart. */
enum {
    LEAST_FALLS = 2
};

static bool differ(Amount a, Amount b, Amount rounding) {
    return amount_magnitude(amount_subtract(a, b)) > rounding;
}

static Amount rounding_of(const Sample *first, const Sample *second) {
    return amount_max(first->unit, second->unit);
}

bool process_ids_differ(const Sample *first, const Sample *second) {
    return differ(first->origin.process_id, second->origin.process_id, 0);
}

/* A report with no parts, such as a recording's, has the figure only in the category's header. */
static Amount heap_reservation(const Sample *sample) {
    const Entry *header = sample_find(sample, CATEGORY_JAVA_HEAP, KIND_CATEGORY);
    const Entry *heap = header != NULL && !header->complete
                            ? header
                            : sample_find(sample, CATEGORY_JAVA_HEAP, KIND_MMAP);
    return heap != NULL && !sample->is_graalvm ? heap->figures.reserved : UNKNOWN;
}

/* Some things are fixed when a JVM starts: the address of its first thread's stack, whether NMT is
 * on, and -Xmx. */
static bool launches_differ(const Sample *first, const Sample *second) {
    /* With NMT, an smaps that has other addresses may just be the wrong file. */
    if (!first->has_nmt && !second->has_nmt) {
        return differ(first->facts[FACT_STACK_END], second->facts[FACT_STACK_END], 0);
    }
    return (first->has_nmt ? second->nmt_is_off : first->nmt_is_off) ||
           differ(heap_reservation(first), heap_reservation(second), rounding_of(first, second));
}

static bool falls(const Sample *earlier, const Sample *later, Id category, Kind kind) {
    return amount_subtract(sample_size(earlier, category, kind),
                           sample_size(later, category, kind)) > rounding_of(earlier, later);
}

size_t count_lower_peaks(const Sample *earlier, const Sample *later) {
    const Entries *summary = &earlier->lists[LIST_SUMMARY];
    size_t count = 0;
    for (const Entry *entry = summary->items; entry < summary->items + summary->count; entry++) {
        /* ZGC prints the heap's current size as its peak. */
        count += kind_table[entry->kind].is_peak && entry->parent != CATEGORY_JAVA_HEAP &&
                 falls(earlier, later, entry->parent, entry->kind);
    }
    return count;
}

/* Older JDKs print no peaks. There a restart shows in the figures that rise as a JVM warms up:
 * Symbol's arena and the code cache, which never shrink, and the number of classes. */
static bool start_up_repeats(const Sample *earlier, const Sample *later) {
    const Entry *classes[] = {sample_find(earlier, CATEGORY_CLASS, KIND_CLASSES),
                              sample_find(later, CATEGORY_CLASS, KIND_CLASSES)};
    const bool has_fewer_classes = classes[0] != NULL && classes[1] != NULL &&
                                   classes[1]->figures.count < classes[0]->figures.count;
    return has_fewer_classes + falls(earlier, later, CATEGORY_SYMBOL, KIND_ARENA) +
               falls(earlier, later, CATEGORY_CODE, KIND_MMAP) >=
           LEAST_FALLS;
}

bool figures_show_other_process(const Sample *earlier, const Sample *later) {
    const bool has_died = earlier->crash != NULL && earlier != later;
    return has_died || process_ids_differ(earlier, later) || launches_differ(earlier, later) ||
           count_lower_peaks(earlier, later) >= LEAST_FALLS || start_up_repeats(earlier, later);
}
