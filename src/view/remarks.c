/* The lines of text output that stand above the table. Each starts with #. */
#include "view/build.h"

enum {
    ADVISED_SUSPECTS = 3
};

static bool continues_character(char c) {
    return ((unsigned char)c & 0xc0) == 0x80;
}

/* How many bytes of the text go on a line of this many columns. The line breaks after a late
 * semicolon, or else at a space. A `command` stays whole even if it is too long, so that it can be
 * copied. Any other word that is too long is split. */
static size_t length_of_line(const char *text, size_t room) {
    size_t space = 0;
    size_t clause_end = 0;
    size_t length = 0;
    bool in_command = false;
    bool has_command = false;
    for (size_t columns = 0; text[length] != '\0' && text[length] != '\n'; length++) {
        if (text[length] == '`') {
            in_command = !in_command && strchr(text + length + 1, '`') != NULL;
            has_command |= in_command;
        } else if (text[length] == ' ' && !in_command) {
            space = length;
            clause_end = length > room / 2 && text[length - 1] == ';' ? length : clause_end;
        }
        columns += !continues_character(text[length]);
        if (columns > room && (space > 0 || !has_command)) {
            return clause_end > 0 ? clause_end : space > 0 ? space : length;
        }
    }
    return length;
}

static void add_wrapped(Arena *arena, Texts *lines, const char *indent, const char *text) {
    while (*text != '\0') {
        const size_t length = length_of_line(text, REMARK_COLUMNS - strlen(indent));
        texts_format(arena, lines, "%s%.*s", indent, (int)length, text);
        text += length;
        text += *text == ' ' || *text == '\n';
        indent = "#   ";
    }
}

static void add_each(Arena *arena, Texts *lines, Texts texts) {
    for (size_t i = 0; i < texts.count; i++) {
        add_wrapped(arena, lines, "# ", texts.items[i]);
    }
}

static void add_briefs(const View *view, Texts *lines, Outcome outcome, const char *heading) {
    const Explanation *words = &view->words;
    const char *list = "";
    for (size_t i = 0; i < words->findings.count; i++) {
        const Finding *each = &words->findings.items[i];
        if (each->outcome == outcome && each->balance != NULL &&
            each->balance != words->lead.balance) {
            list = arena_join(view->arena, list, ", ", each->brief);
        }
    }
    if (list[0] != '\0') {
        add_wrapped(view->arena, lines, "# ", arena_format(view->arena, "%s: %s.", heading, list));
    }
}

static void add_findings(const View *view, Texts *lines) {
    Arena *arena = view->arena;
    const Findings *findings = &view->words.findings;
    const size_t advised = view->brevity < REMARKS_FIRST_ADVICE_ONLY ? ADVISED_SUSPECTS : 1;
    texts_format(arena, lines, "# %s", view->words.lead.text);
    add_wrapped(arena, lines, "#   ", texts_join(arena, view->words.lead.next, " "));
    for (size_t i = findings->suspect_count > 0; i < findings->count; i++) {
        const Finding *each = &findings->items[i];
        if (is_suspect(each) || each->headroom != NULL) {
            add_wrapped(arena, lines, "# ", each->text);
        }
        if ((is_suspect(each) && i < advised) || each->headroom != NULL) {
            add_wrapped(arena, lines, "#   ", texts_join(arena, each->next, " "));
        }
    }
    add_briefs(view, lines, OUTCOME_UNCLEAR, "Unclear");
    add_briefs(view, lines, OUTCOME_OK, "Harmless so far");
}

static const char *with_unit(Arena *arena, Numeral number, const char *unit) {
    return number.text[0] != '\0' ? arena_join(arena, number.text, "", unit) : "";
}

/* The breakdown is a table, so its lines are never wrapped. */
static void add_parts(const View *view, Texts *lines, const Parts *parts) {
    Arena *arena = view->arena;
    if (parts->count == 0) {
        return;
    }
    const Change *largest = &parts->items[0].node->change;
    const bool has_changes = largest->status != STATUS_NONE;
    const Amount least =
        view->brevity == REMARKS_LARGE_PARTS_ONLY ? largest->after.committed / 10 : UNKNOWN;
    texts_format(arena, lines, "# %-19s    size share%s",
                 arena_format(arena, "%s memory", parts->measure), has_changes ? "    change" : "");
    for (const PartWords *each = parts->items; each < parts->items + parts->count; each++) {
        if (each->is_shown && amount_max(amount_magnitude(each->node->change.after.committed),
                                         amount_magnitude(node_delta(each->node))) >= least) {
            const Slice line = slice_trim(slice_of(arena_format(
                arena, "#   %-17s%8s%6s%*s  %s", each->title,
                with_unit(arena, each->megabytes, " MB"), with_unit(arena, each->percent, "%"),
                has_changes ? 10 : 0, with_unit(arena, each->change, " MB"), each->note)));
            texts_format(arena, lines, "%.*s", (int)slice_length(line), line.at);
        }
    }
}

Texts remarks_write(const View *view) {
    Arena *arena = view->arena;
    const Explanation *words = &view->words;
    const char *blank_line = view->brevity == REMARKS_FULL ? "#" : "";
    Texts lines = {0};
    add_findings(view, &lines);
    add_wrapped(arena, &lines, "", blank_line);
    add_each(arena, &lines, words->headline);
    add_parts(view, &lines, &words->parts);
    add_wrapped(arena, &lines, "# ", words->container_total != NULL ? words->container_total : "");
    add_parts(view, &lines, &words->container_parts);
    add_each(arena, &lines, words->sources);
    for (size_t i = 0; i < view->limits.count; i++) {
        const LimitCheck *check = &view->limits.items[i];
        if (check->result == RESULT_HELD) {
            add_wrapped(arena, &lines, "# ",
                        arena_format(arena, "%s passes: %s", check->limit->option, check->reason));
        }
    }
    add_wrapped(arena, &lines, "", words->caveats.count > 0 ? blank_line : "");
    add_each(arena, &lines, words->caveats);
    return lines;
}
