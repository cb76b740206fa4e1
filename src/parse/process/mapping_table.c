/* pmap -x, also BusyBox's, pmap -X and jcmd PID System.map: a row for each mapping, under a heading
 * that names the columns.
 *
 * table = {heading | row | total}
 *
 * People sort these, which moves the heading and the total too. So the rows are kept as text, and
 * read when the sample ends. */
#include <stdlib.h>

#include "parse/process/mapping_row.h"

typedef enum {
    PMAP_X,
    PMAP_EXTENDED,
    SYSTEM_MAP,
    PMAP_PLAIN, /* it has no RSS column, and is recognized only for the warning */
    LAYOUT_COUNT
} Layout;

enum {
    LONGEST_HEADING = 600,
    PMAP_X_COLUMNS = 3, /* between the address and the mode */
    BUSYBOX_COLUMNS = 4,
    LEAST_SUMS = 6 /* in the last line of pmap -X */
};

typedef struct {
    ARRAY(char) rows; /* each from its address on, and ended by a NUL */
    char heading[LONGEST_HEADING];
    Amount total; /* the rows' size in KB, or for System.map their count; 0 until it comes */
    LineNumber last_line;
} Table;

typedef struct {
    Table tables[LAYOUT_COUNT];
    Mappings mappings;
} Tables;

static const struct {
    const char *command;
    const char *usual_heading; /* for a table that lost its own */
    Amount unit;
} layouts[LAYOUT_COUNT] = {{"pmap -x", "Address Kbytes RSS Dirty Mode Mapping", KIB},
                           {"pmap -X", "", KIB},
                           {"System.map", "", 1},
                           {"pmap", "", KIB}};

static const ProblemType problem_cut = {
    "this output of ",
    " is cut short, or its rows do not add up to its total; its figures are unknown, so save all of it, once",
    .hides_resident = true};

static const ProblemType problem_no_rss = {
    "this output of ",
    " has no heading with an RSS column, and is ignored; save /proc/PID/smaps in its place",
    .hides_resident = true};

/* The keyword is the start of the mode. Sets text to the row, and numbers[0] to its layout. */
static bool scan_row(Token *token) {
    Slice before = token->before;
    token->after.at--;
    const size_t mode_length = slice_length(take_while(&token->after, is_permission));
    if ((mode_length != 4 && mode_length != 5) || !starts_with(token->after, " ")) {
        return false;
    }
    /* Outside System.map, a mode of four letters is followed by an offset, or on BusyBox by the
     * name. */
    const bool is_plain = drop_suffix(&before, "K");
    const bool is_busybox =
        mode_length == 4 && (starts_with(token->after, " /") || starts_with(token->after, " ["));
    const size_t columns = is_plain           ? 1
                           : is_busybox       ? BUSYBOX_COLUMNS
                           : mode_length == 5 ? PMAP_X_COLUMNS
                                              : 0;
    for (size_t i = 0; i < columns; i++) {
        if (slice_is_empty(take_last_while(&before, is_digit)) || !drop_suffix(&before, " ")) {
            return false;
        }
    }
    Slice address = take_last_while(&before, is_hex_digit);
    Slice range = before;
    token->numbers[0] = is_plain ? PMAP_PLAIN : columns > 0 ? PMAP_X : PMAP_EXTENDED;
    if (columns == 0 && drop_suffix(&range, " ") &&
        !slice_is_empty(take_last_while(&range, is_hex_digit)) &&
        (drop_suffix(&range, "-0x") || drop_suffix(&range, " - 0x"))) {
        address = take_last_while(&range, is_hex_digit);
        token->numbers[0] = SYSTEM_MAP;
    } else if (columns == 0 && peek(token->after, strlen(" 00000000 00")) != ':' &&
               !is_hex_digit(peek(token->after, strlen(" 00000000")))) {
        return false;
    }
    token->text = (Slice){address.at, token->after.end};
    token->after.at = token->after.end;
    return slice_length(address) >= 5;
}

/* Size is the first of the sums that stand before the keyword, and no other is larger. */
static bool scan_sums(Token *token) {
    Slice before = token->before;
    size_t count = 0;
    token->numbers[0] = 0;
    do {
        Slice digits = take_last_while(&before, is_digit);
        Amount sum = 0;
        if (!take_count(&digits, &sum)) {
            break;
        }
        token->numbers[0] = amount_max(token->numbers[0], sum);
        count++;
    } while (drop_suffix(&before, " "));
    return count >= LEAST_SUMS;
}

static Table *table_of(const Context *context, Layout layout) {
    Table *table = &((Tables *)context->data)->tables[layout];
    table->last_line = context->line->number;
    return table;
}

static LineResult keep_row(Context *context) {
    const Slice row = context->token.text;
    if (!context->builder->is_open) {
        return LINE_IGNORED;
    }
    Table *table = table_of(context, (Layout)context->token.numbers[0]);
    if (!ARRAY_RESERVE(table->rows, slice_length(row) + 1)) {
        return LINE_FAILED;
    }
    memcpy(table->rows.items + table->rows.count, row.at, slice_length(row));
    table->rows.count += slice_length(row);
    table->rows.items[table->rows.count++] = '\0';
    return LINE_TAKEN;
}

/* From the keyword on. */
static Slice heading_of(const Context *context) {
    return (Slice){context->token.before.end, context->token.after.end};
}

static bool heading_fits(const Context *context) {
    return slice_length(heading_of(context)) < LONGEST_HEADING;
}

static bool repeats(const Context *context) {
    return table_of(context, context->rule->variant)->heading[0] != '\0';
}

static LineResult keep_heading(Context *context) {
    const Slice text = heading_of(context);
    char *heading = table_of(context, context->rule->variant)->heading;
    memcpy(heading, text.at, slice_length(text));
    heading[slice_length(text)] = '\0';
    return LINE_TAKEN;
}

static LineResult keep_total(Context *context) {
    table_of(context, context->rule->variant)->total = context->token.numbers[0];
    return LINE_TAKEN;
}

static const Rule rules[] = {
    {"Address Kbytes %rest", .action = keep_heading, .kind = KIND_MAPPING, .when = heading_fits,
     .starts_block = repeats, .variant = PMAP_X},
    {"Address Perm %rest", .action = keep_heading, .kind = KIND_MAPPING, .when = heading_fits,
     .starts_block = repeats, .variant = PMAP_EXTENDED},
    {"from to vsize %rest", .action = keep_heading, .kind = KIND_MAPPING, .when = heading_fits,
     .starts_block = repeats, .variant = SYSTEM_MAP},
    /* 000000009e001000 13904 13836 10708 rw--- classes.jsa */
    {" r", .scanner = scan_row, .action = keep_row, .kind = KIND_MAPPING},
    {" -", .scanner = scan_row, .action = keep_row, .kind = KIND_MAPPING},
    /* total kB 2735908 79072 52932 */
    {"total kB %digits %digits", .action = keep_total, .variant = PMAP_X},
    /* BusyBox: total 2599480 157504 148056 0 */
    {"total %digits %digits %digits %digits", .action = keep_total, .variant = PMAP_X},
    /* 2735908 79072 56441 52932 79060 52928 0 0 KB */
    {" KB", .scanner = scan_sums, .action = keep_total, .variant = PMAP_EXTENDED},
    {"Number of mappings: %digits", .action = keep_total, .variant = SYSTEM_MAP},
};

static bool read_table(Context *context, Layout layout) {
    Tables *tables = context->data;
    const Table *table = &tables->tables[layout];
    const Slice heading =
        slice_of(table->heading[0] != '\0' ? table->heading : layouts[layout].usual_heading);
    ListingTotals totals = {.line = table->last_line};
    Amount sum = 0;
    tables->mappings.count = 0;
    for (size_t at = 0; at < table->rows.count; at += strlen(table->rows.items + at) + 1) {
        MappingRow row;
        if (mapping_row_read(heading, slice_of(table->rows.items + at), layouts[layout].unit,
                             &row)) {
            if (!mapping_set_name(&row.mapping, context, row.name) ||
                !ARRAY_PUSH(tables->mappings, row.mapping)) {
                return false;
            }
            totals = (ListingTotals){totals.line, amount_add(totals.swap, row.swap),
                                     amount_add(totals.hugetlb, row.hugetlb), row.has_pss};
            sum = amount_add(sum, layout == SYSTEM_MAP
                                      ? 1
                                      : (Amount)((row.mapping.end - row.mapping.start) / KIB));
        }
    }
    if (sum == 0 || sum != table->total) {
        builder_add_problem(context->builder, sum == 0 ? &problem_no_rss : &problem_cut,
                            table->last_line, layouts[layout].command);
        return true;
    }
    mappings_order(&tables->mappings);
    return mappings_keep(context->builder, &tables->mappings, totals);
}

static bool finish(Context *context) {
    static const Layout best_first[] = {PMAP_EXTENDED, SYSTEM_MAP, PMAP_X, PMAP_PLAIN};
    const Tables *tables = context->data;
    for (size_t i = 0; i < COUNT_OF(best_first) && context->builder->map.mappings.count == 0; i++) {
        if (tables->tables[best_first[i]].rows.count > 0 && !read_table(context, best_first[i])) {
            return false;
        }
    }
    return true;
}

static void reset(void *data) {
    for (Table *table = ((Tables *)data)->tables; table < ((Tables *)data)->tables + LAYOUT_COUNT;
         table++) {
        table->rows.count = 0;
        table->heading[0] = '\0';
        table->total = 0;
    }
}

static void release(void *data) {
    Tables *tables = data;
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        free(tables->tables[layout].rows.items);
    }
    free(tables->mappings.items);
}

const Section mapping_table_section = {.name = "a table of mappings",
                                       .rules = RULES(rules),
                                       .data_size = sizeof(Tables),
                                       .reset = reset,
                                       .finish = finish,
                                       .release = release};
