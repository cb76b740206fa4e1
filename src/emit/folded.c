/* "category;part;outermost;...;innermost BEFORE AFTER", as flamegraph.pl reads it. */
#include "emit/formats.h"

/* Whether no other row divides the row's bytes. A part that can have sites is divided by them and
 * by its rest row, unless --category left out the sites that have no category. */
static bool is_leaf(const View *view, const Row *row) {
    const List sites = kind_table[row->kind].sites;
    const bool is_divided = tree_has_sites(view->tree) && sites != LIST_NONE &&
                            (view->chosen == NULL || !view->tree->pairing.untyped[sites]);
    return row->level == LEVEL_SITE || row->level == LEVEL_REST ||
           (kind_table[row->kind].adds_up && !is_divided);
}

static void put_frame(Writer *writer, const char *name) {
    put(writer, name[0] != '\0' ? ";" : "");
    put_replacing(writer, name, ';', ":");
}

static void put_path(Writer *writer, const Row *row) {
    if (!kind_is_from_nmt(row->kind)) {
        put(writer, list_table[kind_table[row->kind].list].id);
        put_frame(writer, kind_name(row->kind));
        put_frame(writer, row->category);
        put_frame(writer, row->site);
        return;
    }
    put_replacing(writer, row->category[0] != '\0' ? row->category : "(no category)", ';', ":");
    put_frame(writer, kind_name(row->kind));
    for (size_t i = row->frames.count; i > 0; i--) {
        put_frame(writer, row->frames.items[i - 1]);
    }
}

void emit_folded(Writer *writer, const View *view) {
    for (size_t i = 0; i < view->rows.count; i++) {
        const Row *row = view->rows.items[i];
        Amount before = row->change->before.committed;
        Amount after = row->change->after.committed;
        if (!view_is_snapshot(view)) {
            /* A frame cannot have a negative width. Raising both sides keeps the change. */
            const Amount lowest = amount_min(0, amount_min(before, after));
            before = amount_subtract(before, lowest);
            after = amount_subtract(after, lowest);
        }
        if (is_leaf(view, row) && (before > 0 || after > 0)) {
            put_path(writer, row);
            put_format(writer, "%s%s %s\n", is_known(before) ? " " : "",
                       numeral_integer(before).text, numeral_integer(after).text);
        }
    }
}
