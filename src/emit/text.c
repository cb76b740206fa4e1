/* Aligned columns for a terminal and for awk alike. Every line that is not a row starts with #. */
#include "emit/cells.h"
#include "emit/emitter.h"
#include "view/chart.h"

enum {
    SPARKLINE_LENGTH = 24,
    LEAST_NUMBER_WIDTH = 8,
    GAP = 2,
    PART_COLUMN = 25, /* where the size of a part ends */
    ADVISED_SUSPECTS = 3
};

typedef enum {
    CHANGE,
    BEFORE,
    AFTER,
    RESERVED,
    COUNT,
    LEVEL,
    CATEGORY,
    TREND,
    RATE,
    FIELD_END
} Field;

typedef struct {
    Writer *writer;
    const View *view;
    size_t field_count;
    size_t widths[FIELD_END];
    size_t owed; /* blanks, written only if something follows them */
} Layout;

static const char *heading_of(const View *view, Field field) {
    static const char *const headings[FIELD_END] = {
        "change", "before", "after", "reserved", "count", "level", "category", "trend", "per_hour"};
    if (view_has_sides(view) && field >= TREND) {
        return field == TREND ? "difference" : "spread";
    }
    return field == AFTER && view_is_snapshot(view) ? "committed" : headings[field];
}

static bool is_number(Field field) {
    return field != LEVEL && field != CATEGORY && field != TREND;
}

/* The text may live in *number. */
static const char *field_of(const View *view, const Row *row, Field field, Numeral *number) {
    const Change *change = row->change;
    const Figures moved = change_shown(change);
    const Amount sizes[FIELD_END] = {[CHANGE] = change->delta.committed,
                                     [BEFORE] = change->before.committed,
                                     [AFTER] = change->after.committed,
                                     [RESERVED] = moved.reserved,
                                     [RATE] = row->trend.per_hour};
    const char *text = number->text;
    if (row->difference != NULL && field >= TREND) {
        const Difference *difference = &row->difference->figures;
        *number = numeral_scaled(amount_max(difference->spreads[0], difference->spreads[1]),
                                 kind_is_count(row->kind) ? 1 : view->options->scale);
        text = field == TREND ? significance_name(difference->significance) : text;
    } else if (field == COUNT) {
        *number = numeral_integer(moved.count);
    } else if (is_number(field)) {
        *number = numeral_scaled(sizes[field], view->options->scale);
    } else {
        text = field == LEVEL      ? level_name(row->level)
               : field == CATEGORY ? row->category
                                   : trend_name(row->trend.kind);
    }
    return text[0] != '\0' ? text : "-";
}

static void measure(Layout *layout) {
    for (Field field = CHANGE; field < layout->field_count; field++) {
        size_t width = strlen(heading_of(layout->view, field));
        width = (field == CHANGE || field == BEFORE || field == AFTER) && width < LEAST_NUMBER_WIDTH
                    ? LEAST_NUMBER_WIDTH
                    : width;
        for (size_t i = 0; view_row(layout->view, i) != NULL; i++) {
            Numeral number;
            const size_t length =
                strlen(field_of(layout->view, view_row(layout->view, i), field, &number));
            width = length > width ? length : width;
        }
        layout->widths[field] = width;
    }
}

static void put_word(Layout *layout, const char *text) {
    put_spaces(layout->writer, layout->owed);
    put_replacing(layout->writer, text, ' ', "_");
    layout->owed = GAP;
}

static void put_field(Layout *layout, Field field, const char *text) {
    const size_t padding = layout->widths[field] - strlen(text);
    layout->owed += is_number(field) ? padding : 0;
    put_word(layout, text);
    layout->owed += is_number(field) ? 0 : padding;
}

static void put_sparkline(Layout *layout, const Row *row) {
    int steps[SPARKLINE_LENGTH];
    const size_t length = chart_sparkline(layout->view, row, steps, SPARKLINE_LENGTH);
    put_word(layout, "");
    for (size_t i = 0; i < length; i++) {
        const char block[] = {'\xe2', '\x96', (char)(0x81 + steps[i]), '\0'}; /* U+2581 and up */
        put(layout->writer, steps[i] >= 0 ? block : "\xc2\xb7");
    }
}

static void put_row(Layout *layout, const Row *row) {
    const ViewOptions *options = layout->view->options;
    layout->owed = 1;
    for (Field field = CHANGE; field < layout->field_count; field++) {
        Numeral number;
        put_field(layout, field, field_of(layout->view, row, field, &number));
    }
    if (view_is_series(layout->view)) {
        put_sparkline(layout, row);
    }
    if (row->site[0] != '\0') {
        put_word(layout, row->site);
    }
    if (row->level != LEVEL_SITE && kind_name(row->kind)[0] != '\0') {
        put_word(layout, kind_name(row->kind));
    }
    if (row->aside != NULL && !options->quiet) {
        put_word(layout, "(");
        PUT_ALL(layout->writer, row->aside, ")");
    }
    put(layout->writer, "\n");
    for (size_t i = 0; options->stacks && !options->quiet && i < row->frame_count; i++) {
        PUT_ALL(layout->writer, "#       ", row->frames[i], "\n");
    }
}

static void put_heading(Layout *layout) {
    put(layout->writer, "#");
    layout->owed = 0;
    for (Field field = CHANGE; field < layout->field_count; field++) {
        put_field(layout, field, heading_of(layout->view, field));
    }
    put_word(layout, "(");
    PUT_ALL(layout->writer, "sizes in ", unit_name(layout->view->options->scale), ")\n");
}

static void put_remarks(Writer *writer, const Texts *remarks) {
    for (size_t i = 0; i < remarks->count; i++) {
        put(writer, "# ");
        put_replacing(writer, remarks->items[i], '\n', "\n#   ");
        put(writer, "\n");
    }
}

static void put_paragraph(Writer *writer, const Texts *remarks) {
    put(writer, remarks->count > 0 ? "#\n" : "");
    put_remarks(writer, remarks);
}

static void put_finding(Writer *writer, const Finding *finding, bool with_steps) {
    PUT_ALL(writer, "# ", finding->text, "\n");
    for (size_t i = 0; with_steps && i < finding->next.count; i++) {
        PUT_ALL(writer, "#   ", finding->next.items[i], "\n");
    }
}

static void put_findings(Writer *writer, const Explanation *words) {
    const Findings *findings = &words->findings;
    put_finding(writer, &words->lead, true);
    for (size_t i = 1; i < findings->suspect_count; i++) {
        put_finding(writer, &findings->items[i],
                    i < ADVISED_SUSPECTS || findings->items[i].headroom != NULL);
    }
    bool has_harmless = false;
    for (const Finding *each = findings->items + findings->suspect_count;
         each < findings->items + findings->count; each++) {
        if (each->headroom != NULL) {
            put_finding(writer, each, true);
        } else if (each->outcome == OUTCOME_OK) {
            PUT_ALL(writer, has_harmless ? ", " : "# Harmless so far: ", each->brief);
            has_harmless = true;
        } else if (each->balance != words->lead.balance) {
            PUT_ALL(writer, "# Unclear: ", each->brief, ".\n");
        }
    }
    put(writer, has_harmless ? ".\n" : "");
    put(writer, "#\n");
}

static void put_padded(Writer *writer, const char *text, size_t width, const char *unit) {
    const size_t length = text[0] != '\0' ? strlen(text) + strlen(unit) : 0;
    put_spaces(writer, length < width ? width - length : 1);
    PUT_ALL(writer, text, length > 0 ? unit : "");
}

static void put_parts(Writer *writer, const View *view, const Parts *parts) {
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        if (!each->is_shown) {
            continue;
        }
        const bool has_note = each->note[0] != '\0';
        PUT_ALL(writer, "#   ", each->title);
        put_padded(writer, each->megabytes.text, PART_COLUMN - strlen(each->title), " MB");
        put_padded(writer, each->percent.text, strlen(" 100%"), "%");
        if (!view_is_snapshot(view) && (has_note || each->change.text[0] != '\0')) {
            put_padded(writer, each->change.text, strlen("  +1000 MB"), " MB");
        }
        PUT_ALL(writer, has_note ? "  " : "", each->note, "\n");
    }
}

static void put_opening(Writer *writer, const View *view) {
    put_findings(writer, &view->words);
    put_remarks(writer, &view->words.headline);
    put_parts(writer, view, &view->words.parts);
    if (view->words.container_total != NULL) {
        PUT_ALL(writer, "# ", view->words.container_total, "\n");
        put_parts(writer, view, &view->words.container_parts);
    }
    put_remarks(writer, &view->words.sources);
    for (const LimitCheck *each = view->limits.items;
         each < view->limits.items + view->limits.count; each++) {
        if (each->result == RESULT_HELD) {
            PUT_ALL(writer, "# ", each->limit->option, " passes: ", each->reason, "\n");
        }
    }
    put_paragraph(writer, &view->words.caveats);
}

void emit_text(Writer *writer, const View *view) {
    const bool quiet = view->options->quiet;
    Layout layout = {
        writer, view, view_is_series(view) || view_has_sides(view) ? FIELD_END : TREND, {0}, 0};
    if (!quiet) {
        put_opening(writer, view);
    }
    if (view->options->brief) {
        return;
    }
    measure(&layout);
    if (!quiet) {
        put(writer, "#\n");
        put_heading(&layout);
    }
    for (const Table *table = view->tables; table < view->tables + view->table_count; table++) {
        put(writer, !quiet && table != view->tables && table->rows.count > 0 ? "#\n" : "");
        for (size_t i = 0; i < table->rows.count; i++) {
            put_row(&layout, &table->rows.items[i]);
        }
        if (!quiet && table->more != NULL) {
            PUT_ALL(writer, "# ", table->more, "\n");
        }
    }
}
