#include "view/flame.h"

/* A frame cannot have a negative width, so both sides are raised, which keeps the change. */
FlameWidths flame_widths(const View *view, const Row *row) {
    const Amount after = row->change->after.committed;
    if (view_is_snapshot(view)) {
        return (FlameWidths){{after}, row->is_leaf && after > 0 ? 1 : 0};
    }
    const Amount before = row->change->before.committed;
    const Amount lowest = amount_min(0, amount_min(before, after));
    FlameWidths flame = {{amount_subtract(before, lowest), amount_subtract(after, lowest)}, 0};
    flame.count = row->is_leaf && (flame.widths[0] > 0 || flame.widths[1] > 0) ? 2 : 0;
    return flame;
}
