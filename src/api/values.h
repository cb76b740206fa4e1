/* The values that options take. Each function is false unless the whole text is one. */
#ifndef NMT_API_VALUES_H
#define NMT_API_VALUES_H

#include "base/amount.h"
#include "base/slice.h"

bool parse_count(Slice text, Amount *count);

/* "10MB", "1.5g", "0". Another bare number could mean bytes or KB, and is refused. */
bool parse_size(Slice text, Amount *bytes);

/* "30s", "10m", "1.5h", above 0. */
bool parse_duration(Slice text, Amount *milliseconds);

/* "2.5%" */
bool parse_percentage(Slice text, double *percentage);

/* "20MB/h", "1GB/d", as bytes an hour. */
bool parse_rate(Slice text, Amount *bytes_per_hour);

#endif
