/* Parses what follows a report about its process: smaps, status, and the resident lines of
 * VM.info and crash logs. */
#ifndef NMT_READ_PROCESS_H
#define NMT_READ_PROCESS_H

#include "read/lines.h"
#include "read/tokenizer.h"
#include "report/resident.h"

typedef enum {
    AWAITS_MAPPING,
    AWAITS_RSS, /* a mapping counts only once this comes: crash logs list mappings too */
    AWAITS_PSS,
} Awaits;

typedef struct {
    Process process;
    Awaits awaits;
    Mapping mapping;
    bool skipped_one; /* the mapping just below this one had no Rss line */
    ARRAY(char) path;
} ProcessParser;

void process_clear(ProcessParser *parser);
void process_free(ProcessParser *parser);

/* False when memory runs out. */
bool process_parse(ProcessParser *parser, const Token *token, const Line *line, Draft *draft,
                   Pool *pool);

#endif
