/* The grammar of HotSpot's NMT report.
 *
 * report   = Total {total-part} {category} [map] {malloc-site} {mmap-site} [note]
 * category = header {count | part | block {block-part}}
 * map      = "Virtual memory map:" {region} "Details:"
 * site     = {frame} figures
 * excerpt  = {category | site}, in a file with no Total */
#include "parse/nmt/nmt.h"

static bool scan_frame(Token *token) {
    if (!take_frame_address(&token->after, &token->frame)) {
        return false;
    }
    take_frame_tail(&token->after, &token->frame);
    return true;
}

/* If text follows with no blank, the offset could take its first letters, as in "+0x1fDetails:". */
static bool scan_lone_frame(Token *token) {
    return scan_frame(token) && slice_is_empty(token->after);
}

static bool has_no_name(const Context *context) {
    return slice_is_empty(category_name(context));
}

static bool repeats_category(const Context *context) {
    const Slice name = category_name(context);
    return slice_equals(name, "Total") || builder_has_category(context->builder, name);
}

/* Java Heap is a report's first category, so its line shows that a Total was lost. In a summary
 * that does not yet add up, the line is only a repeat. */
static bool starts_lost_report(const Context *context) {
    return context->has_total && slice_equals(category_name(context), "Java Heap") &&
           ((context->state & (TOTALS | SUMMARY)) == 0 ||
            (repeats_category(context) && reaches_total(context->builder)));
}

/* Sites and categories share line forms, and a .diff has no line between its last category and its
 * first site. This function and the next say whether the figures are a site's. */
static bool header_is_site(const Context *context) {
    return context->token.fields.type.at != NULL ||
           ((context->state & SITES) != 0 ? follows_frames(context) || has_no_name(context)
                                          : follows_frames(context) && has_no_name(context));
}

static bool part_is_site(const Context *context) {
    if ((context->state & IN_CATEGORY) == 0) {
        return (context->state & SITES) != 0 || follows_frames(context);
    }
    const Builder *builder = context->builder;
    const Slice type = context->token.fields.type;
    const Entry *category = builder_newest_category(builder);
    const bool has_part = builder_has_part(
        builder, context->rule->kind == KIND_MALLOC_SITE ? KIND_MALLOC : KIND_MMAP);
    if (type.at != NULL &&
        (has_part || !slice_equals(type, pool_category(builder->pool, category->parent)))) {
        return true;
    }
    const Amount size = figures_of_memory(&context->token.fields).now.reserved;
    const bool is_too_large =
        amount_subtract(size, category->figures.reserved) > builder->sample.unit;
    return follows_frames(context) &&
           (has_part || is_too_large ||
            (category + 1 < builder_summary_end(builder) && !lacks_parts(builder, category)));
}

/* In a file with no Total, categories and call sites are an excerpt: a cut report whose Total is
 * unknown. */
static bool may_be_excerpt(const Context *context) {
    return !context->has_total;
}

static bool is_in_excerpt(const Context *context) {
    return context->builder->sample.is_excerpt && !context->builder->sample.is_graalvm;
}

/* Prose can mention a category with its figures, so a header needs a dash or a line of its own. */
static bool is_excerpt_header(const Context *context) {
    if (context->has_total) {
        return false;
    }
    const Slice name = category_name(context);
    Slice before = slice_trim((Slice){context->token.before.at, name.at});
    const Id id = interner_find(&context->builder->pool->categories, name.at, slice_length(name));
    const bool is_known_name = id != CATEGORY_TOTAL && id < KNOWN_CATEGORY_COUNT;
    if (drop_suffix(&before, "-")) {
        return is_known_name || (context->state != OUTSIDE && peek(name, 0) >= 'A' &&
                                 peek(name, 0) <= 'Z' && id != CATEGORY_TOTAL);
    }
    return is_known_name && (slice_is_empty(before) || context->state != OUTSIDE);
}

static bool is_excerpt_site(const Context *context) {
    return !context->has_total && follows_frames(context);
}

/* A category that repeats starts the next excerpt. */
static bool starts_excerpt(const Context *context) {
    return !is_in_excerpt(context) || repeats_category(context) || context->state == OUTSIDE;
}

static const Rule rules[] = {
    /* Total: reserved=1513094KB +954KB, committed=82314KB -48470KB */
    {"Total: reserved=", ANY_STATE & ~TOTALS, scan_fields, start_report, .next = TOTALS,
     .starts_block = always, .ends_excerpts = true},
    {"Total: reserved=", TOTALS, scan_fields, .action = replace_total},
    /* malloc: 15812KB #17585, peak=20713KB #17513 */
    {"malloc: ", TOTALS, scan_fields, add_part, .kind = KIND_TOTAL_MALLOC},
    /* malloc=15810KB +8122KB #17569 +10684 */
    {"malloc=", TOTALS, scan_fields, add_part, .kind = KIND_TOTAL_MALLOC},
    /* mmap: reserved=1497284KB, committed=66504KB */
    {"mmap: reserved=", TOTALS, scan_fields, add_part, .kind = KIND_TOTAL_MMAP},

    /* (reserved=7168KB, committed=92KB Tag=Thread Stack) */
    {"(reserved=", TOTALS | SUMMARY | SITES, scan_fields, add_site, MMAP_SITES, KIND_MMAP_SITE,
     .when = header_is_site},
    /* - Thread (reserved=20580KB, committed=1124KB) */
    {"(reserved=", .scanner = scan_fields, .action = add_category, .next = CATEGORY,
     .when = is_excerpt_header, .starts_block = starts_excerpt},
    {"(reserved=", ANY_STATE & ~OUTSIDE, scan_fields, .next = LOST, .when = is_in_excerpt},
    {"(reserved=", TOTALS | SUMMARY, scan_fields, lose_name, LOST, .when = has_no_name},
    {"(reserved=", .scanner = scan_fields, .action = on_missing_total, .next = OUTSIDE,
     .when = starts_lost_report},
    {"(reserved=", TOTALS | SUMMARY, scan_fields, ignore_stray, LOST, .when = repeats_category},
    {"(reserved=", TOTALS | SUMMARY, scan_fields, add_category, .next = CATEGORY},
    {"(reserved=", SITES, scan_fields, ignore_stray, .next = LOST},
    {"(reserved=", OUTSIDE, scan_fields, add_site, MMAP_SITES, KIND_MMAP_SITE,
     .when = is_excerpt_site, .starts_block = always},

    /* (malloc=7KB type=Code +3KB #318 +107) */
    {"(malloc=", SUMMARY | SITES, scan_fields, add_site, MALLOC_SITES, KIND_MALLOC_SITE,
     .when = part_is_site},
    /* (malloc=31KB #124) (peak=52KB #170) */
    {"(malloc=", IN_CATEGORY, scan_fields, add_part, .kind = KIND_MALLOC},
    {"(malloc=", TOTALS, scan_fields, .action = ignore_stray},
    {"(malloc=", OUTSIDE, scan_fields, add_site, MALLOC_SITES, KIND_MALLOC_SITE,
     .when = is_excerpt_site, .starts_block = always},

    /* (mmap: reserved=18432KB -7168KB, committed=756KB -800KB Type=Thread Stack) */
    {"(mmap: reserved=", SUMMARY | SITES, scan_fields, add_site, MMAP_SITES, KIND_MMAP_SITE,
     .when = part_is_site},
    /* (mmap: reserved=65536KB, committed=896KB, at peak) */
    {"(mmap: reserved=", IN_CATEGORY, scan_fields, add_part, .kind = KIND_MMAP},
    {"(mmap: reserved=", TOTALS, scan_fields, .action = ignore_stray},
    {"(mmap: reserved=", OUTSIDE, scan_fields, add_site, MMAP_SITES, KIND_MMAP_SITE,
     .when = is_excerpt_site, .starts_block = always},

    /* (arena=22KB -8 #38 -14) */
    {"(arena=", IN_CATEGORY, scan_fields, add_part, .kind = KIND_ARENA},
    /* (stack: reserved=19456KB, committed=836KB, peak=1636KB) */
    {"(stack: reserved=", IN_CATEGORY, scan_fields, add_part, .kind = KIND_STACK},
    /* (stack: 1024KB +64KB #12 +1) and (Stack: 1024KB), on AIX */
    {"(stack: ", IN_CATEGORY, scan_fields, add_part, .kind = KIND_STACK},
    {"(Stack: ", IN_CATEGORY, scan_fields, add_part, .kind = KIND_STACK},
    /* (tracking overhead=309KB) */
    {"(tracking overhead=", IN_CATEGORY, scan_fields, add_part, .kind = KIND_OVERHEAD},
    /* (classes #932 +446) */
    {"(classes #", IN_CATEGORY, scan_fields, add_part, .kind = KIND_CLASSES},
    /* ( instance classes #799 +397, array classes #133 +49) */
    {"( instance classes #", IN_CATEGORY, scan_fields, add_part, .kind = KIND_INSTANCE_CLASSES},
    /* (thread #20 -7) and (threads #19) */
    {"(thread #", IN_CATEGORY, scan_fields, add_part, .kind = KIND_THREADS},
    {"(threads #", IN_CATEGORY, scan_fields, add_part, .kind = KIND_THREADS},

    /* ( Metadata: ) and : ( Class space) */
    {"( Metadata", IN_CATEGORY, .action = note_line, .next = METADATA},
    {"( Class space", IN_CATEGORY, .action = note_line, .next = CLASS_SPACE},
    /* ( reserved=8192KB, committed=6144KB +1792KB) */
    {"( reserved=", METADATA, scan_fields, add_part, .kind = KIND_METADATA},
    {"( reserved=", CLASS_SPACE, scan_fields, add_part, .kind = KIND_CLASS_SPACE},
    {"( reserved=", CATEGORY, scan_fields, .action = ignore_stray},
    /* ( used=6038KB +2882KB) */
    {"( used=", METADATA, scan_fields, add_part, .kind = KIND_METADATA_USED},
    {"( used=", CLASS_SPACE, scan_fields, add_part, .kind = KIND_CLASS_SPACE_USED},
    {"( used=", CATEGORY, scan_fields, .action = ignore_stray},
    /* ( free=106KB -1090KB) */
    {"( free=", METADATA, scan_fields, add_part, .kind = KIND_METADATA_FREE},
    {"( free=", CLASS_SPACE, scan_fields, add_part, .kind = KIND_CLASS_SPACE_FREE},
    {"( free=", CATEGORY, scan_fields, .action = ignore_stray},
    /* ( waste=73KB =10.42% -43KB) */
    {"( waste=", METADATA, scan_fields, add_part, .kind = KIND_METADATA_WASTE},
    {"( waste=", CLASS_SPACE, scan_fields, add_part, .kind = KIND_CLASS_SPACE_WASTE},
    {"( waste=", CATEGORY, scan_fields, .action = ignore_stray},

    {"Virtual memory map:", SUMMARY, .action = open_map, .next = MAP},
    /* [0x00007f50cb5aa000 - 0x00007f50cb5b6000] reserved 48KB for Code from */
    {"[0x", SUMMARY | MAP | DETAILS, scan_region, add_region, .next = MAP},
    {"[0x", AFTER_SITE, scan_region, .action = ignore_misplaced},
    /* [0x00007f50cb5aa000 - 0x00007f50cb5ac000] committed 8KB from */
    {"[0x", MAP, scan_committed_range, .action = add_committed_range},
    /* The map's frames and memory files: the sites hold the same bytes. */
    {"[0x", MAP, scan_lone_frame, note_line, .shows_prefix = true},
    {"[0x", MAP, .action = note_line},
    /* An application can log this word too, so the last one before the first site counts. */
    {"Details:", MAP | DETAILS, .action = open_details, .next = DETAILS},

    /* [0x00007f346471ea4b]JVM_InternString+0x5b */
    {"[0x", SUMMARY | SITES, scan_frame, add_frame, .shows_prefix = true},
    {"[0x", OUTSIDE, scan_frame, add_frame, .when = may_be_excerpt},
    {"[BOOTSTRAP]", SUMMARY | SITES, .action = add_empty_stack},
    {"[BOOSTRAP]", SUMMARY | SITES, .action = add_empty_stack},
    {"[No stack]", SUMMARY | SITES, .action = add_empty_stack},
    /* (4KB -11KB #3 -8), and on AIX (1024KB type=Thread Stack #12) */
    {"(", SUMMARY | SITES, scan_keyless, add_site, MALLOC_SITES, KIND_MALLOC_SITE,
     .when = follows_frames},
    /* (1649 call sites weighting less than 1KB each omitted.) */
    {"call sites weighting less", SITES, .action = note_line, .next = ENDED},
    /* A thread dump's headings end in what looks like a frame. */
    {" nid=%rest", SUMMARY | SITES, .action = note_line},
};

static const Rule recovery[] = {
    {"Total: reserved=", .action = lose_report, .next = OUTSIDE, .starts_block = always,
     .before_block = tell_of_unreadable_total, .ends_excerpts = true},
    {"[0x", .action = lose_region},
    {.within = SITES, .action = lose_site},
    {.within = SUMMARY, .action = lose_site, .next = DETAILS, .when = follows_frames},
    {"(reserved=", TOTALS | SUMMARY, .action = lose_category, .next = LOST},
    {.within = TOTALS | SUMMARY, .action = lose_part},
};

static void reset(void *data) {
    NmtData *nmt = data;
    memset(nmt, 0, offsetof(NmtData, serial));
    nmt->serial++;
}

const Section nmt_section = {.name = "an NMT report",
                             .block = BLOCK_REPORT,
                             .rules = RULES(rules),
                             .recovery = RULES(recovery),
                             .data_size = sizeof(NmtData),
                             .reset = reset,
                             .finish = check_report,
                             .shortcut = take_usual_line,
                             .take_guess = take_guessed_frames};
