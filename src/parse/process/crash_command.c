/* Reads the command line in a crash log. It keeps only -Xms and the program's name, because the
 * other arguments may be secrets. */
#include "parse/process/process.h"

enum {
    LONGEST_COMMAND = 32768
};

static bool is_class_name(Slice text) {
    return !slice_is_empty(take_name_with(&text, "._$")) && slice_is_empty(text);
}

static Slice take_argument(Slice *line) {
    take(line, " ");
    return take_until(line, ARGUMENT_ENDS);
}

/* Any other argument may be a password, also one such as -psecret. */
static bool is_harmless(Slice argument) {
    static const char words[] = "-version|version|-help|help|start|stop|status|run";
    return slice_is_one_of(argument, words) ||
           (take(&argument, "--") && !slice_is_empty(argument) &&
            take_any(&argument, "-abcdefghijklmnopqrstuvwxyz").end == argument.end);
}

/* From "/opt/shop.jar --version" or "module/org.demo.Cli start". A path with a blank in it gives no
 * command, since its end cannot be told from an argument. */
static void keep_command(Context *context, Slice line) {
    Crash *crash = context->data;
    Slice path = take_argument(&line);
    const Slice argument = take_argument(&line);
    const Slice program = take_last_until(&path, "/\\");
    const bool is_archive = ends_with(program, ".jar") || ends_with(program, ".war");
    const bool is_class =
        is_class_name(program) &&
        (slice_is_empty(path) || (drop_suffix(&path, "/") && is_class_name(path)));
    const Slice command = {program.at, is_harmless(argument) ? argument.end : program.end};
    crash->command = (is_archive || is_class) && slice_length(command) <= LONGEST_WORD
                         ? context_keep_name(context, command)
                         : NULL;
}

void crash_read_command(Context *context) {
    keep_command(context, slice_head(context->token.after, LONGEST_NAME));
}

/* In bytes, from an option such as -Xms6g; else unknown. */
static Amount initial_heap_in(Slice option) {
    static const char units[] = {'\0', 'k', 'm', 'g', 't'};
    Amount size = 0;
    if (!take(&option, "-Xms") || !take_count(&option, &size) || slice_length(option) > 1) {
        return UNKNOWN;
    }
    const char *unit = memchr(units, to_lower(peek(option, 0)), sizeof units);
    return unit != NULL ? in_bytes(size, INT64_C(1) << (10 * (unit - units))) : UNKNOWN;
}

/* The options are printed with no quotes. So after one that has a value, a word with no dash may be
 * more of that value, and only the java_command line can tell. */
void crash_read_options(Context *context) {
    Crash *crash = context->data;
    Slice line = slice_head(context->token.after, LONGEST_COMMAND);
    bool may_be_value = context->rule->variant == 1;
    crash->heap_option = NULL;
    crash->facts[FACT_INITIAL_HEAP] = UNKNOWN;
    for (Slice word; !slice_is_empty(word = take_argument(&line));) {
        if (*word.at != '-' && !may_be_value) {
            keep_command(context, (Slice){word.at, line.end});
            return;
        }
        may_be_value |= slice_has(word, '=') || slice_has(word, '/') || slice_has(word, '\\');
        if (is_known(initial_heap_in(word))) {
            crash->facts[FACT_INITIAL_HEAP] = initial_heap_in(word);
            crash->heap_option = context_keep_name(context, word);
        }
    }
}
