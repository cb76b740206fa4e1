/* Single figures on the whole process, from /proc/PID/status, VM.info and crash logs. */
#include "parse/section.h"
#include "scan/shapes.h"

typedef struct {
    Amount sizes[KIND_COUNT];
} Process;

/* c-heap = kilobytes [", retained:" kilobytes] */
static bool shape_c_heap(Token *token) {
    token->numbers[1] = UNKNOWN;
    if (!shape_kilobytes(token)) {
        return false;
    }
    if (take(&token->after, ", retained:")) {
        take_kilobytes(&token->after, &token->numbers[1]);
    }
    return true;
}

/* The first of each figure counts: a later one follows a jcmd that failed. */
static Outcome keep(Context *context, Kind kind, Amount bytes) {
    Process *process = context->data;
    if (context->builder->is_open && !is_known(process->sizes[kind])) {
        process->sizes[kind] = bytes;
    }
    return LINE_TAKEN;
}

static Outcome keep_size(Context *context) {
    return keep(context, context->rule->kind, context->token.numbers[0]);
}

static Outcome keep_c_heap(Context *context) {
    keep(context, KIND_C_HEAP_RETAINED, context->token.numbers[1]);
    return keep_size(context);
}

static const Rule rules[] = {
    /* VmRSS: 367252 kB */
    {"VmRSS:", ANY_STATE, shape_kilobytes, keep_size, .kind = KIND_RESIDENT_TOTAL},
    {"VmSwap:", ANY_STATE, shape_kilobytes, keep_size, .kind = KIND_SWAP},
    {"HugetlbPages:", ANY_STATE, shape_kilobytes, keep_size, .kind = KIND_HUGETLB},
    /* Resident Set Size: 1140284K (peak: 1140284K) */
    {"Resident Set Size:", ANY_STATE, shape_kilobytes, keep_size, .kind = KIND_RESIDENT_TOTAL},
    /* C-Heap outstanding allocations: 18381K, retained: 2890K */
    {"C-Heap outstanding allocations:", ANY_STATE, shape_c_heap, keep_c_heap, .kind = KIND_C_HEAP},
};

static bool finish(Context *context) {
    const Process *process = context->data;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!builder_add_size(context->builder, kind, process->sizes[kind])) {
            return false;
        }
    }
    return true;
}

static void reset(void *data) {
    Process *process = data;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        process->sizes[kind] = UNKNOWN;
    }
}

const Section process_section = {.name = "resident memory",
                                 .rules = RULES(rules),
                                 .data_size = sizeof(Process),
                                 .reset = reset,
                                 .finish = finish};
