/* Numbers as text, the same in every locale. An unknown amount gives an empty text. */
#ifndef NMT_BASE_NUMERAL_H
#define NMT_BASE_NUMERAL_H

#include "base/amount.h"

/* Returned by value, so that numeral_size(n).text can stand in an argument list. */
typedef struct {
    char text[32];
} Numeral;

Numeral numeral_integer(Amount number);

/* number / divisor, rounded half away from zero to at most two decimals. The divisor is from
 * 10^decimals to 2^50. */
Numeral numeral_ratio(Amount number, Amount divisor, int decimals);

/* In one unit with no suffix: whole bytes and KB, two decimals for MB and GB. */
Numeral numeral_scaled(Amount bytes, Amount unit);

/* In the unit that suits it: "882 KB", "369.5 MB", "7.66 GB". */
Numeral numeral_size(Amount bytes);

/* The same with a sign: "+369.5 MB". */
Numeral numeral_change(Amount bytes);

/* "4.7%"; empty unless whole is positive. */
Numeral numeral_percent(Amount part, Amount whole);

/* "0.0021645": six digits that count, of at most twelve decimals. */
Numeral numeral_probability(double probability);

/* Puts a plus before a number that is above zero. */
Numeral numeral_signed(Numeral numeral);

/* "B", "KB", "MB" or "GB". */
const char *unit_name(Amount unit);

/* The largest of those units that is not above the size. */
Amount unit_for(Amount bytes);

#endif
