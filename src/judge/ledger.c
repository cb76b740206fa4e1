#include "diff/search.h"
#include "judge/accounts.h"

/* A share that rose by less stays with its category. */
#define LEAST_SHARE MIB

static void add_term(Balance *balance, Id category, Rise rise) {
    if (rise.node != NULL) {
        balance->terms[balance->term_count++] = (Term){category, rise};
        balance->rise = rise_add(balance->rise, rise);
    }
}

/* Two JDKs can file the same memory under different categories. The member of such a group that
 * grew most then stands for the whole group, and the others are left out. */
static const Node *comparable_node(const Ledger *ledger, Id category) {
    const CategoryMoves *moves = &ledger->moves;
    if (!category_moved(moves, category) || ledger->plan->has_trends) {
        return tree_category(ledger->tree, category);
    }
    const Id group = moves->group_of[category];
    Id largest = category;
    for (Id member = KNOWN_CATEGORY_COUNT - 1; member > CATEGORY_TOTAL; member--) {
        if (moves->group_of[member] == group &&
            node_delta(tree_category(ledger->tree, member)) >=
                node_delta(tree_category(ledger->tree, largest))) {
            largest = member;
        }
    }
    return group != CATEGORY_TOTAL && largest == category ? moves->group_sums[group] : NULL;
}

static bool is_always_known(const Tree *tree, const Node *node) {
    const Figures *samples = node_samples(tree->plan, node, true);
    for (size_t i = 0; i < tree->plan->count; i++) {
        if (!is_known(samples[i].committed)) {
            return false;
        }
    }
    return true;
}

/* NULL unless every sample has the share. With gaps, the rest would lose its trend too. */
static const Node *find_share(const Ledger *ledger, const Source *source) {
    const Node *share = source->part != KIND_NONE
                            ? tree_find(ledger->tree, source->within, source->part)
                            : nodes_sum(ledger->tree, sites_that_moved(ledger->tree, source->within,
                                                                       source->frames));
    return share != NULL && is_always_known(ledger->tree, share) ? share : NULL;
}

/* Gives other accounts their shares of a category, and returns the rise of what is left. */
static Rise take_shares(const Ledger *ledger, Id category, Rise left) {
    for (AccountId id = 0; id < ACCOUNT_OTHER && left.total >= LEAST_SHARE; id++) {
        const Source *source = &accounts[id].source;
        if (source->within != category) {
            continue;
        }
        const Node *node = find_share(ledger, source);
        const Rise share = rise_of(ledger->tree, node);
        const bool has_named_sites =
            ledger_has(ledger, HAS_SYMBOLS) && ledger->plan->always_whole[LIST_MALLOC_SITES];
        if (share.total >= LEAST_SHARE) {
            add_term(&ledger->balances[id], category, share);
            left = rise_of(ledger->tree, tree_subtract(ledger->tree, left.node, node));
        } else if (!has_named_sites && source->looks_like != NULL &&
                   source->looks_like(ledger, &left)) {
            add_term(&ledger->balances[id], category, left);
            ledger->balances[id].is_guess = true;
            left = NO_RISE;
        }
    }
    return left;
}

static void measure_category(Ledger *ledger, Id category) {
    const bool is_graalvm = ledger_has(ledger, GRAALVM);
    Rise rise = rise_of(ledger->tree, comparable_node(ledger, category));
    rise = is_graalvm ? rise : take_shares(ledger, category, rise);
    const AccountId id = account_of_category(category, is_graalvm);
    if (id != ACCOUNT_OTHER) {
        add_term(&ledger->balances[id], category, rise);
    } else if (rise.node != NULL) {
        Balance *balance = &ledger->balances[ledger->count++];
        *balance = (Balance){id, pool_category(ledger->tree->pool, category), .rise = NO_RISE};
        add_term(balance, category, rise);
    }
}

Rise rise_of_figure(const Ledger *ledger,
                    Amount (*figure)(const Ledger *ledger, const Sample *sample)) {
    Amount *values = arena_reserve(ledger->arena, ledger->plan->count, sizeof *values);
    for (size_t i = 0; i < ledger->plan->count; i++) {
        values[i] = figure(ledger, ledger->plan->items[i].sample);
    }
    return rise_of(ledger->tree, tree_derive(ledger->tree, values));
}

static const Sample *find_first_listing(const Plan *plan, Evidence shared) {
    const Evidence wanted =
        shared & (HAS_NMT | HAS_SMAPS | HAS_MEMORY_MAP | HAS_C_HEAP | HAS_METASPACE);
    for (size_t i = 0; i < plan->count; i++) {
        if (has_all(evidence_in_sample(plan->items[i].sample), wanted)) {
            return plan->items[i].sample;
        }
    }
    return plan_first(plan);
}

void ledger_make(Ledger *ledger, const Tree *tree) {
    *ledger = (Ledger){
        tree,
        tree->plan,
        plan_first(tree->plan),
        plan_last(tree->plan),
        tree->arena,
        evidence_shared(tree),
        category_moves_find(tree),
        .balances = arena_reserve(tree->arena, ACCOUNT_OTHER + tree->branch_count, sizeof(Balance)),
        .count = ACCOUNT_OTHER};
    ledger->evidence |= ledger->moves.has_groups || ledger->moves.stacks_differ ? ACROSS_JVMS : 0;
    ledger->collections = collections_find(tree->plan);
    ledger->first_listing = find_first_listing(tree->plan, ledger->evidence);
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        ledger->balances[id] = (Balance){id, accounts[id].name, .rise = NO_RISE};
    }
    const bool has_nmt = ledger_has(ledger, HAS_NMT);
    for (Id category = CATEGORY_TOTAL + 1; has_nmt && category < tree->branch_count; category++) {
        measure_category(ledger, category);
    }
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        const Source *source = &accounts[id].source;
        if (source->figure != NULL && !(has_nmt && source->categories[0] != CATEGORY_TOTAL)) {
            add_term(&ledger->balances[id], NO_ID, rise_of_figure(ledger, source->figure));
        }
    }
}
