/* Makes the names that bypass the byte rule (operands, option values, mapped files) safe to show.
 */
#ifndef NMT_BASE_PRINTABLE_H
#define NMT_BASE_PRINTABLE_H

/* Replaces with ? each byte that is not valid UTF-8, or is part of a control code, a line
 * separator or a code that reorders text. */
void make_printable(char *text);

#endif
