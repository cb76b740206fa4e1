/* csv, by RFC 4180 with plain newlines, and tsv, which has no quoting. No text contains a tab or a
 * line end, since the reader and make_printable replace them. */
#include "emit/cells.h"
#include "emit/formats.h"

static void put_texts(Writer *writer, bool is_csv, const char *const *texts, size_t count) {
    bool quoted = false;
    for (size_t i = 0; is_csv && i < count; i++) {
        quoted = quoted || strpbrk(texts[i], ",\"") != NULL;
    }
    put(writer, quoted ? "\"" : "");
    /* A spreadsheet would run such a text as a formula. In tsv it would first remove a quote. */
    put(writer, strchr(is_csv ? "=+-@" : "=+-@\"", texts[0][0]) != NULL ? "'" : "");
    for (size_t i = 0; i < count; i++) {
        put(writer, i > 0 ? ";" : "");
        put_replacing(writer, texts[i], '"', quoted ? "\"\"" : "\"");
    }
    put(writer, quoted ? "\"" : "");
}

static void put_record(Writer *writer, bool is_csv, Record record) {
    for (const Cell *cell = record.cells; cell->name != NULL; cell++) {
        if (cell->text != NULL) {
            put_texts(writer, is_csv, &cell->text, 1);
        } else if (cell->list != NULL) {
            put_texts(writer, is_csv, cell->list->items, cell->list->count);
        } else {
            put(writer, is_csv || cell->literal.text[0] != '\0' ? cell->literal.text : "-");
        }
        put(writer, cell[1].name == NULL ? "\n" : is_csv ? "," : "\t");
    }
}

static void put_heading(Writer *writer, bool is_csv, const View *view, Record record) {
    for (const Cell *cell = record.cells; cell->name != NULL && !view->options->quiet; cell++) {
        put(writer, cell->name);
        put(writer, cell[1].name == NULL ? "\n" : is_csv ? "," : "\t");
    }
}

static Record record_of_sample(const View *view, const Row *row, size_t index, Figures figures) {
    return (Record){{
        number_cell("sample", (Amount)index + 1),
        {"time", .literal = moment_text(view->plan->items[index].sample->origin.time)},
        text_cell("level", level_names[row->level]),
        text_cell("category", row->category),
        text_cell("part", kind_name(row->kind)),
        number_cell("committed", figures.committed),
        number_cell("reserved", figures.reserved),
        number_cell("count", figures.count),
        text_cell("site", row->site),
        {"stack", .list = row->frames.count > 0 ? &row->frames : NULL},
    }};
}

static Record record_of_process(const Process *process) {
    return (Record){{
        text_cell("name", process->name),
        text_cell("verdict", process_state_names[process->state]),
        text_cell("kind", process->suspect->kind),
        number_cell("bytes", process->suspect->bytes),
        number_cell("bytes_per_hour", process->suspect->per_hour),
        text_cell("text", process->text),
    }};
}

static void put_table(Writer *writer, bool is_csv, const View *view) {
    if (view->fleet != NULL) {
        put_heading(writer, is_csv, view, record_of_process(view->fleet->processes.items));
        for (size_t i = 0; i < view->fleet->processes.count; i++) {
            put_record(writer, is_csv, record_of_process(&view->fleet->processes.items[i]));
        }
    } else if (view->options->samples) {
        put_heading(writer, is_csv, view, record_of_sample(view, &blank_row, 0, (Figures){0}));
        for (size_t i = 0; i < view->rows.count && !writer->failed; i++) {
            const Row *row = view->rows.items[i];
            const Figures *samples = view_samples(view, row);
            for (size_t j = 0; j < view->plan->count; j++) {
                put_record(writer, is_csv, record_of_sample(view, row, j, samples[j]));
            }
        }
    } else {
        put_heading(writer, is_csv, view, record_of_row(view, &blank_row));
        for (size_t i = 0; i < view->rows.count && !writer->failed; i++) {
            const Row *row = view->rows.items[i];
            put_record(writer, is_csv, record_of_row(view, row));
        }
    }
}

void emit_csv(Writer *writer, const View *view) {
    put_table(writer, true, view);
}

void emit_tsv(Writer *writer, const View *view) {
    put_table(writer, false, view);
}
