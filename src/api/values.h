/* The values that options take. A text that is not wholly such a value gives UNKNOWN. */
#ifndef NMT_API_VALUES_H
#define NMT_API_VALUES_H

#include "base/amount.h"
#include "base/slice.h"

Amount parse_count(Slice text);

/* "10MB", "1.5g", "0". Any other number needs a unit, since it could mean bytes or KB. */
Amount parse_size(Slice text);

/* "30s", "10m", "1.5h", as milliseconds. */
Amount parse_duration(Slice text);

/* "2.5%". False if the text is no percentage. */
bool parse_percentage(Slice text, double *percentage);

/* "20MB/h", "1GB/d", as bytes an hour. */
Amount parse_rate(Slice text);

#endif
