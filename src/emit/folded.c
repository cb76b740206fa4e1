/* "category;part;outermost;...;innermost BEFORE AFTER", as flamegraph.pl reads it. */
#include "emit/emitter.h"
#include "view/flame.h"

static void put_frame(Writer *writer, const char *name) {
    if (name[0] != '\0') {
        put(writer, ";");
        put_replacing(writer, name, ';', ":");
    }
}

static void put_path(Writer *writer, const Row *row) {
    if (!kind_is_from_nmt(row->kind)) {
        PUT_ALL(writer, list_table[kind_table[row->kind].list].id, ";", kind_name(row->kind));
        put_frame(writer, row->category);
        put_frame(writer, row->site);
        return;
    }
    put_replacing(writer, row->category[0] != '\0' ? row->category : "(no category)", ';', ":");
    put_frame(writer, kind_name(row->kind));
    for (size_t i = row->frame_count; i > 0; i--) {
        put_frame(writer, row->frames[i - 1]);
    }
}

void emit_folded(Writer *writer, const View *view) {
    for (size_t i = 0; i < view->row_count; i++) {
        const Row *row = view_row(view, i);
        const FlameWidths flame = flame_widths(view, row);
        if (flame.count > 0) {
            put_path(writer, row);
            for (size_t side = 0; side < flame.count; side++) {
                PUT_ALL(writer, " ", numeral_integer(flame.widths[side]).text);
            }
            put(writer, "\n");
        }
    }
}
