/* The NMT section's short cuts. Each leaves the same sample as the rules would. */
#include "parse/nmt/nmt.h"

enum {
    LASTING_SIGHTINGS = 3, /* a site that has come less often is not worth a copy of its lines */
    GUESS_BUDGET = 4 * 1024 * 1024 /* bytes for those copies; some 10,000 sites */
};

/* The site's lines, each with its line feed, in one block. */
static const Slice *print_site_lines(Context *context, const Identity *site) {
    const FrameTable *table = &context->builder->pool->frames;
    size_t room = 0;
    for (size_t i = 0; i < site->length; i++) {
        room += frame_table_print_size(table, site->key[i]);
    }
    nmt_of(context)->guess_bytes += room;
    Slice *lines = arena_reserve(context->arena, site->length, sizeof *lines);
    char *out = arena_reserve(context->arena, room, 1);
    for (size_t i = 0; i < site->length; i++) {
        char *end = frame_table_print(table, site->key[i], out);
        lines[i] = (Slice){out, end};
        *end = '\n';
        out = end + 1;
    }
    return lines;
}

/* The reports of a log list their sites in much the same order, so each site's frames are guessed
 * from the report before. */
void guess_site(Context *context, Id site) {
    NmtData *nmt = context->data;
    SiteHistory *history = &nmt->histories.items[site];
    nmt->predicted = pool_identity(context->builder->pool, site);
    if (history->lines == NULL && history->sightings >= LASTING_SIGHTINGS &&
        nmt->guess_bytes < GUESS_BUDGET) {
        history->lines = print_site_lines(context, nmt->predicted);
    }
    context->guess = (Guess){history->lines, history->lines != NULL ? nmt->predicted->length : 0};
}

void take_guessed_frames(Context *context, size_t count) {
    for (size_t i = 0; i < count; i++) {
        push_frame(context, nmt_of(context)->predicted->key[i]);
    }
}

/* The predicted site's category is mostly right, and saves a search. Only a name that HotSpot is
 * known to print is taken, since it cannot hide another field. */
static inline bool take_category(const Context *context, Slice *text, Id *category) {
    const Identity *predicted = nmt_of(context)->predicted;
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
    static const Rule rule = {.kind = KIND_MALLOC_SITE};
    Amount size = 0;
    Amount count = 0;
    Amount peak = 0;
    Amount peak_count = 0;
    Id category = NO_ID;
    if (context->state != MALLOC_SITES || context->builder->sample.unit != KIB ||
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
    context->rule = &rule;
    take_site(context, category);
    return true;
}

/* What follows "[0x" on a line of the map that gives a committed range or a region. */
static bool take_range_line(Context *context, Slice raw) {
    Token *token = &context->token;
    token->after = raw;
    token->unit = context->builder->sample.unit;
    token->expected = NULL;
    const bool is_range = scan_committed_range(token);
    Slice rest = token->after;
    token->after = raw;
    take_while(&rest, is_digit);
    const bool fits = is_range
                          ? slice_equals(rest, "KB from") || slice_equals(rest, "KB")
                          : line_is_plain(raw) && scan_region(token) && token->expected == NULL &&
                                slice_is_empty(token->after) && !slice_is_empty(token->text);
    if (fits) {
        (is_range ? add_committed_range : add_region)(context);
    }
    return fits;
}

/* Whether nothing follows the address, or only a symbol that ends at that place, and an offset. */
static inline bool fills_line(const FrameLine *frame, const char *symbol_end) {
    Slice rest = {symbol_end, frame->tail.end};
    if (slice_is_empty(frame->tail)) {
        return !frame_line_has_blank(frame);
    }
    return take(&rest, "+0x") && take_while(&rest, is_hex_digit).end == rest.end;
}

/* Nine lines in ten are blank, one frame, or a site's figures. Those need no search for a keyword,
 * and the map's frames are not used at all. */
bool take_usual_line(Context *context, Slice raw) {
    if (!take(&raw, "[0x")) {
        return take_site_figures(context, raw);
    }
    FrameLine *line = &context->token.frame;
    if ((context->state & (MAP | SITES)) == 0 || !take_frame_address(&raw, line)) {
        return context->state == MAP && take_range_line(context, raw);
    }
    if (context->state == MAP) {
        note_line(context);
        return fills_line(line, raw.at + strcspn(raw.at, "+[\\\n"));
    }
    const Id known = frame_table_find(&context->builder->pool->frames, line);
    if (known != NO_ID) {
        push_frame(context, known);
    } else if (fills_line(line, raw.at + plain_symbol_length(raw.at))) {
        add_frame(context);
    } else {
        return false;
    }
    return true;
}
