#include "parse/java/java_list.h"

static const ProblemType problem_repeated = {"a second ", " after one report is ignored",
                                             .is_note = true};

static const ProblemType problem_foreign = {
    "this ",
    " is from another process than the report above it, and is ignored; capture both with one PID",
    .is_note = false};

Heading java_list_heading(Context *context) {
    return heading_take_process(context->heading, context->token.before, context->token.after);
}

void java_list_open(JavaList *java, Context *context, const char *noun, Heading heading) {
    Builder *builder = context->builder;
    const Amount process_id = builder->report.origin.process_id;
    java->is_open = false;
    if (!builder->is_open) {
        return;
    }
    if (is_known(process_id) && is_known(heading.process_id) && process_id != heading.process_id) {
        ignore_line(context, &problem_foreign, noun);
    } else if (java->is_closed && !java->lost_lines) {
        ignore_line(context, &problem_repeated, noun);
    } else {
        *java = (JavaList){kind_table[context->rule->kind].list, .is_open = true,
                           .last_line = context->line->number};
        builder_drop_list(builder, java->list);
    }
}

Outcome java_list_add(JavaList *java, Context *context, Slice name, Figures figures,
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
    if (!java->is_closed || java->lost_lines) {
        builder_drop_list(builder, java->list);
        builder_add_problem(builder, cut, java->last_line,
                            java->lost_lines ? "has lost or damaged lines" : "is cut short");
        return false;
    }
    builder->lists[java->list].listing = LISTING_WHOLE;
    return true;
}

Slice take_class_name(Slice *text) {
    Slice name = {text->at, text->at};
    while (name.end < text->end &&
           (*name.end != '\\' || starts_with((Slice){name.end, text->end}, "\\u00")) &&
           *name.end != '"' && *name.end != '(') {
        name.end++;
    }
    text->at = name.end;
    return slice_trim(name);
}
