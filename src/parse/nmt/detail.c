#include "parse/nmt/detail.h"

#include "parse/nmt/checks.h"
#include "parse/nmt/line_figures.h"
#include "parse/nmt/summary.h"

static const ProblemType problem_figures_missing = {
    "the call site above this line has lost its figures; sites that are not listed are unknown, so check for lost lines",
    .after = ""};

static const ProblemType problem_stray_site = {
    "this call site is from another report (",
    .after = "), and is ignored; remove it, or give its report as a file of its own"};

/* Two sites of a real .diff can cancel, and leave its summary with no delta. */
enum {
    CANCELLING_UNITS = 16,
    LEAST_REPEAT_KB = 256
};

LineResult note_line(Context *context) {
    NmtData *nmt = context->data;
    nmt->last_line = context->line->number;
    return LINE_TAKEN;
}

/* From here on it is a detail report, whose lists are partial until they are checked. */
static LineResult enter_detail(Context *context, Completeness map) {
    NmtData *nmt = context->data;
    context->builder->lists[LIST_MALLOC_SITES].completeness = COMPLETENESS_PARTIAL;
    context->builder->lists[LIST_MMAP_SITES].completeness = COMPLETENESS_PARTIAL;
    context->builder->map.completeness = map;
    frames_clear(&nmt->frames);
    return note_line(context);
}

LineResult open_map(Context *context) {
    return enter_detail(context, COMPLETENESS_PARTIAL);
}

LineResult open_details(Context *context) {
    return enter_detail(context, COMPLETENESS_WHOLE);
}

LineResult add_region(Context *context) {
    NmtData *nmt = context->data;
    const Token *token = &context->token;
    Id type = NO_ID;
    open_map(context);
    if (!context_add_category(context, token->text, &type)) {
        return LINE_FAILED;
    }
    /* The addresses undo a size that was rounded up. */
    const Amount printed = token->fields.values[FIELD_RESERVED].value;
    const uint64_t exact = token->end - token->start;
    nmt->mapped =
        amount_add(nmt->mapped, printed > 0 && exact < (uint64_t)printed ? (Amount)exact : printed);
    nmt->address_digits =
        nmt->address_digits != 0 ? nmt->address_digits : (size_t)token->numbers[1];
    const Region region = {token->start, token->end, token->numbers[0], category_owning(type),
                           type == CATEGORY_THREAD_STACK};
    return taken_if(ARRAY_PUSH(context->builder->map.regions, region));
}

LineResult add_committed_range(Context *context) {
    const MemoryMap *map = &context->builder->map;
    const Token *token = &context->token;
    Region *region = map->regions.count > 0 ? &map->regions.items[map->regions.count - 1] : NULL;
    if (region != NULL && region->is_stack && token->start >= region->start &&
        token->end <= region->end) {
        region->committed = amount_min(amount_add(region->committed, token->numbers[0]),
                                       (Amount)((region->end - region->start) & INT64_MAX));
    }
    return note_line(context);
}

LineResult lose_region(Context *context) {
    note_unreadable(context);
    context->builder->map.lost_lines = true;
    return LINE_TAKEN;
}

static void note_lost_site(Builder *builder) {
    builder->lists[LIST_MALLOC_SITES].lost_lines = true;
    builder->lists[LIST_MMAP_SITES].lost_lines = true;
}

LineResult lose_site(Context *context) {
    note_unreadable(context);
    note_lost_site(context->builder);
    return open_details(context);
}

LineResult add_frame(Context *context) {
    NmtData *nmt = context->data;
    note_line(context);
    return taken_if(frames_add(&nmt->frames, context->builder->pool, context->token.text));
}

LineResult add_empty_stack(Context *context) {
    NmtData *nmt = context->data;
    frames_clear(&nmt->frames);
    nmt->frames.awaits_figures = true;
    return note_line(context);
}

bool follows_frames(const Context *context) {
    const NmtData *nmt = context->data;
    return nmt->frames.awaits_figures;
}

bool header_is_site(const Context *context) {
    if (context->token.fields.type.at != NULL) {
        return true;
    }
    return (context->state & SITES) != 0 ? follows_frames(context) || has_no_name(context)
                                         : follows_frames(context) && has_no_name(context);
}

bool part_is_site(const Context *context) {
    if ((context->state & IN_CATEGORY) == 0) {
        return (context->state & SITES) != 0 || follows_frames(context);
    }
    const Builder *builder = context->builder;
    const Slice type = context->token.fields.type;
    DraftEntry *category = builder_newest_category(builder);
    const Kind part = context->rule->kind == KIND_MALLOC_SITE ? KIND_MALLOC : KIND_MMAP;
    const bool has_part = builder_find_part(builder, category, part) != NULL;
    if (type.at != NULL &&
        (has_part || !slice_equals(type, pool_category(builder->pool, category->entry.parent)))) {
        return true;
    }
    const Amount size = figures_of_memory(&context->token.fields).now.reserved;
    const bool is_too_large =
        amount_subtract(size, category->entry.figures.reserved) > builder->sample.unit;
    return follows_frames(context) &&
           (has_part || is_too_large ||
            (builder_next_part(builder, category) != NULL && !lacks_parts(builder, category)));
}

/* NULL when memory runs out. */
static SiteHistory *history_of(NmtData *nmt, Id site) {
    while (nmt->histories.count <= site) {
        if (!ARRAY_PUSH(nmt->histories, (SiteHistory){0})) {
            return NULL;
        }
    }
    return &nmt->histories.items[site];
}

static LineResult list_site(Context *context, Id site, bool is_late) {
    NmtData *nmt = context->data;
    Builder *builder = context->builder;
    if (builder->pool->site_count > MAX_SITES) {
        return taken_if(FAIL(context->messages, context_place(context),
                             "more than 2 million distinct call sites, which is the limit"));
    }
    SiteHistory *history = history_of(nmt, site);
    const uint32_t sample = nmt->serial;
    if (history == NULL) {
        return LINE_FAILED;
    }
    /* Text below a report often quotes it, and pastes repeat lines. Sites with no category can
     * share a stack, and a JVM's own table can hold a small one twice. */
    const LineFigures figures = figures_of_memory(&context->token.fields);
    const uint32_t kilobytes =
        (uint32_t)amount_min(amount_max(figures.now.reserved / KIB, 0), UINT32_MAX);
    if (history->sample == sample &&
        (is_late || (kilobytes >= LEAST_REPEAT_KB &&
                     (kilobytes == history->kilobytes ||
                      pool_identity(builder->pool, site)->category != NO_ID)))) {
        return nmt_misplaced(context);
    }
    history->sample = sample;
    history->sightings++;
    history->kilobytes = kilobytes;
    if (nmt->last_site != 0) {
        nmt->histories.items[nmt->last_site - 1].follower = site + 1;
    }
    nmt->last_site = site + 1;
    nmt->predicted = NULL;
    context->guess.count = 0; /* a line that holds many sites can leave one from the site before */
    return taken_if((history->follower == 0 || guess_site(context, history->follower - 1)) &&
                    builder_add_entry(builder, site, figures, context->line->number));
}

static bool can_lack_frames(const Context *context, Id type) {
    return (type != NO_ID || context->rule->kind == KIND_MMAP_SITE) &&
           ((context->state & SITES) != 0 || context->builder->sample.kind == REPORT_DIFF);
}

static Id identify_site(NmtData *nmt, Pool *pool, Id type, Kind kind) {
    const Identity *site = nmt->predicted;
    bool same = site != NULL && site->category == type && site->kind == kind &&
                site->length == nmt->frames.count;
    for (size_t i = 0; same && i < site->length; i++) {
        same = site->key[i] == nmt->frames.ids[i];
    }
    return same ? nmt->histories.items[nmt->last_site - 1].follower - 1
                : frames_to_site(&nmt->frames, pool, type, kind);
}

/* A report is of one kind throughout. NULL if the site can be its own. */
static const char *why_stray(const Context *context) {
    const NmtData *nmt = context->data;
    const Builder *builder = context->builder;
    const Fields *fields = &context->token.fields;
    if (fields->has_delta && builder->sample.kind == REPORT_PLAIN && !builder->sample.is_excerpt) {
        const LineFigures figures = figures_of_memory(fields);
        const Amount moved =
            amount_magnitude(amount_subtract(figures.now.committed, figures.baseline.committed));
        if (builder->map.completeness != COMPLETENESS_NONE ||
            moved / CANCELLING_UNITS > builder->sample.unit) {
            return "it has a delta, and this report is no .diff";
        }
    }
    const size_t digits = frames_address_digits(&nmt->frames, builder->pool);
    return digits != 0 && nmt->address_digits != 0 && digits != nmt->address_digits
               ? "its addresses have another width"
               : NULL;
}

/* type is the category if the line does not name one. */
static LineResult take_site(Context *context, Id type, bool is_late) {
    NmtData *nmt = context->data;
    const Slice type_name = context->token.fields.type;
    const char *stray = why_stray(context);
    if (stray != NULL) {
        frames_clear(&nmt->frames);
        return ignore_line(context, &problem_stray_site, stray);
    }
    nmt->address_digits = nmt->address_digits != 0
                              ? nmt->address_digits
                              : frames_address_digits(&nmt->frames, context->builder->pool);
    if (!nmt_note_fields(context) ||
        (type_name.at != NULL && !context_add_category(context, type_name, &type))) {
        return LINE_FAILED;
    }
    if (!follows_frames(context) && (is_late || !can_lack_frames(context, type))) {
        return nmt_misplaced(context);
    }
    if (nmt->frames.count > MAX_FRAMES) {
        return taken_if(FAIL(context->messages, context_place(context),
                             "this call site has more than %d frames, which is the limit",
                             MAX_FRAMES));
    }
    if (nmt->frames.dropped_symbols) {
        note_lost_site(context->builder);
        ignore_line(context, &problem_figures_missing, NULL);
    }
    const Id site = identify_site(nmt, context->builder->pool, type, context->rule->kind);
    open_details(context);
    return site != NO_ID ? list_site(context, site, is_late) : LINE_FAILED;
}

static Id implied_category(const Rule *rule) {
    return rule->variant == SITE_OF_THREAD ? CATEGORY_THREAD : NO_ID;
}

LineResult add_site(Context *context) {
    NmtData *nmt = context->data;
    nmt->malloc_rule = context->rule->kind == KIND_MALLOC_SITE ? context->rule : nmt->malloc_rule;
    return take_site(context, implied_category(context->rule), false);
}

LineResult add_site_of(Context *context, Id category) {
    return take_site(context, category, false);
}

LineResult add_late_site(Context *context) {
    return take_site(context, implied_category(context->rule), true);
}
