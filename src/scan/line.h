/* One line, and its text. The grammar sees only the text, which follows the byte rule: a byte
 * outside printable ASCII is a blank, and a run of blanks is one blank. */
#ifndef NMT_SCAN_LINE_H
#define NMT_SCAN_LINE_H

#include "base/messages.h"
#include "base/slice.h"

/* Valid until the next line is read. */
typedef struct {
    /* Its own bytes, less indentation, in the reader's buffer. They hold no NUL. An LF follows
     * them, and at least eight more bytes can be read, so scans need no bounds check. */
    Slice raw;
    LineNumber number;
    bool ended;            /* false if the input stops inside it */
    char *scratch;         /* for line_text */
    const char *last_lost; /* in raw, the last UTF-16 character outside ASCII; or NULL */
} Line;

/* raw must be followed by its LF. */
static inline Slice without_indentation(Slice raw) {
    if (*raw.at == ' ' || *raw.at == '\t') {
        while (memcmp(raw.at, "        ", 8) == 0) {
            raw.at += 8;
        }
        do {
            raw.at += *raw.at == '\t';
            while (*raw.at == ' ') {
                raw.at++;
            }
        } while (*raw.at == '\t');
    }
    return raw;
}

/* Whether the byte rule leaves these bytes as they are. They must end where their line ends. */
bool line_is_plain(Slice raw);

/* How many bytes the byte rule leaves as they are, up to the first +, [ or backslash. */
size_t plain_symbol_length(const char *raw);

/* The line under the byte rule, with no blank at either end. */
Slice line_text(const Line *line);

/* The raw bytes from a printable character of the line's text to the line's end. */
Slice line_raw_from(const Line *line, Slice text, const char *character);

/* A name in the line's text, with the well-formed UTF-8 in and around it that the byte rule took
 * out. It may be copied to out, and is then cut to that size. */
Slice line_name(const Line *line, Slice text, Slice name, char *out, size_t size);

/* Whether the line is UTF-16, and has lost a character in this name of its text, or after it. */
bool line_loses_name(const Line *line, Slice text, Slice name);

#endif
