#include "parse/recording/jfr_samples.h"

/* The events of one sample are written within a few milliseconds, and by default a second apart. */
enum {
    SAMPLE_MS = 100,
    RESIDENT_MS = 500
};

enum {
    MAX_EVENTS = 4000000
};

static const ProblemType problem_rounded = {
    "jfr print has rounded these figures to one decimal; jfr print --json gives them whole", "",
    .is_note = true};

static const ProblemType problem_coarse = {
    "jfr print has rounded the figures of 1 GB or more to about 100 MB; jfr print --json gives them whole",
    "", .is_note = true, .hides_growth = true};

static const ProblemType problem_resident_only = {
    "this recording has no NMT events, so only the resident total is known; they take -XX:NativeMemoryTracking=summary",
    "", .is_note = true};

static const ProblemType problem_total_only = {
    "this recording has only NMT's Total; the categories are in its jdk.NativeMemoryUsage events",
    "", .is_note = true};

JfrEvent jfr_new_event(Kind kind, LineNumber line) {
    return (JfrEvent){kind, kind == KIND_CATEGORY ? NO_ID : CATEGORY_TOTAL, .committed = UNKNOWN,
                      .reserved = kind_is_from_nmt(kind) ? UNKNOWN : 0, .line = line};
}

static bool is_in_name(char c) {
    return c >= ' ' && c <= '~';
}

bool jfr_is_category_name(Slice name) {
    Slice rest = name;
    return slice_length(name) < 100 && is_letter(peek(name, 0)) && !starts_with(name, "jdk.") &&
           take_while(&rest, is_in_name).end == name.end;
}

bool jfr_add_event(JfrEvents *all, Context *context, JfrEvent event) {
    if (event.kind == KIND_MEMORY_LIMIT) {
        const bool has_limit = event.committed > 0 && event.committed <= JFR_LARGEST_SIZE;
        all->states_limit = true;
        all->memory_limit = has_limit ? event.committed : 0;
        return true;
    }
    event.number = all->nmt.count + all->resident.count;
    if (event.number >= MAX_EVENTS) {
        return FAIL(
            context->messages, context_place(context),
            "more than 4 million events of NMT, which is the limit; give a shorter recording");
    }
    all->has_categories |= event.kind == KIND_CATEGORY;
    JfrEventList *list = event.kind == KIND_RESIDENT_TOTAL ? &all->resident : &all->nmt;
    return ARRAY_PUSH(*list, event);
}

static bool lacks_nmt(const JfrEvents *all) {
    return all->nmt.count == 0 && !all->names_nmt;
}

bool jfr_has_samples(const JfrEvents *all) {
    return all->next < (lacks_nmt(all) ? all->resident.count : all->nmt.count);
}

static int compare_events(const void *left, const void *right) {
    const JfrEvent *a = left;
    const JfrEvent *b = right;
    const int order = COMPARE(a->time.milliseconds, b->time.milliseconds);
    return order != 0 ? order : COMPARE(a->number, b->number);
}

static Amount distance(const JfrEvent *a, const JfrEvent *b) {
    return amount_magnitude(a->time.milliseconds - b->time.milliseconds);
}

/* The resident size has a time of its own. That is a little later, so the later of two wins a tie.
 */
static Amount nearest_resident(JfrEvents *all, const JfrEvent *sample) {
    const JfrEvent *sizes = all->resident.items;
    while (all->nearest + 1 < all->resident.count &&
           distance(&sizes[all->nearest + 1], sample) <= distance(&sizes[all->nearest], sample)) {
        all->nearest++;
    }
    return all->resident.count > 0 && distance(&sizes[all->nearest], sample) < RESIDENT_MS
               ? sizes[all->nearest].committed
               : UNKNOWN;
}

static void note_rounding(Builder *builder, const JfrEvent *event) {
    if (event->rounding > 0) {
        const bool is_coarse = event->rounding > MIB && event->category != CATEGORY_JAVA_HEAP;
        builder_add_problem(builder, is_coarse ? &problem_coarse : &problem_rounded, event->line,
                            NULL);
        builder->sample.unit = KIB;
    }
}

/* The text report counts the stacks under Thread. */
static bool add_category(Builder *builder, const JfrEvent *event) {
    const Figures figures = {event->committed, event->reserved, UNKNOWN};
    DraftEntry *earlier = builder_find(builder, category_owning(event->category), KIND_CATEGORY);
    builder->sample.is_graalvm |= event->category == CATEGORY_UNSAFE;
    note_rounding(builder, event);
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
    builder->sample.summary =
        is_known(gap) && gap <= rounding + MIB && has_all ? SUMMARY_WHOLE : SUMMARY_CUT;
    /* A Total of 1 GB or more is rounded far more than most of its parts. */
    if (builder->sample.summary == SUMMARY_WHOLE && rounding > MIB) {
        *total = (Figures){sum.committed, sum.reserved, UNKNOWN};
    }
}

static bool add_summary(JfrEvents *all, Builder *builder) {
    const JfrEvent *first = &all->nmt.items[all->next];
    Amount rounding = 0;
    for (; all->next < all->nmt.count; all->next++) {
        const JfrEvent *event = &all->nmt.items[all->next];
        if (distance(event, first) > SAMPLE_MS || is_repeat(first, event)) {
            break;
        }
        if (event->kind == KIND_TOTAL) {
            builder->lists[LIST_SUMMARY].entries.items[0].entry.figures =
                (Figures){event->committed, event->reserved, UNKNOWN};
        } else if (!add_category(builder, event)) {
            return false;
        }
        rounding += event->rounding;
        builder->sample.summary_end = event->line;
    }
    if (all->has_categories) {
        check_total(all, builder, rounding);
    } else {
        builder->sample.has_total_only = true;
        builder_add_problem(builder, &problem_total_only, first->line, NULL);
        note_rounding(builder, first);
    }
    builder_set_fact(builder, FACT_RESIDENT, nearest_resident(all, first));
    return true;
}

bool jfr_build_sample(JfrEvents *all, Context *context) {
    Builder *builder = context->builder;
    if (all->next == 0) {
        array_sort(all->nmt.items, all->nmt.count, sizeof(JfrEvent), compare_events);
        array_sort(all->resident.items, all->resident.count, sizeof(JfrEvent), compare_events);
    }
    const JfrEvent *first = &(lacks_nmt(all) ? all->resident : all->nmt).items[all->next];
    const Origin origin = {{context->file, first->line},
                           context->report_count + 1,
                           first->time,
                           UNKNOWN,
                           .source = NULL};
    if (!builder_start(builder, origin, 1, NO_TOTAL)) {
        return false;
    }
    builder_set_fact(builder, FACT_MEMORY_LIMIT, all->states_limit ? all->memory_limit : UNKNOWN);
    if (!lacks_nmt(all)) {
        return add_summary(all, builder);
    }
    all->next++;
    builder->sample.has_nmt = false;
    builder_add_problem(builder, &problem_resident_only, first->line, NULL);
    note_rounding(builder, first);
    builder_set_fact(builder, FACT_RESIDENT, first->committed);
    return true;
}
