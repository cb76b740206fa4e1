/* One object, with one row a line. Every text is valid UTF-8 with no control code by now, apart
 * from the line breaks in remarks. */
#include "emit/cells.h"
#include "emit/emitter.h"

static void put_escaped(Writer *writer, const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\') {
            put_char(writer, '\\');
        }
        put_char(writer, *(*text == '\n' ? " " : text));
    }
}

static void put_string(Writer *writer, const char *text) {
    put_char(writer, '"');
    put_escaped(writer, text);
    put_char(writer, '"');
}

static void put_strings(Writer *writer, const char *const *texts, size_t count,
                        const char **separator) {
    for (size_t i = 0; i < count; i++) {
        put(writer, *separator);
        put_string(writer, texts[i]);
        *separator = ", ";
    }
}

static void put_cell(Writer *writer, Cell cell) {
    if (cell_is_empty(cell)) {
        put(writer, "null");
    } else if (cell.is_decimal) {
        put(writer, cell.text);
    } else if (cell.text != NULL) {
        put_string(writer, cell.text);
    } else if (cell.stack != NULL) {
        const char *separator = "[";
        put_strings(writer, cell.stack->frames, cell.stack->frame_count, &separator);
        put(writer, "]");
    } else {
        put(writer, numeral_integer(cell.number).text);
    }
}

static void put_member(Writer *writer, const char *before, const char *key, Cell value) {
    PUT_ALL(writer, before, "\"", key, "\": ");
    put_cell(writer, value);
}

static const char *open_element(size_t index) {
    return index > 0 ? ",\n    {" : "\n    {";
}

static void put_inputs(Writer *writer, const View *view) {
    put(writer, "  \"inputs\": [");
    for (size_t i = 0; i < view->plan->count; i++) {
        const Input *input = &view->words.inputs[i];
        const Numeral time = moment_text(input->origin.time);
        put_member(writer, open_element(i), "file", text_cell(input->origin.place.file));
        put_member(writer, ", ", "report", number_cell((Amount)input->origin.number));
        put_member(writer, ", ", "line", number_cell((Amount)input->origin.place.line));
        put_member(writer, ", ", "kind", text_cell(input->kind));
        put_member(writer, ", ", "unit", text_cell(unit_name(input->unit)));
        put_member(writer, ", ", "time", text_cell(time.text));
        put_member(writer, ", ", "pid", number_cell(input->origin.process_id));
        PUT_ALL(writer, ", \"cut\": ", input->cut ? "true" : "false", "}");
    }
    put(writer, "\n  ],\n");
}

static void put_pairing(Writer *writer, const View *view) {
    const bool paired = view->match != NULL;
    put_member(writer, "  \"pairing\": {", "rule", text_cell(paired ? view->match : ""));
    put_member(writer, ", ", "paired_bytes", number_cell(paired ? view->paired_bytes : UNKNOWN));
    put_member(writer, ", ", "listed_bytes", number_cell(paired ? view->listed_bytes : UNKNOWN));
    put(writer, "},\n");
}

static void put_rows(Writer *writer, const View *view) {
    put(writer, "  \"rows\": [");
    for (size_t i = 0; view_row(view, i) != NULL && !writer->failed; i++) {
        const Row *row = view_row(view, i);
        for (Column column = COLUMN_LEVEL; column < column_end(view); column++) {
            put_member(writer, column == COLUMN_LEVEL ? open_element(i) : ", ", column_name(column),
                       cell_of(row, column));
        }
        if (view_is_series(view)) {
            const Figures *samples = view_samples(view, row);
            for (size_t sample_index = 0; sample_index < view->plan->count; sample_index++) {
                put(writer, sample_index == 0 ? ", \"samples\": [" : ", ");
                put_cell(writer, number_cell(view_value(row, samples[sample_index])));
            }
            put(writer, "]");
        }
        put(writer, "}");
    }
    put(writer, "\n  ],\n");
}

static void put_sentences(Writer *writer, const Texts *sentences) {
    for (size_t i = 0; i < sentences->count; i++) {
        put(writer, i > 0 ? " " : "");
        put_escaped(writer, sentences->items[i]);
    }
}

static void put_findings(Writer *writer, const Findings *findings) {
    put(writer, "  \"findings\": [");
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        const char *separator = "";
        put_member(writer, open_element(i), "kind", text_cell(finding->kind));
        PUT_ALL(writer, ", \"suspect\": ", is_suspect(finding) ? "true" : "false");
        put_member(writer, ", ", "bytes", number_cell(finding->bytes));
        put_member(writer, ", ", "bytes_per_hour", number_cell(finding->per_hour));
        put(writer, ", \"names\": [");
        put_strings(writer, finding->names.items, finding->names.count, &separator);
        put_member(writer, "], ", "text", text_cell(finding->text));
        put(writer, ", \"next\": \"");
        put_sentences(writer, &finding->next);
        put(writer, "\"");
        if (finding->headroom != NULL) {
            PUT_ALL(writer, ", \"hours_left\": ",
                    is_known(finding->headroom->time_left)
                        ? numeral_ratio(finding->headroom->time_left, HOUR_MS, 2).text
                        : "null");
            put_member(writer, ", ", "needs", number_cell(finding->headroom->needs));
        }
        put(writer, "}");
    }
    put(writer, findings->count > 0 ? "\n  ],\n" : "],\n");
}

static void put_breakdown(Writer *writer, const Parts *parts) {
    put(writer, "  \"breakdown\": [");
    for (size_t i = 0; i < parts->count; i++) {
        const Change *change = &parts->items[i].node->change;
        put_member(writer, open_element(i), "part", text_cell(parts->items[i].id));
        put_member(writer, ", ", "bytes", number_cell(change->after.committed));
        put_member(writer, ", ", "change", number_cell(change->delta.committed));
        put(writer, "}");
    }
    put(writer, parts->count > 0 ? "\n  ],\n" : "],\n");
}

static void put_note(Writer *writer, const Finding *finding, const char **separator) {
    PUT_ALL(writer, *separator, "\"");
    put_escaped(writer, finding->text);
    put(writer, finding->next.count > 0 ? ". " : ".");
    put_sentences(writer, &finding->next);
    put(writer, "\"");
    *separator = ", ";
}

static void put_notes(Writer *writer, const View *view) {
    const char *separator = "";
    put(writer, "  \"notes\": [");
    put_strings(writer, view->words.caveats.items, view->words.caveats.count, &separator);
    if (view->words.findings.suspect_count == 0 && view->words.lead.next.count > 0) {
        put_note(writer, &view->words.lead, &separator);
    }
    put(writer, "],\n  \"warnings\": [");
    separator = "";
    for (size_t i = 0; i < view->messages->list.count; i++) {
        const Message *message = &view->messages->list.items[i];
        put_strings(writer, &message->text, message->severity == SEVERITY_WARNING ? 1 : 0,
                    &separator);
    }
    put(writer, "],\n");
}

static void put_limits(Writer *writer, const LimitChecks *limits) {
    const size_t count = limits->count;
    put(writer, "  \"limits\": [");
    for (size_t i = 0; i < count; i++) {
        const LimitCheck *check = &limits->items[i];
        put_member(writer, open_element(i), "option", text_cell(check->limit->option));
        put_member(writer, ", ", "verdict", text_cell(result_name(check->result)));
        put_member(writer, ", ", "allowed", number_cell(check->allowed));
        put_member(writer, ", ", "actual", number_cell(check->actual));
        put_member(writer, ", ", "reason", text_cell(check->reason));
        put(writer, "}");
    }
    put(writer, count > 0 ? "\n  ],\n" : "],\n");
}

void emit_json(Writer *writer, const View *view) {
    put(writer, "{\n  \"schema\": 1,\n");
    put_inputs(writer, view);
    put_pairing(writer, view);
    put_rows(writer, view);
    put_notes(writer, view);
    put_limits(writer, &view->limits);
    const char *separator = "";
    put(writer, "  \"headline\": [");
    put_strings(writer, &view->words.lead.text, 1, &separator);
    put_strings(writer, view->words.headline.items, view->words.headline.count, &separator);
    put(writer, "],\n");
    put_findings(writer, &view->words.findings);
    put_breakdown(writer, &view->words.parts);
    put_member(writer, "  ", "verdict", text_cell(outcome_name(view->words.outcome)));
    separator = "";
    put(writer, ",\n  \"unchecked\": [");
    put_strings(writer, view->words.unchecked.items, view->words.unchecked.count, &separator);
    put(writer, "]\n}\n");
}

void emit_fleet_json(Writer *writer, const Fleet *fleet, const ViewOptions *options) {
    (void)options;
    put(writer, "{\"schema\": 1, \"processes\": [");
    for (size_t i = 0; i < fleet->processes.count; i++) {
        const Process *process = &fleet->processes.items[i];
        const char *separator = "";
        put_member(writer, i > 0 ? ",\n{" : "\n{", "name", text_cell(process->name));
        put_member(writer, ", ", "verdict", text_cell(process_state_name(process->state)));
        put(writer, ",\n");
        put_findings(writer, &process->findings);
        put_limits(writer, &process->limits);
        put(writer, "  \"warnings\": [");
        put_strings(writer, process->warnings.items, process->warnings.count, &separator);
        put_member(writer, "],\n  ", "text", text_cell(process->text));
        put(writer, "}");
    }
    put(writer, "\n]}\n");
}
