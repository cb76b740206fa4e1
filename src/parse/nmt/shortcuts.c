/* The NMT section's short cuts. Each leaves the same sample as the rules would. */
#include "parse/nmt/detail.h"

static bool take_site_frame(Context *context, Slice raw) {
    NmtData *nmt = context->data;
    Pool *pool = context->builder->pool;
    FrameLine line;
    if (!take_frame_address(&raw, &line)) {
        return false;
    }
    Id frame = frame_table_find(&pool->frames, &line);
    if (frame == NO_ID) {
        if (!take_plain_frame_tail(&line) || nmt->frames.pooled_early == MAX_FRAMES) {
            return false;
        }
        nmt->frames.pooled_early++;
        frame = frame_table_add(&pool->frames, &line);
        context->shortcut_failed = frame == NO_ID;
    }
    if (frame != NO_ID) {
        frames_add_known(&nmt->frames, pool, frame);
    }
    return true;
}

static bool is_lone_frame(Slice raw) {
    FrameLine line;
    return take_frame_address(&raw, &line) && frame_fills_line(&line);
}

/* The predicted site's category is mostly right, and saves a search. Only a name that HotSpot is
 * known to print is taken, since it cannot hide another field. */
static inline bool take_category(const Context *context, Slice *text, Id *category) {
    const Identity *predicted = ((const NmtData *)context->data)->predicted;
    const Interner *names = &context->builder->pool->categories;
    const char *count = memchr(text->at, '#', slice_length(*text));
    if (count == NULL || count == text->at) {
        return false;
    }
    const Slice name = {text->at, count - 1};
    *category = predicted != NULL && predicted->category != NO_ID &&
                        interned_is(names, predicted->category, name.at, slice_length(name))
                    ? predicted->category
                    : interner_find(names, name.at, slice_length(name));
    text->at = name.end;
    return *category < KNOWN_CATEGORY_COUNT;
}

/* "7KB", if no counter has wrapped. */
static inline bool take_plain_size(Slice *text, Amount *bytes) {
    uint64_t number = 0;
    const bool taken = take_decimal(text, &number) && number <= INT64_MAX / KIB && take(text, "KB");
    *bytes = taken ? (Amount)number * KIB : UNKNOWN;
    return taken;
}

/* " #318)" */
static inline bool take_plain_count(Slice *text, Amount *count) {
    return take(text, " #") && take_count(text, count) && take(text, ")");
}

/* "(malloc=7KB type=Code #318) (peak=9KB #400)", after another malloc site. A site has no use for
 * its peak, which counts only towards the limit on all figures. */
static bool take_site_figures(Context *context, Slice raw) {
    const Rule *rule = ((const NmtData *)context->data)->malloc_rule;
    Amount size = 0;
    Amount count = 0;
    Amount peak = 0;
    Amount peak_count = 0;
    Id category = NO_ID;
    if (context->state != MALLOC_SITES || rule == NULL || context->builder->sample.unit != KIB ||
        !take(&raw, "(malloc=") || !take_plain_size(&raw, &size)) {
        return false;
    }
    const bool has_tag = take(&raw, " tag=");
    if (((has_tag || take(&raw, " type=")) && !take_category(context, &raw, &category)) ||
        !take_plain_count(&raw, &count) ||
        (!take(&raw, " (at peak)") && take(&raw, " (peak=") &&
         !(take_plain_size(&raw, &peak) && take_plain_count(&raw, &peak_count))) ||
        !slice_is_empty(raw)) {
        return false;
    }
    Fields *fields = &context->token.fields;
    fields_clear(fields, KIB);
    fields->values[FIELD_SIZE].value = size;
    fields->values[FIELD_COUNT].value = count;
    fields->magnitude = amount_max(amount_max(size, count), amount_max(peak, peak_count));
    fields->has_tag = has_tag;
    context->rule = rule;
    context->shortcut_failed = add_site_of(context, category) == LINE_FAILED;
    return true;
}

/* Nine lines in ten are blank, one frame, or a site's figures. Those need no search for a keyword,
 * and the map's frames are not used at all. */
bool take_usual_line(Context *context, Slice raw) {
    NmtData *nmt = context->data;
    if (!starts_with(raw, "[0x")) {
        return take_site_figures(context, raw);
    }
    const Slice rest = {raw.at + strlen("[0x"), raw.end};
    const bool taken = (context->state & SITES) != 0 ? take_site_frame(context, rest)
                                                     : context->state == MAP && is_lone_frame(rest);
    if (taken) {
        nmt->last_line = context->line->number;
    }
    return taken;
}
