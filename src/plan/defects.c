#include "plan/defects.h"

const Defect *defects_add(Arena *arena, const Defect *list, Defect defect) {
    defect.next = list;
    const Defect *added = arena_copy(arena, &defect, sizeof defect);
    return added != NULL ? added : list;
}

const Defect *defects_find(const Defect *list, DefectEffect effect) {
    const Defect *found = NULL;
    for (const Defect *defect = list; defect != NULL; defect = defect->next) {
        found = defect->effect == effect ? defect : found;
    }
    return found;
}

const Defect *defects_worst(const Defect *list, DefectEffect least) {
    const Defect *defect = defects_find(list, DEFECT_VOIDS_GROWTH);
    defect = defect != NULL ? defect : defects_find(list, DEFECT_HIDES_GROWTH);
    return defect != NULL ? defect : defects_find(list, least);
}
