/* The lines of a summary: the totals, and each category's block. */
#include "parse/nmt/nmt.h"

static const ProblemType problem_misplaced = {
    "this line repeats an earlier one or belongs to no category or call site, and is ignored; check whether lines were lost, or two reports are mixed here",
    .after = ""};

static void open_report(Context *context, Heading heading) {
    NmtData *nmt = context->data;
    const Token *token = &context->token;
    const Slice words = trailing_words(token->before);
    const bool fits = slice_length(words) < PREFIX_WORDS_SIZE;
    *slice_copy(nmt->prefix_words, fits ? words : slice_of("")) = '\0';
    context_start_report(context, heading, token->fields.unit, figures_of_memory(&token->fields));
    note_fields(context);
}

void start_report(Context *context) {
    open_report(context, context_take_heading(context));
}

/* Of two Totals with no category between them, the later counts. */
void replace_total(Context *context) {
    const Origin *earlier = &context->builder->sample.origin;
    Heading heading = context_take_heading(context);
    heading.time = moment_or(heading.time, earlier->time);
    heading.process_id = is_known(heading.process_id) ? heading.process_id : earlier->process_id;
    open_report(context, heading);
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

bool has_no_name(const Context *context) {
    return slice_is_empty(category_name(context));
}

bool repeats_category(const Context *context) {
    const Slice name = category_name(context);
    return slice_equals(name, "Total") || builder_has_category(context->builder, name);
}

bool is_first_category(const Context *context) {
    return slice_equals(category_name(context), known_category_name(CATEGORY_JAVA_HEAP));
}

void ignore_misplaced(Context *context) {
    ignore_line(context, &problem_misplaced, NULL);
}

/* The line counts as taken, so that the parts under it are ignored too. */
void ignore_category(Context *context) {
    clear_frames(context->data);
    note_problem(context, &problem_misplaced, NULL);
}

/* A part with no category above it. A header that was ignored has had its warning. */
void ignore_stray_part(Context *context) {
    clear_frames(context->data);
    if (context->state != LOST) {
        ignore_misplaced(context);
    }
}

/* Frames above a line of the summary belong to no site. */
static void note_summary_line(Context *context) {
    context->builder->sample.summary_end = context->line->number;
    clear_frames(context->data);
    note_fields(context);
}

/* For figures that a line may or may not carry beside its main ones. */
static void add_extra(Builder *builder, Kind kind, LineFigures figures) {
    const bool printed = is_known(figures.now.committed) || is_known(figures.now.count);
    if (printed && kind != KIND_NONE && !builder_has_part(builder, kind)) {
        builder_add_part(builder, kind, figures);
    }
}

void add_category(Context *context) {
    const Fields *fields = &context->token.fields;
    note_summary_line(context);
    builder_add_category(context->builder, context_add_category(context, category_name(context)),
                         figures_of_memory(fields), context->line->number);
    add_extra(context->builder, KIND_READONLY, figures_of_info(fields, FIELD_READONLY, FIELD_NONE));
}

/* extra_kind may be KIND_NONE. */
static void add_once(Context *context, LineFigures figures, Kind extra_kind, LineFigures extra) {
    Builder *builder = context->builder;
    if (builder_has_part(builder, context->rule->kind)) {
        ignore_misplaced(context);
        return;
    }
    note_summary_line(context);
    builder_add_part(builder, context->rule->kind, figures);
    add_extra(builder, extra_kind, extra);
}

void add_part(Context *context) {
    const KindInfo *kind = &kind_table[context->rule->kind];
    const Fields *fields = &context->token.fields;
    const LineFigures figures = kind->measure == MEASURE_MEMORY
                                    ? figures_of_memory(fields)
                                    : figures_of_info(fields, FIELD_SIZE, FIELD_COUNT);
    add_once(context, figures, kind->peak, figures_of_peak(fields));
}

void add_count(Context *context) {
    const Fields *fields = &context->token.fields;
    /* A JVM always has threads. Some print 0 when they did not count them. */
    if (context->rule->kind == KIND_THREADS && fields->values[FIELD_COUNT].value == 0) {
        note_summary_line(context);
        return;
    }
    add_once(context, figures_of_info(fields, FIELD_NONE, FIELD_COUNT), KIND_ARRAY_CLASSES,
             figures_of_info(fields, FIELD_NONE, FIELD_ARRAY_COUNT));
}
