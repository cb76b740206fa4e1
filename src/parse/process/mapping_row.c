#include "parse/process/mapping_row.h"

static Slice take_word(Slice *text) {
    const Slice word = take_while(text, is_in_word);
    take(text, " ");
    return word;
}

static Amount size_of(Slice word, Amount unit) {
    Amount number = 0;
    return take_count(&word, &number) && slice_is_empty(word) && number <= INT64_MAX / unit
               ? number * unit
               : UNKNOWN;
}

/* The one column of pmap -XX that has several words: "rd wr mr". */
static void skip_flags(Slice *text) {
    while (is_letter(peek(*text, 0)) && is_letter(peek(*text, 1)) &&
           (slice_length(*text) == 2 || peek(*text, 2) == ' ')) {
        take_word(text);
    }
}

typedef struct {
    Slice mode;
    Amount size;
    Amount rss;
    Amount pss;
} Columns;

static void read_column(Slice title, Slice word, Amount unit, Columns *columns, MappingRow *row) {
    if (slice_equals(title, "Mode") || slice_equals(title, "Perm") || slice_equals(title, "prot")) {
        columns->mode = word;
    } else if (slice_equals(title, "Kbytes") || slice_equals(title, "Size") ||
               slice_equals(title, "vsize")) {
        columns->size = size_of(word, unit);
    } else if (slice_spells(title, "rss")) {
        columns->rss = size_of(word, unit);
    } else if (slice_spells(title, "pss")) {
        columns->pss = size_of(word, unit);
    } else if (slice_equals(title, "Swap")) {
        row->swap = size_of(word, unit);
    } else if (slice_equals(title, "hugetlb") || drop_suffix(&title, "_Hugetlb")) {
        row->hugetlb = amount_add(amount_max(row->hugetlb, 0), size_of(word, unit));
    }
}

bool mapping_row_read(Slice heading, Slice text, Amount unit, MappingRow *row) {
    Columns columns = {{text.at, text.at}, UNKNOWN, UNKNOWN, UNKNOWN};
    Slice address = take_word(&text);
    uint64_t start = 0;
    *row = (MappingRow){.swap = UNKNOWN, .hugetlb = UNKNOWN};
    take_word(&heading);
    take(&heading, "to "); /* "from-to" is one word in a row */
    for (Slice title = take_word(&heading); !slice_is_empty(heading); title = take_word(&heading)) {
        if (slice_equals(title, "VmFlags")) {
            skip_flags(&text);
        } else {
            read_column(title, take_word(&text), unit, &columns, row);
        }
    }
    columns.rss = is_known(columns.rss) ? columns.rss : columns.pss; /* BusyBox has only that */
    if (!take_hex(&address, &start) || columns.size <= 0 || !is_known(columns.rss) ||
        slice_length(columns.mode) < 4 || (uint64_t)columns.size > UINT64_MAX - start) {
        return false;
    }
    row->name = text;
    row->has_pss = is_known(columns.pss);
    row->mapping = mapping_with_mode(start, start + (uint64_t)columns.size, columns.mode);
    row->mapping.resident =
        row->has_pss && is_zgc_heap(&row->mapping, text) ? columns.pss : columns.rss;
    return true;
}
