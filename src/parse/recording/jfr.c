/* jfr print, as text or json, read by its lines.
 *
 * event = name {"startTime" | "type" | "reserved" | "committed" | "size"}
 *
 * An event counts once it has all its fields. Those of other events are never looked for. */
#include <stdlib.h>

#include "parse/recording/jfr_samples.h"
#include "scan/dates.h"

enum {
    IN_EVENT = 1 << 1
};

enum {
    MAX_EVENTS = 4000000
};

/* With this, no sum of a sample's figures leaves 64 bits. */
#define LARGEST_SIZE (INT64_C(1) << 50)

typedef struct {
    JfrEvents all;
    JfrEvent open;
    bool is_open;
} Recording;

/* Settings name these events too. */
static bool shape_event(Token *token) {
    Slice before = token->before;
    return take(&token->after, " {") ||
           (take(&token->after, "\"") &&
            (drop_suffix(&before, "\"type\": \"") || drop_suffix(&before, "\"type\":\"")));
}

static bool take_separator(Slice *text) {
    return take(text, " = ") || take(text, "\": ") || take(text, "\":");
}

static bool is_in_string(char c) {
    return c != '"';
}

static bool shape_string(Token *token) {
    if (!take_separator(&token->after) || !take(&token->after, "\"")) {
        return false;
    }
    token->text = take_while(&token->after, is_in_string);
    return take(&token->after, "\"") && is_letter(peek(token->text, 0)) &&
           !starts_with(token->text, "jdk.") && slice_length(token->text) < 100;
}

/* 25300992 in json; "25300992 bytes" or "24.1 MB" in text. numbers[1] is how far it may be off. */
static bool shape_bytes(Token *token) {
    static const char *const units[] = {" byte", " kB", " MB", " GB", " TB"};
    Slice *text = &token->after;
    Amount whole = 0;
    if (!take_separator(text) || !take_count(text, &whole)) {
        return false;
    }
    const bool has_decimal =
        (peek(*text, 0) == '.' || peek(*text, 0) == ',') && is_digit(peek(*text, 1));
    const Amount tenths = has_decimal ? text->at[1] - '0' : 0;
    Amount unit = 0;
    text->at += has_decimal ? 2 : 0;
    for (size_t i = 0; i < COUNT_OF(units) && unit == 0; i++) {
        unit = take(text, units[i]) ? INT64_C(1) << 10 * i : 0;
    }
    token->needs_line_end = unit == 0 && slice_is_empty(*text);
    unit = unit == 0 && !has_decimal && token->before.end > token->before.at &&
                   token->before.end[-1] == '"'
               ? 1
               : unit;
    if (unit == 0 || whole > LARGEST_SIZE / unit) {
        return false;
    }
    token->numbers[0] = whole * unit + tenths * unit / 10;
    token->numbers[1] = unit / 20;
    return true;
}

/* "2026-12-25T20:42:44.911303414Z" in json; 20:42:44.911 (2026-12-25) in text. */
static bool shape_time(Token *token) {
    Slice *text = &token->after;
    if (!take_separator(text)) {
        return false;
    }
    take(text, "\"");
    return take_moment(text, &token->time) || take_clock_then_date(text, &token->time);
}

static Outcome open_event(Context *context) {
    Recording *recording = context->data;
    const Kind kind = context->rule->kind;
    recording->is_open = true;
    recording->open = (JfrEvent){
        kind, kind == KIND_CATEGORY ? NO_ID : CATEGORY_TOTAL, .committed = UNKNOWN,
        .reserved = kind == KIND_RESIDENT_TOTAL ? 0 : UNKNOWN, .line = context->line->number};
    return LINE_TAKEN;
}

static Outcome keep_if_whole(Context *context) {
    Recording *recording = context->data;
    const JfrEvent *event = &recording->open;
    if (!recording->is_open || event->category == NO_ID || event->time.kind == MOMENT_NONE ||
        !is_known(event->committed) || !is_known(event->reserved)) {
        return LINE_TAKEN;
    }
    recording->is_open = false;
    if (recording->all.events.count >= MAX_EVENTS) {
        return taken_if(FAIL(
            context->messages, context_place(context),
            "more than 4 million events of NMT, which is the limit; print a shorter recording"));
    }
    recording->all.nmt_events += event->kind != KIND_RESIDENT_TOTAL;
    return taken_if(ARRAY_PUSH(recording->all.events, *event));
}

static Outcome set_time(Context *context) {
    ((Recording *)context->data)->open.time = context->token.time;
    return keep_if_whole(context);
}

static Outcome set_category(Context *context) {
    JfrEvent *event = &((Recording *)context->data)->open;
    if (event->category != NO_ID || slice_equals(context->token.text, "Total")) {
        return LINE_TAKEN;
    }
    return context_add_category(context, context->token.text, &event->category)
               ? keep_if_whole(context)
               : LINE_FAILED;
}

static Outcome set_reserved(Context *context) {
    ((Recording *)context->data)->open.reserved = context->token.numbers[0];
    return keep_if_whole(context);
}

static Outcome set_committed(Context *context) {
    JfrEvent *event = &((Recording *)context->data)->open;
    event->committed = context->token.numbers[0];
    event->rounding = context->token.numbers[1];
    return keep_if_whole(context);
}

static const Rule rules[] = {
    {"jdk.NativeMemoryUsageTotal", ANY_STATE, shape_event, open_event, IN_EVENT,
     .kind = KIND_TOTAL},
    /* jdk.NativeMemoryUsage {, and in json "type": "jdk.NativeMemoryUsage", */
    {"jdk.NativeMemoryUsage", ANY_STATE, shape_event, open_event, IN_EVENT, .kind = KIND_CATEGORY},
    {"jdk.ResidentSetSize", ANY_STATE, shape_event, open_event, IN_EVENT,
     .kind = KIND_RESIDENT_TOTAL},
    {"startTime", IN_EVENT, shape_time, set_time, .next = STAY},
    /* type = "Java Heap" */
    {"type", IN_EVENT, shape_string, set_category, .next = STAY},
    {"reserved", IN_EVENT, shape_bytes, set_reserved, .next = STAY},
    {"committed", IN_EVENT, shape_bytes, set_committed, .next = STAY},
    {"size", IN_EVENT, shape_bytes, set_committed, .next = STAY},
    {"}", IN_EVENT, NULL, NULL, .next = STATE_START},
};

static bool has_samples(const void *data) {
    return ((const Recording *)data)->all.nmt_events > 0;
}

static bool build_sample(Context *context) {
    return jfr_build_sample(&((Recording *)context->data)->all, context);
}

static void release(void *data) {
    free(((Recording *)data)->all.events.items);
}

const Section jfr_section = {.name = "a flight recording",
                             .starts_reports = true,
                             .lasts = true,
                             .rules = RULES(rules),
                             .data_size = sizeof(Recording),
                             .release = release,
                             .has_samples = has_samples,
                             .build_sample = build_sample};
