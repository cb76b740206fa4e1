/* The page's tables. */
#include "emit/cells.h"
#include "emit/html/html.h"

enum {
    PRINTED_STACKS = 5,
    MAX_EVIDENCE = 8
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

/* "+48 blocks", or "" if there is no count to show. */
static const char *describe_count(Arena *arena, const Row *row) {
    const Amount count = change_shown(row->change).count;
    if (amount_magnitude(count) <= 0 || row->level == LEVEL_CATEGORY) {
        return "";
    }
    const Numeral number = row->change->status == STATUS_NONE
                               ? numeral_integer(count)
                               : numeral_signed(numeral_integer(count));
    const char *noun = kind_table[row->kind].counts;
    return noun == NULL && kind_is_count(row->kind)
               ? arena_format(arena, "%s", number.text)
               : arena_format(arena, "%s %s%s", number.text, noun != NULL ? noun : "block",
                              amount_magnitude(count) == 1 ? "" : "s");
}

/* The small text under a row's title. */
static void put_details(const Page *page, const Row *row) {
    const Status status = row->change->status;
    const char *example = row->kind == KIND_THREAD_GROUP && strchr(row->site, '*') != NULL
                              ? pool_example(page->view->tree->pool, row->site)
                              : NULL;
    const char *details[] = {
        row->category,
        plain_kind(row->kind),
        status == STATUS_SAME || status == STATUS_CHANGED ? "" : status_names[status],
        row->aside != NULL ? row->aside : "",
        example != NULL ? arena_format(page->view->arena, u8"such as \u201c%s\u201d", example) : "",
        describe_count(page->view->arena, row)};
    const char *separator = "";
    put(page->out, "<small>");
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        if (details[i][0] != '\0' && details[i] != html_row_title(row)) {
            html_element(page->out, separator, details[i], "");
            separator = " &middot; ";
        }
    }
    put(page->out, "</small>");
}

static void put_stack(Writer *out, const char *open, const Row *row, const char *close) {
    put(out, open);
    for (size_t i = 0; i < row->frames.count; i++) {
        html_element(out, "<li>", row->frames.items[i], "</li>");
    }
    put(out, close);
}

/* A closed stack is not printed, so the first few have a copy for paper. */
static void put_name(const Page *page, const Row *row, size_t index) {
    const bool opens = row->frames.count > 0;
    html_element(page->out, opens ? "<th scope=\"row\"><details><summary>" : "<th scope=\"row\">",
                 html_row_title(row), "");
    put_details(page, row);
    if (opens) {
        put_stack(page->out, "</summary><ol>", row, "</ol></details>");
    }
    if (opens && index < PRINTED_STACKS) {
        put_stack(page->out, "<ol class=\"paper\">", row, "</ol>");
    }
    put(page->out, "</th>");
}

static void put_number(Writer *out, const char *class, Numeral number, const char *unit) {
    put_format(out, "<td class=\"number%s%s\">%s%s</td>", class[0] != '\0' ? " " : "", class,
               number.text, number.text[0] != '\0' ? unit : "&ndash;");
}

/* The row is growing now, but ends no higher than it began. */
static bool rises_after_fall(const Row *row) {
    const Amount delta = node_value(row->node, row->change->delta);
    return row->trend.kind == TREND_GROWING && is_known(delta) && delta <= 0;
}

/* The row's change is only a swing, or noise. */
static bool is_chance(const Row *row) {
    return row->trend.kind == TREND_CHURN || rises_after_fall(row) ||
           (row->difference != NULL && row->difference->significance == DIFFERENCE_NOISE);
}

/* Colour says "look here". A change of under 1 MB does not deserve that, unless it is a count of
 * threads or loaders that keeps growing. */
static bool has_colour(const Row *row) {
    return !is_chance(row) && (amount_magnitude(row->change->delta.committed) >= MIB ||
                               (row->leads && kind_is_count(row->kind)));
}

bool html_row_grows(const Row *row) {
    return row->leads && has_colour(row);
}

void html_trend(Writer *out, const Row *row) {
    put_format(out, "%s <small>%s%s</small>",
               rises_after_fall(row) ? "up after a fall" : trend_names[row->trend.kind],
               numeral_change(row->trend.per_hour).text, is_known(row->trend.per_hour) ? "/h" : "");
}

static void put_significance(Writer *out, const Difference *difference) {
    const double p = difference->p;
    put_format(out, "%s <small class=\"wide\">", significance_name(difference->significance));
    if (difference->significance != DIFFERENCE_NONE) {
        put_format(out, "p %s",
                   p < 0.01   ? "&lt; 0.01"
                   : p < 0.05 ? "&lt; 0.05"
                              : numeral_ratio(amount_round(p * 100), 100, 2).text);
    }
    put(out, "</small>");
}

/* A total has no bar, since the bars of its parts would be too short beside it. */
static Amount bar_value(const Row *row) {
    return kind_table[row->kind].is_total || row->level == LEVEL_INFO
               ? UNKNOWN
               : change_shown(row->change).committed;
}

static void put_row(const Page *page, const Row *row, size_t index, BarScale scale) {
    Writer *out = page->out;
    const Change *change = row->change;
    const Amount delta = change->delta.committed;
    const bool is_snapshot = view_is_snapshot(page->view);
    const char *tone = !has_colour(row) || !is_known(delta) ? "" : delta < 0 ? "down" : "up";
    put_format(out, "<tr class=\"%s%s%s%s\"%s>", is_chance(row) ? "chance" : tone,
               row->site[0] != '\0' ? " named" : "", kind_table[row->kind].is_total ? " total" : "",
               html_row_grows(row) ? " growing" : "",
               row->node == page->target ? " id=\"lead\"" : "");
    put_name(page, row, index);
    const Numeral after = numeral_size(change->after.committed);
    put_number(out, "main", is_snapshot ? after : numeral_change(delta), "");
    put(out, "<td class=\"bar\">");
    svg_bar(out, scale, bar_value(row));
    put(out, "</td>");
    put_number(out, "wide",
               numeral_size(is_snapshot ? change->after.reserved : change->before.committed), "");
    put_number(out, "last", is_snapshot ? numeral_integer(change->after.count) : after, "");
    if (view_is_series(page->view) || view_has_sides(page->view)) {
        put(out, "<td class=\"spark\">");
        (row->difference != NULL ? svg_dots : svg_sparkline)(page, row);
        put(out, "</td><td class=\"trend\">");
        if (row->difference != NULL) {
            put_significance(out, row->difference);
        } else {
            html_trend(out, row);
        }
        put(out, "</td>");
    }
    put(out, "</tr>\n");
}

static void put_head(const Page *page, const ListInfo *list) {
    static const char *const last_headings[] = {
        [MODE_SNAPSHOT] = "count</th>",
        [MODE_PAIR] = "after</th>",
        [MODE_SERIES] =
            "after</th><th class=\"spark\">over time</th><th class=\"trend\">trend</th>",
        [MODE_SIDES] =
            "after</th><th class=\"spark\">processes</th><th class=\"trend\">difference</th>"};
    const bool is_snapshot = view_is_snapshot(page->view);
    put_format(
        page->out,
        "<table>\n<thead><tr><th><span class=\"paper\">%s</span></th>"
        "<th class=\"number main\">%s</th><th class=\"bar\"></th>"
        "<th class=\"number wide\">%s</th><th class=\"number last\">%s</tr></thead>\n<tbody>\n",
        list->title, is_snapshot ? list->size_heading : "change",
        is_snapshot ? "reserved" : "before", last_headings[page->view->plan->mode]);
}

/* The sample that lacks a row's figure, or some of its call sites; else NULL. */
static const PlanItem *find_lacking(const Plan *plan, const Table *table) {
    const PlanItem *ends[] = {plan->items, &plan->items[plan->count - 1]};
    for (size_t i = 0; i < table->rows.count; i++) {
        const Row *row = &table->rows.items[i];
        if (row->change->status == STATUS_UNKNOWN && row->level != LEVEL_INFO) {
            return ends[!is_known(node_value(row->node, row->change->after))];
        }
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if ((table->list == LIST_SUMMARY && ends[i]->cut) ||
            (table->list == LIST_MALLOC_SITES && ends[i]->sample->sites_cut)) {
            return ends[i];
        }
    }
    return NULL;
}

static void put_legend(const Page *page, const Table *table) {
    bool has_trend[TREND_CHURN + 1] = {false};
    bool has_negative_rest = false;
    for (size_t i = 0; i < table->rows.count; i++) {
        const Row *row = &table->rows.items[i];
        const Amount size = change_shown(row->change).committed;
        has_trend[row->trend.kind] = true;
        has_negative_rest |= row->level == LEVEL_REST && is_known(size) && size < 0;
    }
    put_format(
        page->out, "<p class=\"soft\">%s%s%s%s",
        has_trend[TREND_STEP] ? "<b>step</b>: it changed and then stayed level, as in warm-up. "
                              : "",
        has_trend[TREND_CHURN] ? "<b>churn</b>: it goes up and down, and does not keep rising. "
                               : "",
        has_negative_rest
            ? "A negative <b>rest</b> means that the listed sites count bytes that the category does not, such as other categories' arenas. "
            : "",
        view_has_sides(page->view)
            ? "Each dot is one process: BEFORE above, AFTER below. <b>noise</b>: processes differ this much by chance. "
            : "");
    html_message(page->out, "", table->footer != NULL ? table->footer : "", "</p>\n");
}

void html_table(const Page *page, const Table *table) {
    const Plan *plan = page->view->plan;
    const ListInfo *list = &list_table[table->list];
    const bool lacks_nmt =
        list->from_nmt && !plan_first(plan)->has_nmt && !plan_last(plan)->has_nmt;
    if ((table->rows.count == 0 && table->footer == NULL) || lacks_nmt) {
        return;
    }
    put_format(page->out, "<section id=\"%s\">\n<h2>%s</h2>\n", list->id, list->title);
    const PlanItem *lacking = find_lacking(plan, table);
    if (lacking != NULL) {
        const bool is_cut = lacking->cut || lacking->sample->sites_cut;
        html_element(
            page->out, is_cut ? "<p class=\"warning\"><b>Cut short</b> " : "<p class=\"note\">",
            lacking->sample->origin.place.file,
            " lacks some of this table. Missing data is shown as unknown, not as 0.</p>\n");
    }
    put_head(page, list);
    BarScale scale = {0, 0};
    for (size_t i = 0; i < table->rows.count; i++) {
        bar_scale_widen(&scale, bar_value(&table->rows.items[i]));
    }
    for (size_t i = 0; i < table->rows.count; i++) {
        const Row *row = &table->rows.items[i];
        if (!list->from_nmt && row->level == LEVEL_INFO &&
            (i == 0 || row[-1].level != LEVEL_INFO)) {
            put(page->out,
                "</tbody>\n<tbody class=\"apart\"><tr><th>These rows do not add to the total</th></tr>\n");
        }
        put_row(page, row, i, scale);
    }
    put(page->out, "</tbody>\n</table>\n");
    put_legend(page, table);
    put(page->out, "</section>\n");
}

static void put_part_figures(const Page *page, const Node *node, Numeral percent) {
    put_number(page->out, "", numeral_ratio(node->change.after.committed, MIB, 0), " MB");
    put_format(page->out, "<td class=\"number wide\">%s%s</td>", percent.text,
               percent.text[0] != '\0' ? "%" : "");
    if (!view_is_snapshot(page->view)) {
        put_number(page->out, "", numeral_signed(numeral_ratio(node_delta(node), MIB, 0)), " MB");
    }
    put(page->out, "</tr>\n");
}

void html_breakdown(const Page *page, const Parts *parts, const char *id, const char *title) {
    const View *view = page->view;
    if (parts->count == 0) {
        return;
    }
    put_format(page->out, "<section id=\"%s\" class=\"parts\">\n<h2>%s</h2>\n", id, title);
    svg_breakdown(page, parts);
    put_format(page->out,
               "<table>\n<thead><tr><th>part</th><th class=\"number\">%s</th>"
               "<th class=\"number wide\">share</th>%s</tr></thead>\n<tbody>\n",
               parts->measure, view_is_snapshot(view) ? "" : "<th class=\"number\">change</th>");
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        if (each->is_shown) {
            put_format(page->out, "<tr%s><th scope=\"row\"><i class=\"%s\"></i>%s",
                       each->node == page->target ? " id=\"lead\"" : "", each->id, each->title);
            html_element(page->out, " <span class=\"soft\">", each->note, "</span></th>");
            put_part_figures(page, each->node, each->percent);
        }
    }
    /* Committed parts add up to the resident total too, since the gap is one of them. */
    const Kind kind = parts == &view->words.parts ? KIND_RESIDENT_TOTAL : KIND_CONTAINER_TOTAL;
    const bool has_total = is_known(sample_size(plan_last(view->plan), NO_ID, kind));
    const Node *total = has_total || kind == KIND_CONTAINER_TOTAL
                            ? tree_find_overall(view->tree, kind)
                            : tree_category(view->tree, CATEGORY_TOTAL);
    if (total != NULL) {
        put_format(page->out, "<tr class=\"total\"><th scope=\"row\">Total %s</th>",
                   total->kind == KIND_RESIDENT_TOTAL ? "resident" : parts->measure);
        put_part_figures(page, total, (Numeral){""});
    }
    put(page->out, "</tbody>\n</table>\n</section>\n");
}

/* Adds the first thread group, loader or heap class that has this name and is not among the nodes.
 * Returns the new count. */
static size_t add_evidence(const Tree *tree, const char *name, const Node **nodes, size_t count) {
    for (List list = LIST_THREADS; list <= LIST_HEAP_CLASSES && count < MAX_EVIDENCE; list++) {
        for (const Node *node = tree->lists[list]; node != NULL; node = node->next) {
            bool is_new = strcmp(node->label, name) == 0;
            for (size_t i = 0; i < count; i++) {
                is_new &= nodes[i] != node;
            }
            if (is_new) {
                nodes[count] = node;
                return count + 1;
            }
        }
    }
    return count;
}

void html_evidence(const Page *page) {
    const Findings *findings = &page->view->words.findings;
    const Node *nodes[MAX_EVIDENCE];
    size_t count = 0;
    for (size_t i = 0; i < findings->suspect_count; i++) {
        for (size_t j = 0; j < findings->items[i].names.count; j++) {
            count = add_evidence(page->view->tree, findings->items[i].names.items[j], nodes, count);
        }
    }
    const char *opening =
        "<table id=\"evidence\">\n<thead><tr><th>Evidence</th><th class=\"number\">before</th><th class=\"number\">after</th></tr></thead>\n<tbody>\n";
    for (size_t i = 0; i < count; i++) {
        const Row row = row_make(page->view, nodes[i]);
        put_format(page->out, "%s<tr class=\"named\">", i == 0 ? opening : "");
        put_name(page, &row, 0);
        put_number(page->out, "", numeral_integer(row.change->before.count), "");
        put_number(page->out, "", numeral_integer(row.change->after.count), "");
        put(page->out, "</tr>\n");
    }
    put(page->out, count > 0 ? "</tbody>\n</table>\n" : "");
}
