/* One object, with one row on each line. Every text is already valid UTF-8 with no control code,
 * apart from the line breaks in remarks. */
#include "emit/cells.h"
#include "emit/formats.h"

static void put_string(Writer *writer, const char *text) {
    put_char(writer, '"');
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\') {
            put_char(writer, '\\');
        }
        put_char(writer, (char)(*text == '\n' ? ' ' : *text));
    }
    put_char(writer, '"');
}

static void put_member(Writer *writer, const char *before, Cell cell) {
    put(writer, before);
    put_string(writer, cell.name);
    put(writer, ": ");
    if (cell.text != NULL) {
        put_string(writer, cell.text);
    } else if (cell.list != NULL) {
        put(writer, "[");
        for (size_t i = 0; i < cell.list->count; i++) {
            put(writer, i > 0 ? ", " : "");
            put_string(writer, cell.list->items[i]);
        }
        put(writer, "]");
    } else {
        put(writer, cell.literal.text[0] != '\0' ? cell.literal.text : "null");
    }
}

/* Writes the object that has this index in an array. The next object or close_array closes it, so
 * the caller can add members. */
static void put_element(Writer *writer, size_t index, const Record *record) {
    put(writer, index > 0 ? "},\n    {" : "\n    {");
    for (const Cell *cell = record->cells; cell->name != NULL; cell++) {
        put_member(writer, cell > record->cells ? ", " : "", *cell);
    }
}

static void close_array(Writer *writer, size_t count) {
    put(writer, count > 0 ? "}\n  ]" : "]");
}

static Cell boolean_cell(const char *name, bool value) {
    return (Cell){name, .literal = value ? (Numeral){"true"} : (Numeral){"false"}};
}

static const char *kind_of(const Sample *sample) {
    static const char *const names[][2] = {[REPORT_PLAIN] = {"summary", "detail"},
                                           [REPORT_DIFF] = {"summary.diff", "detail.diff"},
                                           [REPORT_BASELINE] = {"baseline", "baseline"}};
    return sample->has_nmt ? names[sample->kind][sample_has_sites(sample)] : "none";
}

static void put_inputs(Writer *writer, const View *view) {
    put(writer, ",\n  \"inputs\": [");
    for (size_t i = 0; i < view->plan->count; i++) {
        const Sample *input = view->plan->items[i].sample;
        const Numeral time = moment_text(input->origin.time);
        const Record record = {
            {text_cell("file", input->origin.place.file),
             number_cell("report", (Amount)input->origin.number),
             number_cell("line", (Amount)input->origin.place.line),
             text_cell("kind", kind_of(input)), text_cell("unit", unit_name(input->unit)),
             text_cell("time", time.text), number_cell("pid", input->origin.process_id),
             boolean_cell("cut", view->plan->items[i].cut || input->sites_cut)}};
        put_element(writer, i, &record);
    }
    close_array(writer, view->plan->count);
}

static void put_pairing(Writer *writer, const View *view) {
    const Pairing *pairing = &view->tree->pairing;
    const bool paired = tree_has_sites(view->tree) && !view_is_snapshot(view);
    put(writer, ",\n  \"pairing\": ");
    put_member(writer, "{", text_cell("rule", paired ? match_name(pairing->match) : ""));
    put_member(writer, ", ", number_cell("paired_bytes", paired ? pairing->paired_bytes : UNKNOWN));
    put_member(writer, ", ", number_cell("listed_bytes", paired ? pairing->listed_bytes : UNKNOWN));
    put(writer, "}");
}

static void put_rows(Writer *writer, const View *view) {
    put(writer, ",\n  \"rows\": [");
    for (size_t i = 0; i < view->rows.count && !writer->failed; i++) {
        const Row *row = view->rows.items[i];
        const Record record = record_of_row(view, row);
        put_element(writer, i, &record);
        const Figures *samples = view_is_series(view) ? view_samples(view, row) : NULL;
        for (size_t j = 0; samples != NULL && j < view->plan->count; j++) {
            put(writer, j == 0 ? ", \"samples\": [" : ", ");
            const Amount value = node_value(row->node, samples[j]);
            put(writer, is_known(value) ? numeral_integer(value).text : "null");
        }
        put(writer, samples != NULL ? "]" : "");
    }
    close_array(writer, view->rows.count);
}

static void put_findings(Writer *writer, Arena *arena, const Findings *findings) {
    put(writer, ",\n  \"findings\": [");
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        const Record record = {{text_cell("kind", finding->kind),
                                boolean_cell("suspect", is_suspect(finding)),
                                number_cell("bytes", finding->bytes),
                                number_cell("bytes_per_hour", finding->per_hour),
                                {"names", .list = &finding->names},
                                text_cell("text", finding->text),
                                {"next", .text = texts_join(arena, finding->next, " ")}}};
        put_element(writer, i, &record);
        if (finding->headroom != NULL) {
            const Numeral hours = numeral_ratio(finding->headroom->time_left, HOUR_MS, 2);
            put_member(writer, ", ", (Cell){"hours_left", .literal = hours});
            put_member(writer, ", ", number_cell("needs", finding->headroom->needs));
        }
    }
    close_array(writer, findings->count);
}

static void put_breakdown(Writer *writer, const Parts *parts) {
    put(writer, ",\n  \"breakdown\": [");
    for (size_t i = 0; i < parts->count; i++) {
        const Change *change = &parts->items[i].node->change;
        const Record record = {{text_cell("part", parts->items[i].id),
                                number_cell("bytes", change->after.committed),
                                number_cell("change", change->delta.committed)}};
        put_element(writer, i, &record);
    }
    close_array(writer, parts->count);
}

static void put_limits(Writer *writer, const LimitChecks *limits) {
    static const char *const results[] = {
        [RESULT_HELD] = "held", [RESULT_EXCEEDED] = "exceeded", [RESULT_UNJUDGED] = "unjudged"};
    put(writer, ",\n  \"limits\": [");
    for (size_t i = 0; i < limits->count; i++) {
        const LimitCheck *check = &limits->items[i];
        const Record record = {
            {text_cell("option", check->limit->option),
             text_cell("verdict", results[check->result]), number_cell("allowed", check->allowed),
             number_cell("actual", check->actual), text_cell("reason", check->reason)}};
        put_element(writer, i, &record);
    }
    close_array(writer, limits->count);
}

void emit_json(Writer *writer, const View *view) {
    Arena *arena = view->arena;
    const Explanation *words = &view->words;
    Texts notes = {0};
    ARRAY_APPEND(arena, notes, words->caveats);
    if (words->findings.suspect_count == 0 && words->lead.next.count > 0) {
        texts_add(
            arena, &notes,
            arena_join(arena, words->lead.text, ". ", texts_join(arena, words->lead.next, " ")));
    }
    Texts headline = {0};
    texts_add(arena, &headline, words->lead.text);
    ARRAY_APPEND(arena, headline, words->headline);
    put(writer, "{\n  \"schema\": 1");
    put_inputs(writer, view);
    put_pairing(writer, view);
    put_rows(writer, view);
    put_member(writer, ",\n  ", (Cell){"notes", .list = &notes});
    put_member(writer, ",\n  ", (Cell){"warnings", .list = &view->warnings});
    put_limits(writer, &view->limits);
    put_member(writer, ",\n  ", (Cell){"headline", .list = &headline});
    put_findings(writer, arena, &words->findings);
    put_breakdown(writer, &words->parts);
    put_member(writer, ",\n  ", text_cell("verdict", outcome_name(words->outcome)));
    put_member(writer, ",\n  ", (Cell){"unchecked", .list = &words->unchecked});
    put(writer, "\n}\n");
}

void emit_fleet_json(Writer *writer, const View *view) {
    put(writer, "{\"schema\": 1, \"processes\": [");
    for (size_t i = 0; i < view->fleet->processes.count; i++) {
        const Process *process = &view->fleet->processes.items[i];
        put_member(writer, i > 0 ? ",\n{" : "\n{", text_cell("name", process->name));
        put_member(writer, ", ", text_cell("verdict", process_state_names[process->state]));
        put_findings(writer, view->arena, &process->findings);
        put_limits(writer, &process->limits);
        put_member(writer, ",\n  ", (Cell){"warnings", .list = &process->warnings});
        put_member(writer, ",\n  ", text_cell("text", process->text));
        put(writer, "}");
    }
    put(writer, "\n]}\n");
}
