/* The virtual memory map of a detail report. */
#include "parse/nmt/nmt.h"

/* What the scanners put in token->numbers. */
enum {
    COMMITTED_BYTES,
    ADDRESS_DIGITS
};

/* range = address " - 0x" address "] " word. Most lines that reach these rules are frames, so the
 * word's first letter is tested first. */
static inline bool take_range(Token *token, const char *word) {
    Slice *text = &token->after;
    const size_t digits = peek(*text, 8) == ' ' ? 8 : 16;
    if (peek(*text, 2 * digits + strlen(" - 0x] ")) != word[0] ||
        !take_address(text, digits, &token->start) || !take(text, " - 0x") ||
        !take_address(text, digits, &token->end)) {
        return false;
    }
    const uint64_t size = token->end - token->start;
    token->numbers[COMMITTED_BYTES] = size <= INT64_MAX ? (Amount)size : UNKNOWN;
    token->numbers[ADDRESS_DIGITS] = (Amount)digits;
    return take(text, "] ") && take(text, word);
}

bool scan_committed_range(Token *token) {
    return take_range(token, "committed ");
}

/* region = "[0x" address " - 0x" address "] reserved " ["and committed "] size " for " name */
bool scan_region(Token *token) {
    Slice *text = &token->after;
    if (!take_range(token, "reserved ")) {
        return false;
    }
    fields_clear(&token->fields, token->unit);
    token->numbers[COMMITTED_BYTES] =
        take(text, "and committed ") ? token->numbers[COMMITTED_BYTES] : 0;
    if (fields_take_size(text, &token->fields, &token->fields.values[FIELD_RESERVED].value) &&
        take(text, " for ")) {
        token->text = take_name_with(text, " ,-_");
        const char *from = slice_find(token->text, " from");
        token->text = slice_trim((Slice){token->text.at, from != NULL ? from : token->text.end});
    } else {
        token->expected = "a size, \"for\" and a category after \"reserved\"";
    }
    return true;
}

void note_line(Context *context) {
    nmt_of(context)->last_line = context->line->number;
}

/* From here on it is a detail report, whose lists are partial until they are checked. */
void open_map(Context *context) {
    context->builder->sample.lists[LIST_MALLOC_SITES].completeness = COMPLETENESS_PARTIAL;
    context->builder->sample.lists[LIST_MMAP_SITES].completeness = COMPLETENESS_PARTIAL;
    context->builder->sample.map.completeness = COMPLETENESS_PARTIAL;
    clear_frames(context->data);
    note_line(context);
}

void open_details(Context *context) {
    open_map(context);
    context->builder->sample.map.completeness = COMPLETENESS_WHOLE;
}

void add_region(Context *context) {
    NmtData *nmt = context->data;
    const Token *token = &context->token;
    const Id type = context_add_category(context, token->text);
    open_map(context);
    /* The printed size may be rounded up, and the addresses give the exact one. */
    const Amount printed = token->fields.values[FIELD_RESERVED].value;
    const uint64_t exact = token->end - token->start;
    nmt->mapped =
        amount_add(nmt->mapped, printed > 0 && exact < (uint64_t)printed ? (Amount)exact : printed);
    nmt->address_digits =
        nmt->address_digits != 0 ? nmt->address_digits : (size_t)token->numbers[ADDRESS_DIGITS];
    const Region region = {token->start, token->end, token->numbers[COMMITTED_BYTES],
                           category_owning(type), .is_stack = type == CATEGORY_THREAD_STACK};
    ARRAY_PUSH(context->arena, context->builder->sample.map.regions, region);
}

void add_committed_range(Context *context) {
    const MemoryMap *map = &context->builder->sample.map;
    const Token *token = &context->token;
    Region *region = map->regions.count > 0 ? &map->regions.items[map->regions.count - 1] : NULL;
    if (region != NULL && region->is_stack && token->start >= region->start &&
        token->end <= region->end) {
        region->resident = amount_min(amount_add(region->resident, token->numbers[COMMITTED_BYTES]),
                                      (Amount)((region->end - region->start) & INT64_MAX));
    }
    note_line(context);
}
