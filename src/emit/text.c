/* Aligned columns for a terminal and for awk alike. Every line that is not a row starts with #. */
#include "emit/cells.h"
#include "emit/formats.h"

enum {
    SPARKLINE_LENGTH = 24,
    SPARKLINE_STEPS = 8,
    GAP = 2,
    TERMINAL_LINES = 24,
    FIRST_WORD_FIELD = 5, /* level, category and trend are aligned left, and numbers right */
    CATEGORY_FIELD = 6,
    TREND_FIELD = 7
};

typedef struct {
    Writer *writer;
    const View *view;
    size_t widths[MAX_CELLS];
    size_t owed; /* spaces, written only if something follows them */
    size_t line_count;
} Layout;

static Cell size_cell(const char *name, Amount bytes, Amount unit) {
    return (Cell){name, .literal = numeral_scaled(bytes, unit)};
}

static Record fields_of(const View *view, const Row *row) {
    const Change *change = row->change;
    const Amount unit = view->options->scale;
    Record record = {{
        size_cell("change", change->delta.committed, unit),
        size_cell("before", change->before.committed, unit),
        size_cell(view_is_snapshot(view) ? "committed" : "after", change->after.committed, unit),
        size_cell("reserved", change_shown(change).reserved, unit),
        number_cell("count", change_shown(change).count),
        text_cell("level", level_names[row->level]),
        text_cell("category", row->category),
    }};
    Cell *last = &record.cells[TREND_FIELD];
    if (view_is_series(view)) {
        last[0] = text_cell("trend", trend_names[row->trend.kind]);
        last[1] = size_cell("per_hour", row->trend.per_hour, unit);
    } else if (view_has_sides(view)) {
        const Amount spread = amount_max(row->difference->spreads[0], row->difference->spreads[1]);
        last[0] = text_cell("result", significance_name(row->difference->significance));
        last[1] = size_cell("spread", spread, kind_is_count(row->kind) ? 1 : unit);
    }
    return record;
}

static void measure(Layout *layout, const Row *row) {
    const Record record = fields_of(layout->view, row);
    for (size_t i = 0; record.cells[i].name != NULL; i++) {
        const Cell *cell = &record.cells[i];
        const size_t length = strlen(row == &blank_row ? cell->name : cell_text(cell));
        layout->widths[i] = length > layout->widths[i] ? length : layout->widths[i];
    }
}

static void put_word(Layout *layout, const char *text) {
    put_spaces(layout->writer, layout->owed);
    put_replacing(layout->writer, text, ' ', "_");
    layout->owed = GAP;
}

/* With blank_row, the headings. */
static void put_fields(Layout *layout, const Row *row) {
    const Record record = fields_of(layout->view, row);
    for (size_t i = 0; record.cells[i].name != NULL; i++) {
        const char *text = row == &blank_row ? record.cells[i].name : cell_text(&record.cells[i]);
        text = text[0] != '\0' ? text : "-";
        const bool is_word = i >= FIRST_WORD_FIELD && i <= TREND_FIELD;
        const size_t padding = layout->widths[i] - strlen(text);
        layout->owed += is_word ? 0 : padding;
        put_word(layout, text);
        layout->owed += is_word ? padding : 0;
    }
}

/* Each block is the lowest value of a stretch of samples. A flat row stays at the bottom, since
 * with no axis its small changes would look large. */
static void put_sparkline(Writer *writer, const View *view, const Row *row) {
    const Figures *samples = view_samples(view, row);
    const size_t total = view->plan->count;
    const size_t count = total < SPARKLINE_LENGTH ? total : SPARKLINE_LENGTH;
    Amount floors[SPARKLINE_LENGTH];
    Amount low = INT64_MAX;
    Amount high = UNKNOWN;
    for (size_t i = 0; i < count; i++) {
        floors[i] = chart_extremes(row, samples, total * i / count, total * (i + 1) / count).low;
        low = is_known(floors[i]) ? amount_min(low, floors[i]) : low;
        high = amount_max(high, floors[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const bool rises = is_known(floors[i]) && row->trend.kind != TREND_FLAT;
        const int height = rises ? chart_position(floors[i], low, high) : 0;
        const int step = (height * (SPARKLINE_STEPS - 1) + CHART_SPAN / 2) / CHART_SPAN;
        const char block[] = {'\xe2', '\x96', (char)(0x81 + step), '\0'}; /* U+2581 and up */
        put(writer, is_known(floors[i]) ? block : "\xc2\xb7");
    }
}

static void put_remark(Layout *layout, const char *start, const char *text) {
    if (!layout->view->options->quiet) {
        put_format(layout->writer, "%s%s\n", start, text);
        layout->line_count++;
    }
}

static void put_row(Layout *layout, const Row *row) {
    const View *view = layout->view;
    layout->owed = 1;
    put_fields(layout, row);
    if (view_is_series(view)) {
        put_word(layout, "");
        put_sparkline(layout->writer, view, row);
    }
    if (row->site[0] != '\0') {
        put_word(layout, row->site);
    }
    if (row->level != LEVEL_SITE && kind_name(row->kind)[0] != '\0') {
        put_word(layout, kind_name(row->kind));
    }
    if (row->aside != NULL && !view->options->quiet) {
        put_format(layout->writer, "%*s(%s)", (int)layout->owed, "", row->aside);
    }
    put(layout->writer, "\n");
    layout->line_count++;
    for (size_t i = 0; view->options->stacks && i < row->frames.count; i++) {
        put_remark(layout, "#       ", row->frames.items[i]);
    }
}

static void put_heading(Layout *layout) {
    const char *unit = unit_name(layout->view->options->scale);
    size_t width = strlen("#(sizes in )") + strlen(unit);
    for (size_t i = 0; layout->widths[i] > 0; i++) {
        width += layout->widths[i] + GAP;
    }
    const bool has_room = width <= REMARK_COLUMNS;
    put_remark(layout, has_room ? "#" : "# Sizes in ", has_room ? "" : unit);
    put(layout->writer, "#");
    put_fields(layout, &blank_row);
    if (has_room) {
        put_format(layout->writer, "%*s(sizes in %s)", (int)layout->owed, "", unit);
    }
    put_remark(layout, "", "");
}

static void put_tables(Layout *layout) {
    const View *view = layout->view;
    measure(layout, &blank_row);
    for (size_t i = 0; i < view->rows.count; i++) {
        measure(layout, view->rows.items[i]);
    }
    if (!view->options->quiet) {
        put_heading(layout);
    }
    for (const Table *table = view->tables; table < view->tables + view->table_count; table++) {
        if (view->brevity == REMARKS_FULL && table != view->tables && table->rows.count > 0) {
            put_remark(layout, "#", "");
        }
        /* If no column follows, a long category in one table need not widen the others. */
        if (layout->widths[TREND_FIELD] == 0) {
            layout->widths[CATEGORY_FIELD] = strlen("-");
            for (size_t i = 0; i < table->rows.count; i++) {
                measure(layout, &table->rows.items[i]);
            }
        }
        for (size_t i = 0; i < table->rows.count; i++) {
            put_row(layout, &table->rows.items[i]);
        }
        if (table->footer != NULL) {
            put_remark(layout, "# ", table->footer);
        }
    }
}

void emit_text(Writer *writer, const View *view) {
    Layout layout = {writer, view, .widths = {8, 8, 8}}; /* the least for the first three sizes */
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
