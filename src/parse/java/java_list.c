#include "parse/java/java_list.h"

static const ProblemType problem_repeated = {"a second ", " after one report is ignored",
                                             .is_note = true};

static const ProblemType problem_foreign = {
    "this ",
    " is from another process than the report above it, and is ignored; capture both with one PID",
    .is_note = false};

static Heading take_heading(const Context *context) {
    const Slice prefix = context->token.before;
    return context->rule->has_own_date
               ? heading_take_dated(context->heading, prefix, (Slice){prefix.end, prefix.end})
               : heading_take_process(context->heading, prefix, context->token.after);
}

static bool is_foreign(const Builder *builder, Amount process_id) {
    const Amount own = builder->sample.origin.process_id;
    return is_known(own) && is_known(process_id) && own != process_id;
}

bool java_list_repeats(const Context *context) {
    return ((const JavaList *)context->data)->list != LIST_NONE;
}

LineResult java_list_open(JavaList *java, Context *context, const char *noun) {
    Builder *builder = context->builder;
    const Heading heading = take_heading(context);
    java->is_open = false;
    if (!builder->is_open) {
        return LINE_TAKEN;
    }
    if (is_foreign(builder, heading.process_id)) {
        ignore_line(context, &problem_foreign, noun);
    } else if (java->is_closed && !java->lost_lines) {
        ignore_line(context, &problem_repeated, noun);
    } else {
        Origin *origin = &builder->sample.origin;
        *java = (JavaList){kind_table[context->rule->kind].list, noun, heading.process_id,
                           .is_open = true, .last_line = context->line->number};
        builder_drop_list(builder, java->list);
        origin->time = origin->time.kind == MOMENT_NONE && context->rule->has_own_date
                           ? heading.time
                           : origin->time;
    }
    return LINE_TAKEN;
}

LineResult java_list_add(JavaList *java, Context *context, Slice name, Figures figures,
                         DraftEntry **entry) {
    *entry = NULL;
    if (!java->is_open) {
        return LINE_TAKEN;
    }
    java->last_line = context->line->number;
    *entry = builder_tally(context->builder, context->rule->kind, context_add_name(context, name),
                           figures);
    return taken_if(*entry != NULL);
}

void java_list_close(JavaList *java, const Context *context, bool adds_up) {
    if (java->is_open) {
        java->is_open = false;
        java->is_closed = true;
        java->lost_lines |= !adds_up;
        java->last_line = context->line->number;
    }
}

bool java_list_finish(const JavaList *java, Builder *builder, const ProblemType *cut) {
    if (java->list == LIST_NONE) {
        return false;
    }
    /* A file of its own meets its report only now. */
    if (is_foreign(builder, java->process_id)) {
        builder_drop_list(builder, java->list);
        builder_add_problem(builder, &problem_foreign, java->last_line, java->noun);
        return false;
    }
    if (!java->is_closed || java->lost_lines) {
        builder_drop_list(builder, java->list);
        builder_add_problem(builder, cut, java->last_line,
                            java->lost_lines ? "has lost or damaged lines" : "is cut short");
        return false;
    }
    builder->lists[java->list].completeness = COMPLETENESS_WHOLE;
    return true;
}
