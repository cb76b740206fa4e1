/* pmap -x, also BusyBox's, pmap -X and jcmd PID System.map: a row for each mapping, under a heading
 * that names the columns.
 *
 * table = {heading | row | total}
 *
 * People sort these, which moves the heading and the total too. So the rows are kept as text, and
 * read when the sample ends. */
#include "base/texts.h"
#include "parse/process/process.h"

/* The best comes first. */
typedef enum {
    PMAP_EXTENDED,
    SYSTEM_MAP,
    PMAP_X,
    PMAP_PLAIN, /* it has no RSS column, and is recognized only for the warning */
    LAYOUT_COUNT
} Layout;

static const char *const commands[LAYOUT_COUNT] = {"pmap -X", "System.map", "pmap -x", "pmap"};

typedef enum {
    MODE,
    SIZE,
    RSS,
    PSS,
    SWAP,
    HUGETLB,
    FLAGS,
    OTHER_COLUMN
} Column;

static const char *const titles[OTHER_COLUMN] = {
    [MODE] = "Mode|Perm|prot", [SIZE] = "Kbytes|Size|vsize",
    [RSS] = "RSS|Rss|rss",     [PSS] = "PSS|Pss|pss",
    [SWAP] = "Swap",           [HUGETLB] = "hugetlb|Shared_Hugetlb|Private_Hugetlb",
    [FLAGS] = "VmFlags",
};

enum {
    MAX_COLUMNS = 100,
    PMAP_X_COLUMNS = 3, /* between the address and the mode */
    BUSYBOX_COLUMNS = 4,
    LEAST_SUMS = 6 /* in the last line of pmap -X */
};

typedef struct {
    Texts rows;                   /* each from its address on */
    uint8_t columns[MAX_COLUMNS]; /* between the address and the name */
    size_t column_count;
    Amount total; /* the rows' size in KB, or for System.map their count; 0 until it comes */
    LineNumber last_line;
} Table;

typedef struct {
    Arena *arena; /* for the open sample; NULL until its first row */
    Table tables[LAYOUT_COUNT];
} Tables;

static const ProblemType problem_cut = {
    "this output of ",
    " is cut short, or its rows do not add up to its total; it is ignored, so save the whole output, and only once",
    .hides_resident = true};

static const ProblemType problem_no_rss = {
    "this output of ",
    " has no heading with an RSS column, and is ignored; save /proc/PID/smaps instead",
    .hides_resident = true};

/* The keyword is the start of the mode. Sets text to the row, and numbers[0] to its layout. */
static bool scan_row(Token *token) {
    Slice before = token->before;
    token->after.at--;
    const size_t mode_length = slice_length(take_any(&token->after, PERMISSIONS));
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
    for (Amount sum = 0; take_last_count(&before, &sum); drop_suffix(&before, " ")) {
        token->numbers[0] = amount_max(token->numbers[0], sum);
        count++;
    }
    return count >= LEAST_SUMS;
}

static Table *table_of(const Context *context, Layout layout) {
    Table *table = &((Tables *)context->data)->tables[layout];
    table->last_line = context->line->number;
    return table;
}

static void keep_row(Context *context) {
    Tables *tables = context->data;
    const Slice row = context->token.text;
    if (context->builder->is_open) {
        tables->arena = tables->arena != NULL ? tables->arena : arena_new(context->arena);
        texts_add(tables->arena, &table_of(context, (Layout)context->token.numbers[0])->rows,
                  arena_copy(tables->arena, row.at, slice_length(row)));
    }
}

/* The heading is given from its second column on. */
static void set_columns(Table *table, Slice heading) {
    table->column_count = 0;
    for (Slice title = take_column(&heading);
         !slice_is_empty(heading) && table->column_count < MAX_COLUMNS;
         title = take_column(&heading)) {
        Column column = 0;
        while (column < OTHER_COLUMN && !slice_is_one_of(title, titles[column])) {
            column++;
        }
        table->columns[table->column_count++] = (uint8_t)column;
    }
}

static bool repeats(const Context *context) {
    return table_of(context, context->rule->variant)->column_count > 0;
}

static void keep_heading(Context *context) {
    Slice heading = {context->token.before.end, context->token.after.end};
    take_column(&heading);
    take(&heading, "to "); /* "from-to" is one word in a row */
    set_columns(table_of(context, context->rule->variant), heading);
}

static void keep_total(Context *context) {
    table_of(context, context->rule->variant)->total = context->token.numbers[0];
}

static const Rule rules[] = {
    {"Address Kbytes %rest", .action = keep_heading, .kind = KIND_MAPPING, .starts_block = repeats,
     .variant = PMAP_X},
    {"Address Perm %rest", .action = keep_heading, .kind = KIND_MAPPING, .starts_block = repeats,
     .variant = PMAP_EXTENDED},
    {"from to vsize %rest", .action = keep_heading, .kind = KIND_MAPPING, .starts_block = repeats,
     .variant = SYSTEM_MAP},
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

/* Gives the mode, and leaves the text at the name. A size that is missing or damaged is unknown. */
static Slice take_columns(const Table *table, Slice *text, Amount unit, Amount *sizes) {
    Slice mode = {text->at, text->at};
    for (Column column = 0; column <= OTHER_COLUMN; column++) {
        sizes[column] = UNKNOWN;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        const Column column = table->columns[i];
        /* The one column of pmap -XX that has several words: "rd wr mr". */
        while (column == FLAGS && is_letter(peek(*text, 0)) && is_letter(peek(*text, 1)) &&
               (slice_length(*text) == 2 || peek(*text, 2) == ' ')) {
            take_column(text);
        }
        Slice word = column != FLAGS ? take_column(text) : slice_of("");
        mode = column == MODE ? word : mode;
        Amount number = 0;
        const bool is_number = take_count(&word, &number) && slice_is_empty(word);
        amount_add_to(&sizes[column], is_number ? in_bytes(number, unit) : UNKNOWN);
    }
    return mode;
}

/* Gives what the row adds to the table's total. A row that does not fit the heading is skipped, so
 * that the total shows the damage. */
static Amount read_row(Context *context, const Table *table, Layout layout, Slice text,
                       Listing *listing) {
    Amount sizes[OTHER_COLUMN + 1];
    uint64_t start = 0;
    Slice address = take_column(&text);
    const Slice mode = take_columns(table, &text, layout == SYSTEM_MAP ? 1 : KIB, sizes);
    const Amount rss = is_known(sizes[RSS]) ? sizes[RSS] : sizes[PSS]; /* BusyBox has only PSS */
    if (!take_hex(&address, &start) || sizes[SIZE] <= 0 || !is_known(rss) ||
        slice_length(mode) < 4 || (uint64_t)sizes[SIZE] > UINT64_MAX - start) {
        return 0;
    }
    Mapping mapping = mapping_with_mode(start, start + (uint64_t)sizes[SIZE], mode);
    listing->has_pss = is_known(sizes[PSS]);
    listing->swap = amount_add(listing->swap, sizes[SWAP]);
    listing->hugetlb = amount_add(listing->hugetlb, sizes[HUGETLB]);
    mapping.resident = listing->has_pss && is_zgc_heap(&mapping, text) ? sizes[PSS] : rss;
    listing_add(listing, context, mapping, text);
    return layout == SYSTEM_MAP ? 1 : sizes[SIZE] / KIB;
}

static void read_table(Context *context, Table *table, Layout layout) {
    Listing listing = {.line = table->last_line};
    Amount sum = 0;
    if (layout == PMAP_X && table->column_count == 0) {
        set_columns(table, slice_of("Kbytes RSS Dirty Mode Mapping"));
    }
    for (size_t i = 0; i < table->rows.count; i++) {
        sum = amount_add(
            sum, read_row(context, table, layout, slice_of(table->rows.items[i]), &listing));
    }
    if (sum == 0 || sum != table->total) {
        builder_add_problem(context->builder, sum == 0 ? &problem_no_rss : &problem_cut,
                            table->last_line, commands[layout]);
    } else {
        mappings_order(&listing.mappings);
        listing_keep(&listing, context->builder);
    }
    block_free(listing.mappings.items);
}

static void finish(Context *context) {
    Table *tables = ((Tables *)context->data)->tables;
    for (Layout i = 0; i < LAYOUT_COUNT && context->builder->sample.map.mappings.count == 0; i++) {
        if (tables[i].rows.count > 0) {
            read_table(context, &tables[i], i);
        }
    }
    block_free(((Tables *)context->data)->arena);
}

const Section mapping_table_section = {.name = "a table of mappings",
                                       .rules = RULES(rules),
                                       .data_size = sizeof(Tables),
                                       .finish = finish};
