/* jcmd PID Thread.print, jstack and kill -3.
 *
 * dump    = "Full thread dump" [count] {heading} "JNI global ref"
 * count   = "_java_thread_list=" ... "length=" number
 * heading = quote name quote " " ... " tid=0x" id [" nid=" ...] ["[0x" stack-address "]"]
 *
 * A thread that carries a virtual one has no nid. */
#include "parse/java/java_list.h"

enum {
    IN_DUMP = 1 << 1
};

enum {
    /* JDK 8 counts one thread more than it has stacks, and a thread can start during a report. */
    UNMAPPED_THREADS = 2,
    LONGEST_HEADING = 8192
};

typedef struct {
    uint64_t address; /* in its stack; 0 for the JVM's own threads */
    size_t group;     /* its place in the list */
} Thread;

typedef struct {
    JavaList java;
    ARRAY(Thread) threads;
    size_t prefix_quotes; /* those of a json log, which stand before each name's own */
    Amount announced;     /* how many Java threads there are; JDK 8 does not say */
} Dump;

static const ProblemType problem_cut = {
    "the thread dump ", .after = "; it is ignored, so save the whole dump, or use nmt-capture PID"};

static const ProblemType problem_too_few = {
    "this thread dump has ",
    .after =
        ", so it has lost lines or was taken at another time; it is ignored, so capture again with nmt-capture PID"};

/* A name can hold anything, so the heading is read from the right, and it leaves nothing on the
 * line for another rule. */
static bool scan_heading(Token *token) {
    const char *ids = NULL;
    Slice rest =
        slice_head(token->after, slice_length(token->before) < LONGEST_NAME ? LONGEST_HEADING : 0);
    for (const char *found = NULL; (found = slice_find(rest, " tid=0x")) != NULL;) {
        rest.at = found + strlen(" tid=0x");
        take_while(&rest, is_hex_digit);
        ids = starts_with(rest, " nid=") || starts_with(rest, " [0x") ? found : ids;
    }
    if (ids == NULL) {
        return false;
    }
    token->text = (Slice){token->before.at, ids};
    token->start = 0;
    Slice address = {slice_find((Slice){ids, rest.end}, "[0x"), rest.end};
    if (address.at != NULL && take(&address, "[0x")) {
        take_hex(&address, &token->start);
    }
    token->after.at = token->after.end;
    return true;
}

static void open_dump(Context *context) {
    Dump *dump = context->data;
    const Slice prefix = context->token.before;
    java_list_open(context);
    if (dump->java.is_open) {
        dump->threads.count = 0;
        dump->announced = 0;
        dump->prefix_quotes = 0;
        for (const char *at = prefix.at; at < prefix.end; at++) {
            dump->prefix_quotes += *at == '"';
        }
    }
}

static void note_length(Context *context) {
    Dump *dump = context->data;
    dump->announced = dump->java.is_open ? context->token.numbers[0] : dump->announced;
}

/* A name with a line break in it has no opening quote here, so only its last line is used. */
static Slice name_in(const Dump *dump, Slice text) {
    Slice name = text;
    take_last_until(&name, "\"");
    drop_suffix(&name, "\"");
    size_t quotes = 0;
    const char *at = name.at;
    while (at < name.end && quotes <= dump->prefix_quotes) {
        quotes += *at++ == '"';
    }
    name.at = quotes > dump->prefix_quotes ? at : name.at;
    drop_suffix(&name, "\\"); /* inside a json string, the quote is escaped */
    return slice_head(slice_trim(name), LONGEST_NAME);
}

static void add_thread(Context *context) {
    Dump *dump = context->data;
    const Builder *builder = context->builder;
    char text[LONGEST_NAME];
    char own[LONGEST_NAME];
    const Slice real = context_name(context, name_in(dump, context->token.text), own);
    const Slice name = thread_group_name(real, text);
    java_list_add(context, slice_is_empty(name) ? slice_of("(no name)") : name, 0, 1);
    if (dump->java.is_open) {
        const Entry *group = dump->java.last_entry;
        const Thread thread = {context->token.start,
                               (size_t)(group - builder->sample.lists[LIST_THREADS].items)};
        ARRAY_PUSH(context->arena, dump->threads, thread);
        pool_add_example(builder->pool, pool_identity(builder->pool, group->id)->key[0], real);
    }
}

static void close_dump(Context *context) {
    const Dump *dump = context->data;
    java_list_close(context, dump->java.row_count >= amount_max(dump->announced, 1));
}

/* Takes "java.lang.Object.wait(Native Method)". Only a heading has a quote. */
static bool scan_stack_frame(Token *token) {
    Slice *text = &token->after;
    const char *close = memchr(text->at, ')', slice_length(slice_head(*text, LONGEST_NAME)));
    const char *open = close != NULL ? memchr(text->at, '(', (size_t)(close - text->at)) : NULL;
    if (open == NULL || !is_letter(*text->at) || slice_has((Slice){text->at, open}, ' ') ||
        slice_has((Slice){text->at, close}, '"')) {
        return false;
    }
    text->at = close + 1;
    return true;
}

static const Rule rules[] = {
    /* at java.lang.Object.wait(Native Method) */
    {"^at ", IN_DUMP, .scanner = scan_stack_frame},
    /* Full thread dump OpenJDK 64-Bit Server VM (25.0.3+9-LTS mixed mode, sharing): */
    {"Full thread dump %text VM (", .action = open_dump, .next = IN_DUMP,
     .starts_block = java_list_repeats, .kind = KIND_THREAD_GROUP, .has_own_date = true},
    /* _java_thread_list=0x00007f6ad411a580, length=26, elements={ */
    {"_java_thread_list=%text, length=%count", IN_DUMP, .action = note_length},
    /* "Timer-1" #23 daemon prio=5 os_prio=0 tid=0x00007fadfc290800 nid=0x7928 runnable
       [0x00007fada9cfe000] */
    {"\"", IN_DUMP, scan_heading, add_thread, .kind = KIND_THREAD_GROUP},
    /* JNI global refs: 16, weak refs: 1 */
    {"JNI global ref", IN_DUMP, .action = close_dump, .next = STATE_START},
};

/* Most of a dump is frames. */
static bool skip_stack_line(Context *context, Slice raw) {
    Token *token = &context->token;
    token->after = raw;
    return context->state == IN_DUMP && take(&token->after, "at ") && scan_stack_frame(token) &&
           slice_is_empty(token->after) && line_is_plain(raw);
}

static int compare_addresses(const void *left, const void *right) {
    return COMPARE(((const Thread *)left)->address, ((const Thread *)right)->address);
}

/* After JDK 25, stacks that touch are one region. */
static bool maps_each_stack(const Builder *builder, Amount tracked) {
    Amount stacks = 0;
    for (size_t i = 0; i < builder->sample.map.regions.count; i++) {
        stacks += builder->sample.map.regions.items[i].is_stack;
    }
    return is_known(tracked) && stacks + UNMAPPED_THREADS >= tracked;
}

/* A group's stacks are known if each of its threads has a region to itself. */
static void join_stacks(Dump *dump, Builder *builder, Amount tracked) {
    Thread *threads = dump->threads.items;
    const size_t count = dump->threads.count;
    mappings_order(&builder->sample.map.regions);
    array_sort(threads, count, sizeof *threads, compare_addresses);
    const Region *regions = builder->sample.map.regions.items;
    const size_t region_count =
        maps_each_stack(builder, tracked) ? builder->sample.map.regions.count : 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        while (next < region_count && regions[next].end <= threads[i].address) {
            next++;
        }
        const Region *region = next < region_count ? &regions[next] : NULL;
        const bool joins = region != NULL && region->is_stack &&
                           region->start <= threads[i].address &&
                           (i == 0 || threads[i - 1].address < region->start) &&
                           (i + 1 == count || threads[i + 1].address >= region->end);
        Figures *group = &builder->sample.lists[LIST_THREADS].items[threads[i].group].figures;
        group->committed = amount_add(group->committed, joins ? region->resident : UNKNOWN);
    }
}

static void finish(Context *context) {
    Dump *dump = context->data;
    Builder *builder = context->builder;
    if (!java_list_finish(context, &problem_cut)) {
        return;
    }
    /* JDK 8 does not say how many threads a dump has, but NMT does. A few can end in between. */
    const Amount tracked = sample_count(&builder->sample, CATEGORY_THREAD, KIND_THREADS);
    if (dump->announced > 0 ||
        amount_subtract(tracked, dump->java.row_count) <= amount_max(tracked / 5, 10)) {
        join_stacks(dump, builder, tracked);
        return;
    }
    builder_drop_list(builder, LIST_THREADS);
    builder_add_problem(builder, &problem_too_few, dump->java.last_line,
                        arena_format(builder->pool->arena, "%zu threads where NMT counts %s",
                                     dump->threads.count, numeral_integer(tracked).text));
}

static void clear(void *data) {
    ((Dump *)data)->java = (JavaList){0};
}

const Section threads_section = {.name = "a thread dump",
                                 .block = BLOCK_DUMP,
                                 .early = EARLY_IS_NOTED,
                                 .rules = RULES(rules),
                                 .data_size = sizeof(Dump),
                                 .reset = clear,
                                 .finish = finish,
                                 .shortcut = skip_stack_line};
