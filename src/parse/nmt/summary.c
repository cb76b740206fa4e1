/* The lines of a summary: the totals, and each category's block. */
#include "parse/nmt/nmt.h"

static const ProblemType problem_excerpt = {
    "this file has no Total line, so it is read as an excerpt, and missing figures are unknown; give the whole report to see them",
    .after = ""};

static const ProblemType problem_misplaced = {
    "this line repeats an earlier one or belongs to no category or call site, and is ignored; check whether lines were lost, or two reports are mixed here",
    .after = ""};

void open_report(Context *context, Amount unit, LineFigures total) {
    char text[LONGEST_NAME];
    const Slice prefix = context->token.before;
    const Heading heading = heading_take(context->heading, prefix, context->token.after);
    const size_t length =
        slice_length(prefix) <= sizeof text ? copy_without_times(prefix, text) : 0;
    const Slice source = slice_trim((Slice){text, text + length});
    const char *kept = slice_is_empty(source) ? NULL : context_keep_name(context, source);
    const Origin origin = {context_place(context), .time = heading.time, heading.process_id, kept};
    context->lost.last = false;
    builder_start(context->builder, origin, unit, total);
}

void open_excerpt(Context *context) {
    if (!context->builder->is_open) {
        open_report(context, context->token.fields.unit, NO_TOTAL);
        context->builder->sample.is_excerpt = true;
        if (context->report_count == 0) {
            note_problem(context, &problem_excerpt, NULL);
        }
    }
}

void start_report(Context *context) {
    const Token *token = &context->token;
    const Slice words = trailing_words(token->before);
    const bool fits = slice_length(words) < PREFIX_WORDS_SIZE;
    *slice_copy(nmt_of(context)->prefix_words, fits ? words : slice_of("")) = '\0';
    open_report(context, token->fields.unit, figures_of_memory(&token->fields));
    note_fields(context);
}

/* Of two Totals with no category between them, the later counts. */
void replace_total(Context *context) {
    Origin *origin = &context->builder->sample.origin;
    const Origin earlier = *origin;
    start_report(context);
    origin->time = moment_or(origin->time, earlier.time);
    origin->process_id = is_known(origin->process_id) ? origin->process_id : earlier.process_id;
}

/* The words before the keyword, less those of a log prefix such as "stdout F". */
Slice category_name(const Context *context) {
    const Slice words = trailing_words(context->token.before);
    Slice name = words;
    if (!take(&name, nmt_of(context)->prefix_words) ||
        !(take(&name, " ") || slice_is_empty(name))) {
        name = words;
    }
    /* Word processors use letters as bullets: "o Java Heap". */
    if (peek(name, 0) >= 'a' && peek(name, 1) == ' ') {
        name.at += 2;
    }
    return name;
}

void ignore_misplaced(Context *context) {
    note_problem(context, &problem_misplaced, NULL);
    context->is_ignored = true;
}

/* The rule's transition is still made, so that the parts under a header are ignored too. */
void ignore_stray(Context *context) {
    clear_frames(context->data);
    note_problem(context, &problem_misplaced, NULL);
}

void add_category(Context *context) {
    const Fields *fields = &context->token.fields;
    const LineNumber line = context->line->number;
    open_excerpt(context);
    clear_frames(context->data);
    note_fields(context);
    const Id category = context_add_category(context, category_name(context));
    builder_add_category(context->builder, category, figures_of_memory(fields), line);
    builder_add_part(context->builder, KIND_READONLY,
                     figures_of_info(fields, FIELD_READONLY, FIELD_NONE), line);
    if (category == CATEGORY_JAVA_HEAP && !context->has_total) {
        context->excerpt_heap_line = line;
    }
}

void add_part(Context *context) {
    Builder *builder = context->builder;
    const Fields *fields = &context->token.fields;
    const LineNumber line = context->line->number;
    const Kind kind = context->rule->kind;
    const Kind peak = kind_table[kind].peak;
    if (builder_has_part(builder, kind)) {
        ignore_misplaced(context);
        return;
    }
    clear_frames(context->data);
    note_fields(context);
    /* A JVM always has threads. Some print 0 when they did not count them. */
    if (kind != KIND_THREADS || fields->values[FIELD_COUNT].value != 0) {
        builder_add_part(builder, kind, figures_of_part(fields, kind), line);
    }
    if (peak != KIND_NONE) {
        builder_add_part(builder, peak,
                         fields->at_peak ? figures_of_part(fields, peak)
                                         : figures_of_info(fields, FIELD_PEAK, FIELD_PEAK_COUNT),
                         line);
    } else if (kind == KIND_INSTANCE_CLASSES) {
        builder_add_part(builder, KIND_ARRAY_CLASSES,
                         figures_of_info(fields, FIELD_NONE, FIELD_ARRAY_COUNT), line);
    }
}
