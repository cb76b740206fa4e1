/* The reports of a log list their sites in much the same order, so each site's frames are guessed
 * from the report before. */
#ifndef NMT_PARSE_NMT_GUESS_H
#define NMT_PARSE_NMT_GUESS_H

#include "parse/nmt/data.h"

/* Guesses that this site comes next. False when memory runs out. */
bool guess_site(Context *context, Id site);

/* Section.take_guess. */
void take_guessed_frames(Context *context, size_t count);

#endif
