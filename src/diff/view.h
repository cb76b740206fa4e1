/* What is shown, and in what order. Emitters read this and compute nothing. */
#ifndef NMT_DIFF_VIEW_H
#define NMT_DIFF_VIEW_H

#include "diff/limits.h"
#include "diff/row.h"
#include "diff/sources.h"

typedef enum {
    BLOCK_CATEGORIES,
    BLOCK_RESIDENT,
    BLOCK_SITES,
    BLOCK_COUNT
} BlockKind;

typedef struct {
    Rows rows;
    const char *more; /* what was left out, or NULL */
} Block;

typedef struct {
    const Settings *settings;
    const Input *inputs;
    size_t sample_count;

    Remarks headline;
    Remarks sources; /* the first and last report, and how their sites were paired */
    Remarks caveats; /* to be read before the rows */
    Remarks notes;
    Block blocks[BLOCK_COUNT];

    const char *rule; /* by which sites were paired; NULL if none were */
    Amount paired_bytes;
    Amount listed_bytes;

    const Judgement *limits; /* one for each in the settings */
    const Messages *messages;

    Tracer tracer;
} View;

/* The whole diff stage: timeline, tree, pairing, limits and view. All of it lives in the arena. */
bool view_build(View *view, const Context *context);

/* The one walk that every emitter makes: the rows of all blocks, in order. NULL past the end. */
const Row *view_row(const View *view, size_t index);

/* A row's figures in every sample, valid until the next call. */
const Figures *view_samples(const View *view, const Row *row);

static inline bool view_is_snapshot(const View *view) {
    return view->sample_count == 1;
}

static inline bool view_is_series(const View *view) {
    return view->sample_count >= 3;
}

/* What a row's trend follows: committed bytes, or the count of threads or classes. */
Amount view_value(const Row *row, Figures figures);

#endif
