/* jcmd PID GC.class_histogram, and jmap -histo.
 *
 * histogram = [heading] {rank ": " instances bytes name [" (" module ")"]} "Total " instances bytes
 */
#include "parse/java/java_list.h"

enum {
    BELOW_HEADING = 1 << 1,
    IN_TABLE = 1 << 2
};

static const ProblemType problem_cut = {
    "the class histogram ",
    .after = "; it is ignored, so save the whole histogram, or use nmt-capture --heap PID"};

static const ProblemType problem_top = {
    "the class histogram stops early, so the classes that it does not list are unknown", "",
    .is_note = true};

/* The rank stands before the keyword. */
static bool scan_rank(Token *token) {
    Slice before = token->before;
    return take_last_count(&before, &token->numbers[2]);
}

/* With no heading above it, a line must look exactly like a first row: no prefix, room for a header
 * in each object, and a class's name. */
static bool scan_first_row(Token *token) {
    const Slice name = slice_trim(token->text);
    token->numbers[2] = 1;
    return slice_is_empty(slice_trim(token->before)) && token->numbers[0] > 0 &&
           token->numbers[1] / 8 >= token->numbers[0] && token->numbers[1] % 8 == 0 &&
           !slice_has(name, ' ') &&
           (starts_with(name, "[") || slice_has(name, '.') || slice_has(name, '$'));
}

static void add_row(Context *context, Slice name) {
    JavaList *java = context->data;
    const Amount *numbers = context->token.numbers;
    java->lost_lines |= java->is_open && numbers[2] != java->row_count + 1;
    java_list_add(context, name, numbers[1], numbers[0]);
}

static void add_class(Context *context) {
    char text[LONGEST_NAME];
    const Slice name = context_name(context, context->token.text, text);
    context->is_ignored = slice_is_empty(name);
    if (!context->is_ignored) {
        add_row(context, name);
    }
}

static void open_with_class(Context *context) {
    java_list_open(context);
    add_class(context);
}

/* With bytes missing, it is the same as a histogram that is cut. */
static void close_table(Context *context) {
    const JavaList *java = context->data;
    const Amount missing = amount_subtract(context->token.numbers[1], java->bytes);
    if (missing <= 0) {
        java_list_close(context, missing == 0);
    }
}

static const Rule rules[] = {
    {"num #instances #bytes class name", .action = java_list_open, .next = BELOW_HEADING,
     .starts_block = java_list_repeats, .kind = KIND_HEAP_CLASS},
    /* 194: 10 320 java.nio.DirectByteBuffer$Deallocator (java.base@25.0.3) */
    {": %count %count{ |%end}%name", BELOW_HEADING | IN_TABLE, scan_rank, add_class, IN_TABLE,
     .kind = KIND_HEAP_CLASS},
    /* People often paste the rows without their heading. */
    {"1: %count %count %name", STATE_START | IN_TABLE, scan_first_row, open_with_class, IN_TABLE,
     .starts_block = java_list_repeats, .kind = KIND_HEAP_CLASS},
    /* Total 79252 5826992 */
    {"Total %digits %digits", BELOW_HEADING | IN_TABLE, .action = close_table, .next = STATE_START},
};

static inline bool take_padding(Slice *text) {
    const char *start = text->at;
    while (take(text, "    ")) {
    }
    take_while(text, is_blank);
    return text->at > start;
}

static inline bool take_padded(Slice *text, Amount *number) {
    return take_count(text, number) && take_padding(text);
}

/* "(java.base@25.0.3)", with none of the characters that another line's form needs. */
static bool is_only_module(Slice raw) {
    return take(&raw, "(") && is_letter(peek(raw, 0)) && raw.end[-1] == ')' &&
           strcspn(raw.at, "()[\"=:# \n") + 1 == slice_length(raw);
}

/* Most of a capture is these rows, and their padding makes the byte rule slow. */
static bool take_plain_row(Context *context, Slice raw) {
    Token *token = &context->token;
    if (context->state != IN_TABLE || !context->line->ended || context->line->last_lost != NULL ||
        !take_count(&raw, &token->numbers[2]) || token->numbers[2] == 1 || !take(&raw, ": ")) {
        return false;
    }
    take_padding(&raw);
    if (!take_padded(&raw, &token->numbers[0]) || !take_padded(&raw, &token->numbers[1])) {
        return false;
    }
    const Slice module = {raw.at + strcspn(raw.at, "(\"\\\n"), raw.end};
    token->text = slice_trim((Slice){raw.at, module.at});
    if (slice_is_empty(token->text) || !line_is_plain(raw) ||
        !(slice_is_empty(module) || is_only_module(module))) {
        return false;
    }
    context->rule = &rules[1];
    add_row(context, token->text);
    return true;
}

/* People cut a histogram with head, and the figures of the largest classes are still correct. */
static void finish(Context *context) {
    JavaList *java = context->data;
    if (java->completeness == COMPLETENESS_NONE && java->row_count > 0) {
        java->completeness = COMPLETENESS_PARTIAL;
    }
    if (java_list_finish(context, &problem_cut) && java->completeness == COMPLETENESS_PARTIAL) {
        builder_add_problem(context->builder, &problem_top, java->last_line, NULL);
    }
}

const Section histogram_section = {.name = "a class histogram",
                                   .block = BLOCK_DUMP,
                                   .early = EARLY_IS_NOTED,
                                   .rules = RULES(rules),
                                   .data_size = sizeof(JavaList),
                                   .finish = finish,
                                   .shortcut = take_plain_row};
