/* The reports of a log list their sites in much the same order, so each site's frames are guessed
 * from the report before. */
#include "parse/nmt/data.h"

#include "base/shortcuts.h"

enum {
    LASTING_SIGHTINGS = 3, /* a site that has come less often is not worth a copy of its lines */
    GUESS_BUDGET = 4 * 1024 * 1024 /* bytes for those copies; some 10,000 sites */
};

/* The site's lines, each with its line feed, in one block. NULL when memory runs out. */
static const Slice *print_site_lines(NmtData *nmt, const FrameTable *table, const Identity *site) {
    Arena *arena = &nmt->guess_texts;
    size_t room = 0;
    for (size_t i = 0; i < site->length; i++) {
        room += frame_table_print_size(table, site->key[i]);
    }
    nmt->guess_bytes += room;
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
    if (!NMTDIFF_SHORTCUTS) {
        return true;
    }
    nmt->predicted = pool_identity(pool, site);
    if (nmt->histories.items[site].sightings < LASTING_SIGHTINGS) {
        return true;
    }
    while (nmt->site_lines.count <= site) {
        if (!ARRAY_PUSH(nmt->site_lines, NULL)) {
            return false;
        }
    }
    const Slice **lines = &nmt->site_lines.items[site];
    if (*lines == NULL && nmt->guess_bytes < GUESS_BUDGET) {
        *lines = print_site_lines(nmt, &pool->frames, nmt->predicted);
    }
    context->guess = (Guess){*lines, *lines != NULL ? nmt->predicted->length : 0};
    return !nmt->guess_texts.failed;
}

void take_guessed_frames(Context *context, size_t count) {
    NmtData *nmt = context->data;
    for (size_t i = 0; i < count; i++) {
        frames_add_known(&nmt->frames, context->builder->pool, nmt->predicted->key[i]);
    }
    nmt->last_line = context->line->number;
}
