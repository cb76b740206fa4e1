/* Reads the command line in a crash log. It keeps only -Xms and the program's name, because the
 * other arguments may be secrets. Both functions are false on failure. */
#ifndef NMT_PARSE_PROCESS_CRASH_COMMAND_H
#define NMT_PARSE_PROCESS_CRASH_COMMAND_H

#include "parse/section.h"

enum {
    LONGEST_WORD = 200 /* of a command or a method that is kept */
};

/* A quote ends the string of a json log. */
static inline bool is_in_argument(char c) {
    return c != ' ' && c != '"';
}

/* Reads the text after the current token: the JVM's options, and then the command if it follows. */
bool crash_read_options(Context *context, Crash *crash, bool has_only_options);

/* The line starts with the main class or the jar. */
bool crash_keep_command(Context *context, Crash *crash, Slice line);

#endif
