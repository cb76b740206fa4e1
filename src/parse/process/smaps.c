/* /proc/PID/smaps and smaps_rollup.
 *
 * smaps = {mapping {field} "Rss:" ["Pss:"] {field}}
 *
 * A mapping counts only once its Rss comes, since crash logs list mappings too. */
#include "base/texts.h"
#include "parse/process/process.h"

enum {
    BETWEEN = STATE_START,
    AWAITS_RSS = 1 << 1,
    AWAITS_PSS = 1 << 2,
    IN_FIELDS = 1 << 3, /* of a mapping that counts */
};

typedef struct {
    Listing listing;
    Mapping open;
    char path[LONGEST_NAME + 1]; /* of the open mapping */
    bool skipped_one;            /* the mapping just below it had no Rss line */
    bool lost_lines;
    Amount rollup_rss;
    Listing rollup;          /* for its swap and hugetlb, which repeat those of the mappings */
    LineNumber garbled_line; /* of the open mapping, if its path lost characters; else 0 */
    size_t next_field;       /* where the short cut starts its search */
} Smaps;

static const ProblemType problem_cut = {
    "the smaps is cut short (",
    .after = "); its figures are unknown, so save all of /proc/PID/smaps", .hides_resident = true};

static const ProblemType problem_repeated = {
    "this mapping overlaps an earlier one and is ignored; save one smaps after each report",
    .after = ""};

static bool take_hex_backwards(Slice *text, uint64_t *number) {
    Slice digits = take_last_while(text, is_hex_digit);
    return take_hex(&digits, number);
}

/* mapping = start "-" end " " permissions " " offset " " major ":" minor " " inode [" " path]
 * The keyword is the start of the permissions. */
static bool scan_mapping(Token *token) {
    Slice *text = &token->after;
    Slice range = token->before;
    uint64_t unused = 0;
    text->at--;
    token->flags = take_any(text, PERMISSIONS);
    if (slice_length(token->flags) != 4 || !take_hex_backwards(&range, &token->end) ||
        !drop_suffix(&range, "-") || !take_hex_backwards(&range, &token->start) ||
        token->start >= token->end || token->end - token->start > INT64_MAX || !take(text, " ") ||
        !take_hex(text, &unused) || !take(text, " ") || !take_hex(text, &unused) ||
        !take(text, ":") || !take_hex(text, &unused) || !take(text, " ") ||
        !take_decimal(text, &unused)) {
        return false;
    }
    take(text, " ");
    token->text = *text;
    text->at = text->end;
    return true;
}

/* A path keeps its own bytes, or names that differ only outside ASCII would be one file. */
static void open_mapping(Context *context) {
    Smaps *smaps = context->data;
    const Token *token = &context->token;
    const Slice path = peek(token->text, 0) == '/' || peek(token->text, 0) == '['
                           ? line_raw_from(context->line, context->text, token->text.at)
                           : slice_of("");
    *slice_copy(smaps->path, slice_head(slice_trim(path), LONGEST_NAME)) = '\0';
    make_printable(smaps->path);
    smaps->garbled_line =
        line_loses_name(context->line, context->text, token->text) ? context->line->number : 0;
    smaps->skipped_one =
        (context->state & (AWAITS_RSS | AWAITS_PSS)) != 0 && token->start >= smaps->open.end;
    smaps->open = mapping_with_mode(token->start, token->end, token->flags);
}

static bool repeats(const Context *context) {
    const Smaps *smaps = context->data;
    const Mappings *earlier = &smaps->listing.mappings;
    if (strcmp(smaps->path, "[rollup]") == 0) {
        return is_known(smaps->rollup_rss);
    }
    return earlier->count > 1 &&
           smaps->open.start <=
               earlier->items[smaps->listing.stack_end != 0 ? earlier->count - 2 : 0].start;
}

static void close_mapping(Context *context) {
    Smaps *smaps = context->data;
    const Slice path = slice_of(smaps->path);
    smaps->open.resident = context->token.numbers[0];
    if (!context->builder->is_open) {
        context->is_ignored = true;
        return;
    }
    if (slice_equals(path, "[rollup]")) {
        smaps->rollup_rss = smaps->open.resident;
        return;
    }
    if (!mappings_make_room(&smaps->listing.mappings, &smaps->open)) {
        note_problem(context, &problem_repeated, NULL);
        smaps->open.end = 0;
        return;
    }
    if (smaps->garbled_line > 0) {
        context_warn_of_utf16(context, smaps->garbled_line);
    }
    smaps->lost_lines |= smaps->skipped_one;
    smaps->listing.line = context->line->number;
    listing_add(&smaps->listing, context, smaps->open, path);
}

static void note_lost_mapping(Context *context) {
    Smaps *smaps = context->data;
    smaps->lost_lines |= context->builder->is_open && smaps->listing.stack_end == 0;
}

static void add_outside_rss(Context *context) {
    Smaps *smaps = context->data;
    Listing *sums = strcmp(smaps->path, "[rollup]") == 0 ? &smaps->rollup : &smaps->listing;
    Amount *sum = context->rule->kind == KIND_SWAP ? &sums->swap : &sums->hugetlb;
    *sum = amount_add(*sum, smaps->open.end != 0 ? context->token.numbers[0] : 0);
}

static void note_flags(Context *context) {
    Smaps *smaps = context->data;
    if (smaps->listing.mappings.count > 0 && smaps->open.end != 0) {
        smaps->listing.mappings.items[smaps->listing.mappings.count - 1].unreserved |=
            slice_find(slice_head(context->token.after, 100), " nr") != NULL;
    }
}

static bool counts_pss(const Context *context) {
    const Smaps *smaps = context->data;
    return is_zgc_heap(&smaps->open, slice_of(smaps->path));
}

static const Rule rules[] = {
    /* The fields that are not used. With no rule, they would count as lines above a report. */
    {" kB", .within = AWAITS_RSS | AWAITS_PSS | IN_FIELDS},
    {"THPeligible:", .within = ANY_STATE},
    {"ProtectionKey:", .within = ANY_STATE},
    /* 7f45b4912000-7f45b4913000 r--p 0000f000 fe:00 11110591 /opt/jdk/lib/libjli.so */
    {" r", .scanner = scan_mapping, .action = open_mapping, .next = AWAITS_RSS},
    {" -", .scanner = scan_mapping, .action = open_mapping, .next = AWAITS_RSS},
    /* Rss: 83156 kB */
    {"Rss:%kb", AWAITS_RSS, .next = AWAITS_PSS, .when = counts_pss},
    {"Rss:%kb", AWAITS_RSS, .action = close_mapping, .next = IN_FIELDS, .starts_block = repeats,
     .kind = KIND_MAPPING},
    {"Rss:%kb", BETWEEN | IN_FIELDS | AWAITS_PSS, .action = note_lost_mapping,
     .kind = KIND_MAPPING},
    {"Pss:%kb", AWAITS_PSS, .action = close_mapping, .next = IN_FIELDS, .starts_block = repeats,
     .kind = KIND_MAPPING},
    {"Swap:%kb", IN_FIELDS, .action = add_outside_rss, .kind = KIND_SWAP},
    {"_Hugetlb:%kb", IN_FIELDS, .action = add_outside_rss, .kind = KIND_HUGETLB},
    {"VmFlags:", IN_FIELDS, .action = note_flags, .next = BETWEEN},
};

/* The kernel pads a field's name to this width. */
enum {
    NAME_WIDTH = 16
};

/* In the kernel's order. A field that is used can be skipped only if it is 0. */
static const struct {
    char name[NAME_WIDTH + 1];
    bool is_used;
} other_fields[] = {
    {"Size:           ", false}, {"KernelPageSize: ", false}, {"MMUPageSize:    ", false},
    {"Pss:            ", false}, {"Pss_Dirty:      ", false}, {"Shared_Clean:   ", false},
    {"Shared_Dirty:   ", false}, {"Private_Clean:  ", false}, {"Private_Dirty:  ", false},
    {"Referenced:     ", false}, {"Anonymous:      ", false}, {"KSM:            ", false},
    {"LazyFree:       ", false}, {"AnonHugePages:  ", false}, {"ShmemPmdMapped: ", false},
    {"FilePmdMapped:  ", false}, {"Shared_Hugetlb: ", true},  {"Private_Hugetlb:", true},
    {"Swap:           ", true},  {"SwapPss:        ", false}, {"Locked:         ", false},
};

static bool is_padded_size(Slice size) {
    take_while(&size, is_blank);
    return !slice_is_empty(take_while(&size, is_digit)) && slice_equals(size, " kB");
}

/* Most of a mapping's lines are fields that are not used, or that add 0. A newer kernel's fields
 * are left to the rules. */
static bool skip_other_field(Context *context, Slice raw) {
    if (context->state != AWAITS_RSS && context->state != IN_FIELDS) {
        return false;
    }
    if (slice_length(raw) != strlen("Size:                  4 kB")) {
        return slice_equals(raw, "THPeligible:           0") ||
               slice_equals(raw, "ProtectionKey:         0");
    }
    Smaps *smaps = context->data;
    const Slice size = {raw.at + NAME_WIDTH, raw.end};
    for (size_t i = context->state == AWAITS_RSS ? 0 : smaps->next_field;
         i < COUNT_OF(other_fields); i++) {
        if (memcmp(raw.at, other_fields[i].name, NAME_WIDTH) == 0) {
            smaps->next_field = i + 1;
            return slice_equals(size, "       0 kB") ||
                   (!other_fields[i].is_used && is_padded_size(size));
        }
    }
    return false;
}

/* [stack] is near the end, so without it the smaps is cut short. */
static void finish(Context *context) {
    const Smaps *smaps = context->data;
    const Listing *listing = &smaps->listing;
    Builder *builder = context->builder;
    if (listing->stack_end != 0 && !smaps->lost_lines) {
        listing_keep(listing, builder);
    } else if (listing->mappings.count > 0) {
        builder_add_problem(builder, &problem_cut, listing->line,
                            listing->stack_end != 0 ? "it has lost lines"
                                                    : "it has no [stack] mapping");
    }
    if (is_known(smaps->rollup_rss)) {
        builder_set_fact(builder, FACT_RESIDENT, smaps->rollup_rss);
        builder_set_fact(builder, FACT_SWAP, smaps->rollup.swap);
        builder_set_fact(builder, FACT_HUGETLB, smaps->rollup.hugetlb);
    }
}

static void reset(void *data) {
    Smaps *smaps = data;
    smaps->listing = (Listing){smaps->listing.mappings, .has_pss = true};
    smaps->listing.mappings.count = 0;
    smaps->lost_lines = false;
    smaps->rollup_rss = UNKNOWN;
    smaps->rollup = (Listing){0};
}

const Section smaps_section = {.name = "an smaps",
                               .rules = RULES(rules),
                               .data_size = sizeof(Smaps),
                               .reset = reset,
                               .finish = finish,
                               .shortcut = skip_other_field};
