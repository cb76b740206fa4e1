#include "scan/lines.h"

#include "scan/heading.h"

enum {
    LEAST_BREAKS = 3, /* fewer may be part of a path or a name */
    TIME_REACH = 300  /* how much of each end of a joined line is searched for its time */
};

/* A line's bytes are in the reader's own buffer, so they can be changed. */
static void end_line_at(const char *end) {
    *(char *)end = '\n';
}

static bool take_spelled_line_end(Slice *text) {
    return take(text, "\\r\\n") || take(text, "\\n");
}

Slice unwrap_json(Line *line) {
    static const char *const escapes[][2] = {{"\\u003c", "<"}, {"\\u003e", ">"}, {"\\u0026", "&"}};
    Slice in = {memchr(line->raw.at, '\\', slice_length(line->raw)), line->raw.end};
    if (in.at == NULL) {
        return (Slice){in.end, in.end};
    }
    char *out = (char *)in.at;
    while (!slice_is_empty(in)) {
        Slice rest = in;
        if (*in.at == '\\' && take_spelled_line_end(&rest) &&
            (starts_with(rest, "\",") || starts_with(rest, "\"}"))) {
            in = rest;
            line->ended = true;
            break;
        }
        size_t i = *in.at == '\\' ? 0 : COUNT_OF(escapes);
        while (i < COUNT_OF(escapes) && !take(&in, escapes[i][0])) {
            i++;
        }
        *out++ = *(i < COUNT_OF(escapes) ? escapes[i][1] : in.at++);
    }
    if (out < line->raw.end) {
        line->raw.end = out;
        end_line_at(out);
    }
    return in;
}

static Slice find_spelled_break(Slice text) {
    for (; !slice_is_empty(text); text.at++) {
        Slice rest = text;
        if ((*text.at == '\\' || *text.at == '<') &&
            (take_spelled_line_end(&rest) || take(&rest, "<br>") || take(&rest, "<br/>") ||
             take(&rest, "<br />"))) {
            return (Slice){text.at, rest.at};
        }
    }
    return text;
}

bool has_spelled_breaks(Slice raw) {
    /* Most long lines have neither character, and memchr is much faster than the search. */
    bool found = slice_has(raw, '\\') || slice_has(raw, '<');
    for (size_t i = 0; found && i < LEAST_BREAKS; i++) {
        const Slice next = find_spelled_break(raw);
        found = !slice_is_empty(next);
        raw.at = next.end;
    }
    return found;
}

Moment joined_line_time(const Line *line) {
    const Slice raw = line->raw;
    const Moment time = find_moment(slice_head(raw, TIME_REACH));
    return time.kind == MOMENT_NONE && slice_length(raw) > TIME_REACH
               ? find_moment((Slice){raw.end - TIME_REACH, raw.end})
               : time;
}

Line unwrap_next_line(Line *rest) {
    const Slice found = find_spelled_break(rest->raw);
    Line first = *rest;
    first.raw.end = found.at;
    if (!slice_is_empty(found)) {
        first.ended = true;
        end_line_at(found.at);
    }
    first.raw = without_indentation(first.raw);
    rest->raw.at = found.end;
    return first;
}
