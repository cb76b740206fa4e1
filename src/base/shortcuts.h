/* A short cut is a faster way to what the grammar gives. This switch turns them all off, so that
 * tests can compare the two. CMake's option of the same name sets it. */
#ifndef NMT_BASE_SHORTCUTS_H
#define NMT_BASE_SHORTCUTS_H

/* Test it with if, never with #if: the fuzzer defines it as a variable. */
#ifndef NMTDIFF_SHORTCUTS
#define NMTDIFF_SHORTCUTS 1
#endif

#endif
