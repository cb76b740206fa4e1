/* The page's tables. */

#include "emit/cells.h"
#include "emit/html/html.h"
#include "emit/html/svg.h"

enum {
    PRINTED_STACKS = 5
};

static const char *plain_kind(Kind kind) {
    return kind_table[kind].plain != NULL ? kind_table[kind].plain : kind_name(kind);
}

const char *html_row_title(const Row *row) {
    if (row->site[0] != '\0') {
        return row->site;
    }
    if (row->level == LEVEL_REST) {
        return "(rest, not listed)";
    }
    return kind_name(row->kind)[0] == '\0' || row->kind == KIND_MAPPING ? row->category
                                                                        : plain_kind(row->kind);
}

/* Whatever else tells the row apart. */
static void put_details(Writer *writer, const Row *row) {
    const Status status = row->change->status;
    const bool is_odd = status == STATUS_NEW || status == STATUS_GONE || status == STATUS_UNKNOWN;
    const char *details[] = {row->category, plain_kind(row->kind),
                             is_odd ? status_name(status) : "",
                             row->aside != NULL ? row->aside : ""};
    const char *separator = "";
    put(writer, "<small>");
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        if (details[i][0] != '\0' && details[i] != html_row_title(row)) {
            html_element(writer, separator, details[i], "");
            separator = " &middot; ";
        }
    }
    if (row->example != NULL) {
        html_element(writer, separator, "such as ", "");
        html_element(writer, "&ldquo;", row->example, "&rdquo;");
    }
    const Amount count = change_shown(row->change).count;
    if (amount_magnitude(count) > 0 && row->level != LEVEL_CATEGORY) {
        const char *noun = kind_table[row->kind].counts != NULL ? kind_table[row->kind].counts
                           : kind_is_count(row->kind)           ? NULL
                                                                : "block";
        PUT_ALL(writer, separator,
                (status == STATUS_NONE ? numeral_integer(count)
                                       : numeral_signed(numeral_integer(count)))
                    .text);
        if (noun != NULL) {
            PUT_ALL(writer, " ", noun, amount_magnitude(count) == 1 ? "" : "s");
        }
    }
    put(writer, "</small>");
}

static void put_stack(Writer *writer, const char *open, const Row *row) {
    put(writer, open);
    for (size_t i = 0; i < row->frame_count; i++) {
        html_element(writer, "<li>", row->frames[i], "</li>");
    }
    put(writer, "</ol>");
}

/* A closed stack does not print, so the first few have a copy for paper. */
static void put_name(Writer *writer, const Row *row, size_t index) {
    const bool opens = row->frame_count > 0;
    html_element(writer, opens ? "<th scope=\"row\"><details><summary>" : "<th scope=\"row\">",
                 html_row_title(row), "");
    put_details(writer, row);
    if (opens) {
        put_stack(writer, "</summary><ol>", row);
        put(writer, "</details>");
    }
    if (opens && index < PRINTED_STACKS) {
        put_stack(writer, "<ol class=\"paper\">", row);
    }
    put(writer, "</th>");
}

static void put_number(Writer *writer, const char *class, Numeral number) {
    PUT_ALL(writer, "<td class=\"number ", class, "\">",
            number.text[0] != '\0' ? number.text : "&ndash;", "</td>");
}

void html_trend(Writer *writer, const Row *row) {
    PUT_ALL(writer, row_rises_after_fall(row) ? "up after a fall" : trend_name(row->trend.kind),
            " <small>", numeral_change(row->trend.per_hour).text,
            is_known(row->trend.per_hour) ? "/h" : "", "</small>");
}

static void put_verdict(Writer *writer, const View *view, const Row *row) {
    put(writer, "<td class=\"spark\">");
    (view_has_sides(view) ? svg_dots : svg_sparkline)(writer, view, row);
    put(writer, "</td><td class=\"trend\">");
    if (row->difference != NULL) {
        PUT_ALL(writer, significance_name(row->difference->figures.significance),
                " <small class=\"wide\">");
        html_element(writer, row->difference->rough_p.text[0] != '\0' ? "p " : "",
                     row->difference->rough_p.text, "</small>");
    } else {
        html_trend(writer, row);
    }
    put(writer, "</td>");
}

/* Colour says "look here". A change of under 1 MB does not deserve that, unless it is a count of
 * threads or loaders that keeps growing. */
static bool has_colour(const Row *row) {
    return row_change_counts(row) && (amount_magnitude(row->change->delta.committed) >= MIB ||
                                      (row->leads && kind_is_count(row->kind)));
}

bool html_row_grows(const Row *row) {
    return row->leads && has_colour(row);
}

static void put_row(Writer *writer, const View *view, const Row *row, size_t index, BarScale scale,
                    bool is_target) {
    const Change *change = row->change;
    const Amount delta = change->delta.committed;
    const bool is_snapshot = view_is_snapshot(view);
    PUT_ALL(writer, "<tr class=\"",
            !row_change_counts(row)                ? "chance"
            : !has_colour(row) || !is_known(delta) ? ""
            : delta < 0                            ? "down"
                                                   : "up",
            row->site[0] != '\0' ? " named" : "", kind_table[row->kind].is_total ? " total" : "",
            html_row_grows(row) ? " growing" : "", is_target ? "\" id=\"lead\">" : "\">");
    put_name(writer, row, index);
    put_number(writer, "main",
               is_snapshot ? numeral_size(change->after.committed) : numeral_change(delta));
    put(writer, "<td class=\"bar\">");
    svg_bar(writer, bar_of_row(row, scale));
    put(writer, "</td>");
    put_number(writer, "wide",
               numeral_size(is_snapshot ? change->after.reserved : change->before.committed));
    put_number(writer, "last",
               is_snapshot ? numeral_integer(change->after.count)
                           : numeral_size(change->after.committed));
    if (view_is_series(view) || view_has_sides(view)) {
        put_verdict(writer, view, row);
    }
    put(writer, "</tr>\n");
}

static void put_head(Writer *writer, const View *view, const ListInfo *list) {
    const bool is_snapshot = view_is_snapshot(view);
    PUT_ALL(writer, "<table>\n<thead><tr><th><span class=\"paper\">", list->title,
            "</span></th><th class=\"number main\">", is_snapshot ? list->size_heading : "change",
            "</th><th class=\"bar\"></th><th class=\"number wide\">",
            is_snapshot ? "reserved" : "before", "</th><th class=\"number last\">",
            is_snapshot ? "count" : "after", "</th>");
    if (view_is_series(view) || view_has_sides(view)) {
        PUT_ALL(writer, "<th class=\"spark\">", view_has_sides(view) ? "processes" : "over time",
                "</th><th class=\"trend\">", view_has_sides(view) ? "difference" : "trend",
                "</th>");
    }
    put(writer, "</tr></thead>\n<tbody>\n");
}

/* The file whose figure a row lacks, or whose call sites are not all there; else NULL. */
static const PlanItem *find_lacking(const View *view, const Table *table) {
    const PlanItem *ends[] = {view->plan->items, &view->plan->items[view->plan->count - 1]};
    for (const Row *row = table->rows.items; row < table->rows.items + table->rows.count; row++) {
        if (row->change->status == STATUS_UNKNOWN && row->level != LEVEL_INFO) {
            return ends[!is_known(node_value(row->node, row->change->after))];
        }
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (table->list == LIST_SUMMARY
                ? ends[i]->cut
                : table->list == LIST_MALLOC_SITES && ends[i]->sample->sites_cut) {
            return ends[i];
        }
    }
    return NULL;
}

static void put_cut_mark(Writer *writer, const View *view, const Table *table) {
    const PlanItem *item = find_lacking(view, table);
    if (item != NULL) {
        const bool is_cut = item->cut || item->sample->sites_cut;
        html_element(writer,
                     is_cut ? "<p class=\"warning\"><b>Cut short</b> " : "<p class=\"note\">",
                     item->sample->origin.place.file,
                     " lacks some of this table. What is missing is unknown, and not 0.</p>\n");
    }
}

static void put_legend(Writer *writer, const View *view, const Table *table) {
    bool has_trend[TREND_CHURN + 1] = {false};
    bool has_negative_rest = false;
    for (const Row *row = table->rows.items; row < table->rows.items + table->rows.count; row++) {
        const Amount size = change_shown(row->change).committed;
        has_trend[row->trend.kind] = true;
        has_negative_rest |= row->level == LEVEL_REST && is_known(size) && size < 0;
    }
    PUT_ALL(
        writer, "<p class=\"soft\">",
        has_trend[TREND_STEP] ? "<b>step</b>: it moved and then levelled off, as in warm-up. " : "",
        has_trend[TREND_CHURN] ? "<b>churn</b>: it goes up and down, and does not keep rising. "
                               : "",
        has_negative_rest
            ? "A negative <b>rest</b> can be bytes that the listed sites count and the category does not, such as other categories' arenas. "
            : "",
        view_has_sides(view)
            ? "Each dot is one process: BEFORE above, AFTER below. <b>noise</b>: processes differ this much by chance. "
            : "");
    html_message(writer, "", table->more != NULL ? table->more : "", "</p>\n");
}

void html_table(Writer *writer, const View *view, const Table *table, const Node *target) {
    const ListInfo *list = &list_table[table->list];
    const bool lacks_nmt =
        list->from_nmt && !plan_first(view->plan)->has_nmt && !plan_last(view->plan)->has_nmt;
    if ((table->rows.count == 0 && table->more == NULL) || lacks_nmt) {
        return;
    }
    const BarScale scale = bar_scale_of(table);
    PUT_ALL(writer, "<section id=\"", list->id, "\">\n<h2>", list->title, "</h2>\n");
    put_cut_mark(writer, view, table);
    put_head(writer, view, list);
    for (size_t i = 0; i < table->rows.count; i++) {
        const Row *row = &table->rows.items[i];
        if (!list->from_nmt && row->level == LEVEL_INFO &&
            (i == 0 || row[-1].level != LEVEL_INFO)) {
            put(writer,
                "</tbody>\n<tbody class=\"apart\"><tr><th>These overlap the rows above, or lie outside them</th></tr>\n");
        }
        put_row(writer, view, row, i, scale, row->node == target);
    }
    put(writer, "</tbody>\n</table>\n");
    put_legend(writer, view, table);
    put(writer, "</section>\n");
}

void html_evidence(Writer *writer, Rows rows) {
    if (rows.count == 0) {
        return;
    }
    put(writer,
        "<table id=\"evidence\">\n<thead><tr><th>What this rests on</th><th class=\"number\">before</th><th class=\"number\">after</th></tr></thead>\n<tbody>\n");
    for (const Row *row = rows.items; row < rows.items + rows.count; row++) {
        put(writer, "<tr class=\"named\">");
        put_name(writer, row, 0);
        put_number(writer, "", numeral_integer(row->change->before.count));
        put_number(writer, "", numeral_integer(row->change->after.count));
        put(writer, "</tr>\n");
    }
    put(writer, "</tbody>\n</table>\n");
}
