#include "parse/section.h"

#include "scan/shapes.h"

Id context_add_name(Context *context, Slice name) {
    char text[LONGEST_NAME];
    name.end = slice_length(name) > LONGEST_NAME ? name.at + LONGEST_NAME : name.end;
    if (memchr(name.at, '\\', slice_length(name)) != NULL) {
        name = (Slice){text, text + unescape_json(name, text)};
    }
    const Id id = pool_add_name(context->builder->pool, name);
    if (id != NO_ID && id >= MAX_NAMES) {
        messages_add(
            context->messages, SEVERITY_ERROR, context_place(context),
            "more than 2 million distinct names of files, threads and classes, which is the limit");
        return NO_ID;
    }
    return id;
}
