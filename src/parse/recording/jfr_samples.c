#include "parse/recording/jfr_samples.h"

/* The events of one sample are written within a few milliseconds, and by default a second apart. */
enum {
    SAMPLE_MS = 100,
    RESIDENT_MS = 500
};

static const ProblemType problem_rounded = {
    "jfr print has rounded these figures to one decimal; jfr print --json gives them whole", "",
    .is_note = true};

static const ProblemType problem_coarse = {
    "jfr print has rounded the figures of 1 GB or more to about 100 MB; jfr print --json gives them whole",
    "", .is_note = true, .hides_growth = true};

static int compare_events(const void *left, const void *right) {
    const JfrEvent *a = left;
    const JfrEvent *b = right;
    const int order = COMPARE(a->time.milliseconds, b->time.milliseconds);
    return order != 0 ? order : COMPARE(a->line, b->line);
}

/* The resident size has a time of its own, just before or after. */
static Amount resident_near(const JfrEvents *all, size_t first, size_t end) {
    const JfrEvent *events = all->events.items;
    for (size_t i = first > 0 ? first - 1 : 0; i <= end && i < all->events.count; i++) {
        if (events[i].kind == KIND_RESIDENT_TOTAL &&
            amount_magnitude(events[i].time.milliseconds - events[first].time.milliseconds) <
                RESIDENT_MS) {
            return events[i].committed;
        }
    }
    return UNKNOWN;
}

/* The text report counts the stacks under Thread. */
static bool add_category(Builder *builder, const JfrEvent *event) {
    const Figures figures = {event->committed, event->reserved, UNKNOWN};
    DraftEntry *earlier = builder_find(builder, category_owning(event->category), KIND_CATEGORY);
    builder->report.is_graalvm |= event->category == CATEGORY_UNSAFE;
    if (event->rounding > 0) {
        const bool is_coarse = event->rounding > MIB && event->category != CATEGORY_JAVA_HEAP;
        builder_add_problem(builder, is_coarse ? &problem_coarse : &problem_rounded, event->line,
                            NULL);
        builder->report.unit = KIB;
    }
    if (earlier != NULL) {
        earlier->entry.figures = figures_add(earlier->entry.figures, figures);
        return true;
    }
    if (!builder_add_category(builder, category_owning(event->category),
                              (LineFigures){figures, figures}, event->line)) {
        return false;
    }
    builder_newest_category(builder)->entry.complete = false;
    return true;
}

static bool is_repeat(const JfrEvent *first, const JfrEvent *event) {
    while (first < event && (first->kind != event->kind || first->category != event->category)) {
        first++;
    }
    return first < event;
}

/* A recording that was printed without its Total events has the sum in their place. */
static void check_total(JfrEvents *all, Builder *builder, Amount rounding) {
    Figures *total = &builder->lists[LIST_SUMMARY].entries.items[0].entry.figures;
    const Figures sum = builder_sum(builder, KIND_CATEGORY);
    const bool has_all = builder->category_count >= all->most_categories;
    all->most_categories = has_all ? builder->category_count : all->most_categories;
    if (!is_known(total->committed) && has_all) {
        *total = (Figures){sum.committed, sum.reserved, UNKNOWN};
    }
    const Amount gap = amount_magnitude(amount_subtract(total->committed, sum.committed));
    builder->report.summary =
        is_known(gap) && gap <= rounding + MIB && has_all ? SUMMARY_WHOLE : SUMMARY_CUT;
    /* A Total of 1 GB or more is rounded far more than most of its parts. */
    if (builder->report.summary == SUMMARY_WHOLE && rounding > MIB) {
        *total = (Figures){sum.committed, sum.reserved, UNKNOWN};
    }
}

bool jfr_build_sample(JfrEvents *all, Context *context) {
    Builder *builder = context->builder;
    const JfrEvent *events = all->events.items;
    if (all->next == 0) {
        array_sort(all->events.items, all->events.count, sizeof(JfrEvent), compare_events);
    }
    while (events[all->next].kind == KIND_RESIDENT_TOTAL) {
        all->next++;
    }
    const size_t first = all->next;
    builder_start(builder,
                  (Origin){{context->file, events[first].line},
                           context->report_count + 1,
                           events[first].time,
                           UNKNOWN,
                           .source = NULL},
                  1);
    bool ok =
        builder_add_category(builder, CATEGORY_TOTAL,
                             (LineFigures){UNKNOWN_FIGURES, UNKNOWN_FIGURES}, events[first].line);
    Amount rounding = 0;
    for (; ok && all->next < all->events.count; all->next++) {
        const JfrEvent *event = &events[all->next];
        if (event->time.milliseconds - events[first].time.milliseconds > SAMPLE_MS ||
            is_repeat(&events[first], event)) {
            break;
        }
        if (event->kind == KIND_TOTAL) {
            builder->lists[LIST_SUMMARY].entries.items[0].entry.figures =
                (Figures){event->committed, event->reserved, UNKNOWN};
        }
        ok = event->kind != KIND_CATEGORY || add_category(builder, event);
        all->nmt_events -= event->kind != KIND_RESIDENT_TOTAL;
        rounding += event->rounding;
        builder->report.summary_end = event->line;
    }
    if (ok) {
        check_total(all, builder, rounding);
    }
    builder_state(builder, STATED_RESIDENT, resident_near(all, first, all->next));
    return ok;
}
