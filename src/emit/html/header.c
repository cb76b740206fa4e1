/* The page's first screen: the findings, a chart of the first, and the warnings. */
#include "emit/html/html.h"

enum {
    DRAWN_FINDINGS = 5
};

void html_chart(const Page *page, const Row *row, const char *title, bool grows, Amount limit) {
    put_format(page->out, "<figure class=\"chart%s\">", grows ? " growing" : "");
    html_element(page->out, "<figcaption><b>", title, "</b> ");
    html_trend(page->out, row);
    if (is_known(limit)) {
        put_format(page->out, " <small class=\"limit\">dashed: the limit of %s</small>",
                   numeral_size(limit).text);
    }
    put(page->out, "</figcaption>");
    svg_line_chart(page, row, limit);
    put(page->out, "</figure>\n");
}

/* Draws the first line's figure, and returns its node or NULL. If the line has no figure, this
 * draws all memory outside the Java heap, or without NMT the resident total. */
static const Node *put_lead_chart(const Page *page) {
    const Tree *tree = page->view->tree;
    const Finding *lead = &page->view->words.lead;
    const Node *node = lead->headroom == NULL ? lead->chart : NULL;
    const char *title = lead->balance != NULL && node != NULL ? lead->brief : NULL;
    const Node *heap = tree_category(tree, CATEGORY_JAVA_HEAP);
    if (lead->chart == NULL && plan_has_nmt(tree->plan)) {
        const Node *total = tree_category(tree, CATEGORY_TOTAL);
        node = heap != NULL ? tree_subtract(tree, total, heap) : total;
        title = "outside Java Heap";
    } else if (lead->chart == NULL) {
        node = tree_find_overall(tree, KIND_RESIDENT_TOTAL);
    }
    if (node != NULL) {
        Row row = row_make(page->view, node);
        const bool grows = lead->balance != NULL && lead->balance->is_growing;
        row.trend.kind = grows ? TREND_GROWING : row.trend.kind;
        row.trend.per_hour = grows ? lead->per_hour : row.trend.per_hour;
        html_chart(page, &row, title != NULL ? title : html_row_title(&row),
                   grows || html_row_grows(&row), UNKNOWN);
    }
    return node;
}

/* Draws what counts against the memory limit, and returns its node or NULL. */
static const Node *put_limit_chart(const Page *page) {
    const Findings *findings = &page->view->words.findings;
    for (size_t i = 0; i < findings->count; i++) {
        const Headroom *room = findings->items[i].headroom;
        if (room != NULL && room->node != NULL) {
            const Row row = row_make(page->view, room->node);
            const char *title = room->is_whole_container
                                    ? "The container, without reclaimable memory"
                                : !room->is_resident ? "Total committed"
                                : room->files > 0    ? "Resident memory, without files"
                                                     : "Resident memory";
            html_chart(page, &row, title, html_row_grows(&row), room->limit);
            return room->node;
        }
    }
    return NULL;
}

static const char *heading_of(const Finding *finding) {
    return finding->outcome == OUTCOME_UNCLEAR ? "Unclear" : "Harmless so far";
}

/* Only a finding on an account has a bar. The bytes of the other findings are not growth. */
static void put_finding_bars(Writer *out, const Findings *findings) {
    const Finding *end = findings->items + findings->count;
    BarScale scale = {0, 0};
    for (const Finding *each = findings->items; each < end; each++) {
        bar_scale_widen(&scale, each->balance != NULL ? each->bytes : UNKNOWN);
    }
    size_t drawn = 0;
    for (const Finding *each = findings->items; each < end && drawn < DRAWN_FINDINGS; each++) {
        if (each->balance != NULL && is_known(each->bytes)) {
            put(out, drawn++ == 0 ? "<figure class=\"bars\">" : "");
            html_element(out, is_suspect(each) ? "<div class=\"up\">" : "<div>", each->brief, " ");
            html_element(out, "<small>", is_suspect(each) ? "" : heading_of(each), "</small>");
            svg_bar(out, scale, each->bytes);
            put(out, "</div>");
        }
    }
    put(out, drawn > 0 ? "</figure>\n" : "");
}

static void put_paragraphs(Writer *out, const char *open, Texts texts) {
    for (size_t i = 0; i < texts.count; i++) {
        html_message(out, open, texts.items[i], "</p>\n");
    }
}

static void put_limits(Writer *out, const LimitChecks *limits) {
    static const char *const openings[] = {
        [RESULT_HELD] = "<p class=\"note\"><b>Limit passed</b> ",
        [RESULT_EXCEEDED] = "<p class=\"warning\"><b>Limit exceeded</b> ",
        [RESULT_UNJUDGED] = "<p class=\"warning\"><b>Limit not judged</b> "};
    for (size_t i = 0; i < limits->count; i++) {
        put(out, openings[limits->items[i].result]);
        html_element(out, "<code><span>", limits->items[i].limit->option, "</span></code>: ");
        html_message(out, "", limits->items[i].reason, "</p>\n");
    }
}

static void put_advice(const Page *page, const Finding *finding) {
    if (finding->next.count > 0) {
        put(page->out, "<p class=\"advice\"><b>Next");
        if (finding->brief != NULL) {
            html_element(page->out, ", for ", finding->brief, "");
        }
        put(page->out, ":</b> ");
        html_advice(page->out, texts_join(page->view->arena, finding->next, " "));
        put(page->out, "</p>\n");
    }
}

void html_header(Page *page) {
    Writer *out = page->out;
    const Explanation *words = &page->view->words;
    const Finding *second = words->findings.items + (words->findings.suspect_count > 0);
    const Finding *end = words->findings.items + words->findings.count;
    const char *link = html_find_link(page);
    put(out, "<header>\n<h1><a");
    if (link != NULL) {
        put_format(out, " href=\"#%s\"", link);
    }
    html_element(out, ">", words->lead.text, "</a></h1>\n");
    for (const Finding *each = second; each < end && (is_suspect(each) || each->headroom != NULL);
         each++) {
        html_element(out, is_suspect(each) ? "<p class=\"finding\">" : "<p>", each->text, "</p>\n");
    }
    put(out, "<div class=\"charts\">\n");
    if (view_is_series(page->view)) {
        page->charted[0] = put_lead_chart(page);
        page->charted[1] = put_limit_chart(page);
    }
    if (page->charted[0] == NULL && page->charted[1] == NULL) {
        put_finding_bars(out, &words->findings);
    }
    put(out, "</div>\n");
    put_paragraphs(out, "<p class=\"warning\"><b>&#9888;</b> ", page->view->warnings);
    put_limits(out, &page->view->limits);
    put_advice(page, &words->lead);
    html_evidence(page);
    for (const Finding *each = second; each < end; each++) {
        if (is_suspect(each) || each->headroom != NULL) {
            put_advice(page, each);
        } else if (each->balance != words->lead.balance) {
            html_element(out, "<p class=\"soft\">", heading_of(each), ": ");
            html_element(out, "", each->text, "</p>\n");
        }
    }
    put_paragraphs(out, "<p>", words->headline);
    put_paragraphs(out, "<p class=\"soft\">", words->sources);
    put_paragraphs(out, "<p class=\"note\">", words->caveats);
    put(out, "</header>\n");
}
