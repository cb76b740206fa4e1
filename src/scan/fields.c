#include "scan/tokenizer.h"

#include "base/array.h"

typedef struct {
    Slice text;
    Fields *fields;
    Field last;           /* the field that the next delta belongs to */
    bool is_arena;        /* so a delta may lack its unit */
    const char *expected; /* set on failure */
} Scan;

static const struct {
    const char *key;
    Field field;
} keys[] = {
    {"committed=", FIELD_COMMITTED},
    {"peak=", FIELD_PEAK},
    {"readonly=", FIELD_READONLY},
    {"array classes #", FIELD_ARRAY_COUNT},
    /* GraalVM's */
    {"count=", FIELD_COUNT},
    {"count at peak=", FIELD_PEAK_COUNT},
    {"peak committed=", FIELD_COMMITTED},
};

static bool fail(Scan *scan, const char *expected) {
    scan->expected = expected;
    return false;
}

static bool is_count(Field field) {
    return field == FIELD_COUNT || field == FIELD_PEAK_COUNT || field == FIELD_ARRAY_COUNT;
}

static bool starts_delta(Slice text) {
    return (peek(text, 0) == '+' || peek(text, 0) == '-') && is_digit(peek(text, 1));
}

static Amount take_unit(Slice *text) {
    return take(text, "KB") ? KIB : take(text, "MB") ? MIB : take(text, "GB") ? GIB : 1;
}

bool fields_take_size(Slice *text, Fields *fields, Amount *bytes) {
    uint64_t number = 0;
    if (!take_decimal(text, &number)) {
        return false;
    }
    const Amount unit = take_unit(text);
    fields->unit = fields->unit != 0 ? fields->unit : unit;
    if (unit != fields->unit || number > UINT64_MAX / (uint64_t)unit) {
        return false;
    }
    const uint64_t size = number * (uint64_t)unit;
    if (size <= INT64_MAX) {
        *bytes = (Amount)size;
        return true;
    }
    /* The JVM printed an unsigned counter that had gone below zero. */
    fields->wrapped = true;
    *bytes = -(Amount)~size - 1;
    return is_known(*bytes);
}

/* People make a figure bold in Markdown. */
static bool is_star(char c) {
    return c == '*';
}

static inline bool scan_value(Scan *scan, Field field) {
    take_while(&scan->text, is_star);
    Amount *value = &scan->fields->values[field].value;
    if (is_known(*value)) {
        return fail(scan, "each figure only once");
    }
    scan->last = field;
    if (is_count(field) ? !take_count(&scan->text, value)
                        : !fields_take_size(&scan->text, scan->fields, value)) {
        return fail(scan, is_count(field) ? "a count after #"
                                          : "a size in the same unit as the Total line");
    }
    scan->fields->magnitude = amount_max(scan->fields->magnitude, amount_magnitude(*value));
    return true;
}

static bool scan_delta(Scan *scan) {
    const bool negative = *scan->text.at++ == '-';
    const Amount unit = is_count(scan->last) ? 1 : scan->fields->unit;
    Amount delta = 0;
    if (scan->last == FIELD_NONE || !take_count(&scan->text, &delta) || delta > INT64_MAX / unit) {
        return fail(scan, "one delta after a figure, of at most 64 bits");
    }
    const Amount own_unit = is_count(scan->last) ? 1 : take_unit(&scan->text);
    if (own_unit == 1 && scan->is_arena) {
        take(&scan->text, "d"); /* a stray letter in builds of mid-2023 */
    } else if (own_unit != unit) {
        return fail(scan, "a delta in the same unit as the Total line");
    }
    delta *= unit;
    scan->fields->values[scan->last].delta = negative ? -delta : delta;
    scan->fields->magnitude = amount_max(scan->fields->magnitude, delta);
    scan->fields->has_delta = true;
    scan->last = FIELD_NONE;
    return true;
}

/* A name ends at a count, a delta, the bracket, or the next key. */
static Slice take_name(Slice *text) {
    Slice name = {text->at, text->at};
    const char *last_blank = NULL;
    for (; name.end < text->end && *name.end != ')'; name.end++) {
        if (*name.end == ' ') {
            const Slice next = {name.end + 1, text->end};
            if (peek(next, 0) == '#' || starts_delta(next)) {
                break;
            }
            last_blank = name.end;
        } else if (*name.end == '=' && last_blank != NULL) {
            name.end = last_blank;
            break;
        }
    }
    text->at = name.end;
    drop_suffix(&name, ",");
    return name;
}

/* A newer JVM's field is skipped, with its delta. */
static bool skip_unknown_field(Slice *text) {
    if (slice_is_empty(take_name_with(text, "_")) || !take(text, "=")) {
        return false;
    }
    const bool is_number = is_digit(peek(*text, 0));
    take_name(text);
    Slice delta = *text;
    if (is_number && take(&delta, " ") && starts_delta(delta)) {
        delta.at++;
        text->at = take_while(&delta, is_alphanumeric).end;
    }
    return true;
}

static bool scan_field(Scan *scan) {
    Slice *text = &scan->text;
    if (take(text, "#")) {
        const bool after_peak = is_known(scan->fields->values[FIELD_PEAK].value);
        return scan_value(scan, after_peak ? FIELD_PEAK_COUNT : FIELD_COUNT);
    }
    if (starts_delta(*text)) {
        return scan_delta(scan);
    }
    if (peek(*text, 0) == '=') {
        /* The waste's percentage, which may hold a decimal comma or be -nan. */
        const char *percent = slice_find(slice_head(*text, 32), "%");
        text->at = percent != NULL ? percent + 1 : text->end;
        return true;
    }
    const bool is_tag = take(text, "tag=") || take(text, "Tag=");
    if (is_tag || take(text, "type=") || take(text, "Type=")) {
        scan->fields->has_tag = is_tag;
        scan->fields->type = take_name(text);
        return !slice_is_empty(scan->fields->type) || fail(scan, "a category's name");
    }
    if (take(text, "at peak")) {
        scan->fields->at_peak = true;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (take(text, keys[i].key)) {
            return scan_value(scan, keys[i].field);
        }
    }
    return skip_unknown_field(text) || fail(scan, "a closing bracket");
}

static void skip_separator(Scan *scan) {
    take_while(&scan->text, is_star);
    /* The byte rule leaves a blank in the place of a remark that is not in ASCII. */
    const bool comma = take(&scan->text, ",") || take(&scan->text, " ,");
    take(&scan->text, " ");
    take_while(&scan->text, is_star);
    scan->fields->comma_count |= comma && peek(scan->text, 0) == '#';
}

/* A peak may follow, in brackets of its own. */
static void scan_bracketed(Scan *scan) {
    Slice *text = &scan->text;
    do {
        skip_separator(scan);
        if (take(text, ")")) {
            if (!starts_with(*text, " (at peak)") && !starts_with(*text, " (peak=")) {
                return;
            }
            take(text, " (");
        }
    } while (scan_field(scan));
}

static bool starts_total_part(Slice text) {
    return starts_with(text, "malloc") || starts_with(text, "mmap:");
}

static bool has_delta(Slice text) {
    while (!slice_is_empty(text) && !starts_delta(text)) {
        text.at++;
    }
    return !slice_is_empty(text);
}

/* People explain a figure in brackets, between two fields. The byte rule turns full-width brackets
 * into blanks, and a delta between those may be the report's own. */
static void skip_remark(Slice *text) {
    const bool has_bracket = starts_with(*text, " (") || starts_with(*text, "(");
    const Slice remark = {text->at, slice_find(slice_head(*text, 100),
                                               has_bracket ? "), committed=" : " , committed=")};
    if (remark.end != NULL && slice_find(remark, "reserved=") == NULL &&
        (has_bracket || (starts_with(*text, " ") && !has_delta(remark)))) {
        text->at = remark.end + 1;
    }
}

/* With no bracket, the form ends at the first thing that is no field: a remark, a log's suffix, or
 * the next form. */
static void scan_open(Scan *scan) {
    for (;;) {
        const Scan before = *scan;
        const Fields fields = *scan->fields;
        skip_remark(&scan->text);
        skip_separator(scan);
        if (starts_total_part(scan->text) || !scan_field(scan) ||
            (is_letter(peek(scan->text, 0)) && !starts_total_part(scan->text))) {
            *scan = before;
            *scan->fields = fields;
            return;
        }
    }
}

/* One by one, since compilers clear a large struct with an instruction that is slow to start. */
void fields_clear(Fields *fields, Amount unit) {
    for (Field field = 0; field <= FIELD_NONE; field++) {
        fields->values[field] = (Value){UNKNOWN, 0};
    }
    fields->type = (Slice){NULL, NULL};
    fields->unit = unit;
    fields->magnitude = 0;
    fields->has_delta = fields->at_peak = fields->has_tag = fields->wrapped = fields->comma_count =
        false;
}

bool scan_fields(Token *token) {
    Slice keyword = {token->before.end, token->after.at};
    /* Applications log words such as "malloc: " too, so those count only before a number. */
    if (keyword.end[-1] == ' ' && !is_digit(peek(token->after, 0))) {
        return false;
    }
    Scan scan = {token->after, &token->fields, FIELD_NONE, slice_equals(keyword, "(arena="), NULL};
    token->needs_line_end = !starts_with(keyword, "(");
    fields_clear(&token->fields, starts_with(keyword, "Total:") ? 0 : token->unit);
    const Field first = drop_suffix(&keyword, "reserved=") ? FIELD_RESERVED
                        : drop_suffix(&keyword, "#")       ? FIELD_COUNT
                                                           : FIELD_SIZE;
    if (scan_value(&scan, first)) {
        (token->needs_line_end ? scan_open : scan_bracketed)(&scan);
    }
    if (scan.expected == NULL && first == FIELD_RESERVED &&
        !is_known(token->fields.values[FIELD_COMMITTED].value)) {
        scan.expected = "committed= and a size after the reserved size";
    }
    token->expected = scan.expected;
    token->after = scan.expected == NULL ? scan.text : token->after;
    return true;
}

bool scan_keyless(Token *token) {
    return is_digit(peek(token->after, 0)) && scan_fields(token) && token->expected == NULL &&
           (token->fields.has_delta || token->fields.type.at != NULL);
}
