#include "view/remarks.h"

enum {
    ADVISED_SUSPECTS = 3,
    TITLE_COLUMNS = 17
};

typedef struct {
    Arena *arena;
    RemarksLevel level;
    Texts lines;
} Remarks;

static bool continues_character(char c) {
    return ((unsigned char)c & 0xc0) == 0x80;
}

/* How many bytes of the text go on a line with this much room. It breaks after a late semicolon, or
 * else at a blank, and within a command in backticks only if it must. *in_command is kept from line
 * to line. */
static size_t length_of_line(const char *text, size_t room, bool *in_command) {
    size_t blanks[2] = {0, 0}; /* the last outside a command, and the last within one */
    size_t clause_end = 0;
    size_t length = 0;
    bool is_within = *in_command;
    for (size_t columns = 0; text[length] != '\0' && text[length] != '\n'; length++) {
        is_within ^= text[length] == '`';
        blanks[is_within] = text[length] == ' ' ? length : blanks[is_within];
        clause_end =
            text[length] == ' ' && length > room / 2 && text[length - 1] == ';' && !is_within
                ? length
                : clause_end;
        columns += !continues_character(text[length]);
        if (columns > room) {
            *in_command = blanks[0] == 0 && is_within;
            return clause_end > 0  ? clause_end
                   : blanks[0] > 0 ? blanks[0]
                   : blanks[1] > 0 ? blanks[1]
                                   : length;
        }
    }
    return length;
}

static void add_wrapped(Remarks *remarks, const char *indent, const char *text) {
    bool in_command = false;
    while (*text != '\0' && !remarks->arena->failed) {
        const size_t length = length_of_line(text, REMARK_COLUMNS - strlen(indent), &in_command);
        texts_add(remarks->arena, &remarks->lines,
                  arena_format(remarks->arena, "%s%.*s", indent, (int)length, text));
        text += length;
        text += *text == ' ' || *text == '\n';
        indent = "#   ";
    }
}

static void add_each(Remarks *remarks, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_wrapped(remarks, "# ", texts[i]);
    }
}

static void add_blank_line(Remarks *remarks) {
    if (remarks->level < REMARKS_NO_BLANK_LINES) {
        texts_add(remarks->arena, &remarks->lines, "#");
    }
}

static void add_advice(Remarks *remarks, const Finding *finding) {
    const char *advice = "";
    for (size_t i = 0; i < finding->next.count; i++) {
        advice = arena_join(remarks->arena, advice, " ", finding->next.items[i]);
    }
    add_wrapped(remarks, "#   ", advice);
}

static void add_briefs(Remarks *remarks, const Explanation *words, Outcome outcome,
                       const char *heading) {
    const char *list = "";
    for (size_t i = 0; i < words->findings.count; i++) {
        const Finding *each = &words->findings.items[i];
        if (each->outcome == outcome && each->balance != NULL &&
            each->balance != words->lead.balance) {
            list = arena_join(remarks->arena, list, ", ", each->brief);
        }
    }
    add_wrapped(remarks, "# ",
                list[0] != '\0' ? arena_format(remarks->arena, "%s: %s.", heading, list) : "");
}

static void add_findings(Remarks *remarks, const Explanation *words) {
    const Findings *findings = &words->findings;
    texts_add(remarks->arena, &remarks->lines,
              arena_format(remarks->arena, "# %s", words->lead.text));
    add_advice(remarks, &words->lead);
    for (size_t i = findings->suspect_count > 0; i < findings->count; i++) {
        const Finding *each = &findings->items[i];
        if (is_suspect(each) || each->headroom != NULL) {
            add_wrapped(remarks, "# ", each->text);
        }
        if (each->headroom != NULL || (is_suspect(each) && i < ADVISED_SUSPECTS &&
                                       remarks->level < REMARKS_FIRST_ADVICE_ONLY)) {
            add_advice(remarks, each);
        }
    }
    add_briefs(remarks, words, OUTCOME_UNCLEAR, "Unclear");
    add_briefs(remarks, words, OUTCOME_OK, "Harmless so far");
}

static const char *with_unit(Arena *arena, Numeral number, const char *unit) {
    return number.text[0] != '\0' ? arena_format(arena, "%s%s", number.text, unit) : "";
}

static void add_columns(Remarks *remarks, const char *const columns[5], bool has_changes) {
    Slice line = slice_of(arena_format(remarks->arena, "%-*s%8s%6s%*s  %s", TITLE_COLUMNS + 4,
                                       columns[0], columns[1], columns[2], has_changes ? 10 : 0,
                                       columns[3], columns[4]));
    line = slice_trim(line);
    add_wrapped(remarks, "",
                arena_format(remarks->arena, "%.*s", (int)slice_length(line), line.at));
}

static bool is_small(const PartWords *part, const Parts *parts) {
    const Amount largest = parts->items[0].node->change.after.committed;
    return amount_max(amount_magnitude(part->node->change.after.committed),
                      amount_magnitude(node_delta(part->node))) < largest / 10;
}

static void add_parts(Remarks *remarks, const Parts *parts) {
    Arena *arena = remarks->arena;
    const bool has_changes = parts->count > 0 && parts->items[0].node->change.status != STATUS_NONE;
    if (parts->count > 0) {
        add_columns(remarks,
                    (const char *const[]){arena_format(arena, "# %s memory", parts->measure),
                                          "size", "share", has_changes ? "change" : "", ""},
                    has_changes);
    }
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        if (each->is_shown &&
            !(remarks->level >= REMARKS_LARGE_PARTS_ONLY && is_small(each, parts))) {
            add_columns(remarks,
                        (const char *const[]){arena_format(arena, "#   %s", each->title),
                                              with_unit(arena, each->megabytes, " MB"),
                                              with_unit(arena, each->percent, "%"),
                                              with_unit(arena, each->change, " MB"), each->note},
                        has_changes);
        }
    }
}

Texts remarks_write(Arena *arena, const Explanation *words, const LimitChecks *limits,
                    RemarksLevel level) {
    Remarks remarks = {arena, level, {0}};
    add_findings(&remarks, words);
    add_blank_line(&remarks);
    add_each(&remarks, words->headline.items, words->headline.count);
    add_parts(&remarks, &words->parts);
    add_each(&remarks, &words->container_total, words->container_total != NULL);
    add_parts(&remarks, &words->container_parts);
    add_each(&remarks, words->sources.items, words->sources.count);
    for (size_t i = 0; i < limits->count; i++) {
        const LimitCheck *check = &limits->items[i];
        if (check->result == RESULT_HELD) {
            add_wrapped(&remarks, "# ",
                        arena_format(arena, "%s passes: %s", check->limit->option, check->reason));
        }
    }
    if (words->caveats.count > 0) {
        add_blank_line(&remarks);
    }
    add_each(&remarks, words->caveats.items, words->caveats.count);
    return remarks.lines;
}
