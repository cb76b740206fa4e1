#include "read/process.h"

#include <stdlib.h>

#include "base/printable.h"

void process_clear(ProcessParser *parser) {
    Process *process = &parser->process;
    process->mappings.count = 0;
    process->has_stack = false;
    process->lost_lines = false;
    process->total = UNKNOWN;
    process->c_heap = UNKNOWN;
    process->c_heap_retained = UNKNOWN;
    parser->awaits = AWAITS_MAPPING;
}

void process_free(ProcessParser *parser) {
    free(parser->process.mappings.items);
    free(parser->path.items);
}

/* A path keeps its own bytes, or names that differ only outside ASCII would be one file. */
static bool keep_path(ProcessParser *parser, const Token *token, const Line *line) {
    Slice raw = token->text;
    if (peek(raw, 0) == '/' || peek(raw, 0) == '[') {
        raw = line_raw_from(line, (Slice){token->before.at, raw.end}, raw.at);
    } else {
        raw.end = raw.at;
    }
    parser->path.count = 0;
    if (!ARRAY_RESERVE(parser->path, slice_length(raw) + 1)) {
        return false;
    }
    char *path = parser->path.items;
    size_t length = 0;
    for (; raw.at < raw.end; raw.at++) {
        path[length] = *raw.at;
        length += *raw.at != '\0';
    }
    Slice name = {path, path + length};
    if (slice_find(name, "\\n\"") != NULL) {
        name.end = slice_find(name, "\\"); /* where the line ends inside a json log */
    }
    name = slice_trim(name);
    drop_suffix(&name, " (deleted)");
    path[slice_length(name)] = '\0';
    make_printable(path);
    return true;
}

static MappingKind kind_of(Slice path) {
    if (peek(path, 0) == '/') {
        return MAPPING_FILE;
    }
    const bool anonymous = slice_is_empty(path) || starts_with(path, "[heap") ||
                           starts_with(path, "[stack") || starts_with(path, "[anon");
    return anonymous ? MAPPING_ANONYMOUS : MAPPING_KERNEL;
}

static bool open_mapping(ProcessParser *parser, const Token *token, const Line *line) {
    parser->skipped_one = parser->awaits != AWAITS_MAPPING && token->start >= parser->mapping.end;
    if (!keep_path(parser, token, line)) {
        return false;
    }
    parser->mapping = (Mapping){.start = token->start,
                                .end = token->end,
                                .file = NO_ID,
                                .kind = kind_of(slice_of(parser->path.items)),
                                .writable = token->permissions.at[1] == 'w',
                                .executable = token->permissions.at[2] == 'x',
                                .shared = token->permissions.at[3] == 's'};
    parser->awaits = AWAITS_RSS;
    return true;
}

/* The kernel prints a page at a time, and lists a mapping again if it grew in between. The later
 * line replaces what it covers. False for one that brings nothing new, as in a second smaps. */
static bool make_room(Process *process, const Mapping *mapping) {
    Mapping *earlier = process->mappings.items;
    size_t count = process->mappings.count;
    if (count > 0 && mapping->end <= earlier[count - 1].end) {
        return false;
    }
    while (count > 0 && earlier[count - 1].start >= mapping->start) {
        count--;
    }
    if (count > 0 && earlier[count - 1].end > mapping->start) {
        Mapping *last = &earlier[count - 1];
        last->end = mapping->start;
        last->resident = amount_min(last->resident, (Amount)(last->end - last->start));
    }
    process->mappings.count = count;
    return true;
}

static bool close_mapping(ProcessParser *parser, Amount resident, const Line *line, Draft *draft,
                          Pool *pool) {
    Process *process = &parser->process;
    Mapping mapping = parser->mapping;
    const Slice path = slice_of(parser->path.items);
    parser->awaits = AWAITS_MAPPING;
    if (slice_equals(path, "[rollup]")) {
        process->total = resident;
        return true;
    }
    if (!make_room(process, &mapping)) {
        draft_add_problem(draft, PROBLEM_SMAPS_REPEATED, line->number, NULL);
        return true;
    }
    if (mapping.kind == MAPPING_FILE) {
        mapping.file = intern(&pool->files, path.at, slice_length(path));
        if (mapping.file == NO_ID) {
            return false;
        }
    }
    mapping.resident = resident;
    process->lost_lines |= parser->skipped_one;
    process->has_stack |= starts_with(path, "[stack]");
    process->last_line = line->number;
    return ARRAY_PUSH(process->mappings, mapping);
}

/* ZGC maps its heap up to three times, and Rss counts each. */
static bool counts_pss(const ProcessParser *parser) {
    return parser->mapping.shared && strstr(parser->path.items, "java_heap") != NULL;
}

/* The first of each figure counts: a later one follows a jcmd that failed. */
static void note_figure(Process *process, const Token *token) {
    const Amount bytes = token->fields.values[FIELD_SIZE].value;
    if (token->rule->part == PART_RESIDENT_TOTAL) {
        process->total = is_known(process->total) ? process->total : bytes;
    } else if (!is_known(process->c_heap)) {
        process->c_heap = bytes;
        process->c_heap_retained = token->retained;
    }
}

bool process_parse(ProcessParser *parser, const Token *token, const Line *line, Draft *draft,
                   Pool *pool) {
    const Form form = token->rule->form;
    if (form == FORM_MAPPING) {
        return open_mapping(parser, token, line);
    }
    if (form == FORM_PROCESS_FIGURE) {
        note_figure(&parser->process, token);
    } else if (form == FORM_RSS && parser->awaits != AWAITS_RSS) {
        parser->process.lost_lines |= !parser->process.has_stack;
    } else if (form == FORM_RSS && counts_pss(parser)) {
        parser->awaits = AWAITS_PSS;
    } else if (form == FORM_RSS || parser->awaits == AWAITS_PSS) {
        return close_mapping(parser, token->fields.values[FIELD_SIZE].value, line, draft, pool);
    }
    return true;
}
