#include "diff/site_key.h"

/* How far past its known frames the JVM's library may reach. */
#define LIBRARY_MARGIN ((uint64_t)(8 * MIB))

/* A frame's key is the wildcard, or the id of a text or an address, told apart by the lowest bit.
 */
enum {
    WILDCARD = 0
};

static Id text_key(Id text) {
    return text == NO_ID ? NO_ID : text * 2 + 2;
}

static Id key_of_address_id(Id address) {
    return address == NO_ID ? NO_ID : address * 2 + 1;
}

static Id address_key(KeyMaker *maker, uint64_t address) {
    return key_of_address_id(intern(&maker->addresses, &address, sizeof address));
}

bool site_keys_init(KeyMaker *maker, const Tree *tree) {
    const Plan *plan = tree->plan;
    *maker = (KeyMaker){.tree = tree,
                        .labels = {.borrows = true},
                        .frame_keys = ARENA_NEW(tree->arena, Id, pool_frame_count(tree->pool)),
                        .shifts = ARENA_NEW(tree->arena, uint64_t, plan->count),
                        .low = UINT64_MAX};
    if (maker->frame_keys == NULL || maker->shifts == NULL) {
        return false;
    }
    for (size_t i = 1; i < plan->count; i++) {
        const Link *link = &plan->items[i].link;
        const uint64_t earlier = maker->shifts[i - 1];
        maker->shifts[i] = earlier + link->shift;
        if (link->high > 0) {
            maker->low = link->low - earlier < maker->low ? link->low - earlier : maker->low;
            maker->high = link->high - earlier > maker->high ? link->high - earlier : maker->high;
        }
    }
    return true;
}

void site_keys_free(KeyMaker *maker) {
    interner_free(&maker->labels);
    interner_free(&maker->addresses);
}

/* Two static functions can share a name. Their sites would be rows that nothing tells apart, so
 * within one process an address stands for the text first seen at it. */
static Id key_by_address(KeyMaker *maker, const Frame *frame) {
    if (is_other_process(maker->tree->plan->relation)) {
        return key_of_address_id(frame->first_at_address);
    }
    Id *first = &maker->frame_keys[frame->first_at_address];
    *first = *first != 0 ? *first : text_key(frame->text_id) + 1;
    return *first - 1;
}

/* Generated code lies somewhere else in every run. */
static Id key_by_symbol(KeyMaker *maker, const Frame *frame, size_t sample_index) {
    if (frame->kind != FRAME_BARE) {
        return text_key(frame->text_id);
    }
    const uint64_t address = frame->address - maker->shifts[sample_index];
    const bool in_library =
        maker->low <= maker->high &&
        address - (maker->low - LIBRARY_MARGIN) <= maker->high - maker->low + 2 * LIBRARY_MARGIN;
    return in_library ? address_key(maker, address) : WILDCARD;
}

bool site_key_make(KeyMaker *maker, const Identity *site, Label label, size_t sample_index,
                   SiteKey *key) {
    const Match match = maker->tree->pairing.match;
    if (match == MATCH_NAME) {
        key->ids[0] = label.is_symbol
                          ? text_key(intern(&maker->labels, label.text, strlen(label.text)))
                          : WILDCARD;
        key->length = 1;
        key->kind = KEY_LABEL;
        return key->ids[0] != NO_ID;
    }
    key->length = site->length;
    key->kind = KEY_EXACT;
    for (size_t i = 0; i < site->length; i++) {
        Id *known = &maker->frame_keys[site->key[i]];
        if (*known == 0) {
            const Frame *frame = pool_frame(maker->tree->pool, site->key[i]);
            const Id id = match == MATCH_ADDRESS ? key_by_address(maker, frame)
                                                 : key_by_symbol(maker, frame, sample_index);
            if (id == NO_ID) {
                return false;
            }
            *known = id + 1;
        }
        key->ids[i] = *known - 1;
        key->kind = key->ids[i] == WILDCARD ? KEY_WITH_WILDCARD : key->kind;
    }
    return true;
}
