#include "emit/html/stack.h"

/* The sum of the first count parts in one sample. A negative part adds nothing. */
static Amount height_of(const Parts *parts, size_t count, size_t sample_index) {
    Amount sum = 0;
    for (size_t i = 0; i < count; i++) {
        const Amount bytes = parts->items[i].node->values[sample_index];
        sum = amount_add(sum, is_known(bytes) ? amount_max(bytes, 0) : UNKNOWN);
    }
    return sum;
}

Bar stack_bar(const Parts *parts, size_t index) {
    Amount ends[PART_COUNT + 1] = {0};
    for (size_t i = 0; i < parts->count; i++) {
        ends[i + 1] =
            amount_add(ends[i], amount_max(parts->items[i].node->change.after.committed, 0));
    }
    const int start = chart_position(ends[index], 0, ends[parts->count]);
    return (Bar){start, chart_position(ends[index + 1], 0, ends[parts->count]) - start};
}

void stack_areas(Stack *stack, const View *view, const Parts *parts) {
    const size_t total = view->plan->count;
    const size_t wanted = total < STACK_MAX_POINTS ? total : STACK_MAX_POINTS;
    size_t samples[STACK_MAX_POINTS];
    Amount highest = 0;
    stack->count = 0;
    for (size_t i = 0; view_is_series(view) && parts->count > 0 && i < wanted; i++) {
        const size_t sample_index = (total - 1) * i / (wanted - 1);
        stack->x[stack->count] = chart_sample_position(view, sample_index);
        samples[stack->count] = sample_index;
        highest = amount_max(highest, height_of(parts, parts->count, sample_index));
        stack->count +=
            stack->x[stack->count] >= 0 && is_known(height_of(parts, parts->count, sample_index));
    }
    stack->axis = chart_axis(0, highest);
    for (size_t part = 0; part < parts->count; part++) {
        for (size_t i = 0; i < stack->count; i++) {
            stack->tops[part][i] =
                chart_position(height_of(parts, part + 1, samples[i]), 0, stack->axis.high);
        }
    }
}
