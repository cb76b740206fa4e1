#include "diff/search.h"
#include "judge/accounts.h"

/* A share that rose by less stays with its category. */
#define LEAST_SHARE MIB

/* The sum has the node of its largest term. */
static void add_term(Balance *balance, Id category, Rise rise) {
    Rise *sum = &balance->rise;
    if (rise.node == NULL) {
        return;
    }
    balance->terms[balance->term_count++] = (Term){category, rise};
    sum->node = sum->node != NULL && sum->total >= rise.total ? sum->node : rise.node;
    sum->total += rise.total;
    sum->after_warmup += rise.after_warmup;
    sum->steady += rise.steady;
    sum->per_hour = is_known(sum->per_hour) && is_known(rise.per_hour)
                        ? amount_add(sum->per_hour, rise.per_hour)
                        : amount_max(sum->per_hour, rise.per_hour);
    sum->size += rise.size;
    sum->blocks += rise.blocks;
    sum->has_trend |= rise.has_trend;
    sum->is_unconfirmed |= rise.is_unconfirmed;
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

/* NULL unless every sample has the share. With gaps, the rest would lose its trend too. */
static const Node *find_share(const Tree *tree, const Source *source) {
    const Node *share =
        source->part != KIND_NONE
            ? tree_find(tree, source->within, source->part)
            : nodes_sum(tree, sites_that_moved(tree, source->within, source->frames));
    const Figures *samples = share != NULL ? node_samples(tree->plan, share, true) : NULL;
    for (size_t i = 0; share != NULL && i < tree->plan->count; i++) {
        share = is_known(samples[i].committed) ? share : NULL;
    }
    return share;
}

/* Gives other accounts their shares of a category, and returns the rise of what is left. */
static Rise take_shares(const Ledger *ledger, Id category, Rise left) {
    const bool must_guess =
        !ledger_has(ledger, HAS_SYMBOLS) || !ledger->plan->always_whole[LIST_MALLOC_SITES];
    for (AccountId id = 0; id < ACCOUNT_OTHER && left.total >= LEAST_SHARE; id++) {
        const Source *source = &accounts[id].source;
        if (source->within != category) {
            continue;
        }
        const Node *node = find_share(ledger->tree, source);
        const Rise share = rise_of(ledger->tree, node);
        if (share.total >= LEAST_SHARE) {
            add_term(&ledger->balances[id], category, share);
            left = rise_of(ledger->tree, tree_subtract(ledger->tree, left.node, node));
        } else if (must_guess && source->looks_like != NULL && source->looks_like(ledger, &left)) {
            add_term(&ledger->balances[id], category, left);
            ledger->balances[id].is_guess = true;
            left = NO_RISE;
        }
    }
    return left;
}

static void measure_category(Ledger *ledger, Id category) {
    Rise rise = rise_of(ledger->tree, comparable_node(ledger, category));
    rise = ledger_has(ledger, GRAALVM) ? rise : take_shares(ledger, category, rise);
    const AccountId id = account_of_category(ledger->last, category);
    if (id != ACCOUNT_OTHER) {
        add_term(&ledger->balances[id], category, rise);
    } else if (rise.node != NULL) {
        Balance *balance = &ledger->balances[ledger->count++];
        *balance = (Balance){id, pool_category(ledger->tree->pool, category), .rise = NO_RISE};
        add_term(balance, category, rise);
    }
}

Amount source_figure(const Ledger *ledger, const Source *source, const Sample *sample) {
    if (source->listed == KIND_MAPPING && ledger_has(ledger, HAS_SMAPS)) {
        return sample_size(sample, source->categories[0], KIND_MAPPING);
    }
    if (source->listed != KIND_NONE && ledger_has(ledger, HAS_SMAPS)) {
        return sample->split != SPLIT_NONE ? sample_sum(sample, source->listed).committed : UNKNOWN;
    }
    if (!has_all(ledger->evidence, source->needs)) {
        return UNKNOWN;
    }
    return source->figure != NULL ? source->figure(ledger, sample) : sample->facts[source->fact];
}

Rise rise_of_source(const Ledger *ledger, const Source *source) {
    Amount *values = arena_reserve(ledger->arena, ledger->plan->count, sizeof *values);
    for (size_t i = 0; i < ledger->plan->count; i++) {
        values[i] = source_figure(ledger, source, ledger->plan->items[i].sample);
    }
    return rise_of(ledger->tree, tree_derive(ledger->tree, values));
}

/* A log may have a kind of figure in only some samples, and its last sample may still be being
 * written. So the ends may lack it for as long as it is missing between any two that have it. The
 * start may also lack it during warm-up. */
static bool spans_series(const Evidence *kinds, size_t count, Evidence kind) {
    size_t first = count;
    size_t last = 0;
    size_t longest_step = 0;
    for (size_t i = 0; i < count; i++) {
        if (has_any(kinds[i], kind)) {
            longest_step = first < i && i - last > longest_step ? i - last : longest_step;
            first = first < i ? first : i;
            last = i;
        }
    }
    return first < last && (first <= longest_step || first <= count / 6) &&
           count - 1 - last <= longest_step;
}

static void add_shared_evidence(Ledger *ledger) {
    const Plan *plan = ledger->plan;
    Evidence *kinds = arena_reserve(ledger->arena, plan->count, sizeof *kinds);
    Evidence seen = 0;
    Evidence repeated = 0;
    for (size_t i = 0; i < plan->count; i++) {
        kinds[i] = evidence_in_sample(plan->items[i].sample);
        repeated |= seen & kinds[i];
        seen |= kinds[i];
    }
    Evidence shared = kinds[0] & kinds[plan->count - 1];
    for (Evidence kind = HAS_NMT; plan->has_trends && kind <= LAST_KIND_OF_FIGURE; kind <<= 1) {
        shared |= spans_series(kinds, plan->count, kind) ? kind : 0;
    }
    /* glibc counts nothing of what another allocator hands out. */
    shared &= ledger_has(ledger, OTHER_MALLOC) ? ~HAS_C_HEAP : shared;
    ledger->evidence |= shared;
    ledger->left_out = repeated & ~shared;
    const Evidence native =
        shared & (HAS_NMT | HAS_SMAPS | HAS_MEMORY_MAP | HAS_C_HEAP | HAS_METASPACE);
    size_t first = 0;
    while (first < plan->count && !has_all(kinds[first], native)) {
        first++;
    }
    ledger->first_listing = first < plan->count ? plan->items[first].sample : ledger->first;
}

void ledger_make(Ledger *ledger, const Tree *tree) {
    const Plan *plan = tree->plan;
    *ledger = (Ledger){tree, plan, plan_first(plan), plan_last(plan), .arena = tree->arena};
    ledger->moves = category_moves_find(tree);
    ledger->count = ACCOUNT_OTHER;
    /* A balance is large, so only the categories that need one get room. */
    size_t room = ACCOUNT_OTHER;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        room += comparable_node(ledger, category) != NULL &&
                account_of_category(ledger->last, category) == ACCOUNT_OTHER;
    }
    ledger->balances = arena_reserve(tree->arena, room, sizeof(Balance));
    ledger->evidence = evidence_of_jvm(tree);
    ledger->evidence |= ledger->moves.has_groups || ledger->moves.stacks_differ ? ACROSS_JVMS : 0;
    ledger->collections = collections_find(plan);
    add_shared_evidence(ledger);
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        ledger->balances[id] = (Balance){id, accounts[id].name, .rise = NO_RISE};
    }
    const bool has_nmt = ledger_has(ledger, HAS_NMT);
    for (Id category = CATEGORY_TOTAL + 1; has_nmt && category < tree->branch_count; category++) {
        measure_category(ledger, category);
    }
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        const Source *source = &accounts[id].source;
        const bool has_figure = source->figure != NULL || source->needs != 0;
        if (has_figure && !(has_nmt && source->categories[0] != CATEGORY_TOTAL)) {
            add_term(&ledger->balances[id], NO_ID, rise_of_source(ledger, source));
        }
    }
}
