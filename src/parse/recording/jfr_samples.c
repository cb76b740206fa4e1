#include "parse/recording/jfr_samples.h"

/* The events of one sample are written within a few milliseconds, and by default a second apart. */
enum {
    SAMPLE_MS = 100,
    RESIDENT_MS = 500
};

static const ProblemType problem_rounded = {
    "jfr print has rounded these figures to one decimal; use jfr print --json for exact figures",
    "", .is_note = true};

static const ProblemType problem_coarse = {
    "jfr print has rounded the figures of 1 GB or more to about 100 MB; use jfr print --json for exact figures",
    "", .is_note = true, .hides_growth = true};

static const ProblemType problem_no_nmt = {
    "this recording has no NMT events, so it lacks the JVM's other memory; -XX:NativeMemoryTracking=summary adds them, from JDK 20 on",
    "", .is_note = true};

static const ProblemType problem_long = {
    "this recording has over 20,000 samples, so each sample shown has the lowest figures of several seconds; to see a short peak, split the file with jfr disassemble",
    "", .is_note = true};

static const ProblemType problem_total_only = {
    "this recording has only NMT's Total; to see the categories, include the jdk.NativeMemoryUsage events",
    "", .is_note = true};

/* The first point that no sample has passed yet, or NULL. */
static const JfrPoint *track_next(const JfrTrack *track) {
    return track->next < track->points.count ? &track->points.items[track->next] : NULL;
}

/* Passes the points up to that time, and gives the least of their values, or UNKNOWN. */
static Amount track_pass(JfrTrack *track, Amount time) {
    Amount least = UNKNOWN;
    for (const JfrPoint *point; (point = track_next(track)) != NULL && point->time <= time;
         track->next++) {
        least = is_known(least) ? amount_min(least, point->value) : point->value;
    }
    return least;
}

static Amount between(Amount from, Amount to, double share) {
    return amount_add(from, amount_round((double)(to - from) * share));
}

/* Passes to that time, and gives the figures on a straight line between the points around it.
 * Before the first point and after the last, they are that point's. Unknown for an empty track. */
static JfrPoint figures_at(JfrTrack *track, Amount time) {
    track_pass(track, time);
    if (track->points.count == 0) {
        return (JfrPoint){.value = UNKNOWN, .second = UNKNOWN};
    }
    if (track->next == 0 || track->next == track->points.count) {
        return track->points.items[track->next == 0 ? 0 : track->next - 1];
    }
    const JfrPoint *after = &track->points.items[track->next];
    const JfrPoint *before = after - 1;
    const double share = (double)(time - before->time) / (double)(after->time - before->time);
    return (JfrPoint){.value = between(before->value, after->value, share),
                      .second = between(before->second, after->second, share)};
}

/* The point at which the next sample starts, or NULL. */
static const JfrPoint *next_point(const JfrEvents *all) {
    for (size_t i = 0; i <= TRACK_AFTER_GC && !all->has_nmt; i++) {
        if (all->tracks[i].points.count > 0) {
            return track_next(&all->tracks[i]);
        }
    }
    const JfrPoint *first = NULL;
    for (size_t i = TRACK_NMT; i < all->track_count; i++) {
        const JfrPoint *point = track_next(&all->tracks[i]);
        if (point != NULL && (first == NULL || point->time < first->time ||
                              (point->time == first->time && point->line < first->line))) {
            first = point;
        }
    }
    return first;
}

bool jfr_has_samples(const void *data) {
    return next_point(data) != NULL;
}

static Amount distance(const JfrPoint *point, Amount time) {
    return amount_magnitude(point->time - time);
}

/* A sample's RSS event comes just after its NMT events, so the later of two wins a tie. */
static Amount nearest_resident(JfrTrack *track, Amount time) {
    const JfrPoint *sizes = track->points.items;
    while (track->next + 1 < track->points.count &&
           distance(&sizes[track->next + 1], time) <= distance(&sizes[track->next], time)) {
        track->next++;
    }
    return track->points.count > 0 && distance(&sizes[track->next], time) < RESIDENT_MS
               ? sizes[track->next].value
               : UNKNOWN;
}

static void note_rounding(Builder *builder, Id category, const JfrPoint *point) {
    if (point->rounding > 0) {
        const bool is_coarse = point->rounding > MIB && category != CATEGORY_JAVA_HEAP;
        builder_add_problem(builder, is_coarse ? &problem_coarse : &problem_rounded, point->line,
                            NULL);
        builder->sample.unit = KIB;
    }
}

/* The text report counts the stacks under Thread. */
static void add_category(Builder *builder, Id category, const JfrPoint *point) {
    const Figures figures = {point->value, point->second, UNKNOWN};
    Entry *earlier = sample_find(&builder->sample, category_owning(category), KIND_CATEGORY);
    builder->sample.is_graalvm |= category == CATEGORY_UNSAFE;
    note_rounding(builder, category, point);
    if (earlier != NULL) {
        earlier->figures = figures_add(earlier->figures, figures);
        return;
    }
    builder_add_category(builder, category_owning(category), (LineFigures){figures, figures},
                         point->line);
    builder_newest_category(builder)->complete = false;
}

/* The categories' sum replaces a Total that was not printed, or that cannot match them: JDK 20
 * gives the reserved size as committed, and the least Total of a stretch is not the sum of the
 * least parts. */
static void check_total(JfrEvents *all, Builder *builder, Amount rounding) {
    Figures *total = &builder_total(builder)->figures;
    const Figures sum = sample_sum(&builder->sample, KIND_CATEGORY);
    const bool has_all = builder->category_count >= all->most_categories;
    const bool is_reserved_size =
        total->committed == total->reserved &&
        amount_magnitude(amount_subtract(total->reserved, sum.reserved)) <= rounding + MIB;
    all->most_categories = has_all ? builder->category_count : all->most_categories;
    if (has_all && (!is_known(total->committed) || is_reserved_size || all->stretch > 0)) {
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

static void add_summary(JfrEvents *all, Builder *builder, const JfrPoint *first) {
    Amount rounding = 0;
    for (Id category = CATEGORY_TOTAL; TRACK_NMT + category < all->track_count; category++) {
        JfrTrack *track = &all->tracks[TRACK_NMT + category];
        const JfrPoint *point = track_next(track);
        if (point == NULL || distance(point, first->time) > SAMPLE_MS) {
            continue;
        }
        track->next++;
        if (category == CATEGORY_TOTAL) {
            builder_total(builder)->figures = (Figures){point->value, point->second, UNKNOWN};
        } else {
            add_category(builder, category, point);
        }
        rounding += point->rounding;
        if (point->line > builder->sample.summary_end) {
            builder->sample.summary_end = point->line;
        }
    }
    if (all->track_count > TRACK_NMT + 1) {
        check_total(all, builder, rounding);
    } else {
        builder->sample.has_total_only = true;
        builder_add_problem(builder, &problem_total_only, first->line, NULL);
        note_rounding(builder, CATEGORY_TOTAL, first);
    }
    builder->sample.facts[FACT_RESIDENT] =
        nearest_resident(&all->tracks[TRACK_RESIDENT], first->time);
}

/* NMT's events give these sizes better, and every second. */
static void add_sizes_without_nmt(JfrTrack *tracks, Builder *builder, const JfrPoint *first) {
    Amount *facts = builder->sample.facts;
    const JfrPoint metaspace = figures_at(&tracks[TRACK_METASPACE], first->time);
    const JfrPoint direct = figures_at(&tracks[TRACK_DIRECT], first->time);
    builder->sample.has_nmt = false;
    builder_add_problem(builder, &problem_no_nmt, first->line, NULL);
    note_rounding(builder, CATEGORY_TOTAL, first);
    facts[FACT_RESIDENT] = figures_at(&tracks[TRACK_RESIDENT], first->time).value;
    facts[FACT_HEAP_COMMITTED] = figures_at(&tracks[TRACK_HEAP_SIZE], first->time).value;
    facts[FACT_METASPACE_USED] = metaspace.value;
    facts[FACT_METASPACE_COMMITTED] = metaspace.second;
    facts[FACT_DIRECT] = direct.value;
    facts[FACT_DIRECT_BUFFERS] = direct.second;
}

/* A sample has the collections since the sample before it, and the last has all that are left. Old
 * collections come at uneven times, so the samples between two of them lie on a line, and the trend
 * weighs all time alike. */
static void add_collections(JfrTrack *tracks, Sample *sample, Amount time) {
    JfrTrack *floors = &tracks[TRACK_FLOORS];
    sample->facts[FACT_HEAP_AFTER_GC] = track_pass(&tracks[TRACK_AFTER_GC], time);
    sample->facts[FACT_LIVE_HEAP] = track_pass(floors, time);
    sample->has_old_collection = is_known(sample->facts[FACT_LIVE_HEAP]);
    if (!sample->has_old_collection && floors->next > 0 && track_next(floors) != NULL) {
        sample->facts[FACT_LIVE_HEAP] = figures_at(floors, time).value;
    }
}

static void add_settings(const JfrEvents *all, Sample *sample) {
    sample->is_recorded = true;
    sample->has_zgc_heap = all->has_zgc_heap;
    sample->has_triple_heap = all->has_triple_heap;
    sample->facts[FACT_MEMORY_LIMIT] = all->states_limit ? all->memory_limit : UNKNOWN;
    sample->facts[FACT_HEAP_MAX] = all->largest_heap > 0 ? all->largest_heap : UNKNOWN;
}

void jfr_build_sample(Context *context) {
    JfrEvents *all = context->data;
    Builder *builder = context->builder;
    if (!all->is_finished) {
        jfr_finish_tracks(all);
    }
    const JfrPoint *first = next_point(all);
    const Amount time = first->time;
    all->clock.milliseconds = time;
    const Origin origin = {
        {context->file, first->line}, context->report_count + 1, all->clock, .process_id = UNKNOWN};
    builder_start(builder, origin, 1, NO_TOTAL);
    if (!all->has_nmt) {
        add_sizes_without_nmt(all->tracks, builder, first);
    } else {
        add_summary(all, builder, first);
    }
    if (all->stretch > 0) {
        builder_add_problem(builder, &problem_long, 0, NULL);
    }
    add_settings(all, &builder->sample);
    const Amount threads = figures_at(&all->tracks[TRACK_THREADS], time).value;
    add_collections(all->tracks, &builder->sample, jfr_has_samples(all) ? time : INT64_MAX);
    if (is_known(threads)) {
        builder_add(builder, KIND_THREADS, CATEGORY_THREAD, NO_ID,
                    (Figures){UNKNOWN, UNKNOWN, threads});
    }
}
