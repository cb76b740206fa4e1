/* The widths of the frames of a flame graph. */
#ifndef NMT_VIEW_FLAME_H
#define NMT_VIEW_FLAME_H

#include "view/view.h"

/* A flame graph's figures: before and after, or in a snapshot one. None for a row that it skips. */
typedef struct {
    Amount widths[2];
    size_t count;
} FlameWidths;

FlameWidths flame_widths(const View *view, const Row *row);

#endif
