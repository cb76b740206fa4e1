#include "base/messages.h"

#include <inttypes.h>

#include "base/texts.h"

const char *place_text(Arena *arena, Place place) {
    return place.line > 0 ? arena_format(arena, "%s:%" PRIu64, place.file, place.line) : place.file;
}

void messages_add(Messages *messages, Severity severity, Place place, const char *format, ...) {
    static const char *const labels[] = {"warning", "error", "limit exceeded"};
    Arena *arena = messages->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *text =
        arena_join(arena, labels[severity], ": ", arena_vformat(arena, format, arguments));
    va_end(arguments);
    text =
        place.file != NULL ? arena_format(arena, "%s: %s", place_text(arena, place), text) : text;
    ARRAY_PUSH(arena, messages->list, ((Message){severity, place, printable_copy(arena, text)}));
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
            message->text = arena_format(messages->arena, "%s: %s", file, message->text);
        }
    }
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
