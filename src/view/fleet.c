#include "view/fleet.h"

#include <stdlib.h>

static const char *copy_text(Arena *arena, const char *text) {
    return arena_format(arena, "%s", text);
}

static Texts copy_texts(Arena *arena, Texts texts) {
    Texts copy = {0};
    for (size_t i = 0; i < texts.count; i++) {
        texts_add(arena, &copy, copy_text(arena, texts.items[i]));
    }
    return copy;
}

/* Only the words and figures: what they rest on is freed with the comparison. */
static Findings copy_findings(Arena *arena, Findings findings) {
    Findings copy = {ARENA_NEW(arena, Finding, findings.count), 0, 0};
    for (const Finding *each = findings.items;
         copy.items != NULL && each < findings.items + findings.count; each++) {
        copy.items[copy.count++] = (Finding){
            each->kind,
            each->outcome,
            each->bytes,
            each->per_hour,
            copy_texts(arena, each->names),
            .text = copy_text(arena, each->text),
            .next = copy_texts(arena, each->next),
            .headroom = each->headroom != NULL ? arena_copy(arena, each->headroom, sizeof(Headroom))
                                               : NULL};
        copy.suspect_count += is_suspect(each);
    }
    return copy;
}

static LimitChecks copy_limits(Arena *arena, LimitChecks limits) {
    LimitCheck *items = ARENA_NEW(arena, LimitCheck, limits.count);
    for (size_t i = 0; items != NULL && i < limits.count; i++) {
        items[i] = limits.items[i];
        items[i].reason = copy_text(arena, items[i].reason);
    }
    return (LimitChecks){items, items != NULL ? limits.count : 0, limits.result};
}

static ProcessState state_of(const Process *process, Outcome outcome) {
    for (size_t i = 0; i < process->limits.count; i++) {
        if (process->limits.items[i].result == RESULT_EXCEEDED) {
            return PROCESS_EXCEEDED;
        }
    }
    return process->limits.result == RESULT_UNJUDGED ? PROCESS_ERROR
           : outcome == OUTCOME_SUSPECT              ? PROCESS_SUSPECT
           : outcome == OUTCOME_UNCLEAR              ? PROCESS_UNCLEAR
                                                     : PROCESS_OK;
}

bool fleet_add(Fleet *fleet, const char *name, const View *view, const Messages *messages,
               size_t first_message) {
    Arena *arena = &fleet->storage;
    Process process = {name, .limits = {.result = RESULT_UNJUDGED},
                       .order = fleet->processes.count};
    if (view != NULL) {
        process.text = copy_text(arena, view->words.lead.text);
        process.findings = copy_findings(arena, view->words.findings);
        process.limits = copy_limits(arena, view->limits);
        process.suspect = process.findings.suspect_count > 0 ? process.findings.items : NULL;
    }
    process.state = state_of(&process, view != NULL ? view->words.outcome : OUTCOME_UNCLEAR);
    const char *error = NULL;
    for (size_t i = first_message; i < messages->list.count; i++) {
        const Message *message = &messages->list.items[i];
        if (message->severity == SEVERITY_WARNING) {
            texts_add(arena, &process.warnings, message->text);
        }
        error = error == NULL && message->severity == SEVERITY_ERROR ? message->text : error;
    }
    /* A suspect stays in view beside a limit that cannot be judged. */
    process.text = process.state == PROCESS_ERROR && process.suspect == NULL ? error : process.text;
    fleet->counts[process.state]++;
    fleet->has_trouble |= process.limits.result == RESULT_UNJUDGED;
    return process.text != NULL && !arena->failed && ARRAY_PUSH(fleet->processes, process);
}

static Amount size_of(const Process *process) {
    return process->suspect != NULL && process->suspect->headroom == NULL ? process->suspect->bytes
                                                                          : UNKNOWN;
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

void fleet_free(Fleet *fleet) {
    free(fleet->processes.items);
    arena_free(&fleet->storage);
}

const char *process_state_name(ProcessState state) {
    static const char *const names[PROCESS_STATE_COUNT] = {"exceeded", "error", "suspect",
                                                           "unclear", "ok"};
    return names[state];
}
