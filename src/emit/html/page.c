/* One page with no scripts and no outside resources. Its first screen has the findings, and a
 * chart of the first finding. */
#include "emit/emitter.h"
#include "emit/html/html.h"
#include "emit/html/opening.h"
#include "emit/html/svg.h"

enum {
    DRAWN_FINDINGS = 5,
    MAX_CHARTS = 30
};

static void put_chart(Writer *writer, const View *view, const Row *row, const char *title,
                      bool is_marked) {
    const Amount limit = chart_limit(view, row);
    PUT_ALL(writer, "<figure class=\"chart", is_marked ? " growing" : "", "\">");
    html_element(writer, "<figcaption><b>", title, "</b> ");
    html_trend(writer, row);
    if (is_known(limit)) {
        PUT_ALL(writer, " <small class=\"limit\">dashed: the limit of ", numeral_size(limit).text,
                "</small>");
    }
    put(writer, "</figcaption>");
    svg_line_chart(writer, view, row);
    put(writer, "</figure>\n");
}

static const char *heading_of(const Finding *finding) {
    return finding->outcome == OUTCOME_UNCLEAR ? "Unclear" : "Harmless so far";
}

static void put_finding_bars(Writer *writer, const Findings *findings) {
    size_t drawn = 0;
    for (const Finding *each = findings->items;
         each < findings->items + findings->count && drawn < DRAWN_FINDINGS; each++) {
        const RowBar bar = bar_of_finding(findings, each);
        if (bar.is_drawn) {
            PUT_ALL(writer, drawn++ == 0 ? "<figure class=\"bars\">" : "",
                    is_suspect(each) ? "<div class=\"up\">" : "<div>");
            html_element(writer, "", each->brief, "");
            PUT_ALL(writer, " <small>", is_suspect(each) ? "" : heading_of(each), "</small>");
            svg_bar(writer, bar);
            put(writer, "</div>");
        }
    }
    put(writer, drawn > 0 ? "</figure>\n" : "");
}

static void put_leading_figures(Writer *writer, const View *view, const Opening *opening) {
    const Rows charts = opening->charts;
    put(writer, "<div class=\"charts\">\n");
    for (size_t i = 0; i < charts.count; i++) {
        const Row *row = &charts.items[i];
        put_chart(writer, view, row, opening->titles[i],
                  html_row_grows(row) || (i == 0 && opening->lead_grows));
    }
    if (charts.count == 0) {
        put_finding_bars(writer, &view->words.findings);
    }
    put(writer, "</div>\n");
}

static void put_warnings(Writer *writer, const View *view) {
    for (size_t i = 0; i < view->messages->list.count; i++) {
        const Message *message = &view->messages->list.items[i];
        if (message->severity == SEVERITY_WARNING) {
            html_message(writer, "<p class=\"warning\"><b>&#9888;</b> ", message->text, "</p>\n");
        }
    }
    for (size_t i = 0; i < view->limits.count; i++) {
        const LimitCheck *check = &view->limits.items[i];
        put(writer, check->result == RESULT_HELD ? "<p class=\"note\"><b>Limit passed</b> "
                    : check->result == RESULT_EXCEEDED
                        ? "<p class=\"warning\"><b>Limit exceeded</b> "
                        : "<p class=\"warning\"><b>Limit not judged</b> ");
        html_element(writer, "<code><span>", check->limit->option, "</span></code>: ");
        html_message(writer, "", check->reason, "</p>\n");
    }
}

static void put_steps(Writer *writer, const Finding *finding) {
    if (finding->next.count > 0) {
        html_element(writer,
                     finding->brief != NULL ? "<p class=\"advice\"><b>Next, for "
                                            : "<p class=\"advice\"><b>Next",
                     finding->brief != NULL ? finding->brief : "", ":</b>");
        for (size_t i = 0; i < finding->next.count; i++) {
            put(writer, " ");
            html_advice(writer, finding->next.items[i]);
        }
        put(writer, "</p>\n");
    }
}

static void put_remarks(Writer *writer, const Texts *remarks, const char *open) {
    for (size_t i = 0; i < remarks->count; i++) {
        html_message(writer, open, remarks->items[i], "</p>\n");
    }
}

static void put_top(Writer *writer, const View *view, const Opening *opening) {
    const Findings *findings = &view->words.findings;
    const Finding *second = findings->items + (findings->suspect_count > 0);
    const Finding *end = findings->items + findings->count;
    PUT_ALL(writer, "<header>\n<h1><a", opening->link != NULL ? " href=\"#" : "",
            opening->link != NULL ? opening->link : "", opening->link != NULL ? "\">" : ">");
    html_element(writer, "", view->words.lead.text, "</a></h1>\n");
    for (const Finding *each = second; each < end && (is_suspect(each) || each->headroom != NULL);
         each++) {
        html_element(writer, is_suspect(each) ? "<p class=\"finding\">" : "<p>", each->text,
                     "</p>\n");
    }
    put_leading_figures(writer, view, opening);
    put_warnings(writer, view);
    put_steps(writer, &view->words.lead);
    html_evidence(writer, opening->evidence);
    for (const Finding *each = second; each < end; each++) {
        if (is_suspect(each) || each->headroom != NULL) {
            put_steps(writer, each);
        } else if (each->balance != view->words.lead.balance) {
            PUT_ALL(writer, "<p class=\"soft\">", heading_of(each));
            html_element(writer, ": ", each->text, "</p>\n");
        }
    }
    put_remarks(writer, &view->words.headline, "<p>");
    put_remarks(writer, &view->words.sources, "<p class=\"soft\">");
    put_remarks(writer, &view->words.caveats, "<p class=\"note\">");
    put(writer, "</header>\n");
}

static void put_part_figures(Writer *writer, const View *view, const Node *node, Numeral percent) {
    const Numeral size = numeral_ratio(node->change.after.committed, MIB, 0);
    const Numeral change = numeral_signed(numeral_ratio(node_delta(node), MIB, 0));
    PUT_ALL(writer, "<td class=\"number\">", size.text, size.text[0] != '\0' ? " MB" : "&ndash;",
            "</td><td class=\"number wide\">", percent.text, percent.text[0] != '\0' ? "%" : "",
            "</td>");
    if (!view_is_snapshot(view)) {
        PUT_ALL(writer, "<td class=\"number\">", change.text,
                change.text[0] != '\0' ? " MB" : "&ndash;", "</td>");
    }
    put(writer, "</tr>\n");
}

/* The gap makes committed parts add up to the resident total. */
static void put_parts_total(Writer *writer, const View *view, const Parts *parts) {
    const Tree *tree = view->series->tree;
    const bool is_container = parts == &view->words.container_parts;
    const bool is_resident =
        is_known(sample_size(plan_last(view->plan), NO_ID, KIND_RESIDENT_TOTAL));
    const Node *total = is_container  ? tree_find_overall(tree, KIND_CONTAINER_TOTAL)
                        : is_resident ? tree_find_overall(tree, KIND_RESIDENT_TOTAL)
                                      : tree_category(tree, CATEGORY_TOTAL);
    if (total != NULL) {
        PUT_ALL(writer, "<tr class=\"total\"><th scope=\"row\">Total ",
                is_resident && !is_container ? "resident" : parts->measure, "</th>");
        put_part_figures(writer, view, total, (Numeral){""});
    }
}

static void put_breakdown(Writer *writer, const View *view, const Parts *parts, const char *id,
                          const char *title, const Node *target) {
    Stack stack;
    stack_areas(&stack, view, parts);
    if (parts->count == 0) {
        return;
    }
    PUT_ALL(writer, "<section id=\"", id, "\" class=\"parts\">\n<h2>", title, "</h2>\n");
    if (stack.count > 1) {
        put(writer, "<figure class=\"chart\">");
        svg_stacked_areas(writer, view, parts, &stack);
    } else {
        put(writer, "<figure class=\"stack\">");
        svg_stacked_bar(writer, parts);
    }
    PUT_ALL(writer, "</figure>\n<table>\n<thead><tr><th>part</th><th class=\"number\">",
            parts->measure, "</th><th class=\"number wide\">share</th>",
            view_is_snapshot(view) ? "" : "<th class=\"number\">change</th>",
            "</tr></thead>\n<tbody>\n");
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        if (each->is_shown) {
            PUT_ALL(writer, each->node == target ? "<tr id=\"lead\">" : "<tr>",
                    "<th scope=\"row\"><i class=\"", each->id, "\"></i>", each->title);
            html_element(writer, " <span class=\"soft\">", each->note, "</span></th>");
            put_part_figures(writer, view, each->node, each->percent);
        }
    }
    put_parts_total(writer, view, parts);
    put(writer, "</tbody>\n</table>\n</section>\n");
}

static bool deserves_chart(const Row *row) {
    const bool moved = row->trend.kind == TREND_NONE
                           ? amount_magnitude(row->change->delta.committed) > 0
                           : row->trend.kind != TREND_FLAT;
    return moved && kind_table[row->kind].charted;
}

/* The rows that are growing come first. */
static void put_charts(Writer *writer, const View *view, const Opening *opening) {
    size_t drawn = 0;
    for (int pass = 0; pass < 2 && view_is_series(view); pass++) {
        for (size_t i = 0; i < view->row_count && drawn < MAX_CHARTS; i++) {
            const Row *row = view_row(view, i);
            if (row->leads != (pass == 0) || !deserves_chart(row) || opening_draws(opening, row)) {
                continue;
            }
            if (drawn++ == 0) {
                put(writer,
                    "<section id=\"charts\">\n<h2>Over time</h2>\n<div class=\"charts\">\n");
            }
            put_chart(writer, view, row, html_row_title(row), html_row_grows(row));
        }
    }
    put(writer, drawn > 0 ? "</div>\n</section>\n" : "");
}

void emit_html(Writer *writer, const View *view) {
    Opening opening;
    if (!opening_build(&opening, view)) {
        writer->out_of_memory = true;
        return;
    }
    put(writer,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    html_title(writer, view->words.lead.text);
    put(writer, "<style>\n");
    put_style_sheet(writer);
    PUT_ALL(writer, "</style>\n</head>\n<body",
            view_is_series(view) || view_has_sides(view) ? " class=\"series\"" : "", ">\n");
    put_top(writer, view, &opening);
    put_breakdown(writer, view, &view->words.parts, "breakdown", "Where the memory is",
                  opening.target);
    put_breakdown(writer, view, &view->words.container_parts, "charge",
                  "What the container is charged", opening.target);
    for (size_t i = 0; i < view->table_count; i++) {
        html_table(writer, view, &view->tables[i], opening.target);
    }
    put_charts(writer, view, &opening);
    put(writer, "</body>\n</html>\n");
}
