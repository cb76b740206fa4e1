#include "report/memory_map.h"

bool mappings_cover(const Mappings *mappings, size_t *next, uint64_t start, uint64_t end) {
    while (*next < mappings->count && mappings->items[*next].end <= start) {
        ++*next;
    }
    for (size_t i = *next; i < mappings->count && start < end && mappings->items[i].start <= start;
         i++) {
        start = mappings->items[i].end;
    }
    return start >= end;
}
