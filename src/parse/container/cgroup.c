/* What the container is charged: its cgroup's files as grep -H prints them, a pasted memory.stat,
 * or the same keys in the kernel's report of a kill. */
#include "parse/section.h"

enum {
    IN_STAT = 1 << 1
};

/* Keys such as "file" are also plain words, so a key must not follow another word. A log's prefix
 * may end in one capital, as "stdout F" does. */
static bool is_key(const Context *context) {
    Slice before = slice_trim(context->token.before);
    return slice_length(take_last_while(&before, is_letter)) <= 1;
}

/* The first key needs 0 or a large figure, so that "file 3" in an application's log is no key. */
static bool is_first_key(const Context *context) {
    const Amount bytes = context->token.numbers[0];
    return is_key(context) && (context->state == IN_STAT || bytes == 0 || bytes >= 256 * KIB);
}

static Amount *facts_of(const Context *context) {
    return context->kill_facts != NULL ? context->kill_facts : context->builder->sample.facts;
}

static bool repeats(const Context *context) {
    return context->kill_facts == NULL && is_known(facts_of(context)[context->rule->into[0]]);
}

#define FIRST_KEY(fact) .next = IN_STAT, .when = is_first_key, .into = {fact}
#define KEY(fact) IN_STAT, .when = is_key, .into = {fact}
/* In cgroup v1, the keys without total_ leave out the groups below, and are 0 for a pod. */
#define TOTAL_KEY(fact) .keep = KEEP_LAST, .next = IN_STAT, .when = is_key, .into = {fact}

static const Rule rules[] = {
    /* memory.current:241717248 */
    {"^memory.current:%count", FIRST_KEY(FACT_CHARGE), .starts_block = repeats},
    {"^memory.usage_in_bytes:%count", FIRST_KEY(FACT_CHARGE), .starts_block = repeats},
    {"^memory.kmem.usage_in_bytes:%count", KEY(FACT_CHARGED_KERNEL)},
    /* memory.stat:anon 45928448 */
    {"^anon %count", FIRST_KEY(FACT_CHARGED_ANONYMOUS), .starts_block = repeats},
    {"^file %count", FIRST_KEY(FACT_CHARGED_FILES)},
    {"^cache %count", FIRST_KEY(FACT_CHARGED_FILES), .starts_block = repeats},
    {"^rss %count", FIRST_KEY(FACT_CHARGED_ANONYMOUS)},
    {"^shmem %count", KEY(FACT_CHARGED_SHARED)},
    {"^kernel %count", KEY(FACT_CHARGED_KERNEL)},
    {"^sock %count", KEY(FACT_CHARGED_SOCKETS)},
    {"^slab_reclaimable %count", KEY(FACT_RECLAIMABLE_KERNEL)},
    {"^kernel_stack %count", KEY(FACT_UNRECLAIMABLE_KERNEL), .keep = KEEP_SUM},
    {"^pagetables %count", KEY(FACT_UNRECLAIMABLE_KERNEL), .keep = KEEP_SUM},
    {"^slab_unreclaimable %count", KEY(FACT_UNRECLAIMABLE_KERNEL), .keep = KEEP_SUM},
    {"^swap %count", KEY(FACT_CHARGED_SWAP)},
    {"^active_file %count", KEY(FACT_ACTIVE_FILES)},
    {"^inactive_file %count", KEY(FACT_INACTIVE_FILES)},
    {"total_cache %count", TOTAL_KEY(FACT_CHARGED_FILES)},
    {"total_rss %count", TOTAL_KEY(FACT_CHARGED_ANONYMOUS)},
    {"total_shmem %count", TOTAL_KEY(FACT_CHARGED_SHARED)},
    {"total_swap %count", KEY(FACT_CHARGED_SWAP), .keep = KEEP_LAST},
    {"total_active_file %count", TOTAL_KEY(FACT_ACTIVE_FILES)},
    {"total_inactive_file %count", TOTAL_KEY(FACT_INACTIVE_FILES)},
};

const Section cgroup_section = {
    .name = "a memory.stat", .early = EARLY_IS_NOTED, .facts = facts_of, .rules = RULES(rules)};
