/* csv, by RFC 4180 with plain newlines, and tsv, which has no quoting. No text has a tab or a line
 * end in it: the byte rule and make_printable see to that. */
#include "emit/cells.h"
#include "emit/emitter.h"

static void put_texts(Writer *writer, bool is_csv, const char *const *texts, size_t count) {
    bool quoted = false;
    for (size_t i = 0; is_csv && i < count; i++) {
        quoted = quoted || strchr(texts[i], ',') != NULL || strchr(texts[i], '"') != NULL;
    }
    if (quoted) {
        put_char(writer, '"');
    }
    /* A spreadsheet would run it as a formula. In tsv it would first take a quote for quoting. */
    if (strchr(is_csv ? "=+-@" : "=+-@\"", texts[0][0]) != NULL) {
        put_char(writer, '\'');
    }
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            put_char(writer, ';');
        }
        put_replacing(writer, texts[i], '"', quoted ? "\"\"" : "\"");
    }
    if (quoted) {
        put_char(writer, '"');
    }
}

static void put_line(Writer *writer, bool is_csv, const Cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Cell *cell = &cells[i];
        if (cell_is_empty(*cell)) {
            if (!is_csv) {
                put_char(writer, '-');
            }
        } else if (cell->text != NULL) {
            put_texts(writer, is_csv, &cell->text, 1);
        } else if (cell->stack != NULL) {
            put_texts(writer, is_csv, cell->stack->frames, cell->stack->frame_count);
        } else {
            put(writer, numeral_integer(cell->number).text);
        }
        put_char(writer, (char)(i + 1 == count ? '\n' : is_csv ? ',' : '\t'));
    }
}

static void put_samples(Writer *writer, bool is_csv, const View *view, const Row *row) {
    const Figures *samples = view_samples(view, row);
    for (size_t i = 0; i < view->plan->count; i++) {
        const Numeral time = moment_text(view->words.inputs[i].origin.time);
        const Cell cells[] = {number_cell((Amount)i + 1),       text_cell(time.text),
                              cell_of(row, COLUMN_LEVEL),       cell_of(row, COLUMN_CATEGORY),
                              cell_of(row, COLUMN_PART),        number_cell(samples[i].committed),
                              number_cell(samples[i].reserved), number_cell(samples[i].count),
                              cell_of(row, COLUMN_SITE),        cell_of(row, COLUMN_STACK)};
        put_line(writer, is_csv, cells, COUNT_OF(cells));
    }
}

/* With no row, the header. */
static void put_row(Writer *writer, bool is_csv, Column end, const Row *row) {
    Cell cells[COLUMN_END];
    for (Column column = COLUMN_LEVEL; column < end; column++) {
        cells[column] = row != NULL ? cell_of(row, column) : text_cell(column_name(column));
    }
    put_line(writer, is_csv, cells, end);
}

static void put_table(Writer *writer, bool is_csv, const View *view) {
    const ViewOptions *options = view->options;
    if (!options->quiet && options->samples) {
        put_replacing(writer,
                      "sample,time,level,category,part,committed,reserved,count,site,stack\n", ',',
                      is_csv ? "," : "\t");
    } else if (!options->quiet) {
        put_row(writer, is_csv, column_end(view), NULL);
    }
    for (size_t i = 0; view_row(view, i) != NULL && !writer->failed; i++) {
        if (options->samples) {
            put_samples(writer, is_csv, view, view_row(view, i));
        } else {
            put_row(writer, is_csv, column_end(view), view_row(view, i));
        }
    }
}

void emit_csv(Writer *writer, const View *view) {
    put_table(writer, true, view);
}

void emit_tsv(Writer *writer, const View *view) {
    put_table(writer, false, view);
}

static void put_fleet(Writer *writer, bool is_csv, const Fleet *fleet, const ViewOptions *options) {
    put_replacing(writer, options->quiet ? "" : "name,verdict,kind,bytes,bytes_per_hour,text\n",
                  ',', is_csv ? "," : "\t");
    for (size_t i = 0; i < fleet->processes.count; i++) {
        const Process *process = &fleet->processes.items[i];
        const Finding *suspect = process->suspect != NULL
                                     ? process->suspect
                                     : &(Finding){"", OUTCOME_OK, UNKNOWN, UNKNOWN, .text = ""};
        const Cell cells[] = {
            text_cell(process->name),       text_cell(process_state_name(process->state)),
            text_cell(suspect->kind),       number_cell(suspect->bytes),
            number_cell(suspect->per_hour), text_cell(process->text)};
        put_line(writer, is_csv, cells, COUNT_OF(cells));
    }
}

void emit_fleet_csv(Writer *writer, const Fleet *fleet, const ViewOptions *options) {
    put_fleet(writer, true, fleet, options);
}

void emit_fleet_tsv(Writer *writer, const Fleet *fleet, const ViewOptions *options) {
    put_fleet(writer, false, fleet, options);
}
