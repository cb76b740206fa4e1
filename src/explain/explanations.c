#include "explain/explanations.h"

#include "diff/native.h"
#include "diff/pairing.h"
#include "explain/causes.h"

enum {
    MAX_NOTES = 3
};

/* What the figures show for one cause. */
typedef struct {
    const Cause *cause; /* NULL if they do not fit it */
    Figures before;
    Figures delta;
    Amount counter;
} Finding;

static bool concerns(const Cause *cause, Id category) {
    for (size_t i = 0; i < MAX_CATEGORIES_EACH && cause->categories[i] != CATEGORY_TOTAL; i++) {
        if (cause->categories[i] == category) {
            return true;
        }
    }
    return false;
}

static bool has_a_frame(const Tree *tree, const Cause *cause, const Node *site) {
    for (size_t i = 0; i < MAX_FRAMES_EACH && cause->frames[i] != NULL; i++) {
        if (site_has_frame(tree, site, cause->frames[i])) {
            return true;
        }
    }
    return false;
}

static void add_change(Finding *finding, const Change *change) {
    finding->before = figures_add(finding->before, change->before);
    finding->delta = figures_add(finding->delta, change->delta);
}

static void search_sites(const Tree *tree, const Cause *cause, Finding *finding) {
    const char *label = cause->counter.label;
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        const Node *parent = tree->site_parents[i];
        const bool searched = parent->category == NO_ID || concerns(cause, parent->category);
        for (const Node *site = searched ? parent->sites : NULL; site != NULL; site = site->next) {
            if (site->unpaired || site->change.status == STATUS_UNKNOWN ||
                site->change.status == STATUS_SAME) {
                continue;
            }
            if (has_a_frame(tree, cause, site)) {
                add_change(finding, &site->change);
            }
            if (label != NULL && is_known(site->change.delta.count) &&
                starts_with(slice_of(site->label), label)) {
                finding->counter = amount_add(finding->counter, site->change.delta.count);
            }
        }
    }
}

/* In a series, a change between the two ends explains nothing unless it lasted. */
static bool can_apply(const SeriesBuffer *series, const CategoryMoves *moves, const Cause *cause) {
    const Tree *tree = series->tree;
    bool lasted = !tree->plan->has_trends;
    for (Id category = CATEGORY_TOTAL + 1; category < KNOWN_CATEGORY_COUNT; category++) {
        if (concerns(cause, category)) {
            const Trend trend = trend_of_node(series, tree_category(tree, category)).kind;
            lasted = lasted || trend_lasted(trend);
            if (category_moved(moves, category)) {
                return false;
            }
        }
    }
    return lasted && !(cause->without_symbols && tree->pairing.has_symbols) &&
           !(cause->up_to_jdk_8 && era_of(plan_last(tree->plan)) != ERA_UP_TO_8);
}

/* A change of under 1% of itself, or of all that grew, is not one of the main ones. */
static bool is_notable(const Cause *cause, const Finding *finding, Amount all_growth) {
    const Amount grown = finding->delta.committed;
    return grown > 0 && grown >= cause->least &&
           (cause->any_share || (grown >= all_growth / 100 &&
                                 grown >= amount_min(finding->before.committed / 100, 16 * MIB)));
}

static Finding examine(const Tree *tree, const Cause *cause, Amount all_growth) {
    Finding finding = {.cause = cause};
    Finding whole = {0};
    for (size_t i = 0; i < MAX_CATEGORIES_EACH && cause->categories[i] != CATEGORY_TOTAL; i++) {
        const Change change = tree_category_change(tree, cause->categories[i]);
        add_change(&whole, &change);
    }
    /* Sites that grew inside a category that did not are only memory moving about. */
    if (!is_notable(cause, &whole, all_growth)) {
        return (Finding){0};
    }
    const Counter *counter = &cause->counter;
    if (cause->frames[0] != NULL || counter->label != NULL) {
        search_sites(tree, cause, &finding);
    }
    if (cause->frames[0] == NULL) {
        finding.before = whole.before;
        finding.delta = whole.delta;
    }
    if (counter->least > 0 && counter->label == NULL) {
        const Node *counted = tree_find(tree, counter->category, counter->kind);
        finding.counter = counted != NULL ? counted->change.delta.count : UNKNOWN;
    }
    const Amount gap = amount_magnitude(amount_subtract(finding.delta.count, finding.counter));
    const bool in_step = !cause->one_block_each || (is_known(gap) && gap <= finding.counter / 8);
    return is_notable(cause, &finding, all_growth) && finding.counter >= counter->least && in_step
               ? finding
               : (Finding){0};
}

static const char *describe_names(const Tree *tree, const Cause *cause) {
    const char *names = "";
    for (size_t i = 0; i < MAX_CATEGORIES_EACH && cause->categories[i] != CATEGORY_TOTAL; i++) {
        if (tree_category(tree, cause->categories[i]) != NULL) {
            names =
                arena_join(tree->arena, names, " + ", known_category_name(cause->categories[i]));
        }
    }
    return names;
}

static const char *describe_blocks(Arena *arena, const Finding *finding) {
    if (finding->delta.count <= 0) {
        return "";
    }
    const Numeral each = numeral_size(finding->delta.committed / finding->delta.count);
    if (finding->before.count <= 0) {
        return arena_format(arena, ", %s a new block", each.text);
    }
    return arena_format(arena, ", %s a new block against %s before", each.text,
                        numeral_size(finding->before.committed / finding->before.count).text);
}

static bool is_literal(char c) {
    return c != '{';
}

static const char *describe(const Tree *tree, const Finding *finding) {
    const char *text = "";
    for (Slice rest = slice_of(finding->cause->text); !slice_is_empty(rest);) {
        const Slice literal = take_while(&rest, is_literal);
        const char *value = "";
        if (take(&rest, "{names}")) {
            value = describe_names(tree, finding->cause);
        } else if (take(&rest, "{blocks}")) {
            value = describe_blocks(tree->arena, finding);
        } else if (take(&rest, "{change}")) {
            value = arena_format(tree->arena, "%s", numeral_change(finding->delta.committed).text);
        } else if (take(&rest, "{counter}")) {
            value = arena_format(tree->arena, "+%s", numeral_integer(finding->counter).text);
        }
        text = arena_format(tree->arena, "%s%.*s%s", text, (int)slice_length(literal), literal.at,
                            value);
    }
    return text;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (a->cause->harmless != b->cause->harmless) {
        return a->cause->harmless ? 1 : -1;
    }
    const int order = COMPARE(b->delta.committed, a->delta.committed);
    return order != 0 ? order : COMPARE(a->cause, b->cause);
}

void explain_changes(const SeriesBuffer *series, const CategoryMoves *moves, Texts *notes) {
    const Tree *tree = series->tree;
    const Amount all_growth = native_growth(tree);
    Finding findings[TOPIC_COUNT];
    bool told[TOPIC_COUNT] = {false};
    size_t count = 0;
    for (size_t i = 0; cause_at(i) != NULL; i++) {
        const Cause *cause = cause_at(i);
        if (!told[cause->topic] && can_apply(series, moves, cause)) {
            findings[count] = examine(tree, cause, all_growth);
            told[cause->topic] = findings[count].cause != NULL;
            count += told[cause->topic];
        }
    }
    array_sort(findings, count, sizeof *findings, compare_findings);
    for (size_t i = 0; i < count && i < MAX_NOTES; i++) {
        texts_add(tree->arena, notes, describe(tree, &findings[i]));
    }
}
