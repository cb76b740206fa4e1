/* The call sites of a detail report: some frames, and then a line of figures. */
#include "parse/nmt/nmt.h"

static const ProblemType problem_figures_missing = {
    "the call site above this line has lost its figures, so sites that are not listed are unknown; check that no lines were lost in copying",
    .after = ""};

static const ProblemType problem_stray_site = {
    "this call site is from another report (",
    .after = "), and is ignored; remove it, or save its report in a separate file"};

/* Two sites of a real .diff can cancel, and leave its summary with no delta. */
enum {
    CANCELLING_UNITS = 16,
    LEAST_REPEAT_KB = 256
};

/* Other lines may stand inside a stack: pastes gain blank lines, and logs interleave. So the frames
 * above such a line are dropped only if the stack would be deeper than usual. */
void push_frame(Context *context, Id frame) {
    PendingFrames *frames = &nmt_of(context)->frames;
    if (context->has_gap) {
        frames->before_gap = frames->count;
        context->has_gap = false;
    }
    if (frames->count >= USUAL_DEPTH && frames->before_gap > 0) {
        for (size_t i = 0; i < frames->before_gap && i < MAX_FRAMES; i++) {
            frames->dropped_symbols |=
                pool_frame(context->builder->pool, frames->ids[i])->kind != FRAME_BARE;
        }
        frames->count -= frames->before_gap;
        for (size_t i = 0; i < frames->count; i++) {
            frames->ids[i] = frames->ids[i + frames->before_gap];
        }
        frames->before_gap = 0;
    }
    if (frames->count < MAX_FRAMES) {
        frames->ids[frames->count] = frame;
    }
    frames->count++;
    frames->awaits_figures = true;
    nmt_of(context)->last_line = context->line->number;
}

void add_frame(Context *context) {
    push_frame(context, frame_table_add(&context->builder->pool->frames, &context->token.frame));
}

void add_empty_stack(Context *context) {
    clear_frames(context->data);
    nmt_of(context)->frames.awaits_figures = true;
    note_line(context);
}

static void list_site(Context *context, Id site, bool is_late) {
    NmtData *nmt = context->data;
    Builder *builder = context->builder;
    if (builder->pool->site_count > MAX_SITES) {
        FAIL_HERE(context, "more than 2 million distinct call sites, which is the limit");
    }
    SiteHistory *history = ARRAY_AT(context->arena, nmt->histories, site);
    /* Text below a report often quotes it, and pastes repeat lines. Sites with no category can
     * share a stack, and a JVM's own table can hold a small one twice. */
    const LineFigures figures = figures_of_memory(&context->token.fields);
    const uint32_t kilobytes =
        (uint32_t)amount_min(amount_max(figures.now.reserved / KIB, 0), UINT32_MAX);
    if (history->sample == nmt->serial &&
        (is_late || (kilobytes >= LEAST_REPEAT_KB &&
                     (kilobytes == history->kilobytes ||
                      pool_identity(builder->pool, site)->category != NO_ID)))) {
        ignore_misplaced(context);
        return;
    }
    history->sample = nmt->serial;
    history->sightings++;
    history->kilobytes = kilobytes;
    nmt->histories.items[nmt->last_site].follower = site;
    nmt->last_site = site;
    nmt->predicted = NULL;
    context->guess.count = 0; /* a line that holds many sites can leave one from the site before */
    if (NMTDIFF_SHORTCUTS && history->follower != NO_SITE) {
        guess_site(context, history->follower);
    }
    builder_add_entry(builder, site, figures, context->line->number);
}

static Id identify_site(NmtData *nmt, Pool *pool, Id type, Kind kind) {
    const Identity *site = nmt->predicted;
    const bool same = site != NULL && site->category == type && site->kind == kind &&
                      site->length == nmt->frames.count &&
                      memcmp(site->key, nmt->frames.ids, site->length * sizeof(Id)) == 0;
    return same ? nmt->histories.items[nmt->last_site].follower
                : pool_add_identity(pool, type, kind, nmt->frames.ids, nmt->frames.count);
}

/* Why the site cannot belong to the open report; NULL if it can. */
static const char *why_stray(const Context *context, size_t digits) {
    const NmtData *nmt = context->data;
    const Builder *builder = context->builder;
    const Fields *fields = &context->token.fields;
    if (fields->has_delta && builder->sample.kind == REPORT_PLAIN && !builder->sample.is_excerpt) {
        const LineFigures figures = figures_of_memory(fields);
        const Amount moved =
            amount_magnitude(amount_subtract(figures.now.committed, figures.baseline.committed));
        if (builder->sample.map.completeness != COMPLETENESS_NONE ||
            moved / CANCELLING_UNITS > builder->sample.unit) {
            return "it has a delta, and this report is not a .diff";
        }
    }
    return digits != 0 && nmt->address_digits != 0 && digits != nmt->address_digits
               ? "its addresses have another width"
               : NULL;
}

void take_site(Context *context, Id type) {
    NmtData *nmt = context->data;
    /* The JVM prints the malloc sites, then the mmap sites, and then its note. */
    const States too_late = context->rule->kind == KIND_MMAP_SITE ? ENDED : MMAP_SITES | ENDED;
    const bool is_late = (context->state & too_late) != 0;
    context->is_ignored = is_late;
    const size_t depth = nmt->frames.count;
    if (depth > MAX_FRAMES) {
        FAIL_HERE(context, "this call site has more than %d frames, which is the limit",
                  MAX_FRAMES);
    }
    Pool *pool = context->builder->pool;
    const size_t digits = depth > 0 ? pool_frame(pool, nmt->frames.ids[depth - 1])->digit_count : 0;
    const char *stray = why_stray(context, digits);
    if (stray != NULL) {
        clear_frames(nmt);
        note_problem(context, &problem_stray_site, stray);
        context->is_ignored = true;
        return;
    }
    nmt->address_digits = digits != 0 ? digits : nmt->address_digits;
    note_fields(context);
    const Slice type_name = context->token.fields.type;
    type = type_name.at != NULL ? context_add_category(context, type_name) : type;
    const bool can_lack_frames =
        !is_late && (type != NO_ID || context->rule->kind == KIND_MMAP_SITE) &&
        ((context->state & SITES) != 0 || context->builder->sample.kind == REPORT_DIFF);
    if (!follows_frames(context) && !can_lack_frames) {
        ignore_misplaced(context);
        return;
    }
    if (nmt->frames.dropped_symbols) {
        builder_lose_sites(context->builder);
        note_problem(context, &problem_figures_missing, NULL);
    }
    const Id site = identify_site(nmt, pool, type, context->rule->kind);
    open_details(context);
    list_site(context, site, is_late);
}

void add_site(Context *context) {
    open_excerpt(context);
    /* A .diff prints Thread's malloc sites with no key or type. */
    take_site(context, context->rule->scanner == scan_keyless ? CATEGORY_THREAD : NO_ID);
}
