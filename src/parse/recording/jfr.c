/* jfr print, as text or json, read by its lines.
 *
 * event = name {"startTime" | "type" | "reserved" | "committed" | "size"}
 *       | name "memoryLimit"
 *
 * An event counts once it has all its fields. Those of other events are never looked for. */
#include <stdlib.h>

#include "parse/recording/jfr_samples.h"
#include "scan/dates.h"

enum {
    IN_EVENT = 1 << 1,
    IN_CONTAINER = 1 << 2
};

/* Settings name these events too. */
static bool scan_event(Token *token) {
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

static bool scan_string(Token *token) {
    if (!take_separator(&token->after) || !take(&token->after, "\"")) {
        return false;
    }
    token->text = take_while(&token->after, is_in_string);
    return take(&token->after, "\"") && jfr_is_category_name(token->text);
}

/* 25300992 in json; "25300992 bytes" or "24.1 MB" in text. numbers[1] is how far it may be off. */
static bool scan_bytes(Token *token) {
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
    if (unit == 0 || whole > JFR_LARGEST_SIZE / unit) {
        return false;
    }
    token->numbers[0] = whole * unit + tenths * unit / 10;
    token->numbers[1] = unit / 20;
    return true;
}

/* With no limit it is -1 in json, and "-1 byte" or "N/A" in text. */
static bool scan_limit(Token *token) {
    Slice text = token->after;
    token->numbers[0] = UNKNOWN;
    return (take_separator(&text) && (take(&text, "-1") || take(&text, "N/A"))) ||
           scan_bytes(token);
}

/* "2026-12-25T20:42:44.911303414Z" in json; 20:42:44.911 (2026-12-25) in text. */
static bool scan_time(Token *token) {
    Slice *text = &token->after;
    if (!take_separator(text)) {
        return false;
    }
    take(text, "\"");
    return take_moment(text, &token->time) || take_clock_then_date(text, &token->time);
}

static LineResult open_event(Context *context) {
    JfrEvents *all = context->data;
    all->open = jfr_new_event(context->rule->kind, context->line->number);
    all->names_nmt |= kind_is_from_nmt(context->rule->kind);
    return LINE_TAKEN;
}

static JfrEvent *event_of(const Context *context) {
    return &((JfrEvents *)context->data)->open;
}

static LineResult keep_if_whole(Context *context) {
    const JfrEvent event = *event_of(context);
    if (event.kind == KIND_NONE || event.category == NO_ID || event.time.kind == MOMENT_NONE ||
        !is_known(event.committed) || !is_known(event.reserved)) {
        return LINE_TAKEN;
    }
    event_of(context)->kind = KIND_NONE;
    return taken_if(jfr_add_event(context->data, context, event));
}

static LineResult set_time(Context *context) {
    event_of(context)->time = context->token.time;
    return keep_if_whole(context);
}

static LineResult set_category(Context *context) {
    JfrEvent *event = event_of(context);
    if (event->category != NO_ID || slice_equals(context->token.text, "Total")) {
        return LINE_TAKEN;
    }
    return context_add_category(context, context->token.text, &event->category)
               ? keep_if_whole(context)
               : LINE_FAILED;
}

static LineResult set_reserved(Context *context) {
    event_of(context)->reserved = context->token.numbers[0];
    return keep_if_whole(context);
}

static LineResult set_committed(Context *context) {
    event_of(context)->committed = context->token.numbers[0];
    event_of(context)->rounding = context->token.numbers[1];
    return keep_if_whole(context);
}

static LineResult keep_limit(Context *context) {
    const JfrEvent event = {KIND_MEMORY_LIMIT, .committed = context->token.numbers[0]};
    return taken_if(jfr_add_event(context->data, context, event));
}

static const Rule rules[] = {
    {"jdk.NativeMemoryUsageTotal", ANY_STATE, scan_event, open_event, IN_EVENT, .kind = KIND_TOTAL},
    /* jdk.NativeMemoryUsage {, and in json "type": "jdk.NativeMemoryUsage", */
    {"jdk.NativeMemoryUsage", ANY_STATE, scan_event, open_event, IN_EVENT, .kind = KIND_CATEGORY},
    {"jdk.ResidentSetSize", ANY_STATE, scan_event, open_event, IN_EVENT,
     .kind = KIND_RESIDENT_TOTAL},
    {"startTime", IN_EVENT, scan_time, set_time, .next = STAY},
    /* type = "Java Heap" */
    {"type", IN_EVENT, scan_string, set_category, .next = STAY},
    {"reserved", IN_EVENT, scan_bytes, set_reserved, .next = STAY},
    {"committed", IN_EVENT, scan_bytes, set_committed, .next = STAY},
    {"size", IN_EVENT, scan_bytes, set_committed, .next = STAY},
    {"}", IN_EVENT, NULL, NULL, .next = STATE_START},
    /* This event has braces within it, so it ends at the one field that is wanted. */
    {"jdk.ContainerConfiguration", ANY_STATE, scan_event, NULL, .next = IN_CONTAINER},
    {"memoryLimit", IN_CONTAINER, scan_limit, keep_limit, .next = STATE_START},
};

static bool has_samples(const void *data) {
    return jfr_has_samples(data);
}

static bool build_sample(Context *context) {
    return jfr_build_sample(context->data, context);
}

static void release(void *data) {
    const JfrEvents *all = data;
    free(all->nmt.items);
    free(all->resident.items);
}

const Section jfr_section = {.name = "a flight recording",
                             .block = BLOCK_REPORT,
                             .spans_samples = true,
                             .rules = RULES(rules),
                             .data_size = sizeof(JfrEvents),
                             .release = release,
                             .has_samples = has_samples,
                             .build_sample = build_sample};
