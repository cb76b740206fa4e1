/* Makes the names that bypass the byte rule (operands, option values, mapped files) safe to show.
 */
#ifndef NMT_BASE_PRINTABLE_H
#define NMT_BASE_PRINTABLE_H

/* Replaces with ? each byte that is a control code, or not part of valid UTF-8. */
void make_printable(char *text);

#endif
