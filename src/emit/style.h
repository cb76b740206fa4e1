#ifndef NMT_EMIT_STYLE_H
#define NMT_EMIT_STYLE_H

#include "emit/writer.h"

/* The page's style sheet: light and dark, for a phone and for print. */
void put_style_sheet(Writer *writer);

#endif
