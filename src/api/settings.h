/* What the user asked for, with every value already parsed: each stage's options. */
#ifndef NMT_API_SETTINGS_H
#define NMT_API_SETTINGS_H

#include "emit/formats.h"

typedef struct {
    PlanOptions plan;
    Limits limits;
    ViewOptions view;
    const Format *format;
    bool strict;
    bool each;
} Settings;

static inline void settings_use_format(Settings *settings, const Format *format) {
    settings->format = format;
    settings->view.policy = format->policy;
}

#endif
