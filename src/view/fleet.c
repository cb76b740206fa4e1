#include "view/fleet.h"

const char *const process_state_names[PROCESS_STATE_COUNT] = {"exceeded", "error", "suspect",
                                                              "unclear", "ok"};

static const Finding no_suspect = {.kind = "", .bytes = UNKNOWN, .per_hour = UNKNOWN};

/* Copies only the words and figures. The nodes of a finding are freed with the comparison. */
static Findings copy_findings(Arena *arena, Findings findings) {
    Finding *items = ARENA_NEW(arena, Finding, findings.count);
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *old = &findings.items[i];
        items[i] = (Finding){old->kind, old->outcome, old->bytes, .per_hour = old->per_hour};
        for (size_t j = 0; j < old->names.count; j++) {
            texts_add(arena, &items[i].names, printable_copy(arena, old->names.items[j]));
        }
        items[i].text = printable_copy(arena, old->text);
        texts_add(arena, &items[i].next, texts_join(arena, old->next, " "));
        items[i].headroom =
            old->headroom != NULL ? arena_copy(arena, old->headroom, sizeof(Headroom)) : NULL;
    }
    return (Findings){items, findings.count, findings.suspect_count};
}

static ProcessState state_of(const View *view) {
    for (size_t i = 0; i < view->limits.count; i++) {
        if (view->limits.items[i].result == RESULT_EXCEEDED) {
            return PROCESS_EXCEEDED;
        }
    }
    return view->limits.result == RESULT_UNJUDGED   ? PROCESS_ERROR
           : view->words.outcome == OUTCOME_SUSPECT ? PROCESS_SUSPECT
           : view->words.outcome == OUTCOME_UNCLEAR ? PROCESS_UNCLEAR
                                                    : PROCESS_OK;
}

Texts warnings_from(Arena *arena, const Messages *messages, size_t first) {
    Texts warnings = {0};
    for (size_t i = first; i < messages->list.count; i++) {
        if (messages->list.items[i].severity == SEVERITY_WARNING) {
            texts_add(arena, &warnings, messages->list.items[i].text);
        }
    }
    return warnings;
}

void fleet_add(Fleet *fleet, const char *name, const View *view, const Messages *messages,
               size_t first_message) {
    Arena *arena = fleet->arena;
    Process process = {name, PROCESS_ERROR, .limits = {.result = RESULT_UNJUDGED},
                       .warnings = warnings_from(arena, messages, first_message),
                       .order = fleet->processes.count};
    if (view != NULL) {
        process.state = state_of(view);
        process.text = printable_copy(arena, view->words.lead.text);
        process.findings = copy_findings(arena, view->words.findings);
        process.limits = view->limits;
        process.limits.items =
            arena_copy(arena, view->limits.items, view->limits.count * sizeof(LimitCheck));
    }
    process.suspect = process.findings.suspect_count > 0 ? process.findings.items : &no_suspect;
    /* The first error replaces the first line, unless that line names a suspect. */
    const bool shows_error = process.state == PROCESS_ERROR && process.suspect == &no_suspect;
    for (size_t i = messages->list.count; shows_error && i-- > first_message;) {
        const Message *message = &messages->list.items[i];
        process.text = message->severity == SEVERITY_ERROR ? message->text : process.text;
    }
    fleet->result = process.limits.result > fleet->result ? process.limits.result : fleet->result;
    ARRAY_PUSH(arena, fleet->processes, process);
}

/* The bytes of the finding on the memory limit are free room, and not growth. */
static Amount size_of(const Process *process) {
    return process->suspect->headroom == NULL ? process->suspect->bytes : UNKNOWN;
}

static int compare_processes(const void *left, const void *right) {
    const Process *a = left;
    const Process *b = right;
    int order = COMPARE(a->state, b->state);
    order = order != 0 ? order : COMPARE(size_of(b), size_of(a));
    order = order != 0 ? order : COMPARE(b->warnings.count > 0, a->warnings.count > 0);
    return order != 0 ? order : COMPARE(a->order, b->order);
}

void fleet_sort(Fleet *fleet) {
    array_sort(fleet->processes.items, fleet->processes.count, sizeof(Process), compare_processes);
}
