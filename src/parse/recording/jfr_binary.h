/* Reads a flight recording as the JVM writes it. */
#ifndef NMT_PARSE_RECORDING_JFR_BINARY_H
#define NMT_PARSE_RECORDING_JFR_BINARY_H

#include "parse/section.h"

/* Every chunk starts with these four bytes. */
#define JFR_MAGIC "FLR"

/* Reads all the input, and adds its events to the data of jfr_section, whose context this is. If it
 * has no sample, *lack says why. */
bool jfr_read_binary(Context *context, LineReader *input, const char **lack);

#endif
