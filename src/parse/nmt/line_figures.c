#include "parse/nmt/line_figures.h"

static Value value_of(const Fields *fields, Field field) {
    return field == FIELD_NONE ? (Value){UNKNOWN, 0} : fields->values[field];
}

static LineFigures figures_of(Value committed, Value reserved, Value count) {
    const Figures now = {committed.value, reserved.value, count.value};
    return (LineFigures){
        now, figures_subtract(now, (Figures){committed.delta, reserved.delta, count.delta})};
}

LineFigures figures_of_memory(const Fields *fields) {
    const Value size = fields->values[FIELD_SIZE];
    if (!is_known(size.value)) {
        return figures_of(fields->values[FIELD_COMMITTED], fields->values[FIELD_RESERVED],
                          value_of(fields, FIELD_NONE));
    }
    LineFigures figures = figures_of(size, size, fields->values[FIELD_COUNT]);
    /* A count of 0 is left out, along with its delta. So is Arena Chunk's, whatever it is. */
    if (!is_known(figures.now.count) && size.value == 0) {
        figures.now.count = 0;
    }
    return figures;
}

LineFigures figures_of_info(const Fields *fields, Field size, Field count) {
    return figures_of(value_of(fields, size), value_of(fields, FIELD_NONE),
                      value_of(fields, count));
}

LineFigures figures_of_peak(const Fields *fields) {
    if (!fields->at_peak) {
        return figures_of_info(fields, FIELD_PEAK, FIELD_PEAK_COUNT);
    }
    const bool lone_size = is_known(fields->values[FIELD_SIZE].value);
    return figures_of_info(fields, lone_size ? FIELD_SIZE : FIELD_COMMITTED, FIELD_COUNT);
}
