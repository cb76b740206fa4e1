#include "explain/explain.h"

/* Whether the JVM's own parts say more of one sample than the container's do. */
static bool jvm_is_most(const Tree *tree, const Explanation *explanation) {
    const Sample *last = plan_last(tree->plan);
    const Amount beside = amount_add(sample_size(last, NO_ID, KIND_CONTAINER_SHARED),
                                     sample_size(last, NO_ID, KIND_OTHER_PROCESSES));
    return explanation->parts.count > 0 && beside <= sample_size(last, NO_ID, KIND_CONTAINER_JVM);
}

void explain(Explanation *explanation, const Verdict *verdict, const LimitChecks *limits,
             const ExplainOptions *options) {
    const Ledger *ledger = &verdict->ledger;
    const Tree *tree = ledger->tree;
    *explanation = (Explanation){.outcome = verdict_outcome(verdict),

                                 .findings = findings_make(verdict),
                                 .blames_jit = ledger->balances[ACCOUNT_JIT_SCRATCH].outcome ==
                                               OUTCOME_SUSPECT,
                                 .moves = ledger->moves};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        if (verdict->is_unchecked[scope]) {
            texts_add(tree->arena, &explanation->unchecked, scope_name(scope));
        }
    }
    parts_word(ledger, &explanation->parts);
    parts_word_container(tree, &explanation->container_parts);
    explanation->container_total = headline_of_container(tree);
    const Parts *largest =
        jvm_is_most(tree, explanation) ? &explanation->parts : &explanation->container_parts;
    explanation->lead = first_line(verdict, &explanation->findings, largest, limits);
    if (tree->plan->mode == MODE_SIDES && explanation->outcome != OUTCOME_OK &&
        verdict_defect(verdict) == NULL) {
        texts_add(tree->arena, &explanation->headline,
                  real_differences_describe(tree, &ledger->moves));
    }
    headline_write(tree, &ledger->moves, &explanation->headline);
    sources_describe(tree, &explanation->sources);
    move_notes_add(tree, &ledger->moves, options->scale, &explanation->caveats);
    caveats_add(ledger, options, &explanation->caveats);
}
