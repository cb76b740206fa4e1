/* Included before every source of the fuzzer's build, so that it can turn the short cuts off and on
 * while it runs. */
#ifndef NMT_FUZZ_SWITCH_H
#define NMT_FUZZ_SWITCH_H

extern int fuzz_uses_shortcuts;
#define NMTDIFF_SHORTCUTS fuzz_uses_shortcuts

#endif
