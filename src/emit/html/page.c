/* One page, with no scripts and no outside resources. */
#include "emit/html/html.h"

enum {
    MAX_CHARTS = 30
};

static bool deserves_chart(const Page *page, const Row *row) {
    const bool moved = row->trend.kind == TREND_NONE
                           ? amount_magnitude(row->change->delta.committed) > 0
                           : row->trend.kind != TREND_FLAT;
    return moved && kind_table[row->kind].charted && row->node != page->charted[0] &&
           row->node != page->charted[1];
}

/* The rows that are growing come first. */
static void put_charts(const Page *page) {
    const char *opening = "<section id=\"charts\">\n<h2>Over time</h2>\n<div class=\"charts\">\n";
    size_t drawn = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < page->view->rows.count && drawn < MAX_CHARTS; i++) {
            const Row *row = page->view->rows.items[i];
            if (row->leads == (pass == 0) && deserves_chart(page, row)) {
                put(page->out, drawn++ == 0 ? opening : "");
                html_chart(page, row, html_row_title(row), html_row_grows(row), UNKNOWN);
            }
        }
    }
    put(page->out, drawn > 0 ? "</div>\n</section>\n" : "");
}

void emit_html(Writer *writer, const View *view) {
    Page page = {writer, .view = view};
    put(writer,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<title>nmtdiff: ");
    html_escaped(writer, view->words.lead.text);
    put(writer, "</title>\n<style>\n");
    html_style_sheet(writer);
    put_format(writer, "</style>\n</head>\n<body%s>\n",
               view_is_series(view) || view_has_sides(view) ? " class=\"series\"" : "");
    html_header(&page);
    html_breakdown(&page, &view->words.parts, "breakdown", "Where the memory is");
    html_breakdown(&page, &view->words.container_parts, "charge", "What the container is charged");
    for (size_t i = 0; i < view->table_count; i++) {
        html_table(&page, &view->tables[i]);
    }
    if (view_is_series(view)) {
        put_charts(&page);
    }
    put(writer, "</body>\n</html>\n");
}
