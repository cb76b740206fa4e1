#include "parse/nmt_guess.h"

/* A site that has come less often is not worth spelling out. */
enum {
    LASTING_SIGHTINGS = 3
};

/* The site's lines, each with its line feed, in one block. NULL when memory runs out. */
static const Slice *spell_site(Arena *arena, const FrameTable *table, const Identity *site) {
    size_t room = 0;
    for (size_t i = 0; i < site->length; i++) {
        room += frame_table_print_size(table, site->key[i]);
    }
    Slice *lines = arena_reserve(arena, site->length, sizeof *lines);
    char *out = arena_reserve(arena, room, 1);
    if (arena->failed) {
        return NULL;
    }
    for (size_t i = 0; i < site->length; i++) {
        char *end = frame_table_print(table, site->key[i], out);
        lines[i] = (Slice){out, end};
        *end = '\n';
        out = end + 1;
    }
    return lines;
}

bool guess_site(Context *context, Id site) {
    NmtData *nmt = context->data;
    const Pool *pool = context->builder->pool;
    nmt->predicted = pool_identity(pool, site);
    if (nmt->histories.items[site].sightings < LASTING_SIGHTINGS) {
        return true;
    }
    while (nmt->frame_lines.count <= site) {
        if (!ARRAY_PUSH(nmt->frame_lines, NULL)) {
            return false;
        }
    }
    const Slice **lines = &nmt->frame_lines.items[site];
    *lines = *lines != NULL ? *lines : spell_site(&nmt->spellings, &pool->frames, nmt->predicted);
    context->guess = (Guess){*lines, *lines != NULL ? nmt->predicted->length : 0};
    return *lines != NULL;
}

void take_guessed_frames(Context *context, size_t count) {
    NmtData *nmt = context->data;
    for (size_t i = 0; i < count; i++) {
        frames_add_known(&nmt->frames, context->builder->pool, nmt->predicted->key[i]);
    }
    nmt->last_line = context->line->number;
}
