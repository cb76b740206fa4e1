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
    const Origin origin = {context_place(context), 0, heading.time, heading.process_id,
                           .source =
                               slice_is_empty(source) ? NULL : context_keep_name(context, source)};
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
    ignore_line(context, &problem_misplaced, NULL);
}

/* The rule's transition is still made, so that the parts under a header are ignored too. */
void ignore_stray(Context *context) {
    clear_frames(context->data);
    note_problem(context, &problem_misplaced, NULL);
}

/* For figures that a line may or may not carry beside its main ones. */
static void add_extra(Context *context, Kind kind, LineFigures figures) {
    const bool printed = is_known(figures.now.committed) || is_known(figures.now.count);
    if (printed && !builder_has_part(context->builder, kind)) {
        builder_add_part(context->builder, kind, figures, context->line->number);
    }
}

void add_category(Context *context) {
    const Fields *fields = &context->token.fields;
    open_excerpt(context);
    clear_frames(context->data);
    note_fields(context);
    const Id category = context_add_category(context, category_name(context));
    builder_add_category(context->builder, category, figures_of_memory(fields),
                         context->line->number);
    add_extra(context, KIND_READONLY, figures_of_info(fields, FIELD_READONLY, FIELD_NONE));
    if (category == CATEGORY_JAVA_HEAP && !context->has_total) {
        context->excerpt_heap_line = context->line->number;
    }
}

void add_part(Context *context) {
    const Kind kind = context->rule->kind;
    const Fields *fields = &context->token.fields;
    if (builder_has_part(context->builder, kind)) {
        ignore_misplaced(context);
        return;
    }
    clear_frames(context->data);
    note_fields(context);
    /* A JVM always has threads. Some print 0 when they did not count them. */
    if (kind != KIND_THREADS || fields->values[FIELD_COUNT].value != 0) {
        builder_add_part(context->builder, kind, figures_of_part(fields, kind),
                         context->line->number);
    }
    if (kind_table[kind].peak != KIND_NONE) {
        add_extra(context, kind_table[kind].peak,
                  fields->at_peak ? figures_of_part(fields, kind_table[kind].peak)
                                  : figures_of_info(fields, FIELD_PEAK, FIELD_PEAK_COUNT));
    } else if (kind == KIND_INSTANCE_CLASSES) {
        add_extra(context, KIND_ARRAY_CLASSES,
                  figures_of_info(fields, FIELD_NONE, FIELD_ARRAY_COUNT));
    }
}
