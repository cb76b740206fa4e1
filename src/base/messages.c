#include "base/messages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/printable.h"

static const char *place_text(Arena *arena, Place place) {
    if (place.file == NULL) {
        return "";
    }
    return place.line > 0 ? arena_format(arena, "%s:%" PRIu64 ": ", place.file, place.line)
                          : arena_format(arena, "%s: ", place.file);
}

void messages_add(Messages *messages, Severity severity, Place place, const char *format, ...) {
    static const char *const labels[] = {"warning", "error", "limit exceeded"};
    Arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(&scratch, format, arguments);
    va_end(arguments);
    const char *line =
        arena_format(&scratch, "%s%s: %s", place_text(&scratch, place), labels[severity], cause);
    char *text = scratch.failed ? NULL : arena_copy(&messages->storage, line, strlen(line));
    arena_free(&scratch);

    const Message message = {severity, place, text};
    if (text != NULL && ARRAY_PUSH(messages->list, message)) {
        make_printable(text);
    } else {
        messages->out_of_memory = true;
    }
}

size_t messages_count(const Messages *messages, size_t first, Severity severity) {
    size_t count = 0;
    for (size_t i = first; i < messages->list.count; i++) {
        count += messages->list.items[i].severity == severity;
    }
    return count;
}

void messages_name_file(Messages *messages, size_t first, const char *file) {
    for (size_t i = first; i < messages->list.count; i++) {
        Message *message = &messages->list.items[i];
        if (message->place.file == NULL) {
            message->place.file = file;
            message->text = arena_format(&messages->storage, "%s: %s", file, message->text);
        }
    }
    messages->out_of_memory |= messages->storage.failed;
}

void messages_free(Messages *messages) {
    arena_free(&messages->storage);
    free(messages->list.items);
}

void messages_sort(Messages *messages, size_t first) {
    Message *items = messages->list.items;
    for (size_t i = first; i < messages->list.count; i++) {
        for (size_t at = i, earlier = i; earlier-- > first && items[i].place.file != NULL;) {
            if (items[earlier].place.file == items[at].place.file &&
                items[earlier].place.line > items[at].place.line) {
                const Message later = items[earlier];
                items[earlier] = items[at];
                items[at] = later;
                at = earlier;
            }
        }
    }
}
