/* "category;part;outermost;...;innermost BEFORE AFTER", as flamegraph.pl reads it. */
#include "emit/emit.h"

static void put_frame(Writer *writer, const char *name) {
    if (name[0] != '\0') {
        put(writer, ";");
        put_replacing(writer, name, ';', ":");
    }
}

static void put_path(Writer *writer, const Row *row) {
    if (row->level == LEVEL_RESIDENT) {
        PUT_ALL(writer, "resident;", part_name(row->part));
        put_frame(writer, row->category);
        put_frame(writer, row->site);
        return;
    }
    put_replacing(writer, row->category[0] != '\0' ? row->category : "(no category)", ';', ":");
    put_frame(writer, part_name(row->part));
    for (size_t i = row->frame_count; i > 0; i--) {
        put_frame(writer, row->frames[i - 1]);
    }
}

void emit_folded(Writer *writer, const View *view) {
    for (size_t i = 0; view_row(view, i) != NULL; i++) {
        const Row *row = view_row(view, i);
        const Change *change = row->change;
        /* A frame cannot have a negative width, so both sides are raised, which keeps the change.
         */
        const Amount before = view_is_snapshot(view) ? 0 : change->before.committed;
        const Amount lowest = amount_min(0, amount_min(before, change->after.committed));
        const Amount widths[] = {amount_subtract(before, lowest),
                                 amount_subtract(change->after.committed, lowest)};
        if (row->is_leaf && (widths[1] > 0 || (widths[0] > 0 && !view_is_snapshot(view)))) {
            put_path(writer, row);
            for (size_t side = view_is_snapshot(view) ? 1 : 0; side < COUNT_OF(widths); side++) {
                PUT_ALL(writer, " ", numeral_integer(widths[side]).text);
            }
            put(writer, "\n");
        }
    }
}
