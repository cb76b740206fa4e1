/* Divides what a container is charged among the JVM and all else. */
#include "resident/rows.h"

/* The kernel sums a process's pages lazily, so a victim's anon-rss was seen 20 MB too low. */
#define LARGEST_RSS_LAG (48 * MIB)

static Amount at_least_zero(Amount bytes) {
    return amount_max(bytes, 0);
}

/* Old kernels do not print shmem. It is then the cache less active_file and inactive_file. Without
 * those two it is known only at a kill, when the kernel has dropped all other cache. */
static Amount shared_memory(const Sample *sample) {
    const Amount *facts = sample->facts;
    const Amount on_lists = amount_add(facts[FACT_ACTIVE_FILES], facts[FACT_INACTIVE_FILES]);
    const Amount shared = is_known(facts[FACT_CHARGED_SHARED]) ? facts[FACT_CHARGED_SHARED]
                          : is_known(on_lists) || sample->kill == NULL
                              ? amount_subtract(facts[FACT_CHARGED_FILES], on_lists)
                              : facts[FACT_CHARGED_FILES];
    return amount_min(at_least_zero(shared), facts[FACT_CHARGED_FILES]);
}

static Amount resident_heap(const Sample *sample) {
    return at_least_zero(sample_size(sample, CATEGORY_JAVA_HEAP, KIND_MAPPING));
}

/* ZGC's heap is shared memory, and is charged as soon as it is committed. A kill's report shows
 * only how much shared memory the victim had mapped. */
static Amount own_shared_memory(const Sample *sample) {
    if (sample->kill != NULL) {
        return sample->facts[FACT_SHARED];
    }
    const Amount heap = sample_size(sample, CATEGORY_JAVA_HEAP, KIND_CATEGORY);
    return !sample->has_zgc_heap ? 0
           : is_known(heap)      ? heap
                            : amount_max(sample->facts[FACT_HEAP_COMMITTED], resident_heap(sample));
}

/* Unknown if the sample does not tell. */
static Amount own_anonymous_memory(const Sample *sample) {
    const Amount *facts = sample->facts;
    if (sample->kill != NULL) {
        /* The task table gives the most that the others had, but people leave rows of it out. */
        const Amount most = amount_add(facts[FACT_ANONYMOUS], LARGEST_RSS_LAG);
        return amount_max(
            facts[FACT_ANONYMOUS],
            amount_min(most, amount_subtract(facts[FACT_CHARGED_ANONYMOUS], sample->kill->others)));
    }
    /* A capture saves the listing just before the cgroup's files, and the JVM's own total later. */
    if (sample->split == SPLIT_NONE) {
        return facts[FACT_ANONYMOUS];
    }
    const Amount shared = amount_add(sample_sum(sample, KIND_SHARED).committed,
                                     sample->has_zgc_heap ? resident_heap(sample) : 0);
    return at_least_zero(
        amount_subtract(facts[FACT_RESIDENT], amount_add(facts[FACT_FILES], shared)));
}

/* An old kernel prints a line of statistics for each group, and a paste may lack some. The victim
 * then has more than all of them, or the charge has more than they and the kernel explain. */
static bool lacks_groups(const Sample *sample, Amount unexplained) {
    const Amount *facts = sample->facts;
    const Amount missing =
        amount_max(amount_subtract(facts[FACT_ANONYMOUS], facts[FACT_CHARGED_ANONYMOUS]),
                   is_known(facts[FACT_CHARGED_KERNEL]) ? unexplained : 0);
    return sample->kill != NULL && missing > amount_max(facts[FACT_CHARGE] / 4, 16 * MIB);
}

void container_rows_add(Builder *builder) {
    Amount *facts = builder->sample.facts;
    const Amount anonymous = facts[FACT_CHARGED_ANONYMOUS];
    const Amount files = facts[FACT_CHARGED_FILES];
    const Amount outside_kernel = amount_add(anonymous, files);
    builder_drop_list(builder, LIST_CONTAINER);
    if (!is_known(outside_kernel)) {
        return;
    }
    const Amount kernel_parts = amount_add(at_least_zero(facts[FACT_RECLAIMABLE_KERNEL]),
                                           at_least_zero(facts[FACT_UNRECLAIMABLE_KERNEL]));
    const Amount stated_kernel = amount_add(amount_max(facts[FACT_CHARGED_KERNEL], kernel_parts),
                                            at_least_zero(facts[FACT_CHARGED_SOCKETS]));
    const Amount kernel = at_least_zero(is_known(facts[FACT_CHARGE])
                                            ? amount_subtract(facts[FACT_CHARGE], outside_kernel)
                                            : stated_kernel);
    if (lacks_groups(&builder->sample, amount_subtract(kernel, stated_kernel))) {
        return;
    }
    const Amount shared = shared_memory(&builder->sample);
    const Amount heap = amount_min(at_least_zero(own_shared_memory(&builder->sample)), shared);
    const Amount known_own = own_anonymous_memory(&builder->sample);
    const Amount own = is_known(known_own) ? amount_min(known_own, anonymous) : anonymous;
    builder->sample.jvm_has_all_anonymous = !is_known(known_own);
    builder->sample.lists[LIST_CONTAINER].completeness = COMPLETENESS_WHOLE;
    builder_add_size(builder, KIND_CONTAINER_TOTAL, amount_add(outside_kernel, kernel));
    builder_add_size(builder, KIND_CONTAINER_JVM, own + heap);
    builder_add_size(builder, KIND_CONTAINER_SHARED, shared - heap);
    builder_add_size(builder, KIND_OTHER_PROCESSES, anonymous - own);
    builder_add_size(builder, KIND_CONTAINER_KERNEL, kernel);
    builder_add_size(builder, KIND_PAGE_CACHE, files - shared);
}
