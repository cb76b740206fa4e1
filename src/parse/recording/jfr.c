/* jfr print, as text or json, read by its lines.
 *
 * event = name {"startTime" | "type" | "reserved" | "committed" | "size"}
 *       | name "memoryLimit"
 *
 * An event counts once it has all its fields. Those of other events are never looked for. */
#include "parse/recording/jfr_samples.h"

/* What follows a field's name, in text and in json. */
#define EQUALS "{\": |\":| = }"

/* "25300992 bytes" or "24.1 MB" in text, and 25300992 in json. */
#define BYTES " = %size|\":%count"

enum {
    IN_EVENT = 1 << 1,
    IN_CONTAINER = 1 << 2
};

/* Settings name these events too, so in json the name must be the value of "type". */
static bool scan_event(Token *token) {
    Slice before = token->before;
    return take(&token->after, " {") ||
           (take(&token->after, "\"") &&
            (drop_suffix(&before, "\"type\": \"") || drop_suffix(&before, "\"type\":\"")));
}

/* Of the two numbers of BYTES, at most one is known. */
static Amount bytes_of(const Context *context) {
    return amount_max(context->token.numbers[0], context->token.numbers[1]);
}

/* "2026-12-25T20:42:44.911303414Z" in json; 20:42:44.911 (2026-12-25) in text. */
static bool scan_time(Token *token) {
    Slice *text = &token->after;
    take(text, "\"");
    return take_moment(text, &token->time);
}

/* The rule's variant is the track. */
static void open_event(Context *context) {
    JfrEvents *all = context->data;
    const bool is_nmt = kind_is_from_nmt(context->rule->kind);
    all->open_track = context->rule->variant;
    all->open = (JfrPoint){UNKNOWN, UNKNOWN, is_nmt ? UNKNOWN : 0, .line = context->line->number};
    all->has_nmt |= is_nmt;
}

/* Only the field that makes the event whole leaves IN_EVENT. */
static void keep_if_whole(Context *context) {
    JfrEvents *all = context->data;
    const bool is_whole = all->open_track != NO_ID && is_known(all->open.time) &&
                          is_known(all->open.value) && is_known(all->open.second);
    if (is_whole) {
        jfr_add_point(context, all->open_track, all->open);
    }
    context->is_ignored = !is_whole;
}

static void set_time(Context *context) {
    JfrEvents *all = context->data;
    all->clock = context->token.time;
    all->open.time = all->clock.milliseconds;
    keep_if_whole(context);
}

static void set_category(Context *context) {
    JfrEvents *all = context->data;
    char text[LONGEST_NAME];
    const Slice name = context_name(context, context->token.text, text);
    const size_t known = context->builder->pool->categories.keys.count;
    if (all->open_track != NO_ID || !jfr_is_category_name(name)) {
        context->is_ignored = true;
        return;
    }
    const Id category = context_add_category(context, name);
    all->open_track = TRACK_NMT + category;
    /* context_name cannot restore a name that is far into a long line. */
    const char *kept = pool_category(context->builder->pool, category);
    if (category == known &&
        (slice_find(context->line->raw, kept) == NULL || context->line->last_lost != NULL)) {
        WARN(
            context->messages, context_place(context),
            "the category \"%s\" has lost characters outside ASCII; save the output of jfr print as UTF-8, with its line breaks",
            kept);
    }
    keep_if_whole(context);
}

static void set_reserved(Context *context) {
    ((JfrEvents *)context->data)->open.second = bytes_of(context);
    keep_if_whole(context);
}

static void set_committed(Context *context) {
    JfrPoint *point = &((JfrEvents *)context->data)->open;
    point->value = bytes_of(context);
    /* A size with a unit has one decimal, so it is off by up to a twentieth of that unit. */
    point->rounding = is_known(context->token.numbers[0]) ? context->token.size_unit / 20 : 0;
    keep_if_whole(context);
}

static void keep_limit(Context *context) {
    jfr_set_limit(context->data, bytes_of(context));
}

static const Rule rules[] = {
    {"jdk.NativeMemoryUsageTotal", .scanner = scan_event, .action = open_event, .next = IN_EVENT,
     .kind = KIND_TOTAL, .variant = TRACK_NMT},
    /* jdk.NativeMemoryUsage {, and in json "type": "jdk.NativeMemoryUsage", */
    {"jdk.NativeMemoryUsage", .scanner = scan_event, .action = open_event, .next = IN_EVENT,
     .kind = KIND_CATEGORY, .variant = NO_ID},
    {"jdk.ResidentSetSize", .scanner = scan_event, .action = open_event, .next = IN_EVENT,
     .kind = KIND_RESIDENT_TOTAL, .variant = TRACK_RESIDENT},
    {"startTime" EQUALS, IN_EVENT, scan_time, .action = set_time, .next = STATE_START},
    /* type = "Java Heap" */
    {"type" EQUALS "\"%text\"", IN_EVENT, .action = set_category, .next = STATE_START},
    {"^reserved{" BYTES "}", IN_EVENT, .action = set_reserved, .next = STATE_START},
    {"^committed{" BYTES "}", IN_EVENT, .action = set_committed, .next = STATE_START},
    {"^size{" BYTES "}", IN_EVENT, .action = set_committed, .next = STATE_START},
    {"}", IN_EVENT, .next = STATE_START},
    /* This event has braces within it, so it ends at the one field that is wanted. */
    {"jdk.ContainerConfiguration", .scanner = scan_event, .next = IN_CONTAINER},
    {"^memoryLimit{" BYTES "| = -1| = N/A|\": -1|\":-1}", IN_CONTAINER, .action = keep_limit,
     .next = STATE_START},
};

const Section jfr_section = {.name = "a flight recording",
                             .block = BLOCK_REPORT,
                             .spans_samples = true,
                             .rules = RULES(rules),
                             .data_size = sizeof(JfrEvents),
                             .has_samples = jfr_has_samples,
                             .build_sample = jfr_build_sample};
