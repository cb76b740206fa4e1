/* Aligned columns for a terminal and for awk alike. Every line that is not a row starts with #. */
#include "emit/cells.h"
#include "emit/emitter.h"
#include "view/chart.h"
#include "view/remarks.h"

enum {
    SPARKLINE_LENGTH = 24,
    LEAST_NUMBER_WIDTH = 8,
    GAP = 2,
    TERMINAL_LINES = 24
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
    size_t line_count;
} Layout;

static const char *heading_of(const View *view, Field field) {
    static const char *const headings[FIELD_END] = {
        "change", "before", "after", "reserved", "count", "level", "category", "trend", "per_hour"};
    if (view_has_sides(view) && field >= TREND) {
        return field == TREND ? "result" : "spread";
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
    layout->line_count++;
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
        layout->line_count++;
    }
}

static void put_heading(Layout *layout) {
    const char *unit = unit_name(layout->view->options->scale);
    size_t width = strlen("(sizes in )") + strlen(unit) + 1;
    for (Field field = CHANGE; field < layout->field_count; field++) {
        width += layout->widths[field] + GAP;
    }
    const bool has_room = width <= REMARK_COLUMNS;
    PUT_ALL(layout->writer, has_room ? "#" : "# Sizes in ", has_room ? "" : unit, "\n#");
    layout->owed = 0;
    for (Field field = CHANGE; field < layout->field_count; field++) {
        put_field(layout, field, heading_of(layout->view, field));
    }
    if (has_room) {
        put_word(layout, "(");
        PUT_ALL(layout->writer, "sizes in ", unit, ")");
    }
    put(layout->writer, "\n");
    layout->line_count += 2;
}

static void put_remark(Layout *layout, const char *start, const char *text) {
    if (!layout->view->options->quiet) {
        PUT_ALL(layout->writer, start, text, "\n");
        layout->line_count++;
    }
}

static void put_tables(Layout *layout) {
    const View *view = layout->view;
    measure(layout);
    if (!view->options->quiet) {
        put_heading(layout);
    }
    for (const Table *table = view->tables; table < view->tables + view->table_count; table++) {
        if (view->has_blank_lines && table != view->tables && table->rows.count > 0) {
            put_remark(layout, "#", "");
        }
        for (size_t i = 0; i < table->rows.count; i++) {
            put_row(layout, &table->rows.items[i]);
        }
        if (table->more != NULL) {
            put_remark(layout, "# ", table->more);
        }
    }
}

void emit_text(Writer *writer, const View *view) {
    Layout layout = {writer, view,
                     .field_count =
                         view_is_series(view) || view_has_sides(view) ? FIELD_END : TREND};
    for (size_t i = 0; i < view->remarks.count; i++) {
        put_remark(&layout, "", view->remarks.items[i]);
    }
    if (!view->options->brief) {
        put_tables(&layout);
    }
    /* In a terminal the first line has scrolled away by now. */
    if (layout.line_count > TERMINAL_LINES) {
        put_remark(&layout, "# ", view->words.lead.text);
    }
}
