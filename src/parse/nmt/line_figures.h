/* What a line's fields mean as figures, now and at a .diff's baseline. */
#ifndef NMT_PARSE_NMT_LINE_FIGURES_H
#define NMT_PARSE_NMT_LINE_FIGURES_H

#include "report/figures.h"
#include "scan/fields.h"

/* Memory that adds up: a lone size is both committed and reserved. */
LineFigures figures_of_memory(const Fields *fields);

/* Information: a lone size is committed only. Either field may be FIELD_NONE. */
LineFigures figures_of_info(const Fields *fields, Field size, Field count);

/* The peak that a part's line states; its committed figure is unknown if there is none. */
LineFigures figures_of_peak(const Fields *fields);

#endif
