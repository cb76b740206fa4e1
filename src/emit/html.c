/* One page with no scripts and no outside resources. A report's text is written only through
 * put_text, and never inside a tag. */
#include "emit/cells.h"
#include "emit/emitter.h"
#include "emit/style.h"
#include "emit/svg.h"

static void put_text(Writer *writer, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (; *text != '\0'; text++) {
        const char *found = strchr(special, *text);
        if (found != NULL) {
            put(writer, entities[found - special]);
        } else {
            put_char(writer, *text);
        }
    }
}

static void put_element(Writer *writer, const char *open, const char *text, const char *close) {
    put(writer, open);
    put_text(writer, text);
    put(writer, close);
}

static void put_remarks(Writer *writer, const Texts *remarks, size_t first, const char *open) {
    for (size_t i = first; i < remarks->count; i++) {
        put_element(writer, open, remarks->items[i], "</p>\n");
    }
}

static void put_top(Writer *writer, const View *view) {
    put_element(writer, "<header>\n<h1>", view->words.lead.text, "</h1>\n");
    put_remarks(writer, &view->words.lead.next, 0, "<p>");
    for (size_t i = view->words.findings.suspect_count > 0; i < view->words.findings.count; i++) {
        put_element(writer, "<p class=\"note\">", view->words.findings.items[i].text, "</p>\n");
        put_remarks(writer, &view->words.findings.items[i].next, 0, "<p>");
    }
    put_remarks(writer, &view->words.headline, 0, "<p>");
    put_remarks(writer, &view->words.sources, 0, "<p class=\"soft\">");
    for (size_t i = 0; i < view->messages->list.count; i++) {
        const Message *message = &view->messages->list.items[i];
        if (message->severity == SEVERITY_WARNING) {
            put_element(writer, "<p class=\"note alarm\">", message->text, "</p>\n");
        }
    }
    for (size_t i = 0; i < view->limits.count; i++) {
        const Judgement *judgement = &view->limits.items[i];
        PUT_ALL(writer, "<p class=\"note", judgement->verdict != VERDICT_HELD ? " alarm" : "",
                "\"><b>Limit ", verdict_name(judgement->verdict), "</b> ");
        put_element(writer, "<code>", judgement->limit->option, "</code>: ");
        put_element(writer, "", judgement->reason, "</p>\n");
    }
    put_remarks(writer, &view->words.caveats, 0, "<p class=\"note caveat\">");

    put(writer, "</header>\n");
}

static const char *title_of(const Row *row) {
    if (row->site[0] != '\0') {
        return row->site;
    }
    if (row->level == LEVEL_REST) {
        return "(rest, not listed)";
    }
    return kind_name(row->kind)[0] == '\0' || row->kind == KIND_MAPPING ? row->category
                                                                        : kind_name(row->kind);
}

/* The title, and under it whatever else tells the row apart. */
static void put_name(Writer *writer, const Row *row) {
    const Status status = row->change->status;
    const char *title = title_of(row);
    const char *details[] = {row->category, kind_name(row->kind),
                             status == STATUS_NEW || status == STATUS_GONE ||
                                     status == STATUS_UNKNOWN
                                 ? status_name(status)
                                 : "",
                             row->aside != NULL ? row->aside : ""};
    put_element(writer, "<span class=\"name\">", title, "<small>");
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        if (details[i][0] != '\0' && details[i] != title) {
            put_element(writer, separator, details[i], "");
            separator = " &middot; ";
        }
    }
    const Amount blocks = change_shown(row->change).count;
    if (amount_magnitude(blocks) > 0 && row->level != LEVEL_CATEGORY) {
        const Numeral count = numeral_integer(blocks);
        PUT_ALL(writer, separator, (status == STATUS_NONE ? count : numeral_signed(count)).text,
                " ", kind_table[row->kind].counts != NULL ? kind_table[row->kind].counts : "block",
                amount_magnitude(blocks) == 1 ? "" : "s");
    }
    put(writer, "</small></span>");
}

static void put_number(Writer *writer, const char *classes, Numeral number) {
    PUT_ALL(writer, "<span class=\"number", classes, "\">",
            number.text[0] != '\0' ? number.text : "&ndash;", "</span>");
}

static void put_trend(Writer *writer, const Row *row) {
    PUT_ALL(writer, "<span class=\"trend\">", trend_name(row->trend.kind));
    if (is_known(row->trend.per_hour)) {
        PUT_ALL(writer, " <small>", numeral_change(row->trend.per_hour).text, "/h</small>");
    }
    put(writer, "</span>");
}

static void put_cells(Writer *writer, const View *view, const Row *row, BarScale scale) {
    const Change *change = row->change;
    const bool is_snapshot = view_is_snapshot(view);
    put_name(writer, row);
    put_number(writer, " main",
               is_snapshot ? numeral_size(change->after.committed)
                           : numeral_change(change->delta.committed));
    put(writer, "<span class=\"bar\">");
    svg_bar(writer, bar_of_row(view, row, scale));
    put(writer, "</span>");
    put_number(writer, "",
               numeral_size(is_snapshot ? change->after.reserved : change->before.committed));
    put_number(writer, "",
               is_snapshot ? numeral_integer(change->after.count)
                           : numeral_size(change->after.committed));
    if (view_is_series(view)) {
        put(writer, "<span class=\"spark\">");
        svg_sparkline(writer, view, row);
        put(writer, "</span>");
        put_trend(writer, row);
    }
}

static void put_row(Writer *writer, const View *view, const Row *row, BarScale scale) {
    const Amount delta = row->change->delta.committed;
    const bool opens = row->frame_count > 0;
    PUT_ALL(writer, opens ? "<details><summary" : "<div", " class=\"row",
            delta > 0                      ? " up"
            : is_known(delta) && delta < 0 ? " down"
                                           : "",
            kind_table[row->kind].is_total ? " total" : "", row->leads ? " growing" : "", "\">");
    put_cells(writer, view, row, scale);
    put(writer, opens ? "</summary><ol>" : "</div>\n");
    for (size_t i = 0; i < row->frame_count; i++) {
        put_element(writer, "<li>", row->frames[i], "</li>");
    }
    put(writer, opens ? "</ol></details>\n" : "");
}

static void put_table(Writer *writer, const View *view, const Table *table) {
    const ListInfo *list = &list_table[table->list];
    const bool is_snapshot = view_is_snapshot(view);
    if (table->rows.count == 0 && table->more == NULL) {
        return;
    }
    const BarScale scale = bar_scale_of(view, table);
    PUT_ALL(
        writer, "<section id=\"", list->id, "\">\n<h2>", list->title,
        "</h2>\n<div class=\"row head\"><span class=\"name\"></span><span class=\"number main\">",
        is_snapshot ? list->size_heading : "change", "</span><span>",
        is_snapshot && table->list == LIST_SUMMARY ? "within reserved" : "",
        "</span><span class=\"number\">", is_snapshot ? "reserved" : "before",
        "</span><span class=\"number\">", is_snapshot ? "blocks" : "after", "</span>",
        view_is_series(view)
            ? "<span class=\"spark\">over time</span><span class=\"trend\">trend</span>"
            : "",
        "</div>\n");
    for (size_t i = 0; i < table->rows.count; i++) {
        put_row(writer, view, &table->rows.items[i], scale);
    }
    if (table->more != NULL) {
        put_element(writer, "<p class=\"soft\">", table->more, "</p>\n");
    }
    put(writer, "</section>\n");
}

static void put_charts(Writer *writer, const View *view) {
    const ChartRows charts = chart_choose(view);
    if (charts.count == 0) {
        return;
    }
    put(writer, "<section id=\"charts\">\n<h2>Over time</h2>\n<div class=\"charts\">\n");
    for (size_t i = 0; i < charts.count; i++) {
        const Row *row = charts.rows[i];
        const bool has_rate = is_known(row->trend.per_hour);
        PUT_ALL(writer, row->leads ? "<figure class=\"growing\">" : "<figure>", "<figcaption><b>",
                row->level == LEVEL_RESIDENT ? "resident " : "");
        put_element(writer, "", title_of(row), "</b> ");
        PUT_ALL(writer, trend_name(row->trend.kind), has_rate ? " " : "",
                numeral_change(row->trend.per_hour).text, has_rate ? "/h" : "", "</figcaption>");
        svg_line_chart(writer, view, row);
        put(writer, "</figure>\n");
    }
    put(writer, "</div>\n</section>\n");
}

void emit_html(Writer *writer, const View *view) {
    put(writer,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    put_element(writer, "<title>nmtdiff: ", view->words.lead.text, "</title>\n<style>\n");
    put_style_sheet(writer);
    PUT_ALL(writer, "</style>\n</head>\n<body", view_is_series(view) ? " class=\"series\"" : "",
            ">\n");
    put_top(writer, view);
    put_charts(writer, view);
    for (size_t i = 0; i < view->table_count; i++) {
        put_table(writer, view, &view->tables[i]);
    }
    put(writer, "</body>\n</html>\n");
}
