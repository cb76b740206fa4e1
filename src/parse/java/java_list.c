#include "parse/java/java_list.h"

static const ProblemType problem_repeated = {"this report already has ", ", so this one is ignored",
                                             .is_note = true};

static const ProblemType problem_foreign = {
    "this is ",
    .after =
        " from another process than the report above it, and is ignored; capture both with the same PID"};

static bool is_foreign(const Builder *builder, Amount process_id) {
    const Amount own = builder->sample.origin.process_id;
    return is_known(own) && is_known(process_id) && own != process_id;
}

bool java_list_repeats(const Context *context) {
    return ((const JavaList *)context->data)->list != LIST_NONE;
}

void java_list_open(Context *context) {
    JavaList *java = context->data;
    Builder *builder = context->builder;
    const Heading heading = heading_take_for_list(
        context->heading, context->token.before, context->token.after, context->rule->has_own_date);
    java->is_open = false;
    if (!builder->is_open) {
        return;
    }
    if (is_foreign(builder, heading.process_id)) {
        note_problem(context, &problem_foreign, context->section->name);
    } else if (java->completeness == COMPLETENESS_WHOLE && !java->lost_lines) {
        note_problem(context, &problem_repeated, context->section->name);
    } else {
        *java = (JavaList){kind_table[context->rule->kind].list, heading.process_id,
                           .is_open = true, .last_line = context->line->number};
        builder_drop_list(builder, java->list);
        if (builder->sample.origin.time.kind == MOMENT_NONE && context->rule->has_own_date) {
            builder->sample.origin.time = heading.time;
        }
    }
}

void java_list_add(Context *context, Slice name, Amount bytes, Amount count) {
    JavaList *java = context->data;
    if (java->is_open) {
        java->row_count++;
        java->bytes = amount_add(java->bytes, bytes);
        java->last_line = context->line->number;
        java->last_entry =
            builder_tally(context->builder, context->rule->kind, context_add_name(context, name),
                          (Figures){bytes, UNKNOWN, count});
    }
}

void java_list_close(Context *context, bool adds_up) {
    JavaList *java = context->data;
    if (java->is_open) {
        java->is_open = false;
        java->completeness = COMPLETENESS_WHOLE;
        java->lost_lines |= !adds_up;
        java->last_line = context->line->number;
    }
}

bool java_list_finish(const Context *context, const ProblemType *cut) {
    const JavaList *java = context->data;
    Builder *builder = context->builder;
    if (java->list == LIST_NONE) {
        return false;
    }
    /* A list in a file of its own joins its report only now. */
    if (is_foreign(builder, java->process_id)) {
        builder_add_problem(builder, &problem_foreign, java->last_line, context->section->name);
    } else if (java->completeness == COMPLETENESS_NONE || java->lost_lines) {
        builder_add_problem(builder, cut, java->last_line,
                            java->lost_lines ? "has lost or damaged lines" : "is cut short");
    } else {
        builder->sample.lists[java->list].completeness = java->completeness;
        return true;
    }
    builder_drop_list(builder, java->list);
    return false;
}
