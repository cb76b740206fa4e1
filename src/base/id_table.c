#include "base/id_table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SLOT_COUNT = 1024
};

bool id_table_enlarge(IdTable *table) {
    if (table->mask >= UINT32_MAX / 2 / sizeof(uint32_t)) {
        return false;
    }
    const uint32_t count = table->slots != NULL ? (table->mask + 1) * 2 : FIRST_SLOT_COUNT;
    uint32_t *slots = malloc(count * sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    memset(slots, 0xff, count * sizeof *slots);
    free(table->slots);
    *table = (IdTable){slots, count - 1};
    return true;
}
