#include "explain/draft.h"

#include "base/numeral.h"

const char *draft_rise(const Draft *draft, Amount count) {
    return arena_format(draft->arena, "%s%s", draft_has(draft, IS_SNAPSHOT) ? "" : "+",
                        numeral_integer(count).text);
}

const char *draft_count(const Draft *draft, Amount count) {
    return arena_format(draft->arena, "%s%s", numeral_integer(count).text,
                        draft_has(draft, IS_SNAPSHOT) ? "" : " more");
}

void draft_say(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    draft->seen =
        arena_join(draft->arena, draft->seen, "", arena_vformat(draft->arena, format, arguments));
    va_end(arguments);
}
