/* Gives a finding to each account that is not ok, or that rose by enough to mention. */
#include "explain/explain.h"

#include "explain/draft.h"

enum {
    NOTABLE_COUNT = 10 /* of threads or loaders */
};

/* Whether the call site was counted in another account. If so, this finding must not name it. */
static bool is_in_other_account(const Draft *draft, Id category, const Node *site) {
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        const Source *source = &accounts[id].source;
        if (id != draft->balance->id && source->within == category &&
            is_measured(&draft->ledger->balances[id]) &&
            site_has_any_frame(draft->tree, site, source->frames)) {
            return true;
        }
    }
    return false;
}

static const Node *find_largest_site(const Draft *draft, Id category, const Node *largest) {
    const Source *source = &accounts[draft->balance->id].source;
    const bool is_share = source->within == category && source->frames[0] != NULL;
    const Nodes sites = sites_that_moved(draft->tree, category, is_share ? source->frames : NULL);
    for (size_t i = 0; i < sites.count; i++) {
        const Node *site = sites.items[i];
        if (size_rise(site) > (largest != NULL ? size_rise(largest) : draft->rise.total / 10) &&
            (is_share || !is_in_other_account(draft, category, site))) {
            largest = site;
        }
    }
    return largest;
}

/* ", in Other at Unsafe_AllocateMemory0". It also sets the finding's chart, row and site. */
static const char *describe_place(Draft *draft, Finding *finding) {
    const Balance *balance = draft->balance;
    const Part part = accounts[balance->id].part;
    const bool is_outside = part == PART_NATIVE || part == PART_SHARED || part == PART_FILES;
    const bool is_category = balance->id == ACCOUNT_OTHER || balance->id == ACCOUNT_THREAD_MALLOC;
    /* The call sites of threads, classes and compiled code say less than those names do. */
    const bool names_site = is_category || part == PART_DIRECT || part == PART_GC ||
                            (part == PART_JVM_OTHER && !balance->allowance.is_bounded);
    const char *categories = "";
    const Node *site = NULL;
    Nodes nodes = {0};
    for (const Term *term = balance->terms; term < balance->terms + balance->term_count; term++) {
        ARRAY_PUSH(draft->arena, nodes, term->rise.node);
        if (term->category != NO_ID && term->rise.node == balance->rise.node) {
            finding->row = tree_category(draft->tree, term->category);
        }
        if (term->category != NO_ID &&
            term->rise.total > amount_max(balance->rise.total / 20, MIB / 8)) {
            categories = arena_join(draft->arena, categories, " + ",
                                    pool_category(draft->tree->pool, term->category));
            site = names_site ? find_largest_site(draft, term->category, site) : NULL;
        }
    }
    finding->chart = nodes.count > 1 ? nodes_sum(draft->tree, nodes) : balance->rise.node;
    const char *place = is_outside && draft_has(draft, HAS_NMT) ? ", outside NMT"
                        : categories[0] == '\0' || is_category || part == PART_JAVA_HEAP
                            ? ""
                            : arena_format(draft->arena, ", in %s", categories);
    if (site != NULL && !starts_with(slice_of(site->label), "0x")) {
        place = arena_format(draft->arena, "%s at %s", place, site->label);
        draft_name(draft, site->label);
        finding->site = site;
    }
    draft_name(draft, is_category ? draft->cause.title : NULL);
    return place;
}

static Rank rank_of(const Balance *balance) {
    if (balance->outcome != OUTCOME_SUSPECT) {
        return balance->outcome == OUTCOME_UNCLEAR ? RANK_UNCLEAR : RANK_HARMLESS;
    }
    if (balance->id == ACCOUNT_LIVE_OBJECTS) {
        return balance->rise.size >= balance->allowance.size ? RANK_FULL : RANK_HEAP;
    }
    return balance->id == ACCOUNT_HIDDEN      ? RANK_HIDDEN
           : balance->id == ACCOUNT_HEAP_SIZE ? RANK_HEAP
                                              : RANK_NATIVE;
}

static Finding word_account(const Ledger *ledger, const Balance *balance) {
    const Tree *tree = ledger->tree;
    const Part part = accounts[balance->id].part;
    Draft draft = cause_choose(ledger, balance);
    Finding finding = {draft.cause.kind,
                       balance->outcome,
                       draft.rise.total,
                       balance->is_growing ? draft.rise.per_hour : UNKNOWN,
                       .next = draft.next,
                       .rank = rank_of(balance),
                       .row = part == PART_NATIVE ? tree_find_overall(tree, KIND_UNTRACKED)
                              : part == PART_GAP  ? tree_find_overall(tree, KIND_RESIDENT_TOTAL)
                                                  : NULL,
                       .balance = balance};
    const char *place = describe_place(&draft, &finding);
    finding.names = draft.names;
    finding.brief =
        arena_format(ledger->arena, "%s %s", draft.cause.title,
                     (balance->is_by_size ? numeral_size : numeral_change)(finding.bytes).text);
    /* On a narrow screen only the start is seen, so the cause and the owner come first. */
    Phrase line = {ledger->arena, "",
                   arena_join(ledger->arena, finding.brief, "", draft.whose.text)};
    if (balance->is_growing) {
        phrase_add(&line, "%s and growing", draft.whose.text[0] != '\0' ? "," : "");
    }
    if (is_known(finding.per_hour)) {
        phrase_add(&line, " by %s an hour", numeral_size(finding.per_hour).text);
    }
    phrase_add(&line, "%s%s%s", place, draft.seen.text[0] != '\0' ? ": " : "", draft.seen.text);
    finding.text = line.text;
    return finding;
}

/* Whether a rise that is ok still deserves a word. One of under 1% of the size does not. */
static bool is_notable(const Ledger *ledger, const Balance *balance) {
    const Rise *rise = &balance->rise;
    if (rise->total < amount_max(amount_min((rise->size - rise->total) / 100, 16 * MIB), MIB / 4)) {
        return false;
    }
    const Witness *witness = accounts[balance->id].witnesses;
    for (; witness != NULL && witness->count != NULL; witness++) {
        if (witness->count(ledger).total >= NOTABLE_COUNT) {
            return true;
        }
    }
    return rise->total >= (accounts[balance->id].part == PART_JAVA_HEAP ? RESIDENT_SWING
                           : balance->id == ACCOUNT_DIRECT || balance->id == ACCOUNT_ELF_TABLES
                               ? MIB
                               : 4 * MIB);
}

/* Nothing is called harmless in a single sample, in figures that may be false, or in a process that
 * ran out of memory. Nor is what the verdict leaves unchecked, or a heap whose objects are not ok.
 */
static bool may_be_called_harmless(const Verdict *verdict, AccountId id) {
    const Ledger *ledger = &verdict->ledger;
    if (ledger_has(ledger, IS_SNAPSHOT) || plan_is_void(ledger->plan) ||
        sample_ran_out(ledger->last) || ledger->plan->kill != NULL) {
        return false;
    }
    if (id == ACCOUNT_HEAP_SIZE) {
        return !verdict->is_unchecked[SCOPE_JAVA_HEAP] &&
               ledger->balances[ACCOUNT_LIVE_OBJECTS].outcome == OUTCOME_OK;
    }
    return id != ACCOUNT_RESIDENT || !verdict->is_unchecked[SCOPE_OUTSIDE_NMT];
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    const int order = a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(b->bytes, a->bytes);
    return order != 0 ? order : strcmp(a->text, b->text);
}

Findings findings_make(const Verdict *verdict) {
    const Ledger *ledger = &verdict->ledger;
    Arena *arena = ledger->arena;
    Findings findings = {arena_reserve(arena, ledger->count + 3, sizeof(Finding)), 0, 0};
    for (const Balance *each = ledger->balances; each < ledger->balances + ledger->count; each++) {
        if (each->outcome != OUTCOME_OK ||
            (may_be_called_harmless(verdict, each->id) && is_notable(ledger, each))) {
            findings.items[findings.count++] = word_account(ledger, each);
        }
    }
    /* After a kill that something else caused, the JVM's size is not the question. */
    if (is_known(verdict->headroom.limit) &&
        (ledger->plan->kill == NULL || cause_of_kill(ledger->plan) == KIND_CONTAINER_JVM)) {
        findings.items[findings.count++] = memory_limit_word(verdict);
    }
    if (verdict->shortage.sample != NULL) {
        findings.items[findings.count++] = out_of_memory_word(verdict);
    }
    if (ledger->plan->kill != NULL) {
        findings.items[findings.count++] = kill_word(verdict);
    }
    array_sort(findings.items, findings.count, sizeof(Finding), compare_findings);
    for (size_t i = 0; i < findings.count; i++) {
        findings.suspect_count += is_suspect(&findings.items[i]);
    }
    Finding *first = findings.items;
    if (findings.suspect_count > 0 && !ledger_has(ledger, HAS_NMT) && first->rank != RANK_KILLED &&
        (first->balance == NULL || accounts[first->balance->id].part != PART_NONE)) {
        first->text = arena_format(arena, "%s [without NMT]", first->text);
    } else if (findings.suspect_count > 0 && first->balance != NULL &&
               !ledger_has(ledger, HAS_RESIDENT | HAS_CONTAINER | GRAALVM | IS_DEAD)) {
        texts_add(
            arena, &first->next,
            "This is based on NMT alone, and the process may use far more memory. `nmt-capture PID` saves its resident memory.");
    }
    return findings;
}
