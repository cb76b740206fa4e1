#include "explain/findings.h"

#include "diff/native.h"
#include "diff/pairing.h"
#include "explain/causes.h"
#include "explain/memory_limit.h"

static size_t length_of(const Id *categories) {
    size_t length = 0;
    while (length < MAX_CAUSE_CATEGORIES && categories[length] != CATEGORY_TOTAL) {
        length++;
    }
    return length;
}

/* A site with no category counts only where the cause knows it by a frame. */
static bool covers(const Cause *cause, const Node *part) {
    for (size_t i = 0; i < length_of(cause->categories); i++) {
        if (cause->categories[i] == part->category) {
            return true;
        }
    }
    return part->category == NO_ID && cause->frames[0] != NULL;
}

static bool counts_site(const Tree *tree, const Cause *cause, const Node *site) {
    if (site->unpaired || site->change.status == STATUS_UNKNOWN ||
        !figures_any(change_shown(&site->change))) {
        return false;
    }
    for (size_t i = 0; i < MAX_CAUSE_FRAMES && cause->frames[i] != NULL; i++) {
        if (site_has_frame(tree, site, cause->frames[i])) {
            return true;
        }
    }
    return cause->frames[0] == NULL;
}

/* With sites NULL it only counts them. */
static size_t gather_sites(const Tree *tree, const Cause *cause, const Node **sites) {
    size_t count = 0;
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        const Node *part = tree->site_parents[i];
        for (const Node *site = covers(cause, part) ? part->sites : NULL; site != NULL;
             site = site->next) {
            const bool counts = counts_site(tree, cause, site);
            if (counts && sites != NULL) {
                sites[count] = site;
            }
            count += counts;
        }
    }
    return count;
}

/* The label of the site that grew most, if it is a function and a fair part of the growth. */
static const char *top_site(const Node **sites, size_t count, Amount bytes) {
    const char *label = NULL;
    Amount most = bytes / 10;
    for (size_t i = 0; i < count; i++) {
        const Amount grown = change_shown(&sites[i]->change).committed;
        if (grown > most) {
            label = sites[i]->label;
            most = grown;
        }
    }
    return label != NULL && !starts_with(slice_of(label), "0x") ? label : NULL;
}

/* Measures what is left of the cause's categories, and then of its sites or part within them. */
static Growth measure(const Ledger *ledger, const Cause *cause, const char **site) {
    const Tree *tree = ledger->tree;
    Growth whole = NO_GROWTH;
    for (size_t i = 0; i < length_of(cause->categories); i++) {
        whole = growth_add(whole, ledger->categories[cause->categories[i]]);
    }
    if (whole.bytes < cause->least && !whole.is_growing) {
        return whole;
    }
    const Node **sites = ARENA_NEW(tree->arena, const Node *, gather_sites(tree, cause, NULL));
    const size_t count = sites != NULL ? gather_sites(tree, cause, sites) : 0;
    Growth own = whole;
    if (cause->frames[0] != NULL) {
        own = growth_of_sum(ledger->series, sites, count);
    } else if (cause->part != KIND_NONE) {
        own = growth_of(ledger->series, tree_find(tree, cause->categories[0], cause->part));
    }
    /* Sites that grew inside a category that did not are only memory moving about. */
    own.bytes = amount_min(own.bytes, whole.bytes);
    own.weight = amount_min(own.weight, whole.weight);
    own.is_growing &= whole.is_growing;
    *site = cause->names_site ? top_site(sites, count, own.bytes) : NULL;
    return own;
}

/* A change of under 1% of itself is not worth a word. */
static bool is_notable(const Cause *cause, Growth growth) {
    return (growth.is_growing && growth.bytes >= MIB && cause->part == KIND_NONE) ||
           (growth.bytes >= cause->least &&
            growth.bytes >= amount_min(growth.before / 100, 16 * MIB));
}

static bool is_suspect(const Ledger *ledger, const Cause *cause, Growth growth) {
    const Amount from = (ledger->facts & IS_SNAPSHOT) != 0 ? cause->usual : cause->suspect_from;
    return (from > 0 && growth.weight >= from) || (growth.is_growing && !cause->is_bounded);
}

/* Takes up to that many bytes off the categories, and names those that had a fair part. */
static const char *claim(Ledger *ledger, const Id *categories, Amount bytes) {
    const char *names = "";
    for (size_t i = 0; i < length_of(categories); i++) {
        Growth *left = &ledger->categories[categories[i]];
        const Amount taken = amount_min(bytes, amount_max(left->bytes, 0));
        if (taken > bytes / 20 && categories[i] != CATEGORY_SHARED_CLASS_SPACE) {
            names = arena_join(ledger->tree->arena, names, " + ",
                               pool_category(ledger->tree->pool, categories[i]));
        }
        *left = growth_less(*left, taken);
    }
    return names;
}

static const char *describe_trend(Arena *arena, const Growth *growth) {
    if (!growth->is_growing || !is_known(growth->per_hour)) {
        return growth->is_growing ? " and growing" : "";
    }
    return arena_format(arena, " and growing by %s an hour", numeral_size(growth->per_hour).text);
}

static Finding conclude(const Cause *cause, const Inquiry *inquiry, const char *site) {
    Arena *arena = inquiry->arena;
    const Growth *growth = &inquiry->growth;
    const char *categories = claim(inquiry->ledger, cause->categories, growth->bytes);
    claim(inquiry->ledger, cause->followers, growth->bytes / 2);
    Finding finding = {cause->kind, inquiry->suspect, growth->bytes,        growth->per_hour,
                       UNKNOWN,     inquiry->names,   .node = growth->node, .rank = cause->rank};
    const Facts facts = inquiry->ledger->facts | (finding.names.count > 0 ? IS_NAMED : 0) |
                        (finding.suspect ? IS_SUSPECT : 0);
    for (const Step *step = cause->next; step < cause->next + MAX_STEPS && step->text != NULL;
         step++) {
        if (facts_fit(facts, step->needs, step->lacks | (GRAALVM & ~step->needs))) {
            texts_add(arena, &finding.next, step->text);
        }
    }
    const char *title = cause->title;
    const char *where = cause->is_outside_nmt ? ", outside NMT" : "";
    if (site != NULL) {
        texts_add(arena, &finding.names, site);
    }
    if (title == NULL) {
        title = pool_category(inquiry->ledger->tree->pool, cause->categories[0]);
        texts_add(arena, &finding.names, title);
    } else if (categories[0] != '\0') {
        where = arena_format(arena, ", in %s", categories);
    }
    finding.brief = arena_format(arena, "%s %s", title,
                                 (inquiry->is_size || inquiry_knows(inquiry, IS_SNAPSHOT)
                                      ? numeral_size
                                      : numeral_change)(growth->bytes)
                                     .text);
    finding.text =
        arena_format(arena, "%s%s%s%s%s: %s", finding.brief, describe_trend(arena, growth), where,
                     site != NULL ? " at " : "", site != NULL ? site : "", inquiry->seen);
    return finding;
}

/* Of that kind, or with NULL of any. */
static bool has_suspect(const Findings *findings, const char *kind) {
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].suspect &&
            (kind == NULL || strcmp(findings->items[i].kind, kind) == 0)) {
            return true;
        }
    }
    return false;
}

static void try_cause(Ledger *ledger, const Cause *cause, Findings *findings) {
    const bool is_of_hotspot =
        cause->title != NULL && length_of(cause->categories) > 0 && (cause->needs & GRAALVM) == 0;
    if (!facts_fit(ledger->facts, cause->needs, cause->lacks | (is_of_hotspot ? GRAALVM : 0))) {
        return;
    }
    Inquiry inquiry = {ledger, ledger->tree->arena, NO_GROWTH, .seen = cause->seen};
    const char *site = NULL;
    if (length_of(cause->categories) > 0) {
        inquiry.growth = measure(ledger, cause, &site);
        inquiry.suspect = is_suspect(ledger, cause, inquiry.growth);
        if (!is_notable(cause, inquiry.growth)) {
            return;
        }
    }
    if (cause->examine == NULL || cause->examine(&inquiry)) {
        Finding *finding = &findings->items[findings->count];
        *finding = conclude(cause, &inquiry, site);
        finding->order = findings->count;
        findings->count += finding->suspect || !(inquiry_knows(&inquiry, IS_SNAPSHOT) ||
                                                 has_suspect(findings, cause->kind));
    }
}

/* Where two JVMs file memory differently, a group's net growth goes to the member that grew most.
 */
static void net_moves(Ledger *ledger, const CategoryMoves *moves) {
    for (Id first = CATEGORY_TOTAL + 1; first < KNOWN_CATEGORY_COUNT; first++) {
        Growth sum = NO_GROWTH;
        Id largest = NO_ID;
        Amount most = 0;
        for (Id member = CATEGORY_TOTAL + 1; member < KNOWN_CATEGORY_COUNT; member++) {
            Growth *growth = &ledger->categories[member];
            if (moves->group_of[member] == first) {
                largest = growth->bytes > most ? member : largest;
                most = amount_max(most, growth->bytes);
                sum = growth_add(sum, *growth);
                *growth = NO_GROWTH;
            }
        }
        if (largest != NO_ID) {
            ledger->categories[largest] = sum;
        }
    }
    if (moves->stacks_differ) {
        ledger->categories[CATEGORY_THREAD] = NO_GROWTH;
    }
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    int order = COMPARE(b->suspect, a->suspect);
    /* The limit is the last of the suspects, or else the first of the others. */
    const int ranks = a->suspect ? COMPARE(a->rank, b->rank)
                                 : COMPARE(b->rank == RANK_LIMIT, a->rank == RANK_LIMIT);
    order = order != 0 ? order : ranks;
    order = order != 0 ? order : COMPARE(b->bytes, a->bytes);
    return order != 0 ? order : COMPARE(a->order, b->order);
}

Findings findings_make(const SeriesBuffer *series, const CategoryMoves *moves) {
    const Tree *tree = series->tree;
    size_t cause_count = 0;
    while (cause_at(cause_count) != NULL) {
        cause_count++;
    }
    Findings findings = {ARENA_NEW(tree->arena, Finding, cause_count + tree->branch_count + 1), 0,
                         0};
    Ledger ledger = {tree,
                     series,
                     facts_of(series),
                     ARENA_NEW(tree->arena, Growth, tree->branch_count),
                     growth_of(series, tree_find_overall(tree, KIND_UNTRACKED)),
                     false};
    if (tree->arena->failed || tree->plan->is_misordered || plan_has_mixed_end(tree->plan)) {
        return findings;
    }
    for (Id category = 0; category < tree->branch_count; category++) {
        ledger.categories[category] = growth_of(series, tree_category(tree, category));
    }
    net_moves(&ledger, moves);
    for (size_t i = 0; i < cause_count; i++) {
        try_cause(&ledger, cause_at(i), &findings);
    }
    Cause other = other_cause;
    for (Id category = 0; category < tree->branch_count; category++) {
        other.categories[0] = category;
        if (category_can_leak(category)) {
            try_cause(&ledger, &other, &findings);
        }
    }
    findings.count +=
        memory_limit_find(&ledger, has_suspect(&findings, NULL), &findings.items[findings.count]);
    array_sort(findings.items, findings.count, sizeof(Finding), compare_findings);
    while (findings.suspect_count < findings.count &&
           findings.items[findings.suspect_count].suspect) {
        findings.suspect_count++;
    }
    return findings;
}
