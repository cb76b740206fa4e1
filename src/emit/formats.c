#include "emit/formats.h"

static const Format formats[] = {
    {"text", emit_text, emit_fleet_text,
     .policy =
         {.for_people = true, .top = 20, .by_function = true, .fits_screen = true, .scales = true}},
    {"csv", emit_csv, emit_fleet_csv, .has_samples = true},
    {"tsv", emit_tsv, emit_fleet_tsv, .has_samples = true},
    {"json", emit_json, emit_fleet_json, .has_samples = false},
    {"folded", emit_folded, .has_samples = false},
    {"html", emit_html, .policy = {.for_people = true, .top = 100, .joins_groups = true}},
};

const Format *format_at(size_t index) {
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
