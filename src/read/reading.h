/* What a line's fields mean as figures, now and at a .diff's baseline. */
#ifndef NMT_READ_READING_H
#define NMT_READ_READING_H

#include "read/fields.h"
#include "report/draft.h"

/* Memory that adds up: a lone size is both committed and reserved. */
Reading reading_of_memory(const Fields *fields);

/* Information: a lone size is committed only. Either field may be FIELD_NONE. */
Reading reading_of_info(const Fields *fields, Field size, Field count);

/* The peak that a part's line states; its committed figure is unknown if there is none. */
Reading reading_of_peak(const Fields *fields);

#endif
