#include "parse/section.h"

Id context_add_name(Context *context, Slice name) {
    const size_t length = slice_length(slice_head(name, LONGEST_NAME));
    const Id id = intern(&context->builder->pool->names, name.at, length);
    if (id >= MAX_NAMES) {
        FAIL_HERE(
            context,
            "more than 2 million distinct names of files, threads and classes, which is the limit");
    }
    return id;
}

void context_warn_of_utf16(const Context *context, LineNumber line) {
    static const ProblemType problem_utf16 = {
        "this name may be wrong, since characters outside ASCII are lost in a UTF-16 file",
        .after = "; convert the file with iconv -f UTF-16 -t UTF-8"};
    if (context->builder->is_open) {
        builder_add_problem(context->builder, &problem_utf16, line, NULL);
    }
}

void keep_facts(Context *context) {
    const Rule *rule = context->rule;
    Amount *facts = context->section->facts != NULL ? context->section->facts(context)
                    : context->builder->is_open     ? context->builder->sample.facts
                                                    : NULL;
    for (size_t i = 0; facts != NULL && i < MAX_NUMBERS; i++) {
        Amount *fact = &facts[rule->into[i]];
        if (rule->into[i] != FACT_NONE && (!is_known(*fact) || rule->keep != KEEP_FIRST)) {
            *fact = amount_add(rule->keep == KEEP_SUM ? amount_max(*fact, 0) : 0,
                               context->token.numbers[i]);
        }
    }
}

Id context_add_category(Context *context, Slice name) {
    const Id id = intern(&context->builder->pool->categories, name.at, slice_length(name));
    if (id >= KNOWN_CATEGORY_COUNT + MAX_CATEGORIES) {
        FAIL_HERE(context, "more than 1,000 categories, which is the limit");
    }
    return id;
}
