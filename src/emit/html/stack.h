/* The geometry of the breakdown: one stacked bar, and in a series stacked areas. */
#ifndef NMT_EMIT_HTML_STACK_H
#define NMT_EMIT_HTML_STACK_H

#include "emit/html/bars.h"
#include "emit/html/plot.h"

/* Where a part lies on the bar. A negative part has no length. */
Bar stack_bar(const Parts *parts, size_t index);

enum {
    STACK_MAX_POINTS = 120
};

/* For each part, the top of its area: it and all larger parts. The points are those of a Plot. */
typedef struct {
    Axis axis;
    int x[STACK_MAX_POINTS];
    int tops[PART_COUNT][STACK_MAX_POINTS];
    size_t count; /* under 2 if too few samples have all parts */
} Stack;

void stack_areas(Stack *stack, const View *view, const Parts *parts);

#endif
