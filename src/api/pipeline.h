/* Runs the stages between the reports and the emitters, in order. */
#ifndef NMT_API_PIPELINE_H
#define NMT_API_PIPELINE_H

#include "api/options.h"

/* Also after a failure, the caller frees the view and then the arena. */
bool pipeline_run(View *view, const Archive *archive, const Settings *settings, Messages *messages,
                  Arena *arena);

#endif
