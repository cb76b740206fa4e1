/* Warnings and errors, collected for the caller to print. */
#ifndef NMT_BASE_MESSAGES_H
#define NMT_BASE_MESSAGES_H

#include <stdint.h>

#include "base/array.h"

typedef uint64_t LineNumber; /* from 1 */

/* Where a message points. The file may be NULL and the line 0. */
typedef struct {
    const char *file;
    LineNumber line;
} Place;

static const Place NOWHERE = {NULL, 0};

/* "FILE:LINE" */
const char *place_text(Arena *arena, Place place);

typedef enum {
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_BREACH
} Severity;

typedef struct {
    Severity severity;
    Place place;
    const char *text; /* "FILE:LINE: warning: ...", one printable line */
} Message;

typedef struct {
    Arena *arena;
    ARRAY(Message) list;
} Messages;

void messages_add(Messages *messages, Severity severity, Place place, const char *format, ...)
    PRINTF_LIKE(4);

#define WARN(messages, place, ...) messages_add(messages, SEVERITY_WARNING, place, __VA_ARGS__)

/* Adds an error, and jumps back to the public function that was called. */
#define FAIL(messages, place, ...)                                                                 \
    (messages_add(messages, SEVERITY_ERROR, place, __VA_ARGS__),                                   \
     longjmp((messages)->arena->escape->point, 1))

/* How many messages from index first on have that severity. */
size_t messages_count(const Messages *messages, size_t first, Severity severity);

/* Gives a file to each message from index first on that has none. The name must outlive them. */
void messages_name_file(Messages *messages, size_t first, const char *file);

/* Puts each file's messages from index first on in line order, in the places that they had. */
void messages_sort(Messages *messages, size_t first);

#endif
