/* Gives each notable verdict its cause and its words. */
#include "explain/words.h"

#include "base/numeral.h"
#include "judge/subjects.h"

static Draft choose_cause(const Verdicts *all, const Verdict *verdict, Causes causes) {
    const Tree *tree = all->series->tree;
    Draft best = {all, verdict, tree, tree->arena, .cause = NULL};
    for (const Cause *cause = causes.items; cause < causes.items + causes.count; cause++) {
        Draft draft = {all,         verdict,       tree,        tree->arena,
                       cause->kind, verdict->name, cause->seen, .next = cause->next,
                       cause};
        if (cause->subject == verdict->subject &&
            (best.cause == NULL || cause->strength > best.cause->strength) &&
            (cause->describe == NULL || cause->describe(&draft))) {
            best = draft;
        }
    }
    return best;
}

static const char *fill_in(const Draft *draft, const char *text) {
    const char *place = strstr(text, "PACKAGE");
    return place == NULL ? text
                         : arena_format(draft->arena, "%.*s%s%s", (int)(place - text), text,
                                        draft->netty_package, place + strlen("PACKAGE"));
}

static Texts choose_advice(const Draft *draft) {
    const Facts facts = draft->all->facts | (draft->names.count > 0 ? IS_NAMED : 0) |
                        (draft->verdict->suspect ? IS_SUSPECT : 0) |
                        (draft->has_owner ? HAS_OWNER : 0);
    Texts next = {0};
    for (const Advice *advice = draft->next; advice != NULL && advice->text != NULL; advice++) {
        if (facts_fit(facts, advice->needs, advice->lacks | (GRAALVM & ~advice->needs))) {
            advise(draft->all, &next, fill_in(draft, advice->text));
        }
    }
    return next;
}

static const char *describe_trend(Arena *arena, const Growth *growth) {
    if (!growth->is_growing || !is_known(growth->per_hour)) {
        return growth->is_growing ? " and growing" : "";
    }
    return arena_format(arena, " and growing by %s an hour", numeral_size(growth->per_hour).text);
}

/* ", in Other at Unsafe_AllocateMemory0". It adds the site to the names, and the category if the
 * finding has no better title. */
static const char *describe_place(Draft *draft) {
    const Verdict *verdict = draft->verdict;
    const SubjectInfo *subject = &subject_table[verdict->subject];
    const bool is_titled_by_category =
        verdict->categories.count > 0 && draft->title == verdict->categories.items[0];
    const char *place =
        subject->is_outside_nmt && verdicts_know(draft->all, HAS_NMT) ? ", outside NMT" : "";
    for (size_t i = 0; !is_titled_by_category && verdict->subject != SUBJECT_HEAP &&
                       i < verdict->categories.count;
         i++) {
        place = arena_format(draft->arena, "%s%s%s", place, i == 0 ? ", in " : " + ",
                             verdict->categories.items[i]);
    }
    const Node *site = subject->names_site || is_titled_by_category ? verdict->site : NULL;
    if (site != NULL && size_rise(site) > verdict->growth.bytes / 10 &&
        !starts_with(slice_of(site->label), "0x")) {
        place = arena_format(draft->arena, "%s at %s", place, site->label);
        texts_add(draft->arena, &draft->names, site->label);
    }
    if (is_titled_by_category) {
        texts_add(draft->arena, &draft->names, draft->title);
    }
    return place;
}

static Finding word_verdict(const Verdicts *all, const Verdict *verdict, Causes causes) {
    Draft draft = choose_cause(all, verdict, causes);
    const Growth *growth = &verdict->growth;
    const Texts next = choose_advice(&draft);
    const char *place = describe_place(&draft);
    const char *brief =
        arena_format(draft.arena, "%s %s", draft.title,
                     (verdict->is_size ? numeral_size : numeral_change)(growth->bytes).text);
    const char *text = arena_format(draft.arena, "%s%s%s: %s", brief,
                                    describe_trend(draft.arena, growth), place, draft.seen);
    return (Finding){draft.kind,    verdict->suspect,
                     growth->bytes, growth->per_hour,
                     draft.names,   brief,
                     text,          next,
                     growth->node,  verdict->rank,
                     NULL,          verdict,
                     draft.cause,   draft.holder};
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    int order = COMPARE(b->suspect, a->suspect);
    /* The limit is the last of the suspects, or else the first of the others. */
    const int ranks =
        a->suspect ? COMPARE(a->rank, b->rank) : COMPARE(b->room != NULL, a->room != NULL);
    order = order != 0 ? order : ranks;
    order = order != 0 ? order : COMPARE(b->bytes, a->bytes);
    return order != 0 ? order : strcmp(a->text, b->text);
}

Findings findings_make(const Verdicts *all, Causes causes) {
    const Tree *tree = all->series->tree;
    Findings findings = {arena_reserve(tree->arena, all->count + 2, sizeof(Finding)), 0, 0};
    if (findings.items == NULL) {
        return findings;
    }
    const bool has_sound_figures = !plan_is_void(tree->plan);
    for (const Verdict *verdict = all->items; verdict < all->items + all->count; verdict++) {
        /* Nothing is called harmless in a process that ran out of memory. */
        if (has_sound_figures &&
            (verdict->suspect || (verdict->is_notable && !report_ran_out(plan_last(tree->plan))))) {
            findings.items[findings.count++] = word_verdict(all, verdict, causes);
        }
    }
    if (is_known(all->room.limit) && has_sound_figures) {
        findings.items[findings.count++] = memory_limit_word(all);
    }
    if (all->shortage.report != NULL) {
        findings.items[findings.count++] = out_of_memory_word(all);
    }
    array_sort(findings.items, findings.count, sizeof(Finding), compare_findings);
    while (findings.suspect_count < findings.count &&
           findings.items[findings.suspect_count].suspect) {
        findings.suspect_count++;
    }
    if (findings.suspect_count > 0 && facts_fit(all->facts, HAS_NMT, HAS_RESIDENT | GRAALVM) &&
        findings.items[0].verdict != NULL) {
        advise(
            all, &findings.items[0].next,
            "This rests on NMT alone, and the process may hold far more. `nmt-capture PID` saves its resident memory.");
    }
    return findings;
}
