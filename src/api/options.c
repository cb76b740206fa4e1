#include "api/options.h"

#include "api/spelling.h"
#include "api/values.h"
#include "base/printable.h"

#define SIZE_EXAMPLE "a size with its unit, such as 512KB or 1.5GB"

static bool refuse(const Assignment *assignment, const char *expected) {
    return FAIL(assignment->messages, NOWHERE, "--%s=%s: expected %s", assignment->option->name,
                assignment->value, expected);
}

static bool is_in_choice(char c) {
    return c != '|';
}

/* The value's place among the option's words. If it is none of them, *index is left alone. */
static bool choose(const Assignment *assignment, int *index) {
    Slice choices = slice_of(option_value(assignment->option, assignment->arena));
    const char *list = "";
    for (int i = 0; !slice_is_empty(choices); i++) {
        const Slice choice = take_while(&choices, is_in_choice);
        const char *word =
            arena_format(assignment->arena, "%.*s", (int)slice_length(choice), choice.at);
        if (slice_spells(slice_of(assignment->value), word)) {
            *index = i;
            return true;
        }
        list = arena_join(assignment->arena, list, take(&choices, "|") ? ", " : " or ", word);
    }
    return refuse(assignment, list);
}

#define CHOICE_SETTER(name, field, Type)                                                           \
    static bool set_##name(const Assignment *assignment) {                                         \
        int index = (int)assignment->settings->field;                                              \
        const bool chosen = choose(assignment, &index);                                            \
        assignment->settings->field = (Type)index;                                                 \
        return chosen;                                                                             \
    }

#define FLAG_SETTER(name, field)                                                                   \
    static bool set_##name(const Assignment *assignment) {                                         \
        assignment->settings->field = true;                                                        \
        return true;                                                                               \
    }

CHOICE_SETTER(sort, view.sort, Sort)
CHOICE_SETTER(by, view.by, Grouping)
CHOICE_SETTER(match, plan.match, Match)
FLAG_SETTER(all, view.all)
FLAG_SETTER(stacks, view.stacks)
FLAG_SETTER(samples, view.samples)
FLAG_SETTER(strict, strict)
FLAG_SETTER(each, each)
FLAG_SETTER(vs, plan.has_sides)
FLAG_SETTER(quiet, view.quiet)
FLAG_SETTER(brief, view.brief)

static bool set_format(const Assignment *assignment) {
    int index = 0;
    if (!choose(assignment, &index)) {
        return false;
    }
    settings_use_format(assignment->settings, format_at((size_t)index));
    return true;
}

const char *option_value(const Option *option, Arena *arena) {
    if (option->set != set_format) {
        return option->value;
    }
    const char *names = "";
    for (size_t i = 0; format_at(i) != NULL; i++) {
        names = arena_join(arena, names, "|", format_at(i)->name);
    }
    return names;
}

static bool set_scale(const Assignment *assignment) {
    int index = 0;
    if (!choose(assignment, &index)) {
        return false;
    }
    assignment->settings->view.scale = INT64_C(1) << (10 * index);
    return true;
}

static bool set_top(const Assignment *assignment) {
    if (slice_spells(slice_of(assignment->value), "all")) {
        assignment->settings->view.top = INT64_MAX;
        return true;
    }
    return parse_count(slice_of(assignment->value), &assignment->settings->view.top) ||
           refuse(assignment, "a whole number, or all");
}

static bool set_category(const Assignment *assignment) {
    return ARRAY_PUSH(assignment->settings->view.categories, assignment->value);
}

static bool set_grep(const Assignment *assignment) {
    assignment->settings->view.grep = assignment->value;
    return true;
}

/* Stores the amount only if it parses. */
static bool set_amount(const Assignment *assignment, bool (*parse)(Slice, Amount *), Amount least,
                       Amount *field, const char *expected) {
    Amount amount = 0;
    if (!parse(slice_of(assignment->value), &amount) || amount < least) {
        return refuse(assignment, expected);
    }
    *field = amount;
    return true;
}

static bool set_min(const Assignment *assignment) {
    return set_amount(assignment, parse_size, 0, &assignment->settings->view.min, SIZE_EXAMPLE);
}

static bool set_interval(const Assignment *assignment) {
    return set_amount(assignment, parse_duration, 1, &assignment->settings->plan.interval,
                      "a time with its unit, such as 30s, 10m or 1h");
}

static bool set_run(const Assignment *assignment) {
    return set_amount(assignment, parse_count, 1, &assignment->settings->plan.run,
                      "a process's number, from 1");
}

static bool set_position(const Assignment *assignment, Position *position) {
    Slice text = slice_of(assignment->value);
    Position parsed = {.is_set = true};
    parsed.is_time = parse_duration(text, &parsed.value);
    const bool from_end = take(&text, "-");
    if (!parsed.is_time && (!parse_count(text, &parsed.value) || parsed.value == 0)) {
        return refuse(assignment, "a report's number such as 5 or -24, or a time such as 5m");
    }
    parsed.value = from_end ? -parsed.value : parsed.value;
    *position = parsed;
    return true;
}

static bool set_from(const Assignment *assignment) {
    return set_position(assignment, &assignment->settings->plan.from);
}

static bool set_to(const Assignment *assignment) {
    return set_position(assignment, &assignment->settings->plan.to);
}

static bool set_memory_limit(const Assignment *assignment) {
    return set_amount(assignment, parse_size, 1, &assignment->settings->plan.memory_limit,
                      SIZE_EXAMPLE);
}

static bool set_rss(const Assignment *assignment) {
    const Slice text = slice_of(assignment->value);
    const char *comma = slice_find(text, ",");
    Amount sizes[2] = {0, 0};
    if (!parse_size((Slice){text.at, comma != NULL ? comma : text.end}, &sizes[0]) ||
        sizes[0] == 0 ||
        (comma != NULL &&
         (!parse_size(slice_trim((Slice){comma + 1, text.end}), &sizes[1]) || sizes[1] == 0))) {
        return refuse(assignment, SIZE_EXAMPLE ", or two with a comma between them");
    }
    memcpy(assignment->settings->plan.rss, sizes, sizeof sizes);
    assignment->settings->plan.rss_count = comma != NULL ? 2 : 1;
    return true;
}

static Target target_of(const char *name) {
    const Slice typed = slice_of(name);
    return slice_spells(typed, "threads")    ? TARGET_THREADS
           : slice_spells(typed, "classes")  ? TARGET_CLASSES
           : slice_spells(typed, "resident") ? TARGET_RESIDENT
                                             : TARGET_CATEGORIES;
}

/* limit = [NAME "="] (SIZE | COUNT | PERCENTAGE | RATE) */
static bool add_limit(const Assignment *assignment, LimitKind kind) {
    const char *value = assignment->value;
    const char *equals = strchr(value, '=');
    const Slice amount = slice_trim(slice_of(equals != NULL ? equals + 1 : value));
    Limit limit = {
        .kind = kind,
        .option = arena_format(assignment->arena, "--%s=%s", assignment->option->name, value),
        .name = equals != NULL
                    ? arena_format(assignment->arena, "%.*s", (int)(equals - value), value)
                    : "Total"};
    limit.target = target_of(limit.name);
    limit.is_percentage = kind == LIMIT_GROWTH && parse_percentage(amount, &limit.percentage);
    const bool is_count = limit_is_count(&limit);
    static const char *const alternatives[] = {[LIMIT_GROWTH] = ", or a percentage such as 10%",
                                               [LIMIT_COMMITTED] = "",
                                               [LIMIT_LEAK] = ", or a rate such as 20MB/h"};
    limit.is_rate = kind == LIMIT_LEAK && !is_count && parse_rate(amount, &limit.amount);
    if (!limit.is_percentage && !limit.is_rate &&
        !(is_count ? parse_count : parse_size)(amount, &limit.amount)) {
        return refuse(assignment,
                      arena_format(assignment->arena, "%s%s",
                                   is_count ? "a whole number" : SIZE_EXAMPLE,
                                   is_count && kind == LIMIT_LEAK ? "" : alternatives[kind]));
    }
    return ARRAY_PUSH(assignment->settings->limits, limit);
}

static bool set_max_growth(const Assignment *assignment) {
    return add_limit(assignment, LIMIT_GROWTH);
}

static bool set_max_committed(const Assignment *assignment) {
    return add_limit(assignment, LIMIT_COMMITTED);
}

/* With no value, or with only a NAME, the accounts keep their own allowances. */
static bool set_fail_on_leak(const Assignment *assignment) {
    const char *value = assignment->value;
    if (value != NULL && (strchr(value, '=') != NULL || !is_letter(value[0]))) {
        return add_limit(assignment, LIMIT_LEAK);
    }
    const char *name = value != NULL ? arena_format(assignment->arena, "%s", value) : "Total";
    const Limit limit = {LIMIT_LEAK,
                         arena_format(assignment->arena, "--fail-on-leak%s%s",
                                      value != NULL ? "=" : "", value != NULL ? value : ""),
                         name,
                         target_of(name),
                         .has_default_size = true,
                         .amount = UNKNOWN};
    return ARRAY_PUSH(assignment->settings->limits, limit);
}

static const Option options[] = {
    {"format", 'f', NMTDIFF_VALUE, NULL, set_format, "default text; csv, tsv and json are in bytes",
     "Output"},
    {"top", 'n', NMTDIFF_VALUE, "N", set_top, "call sites shown, or all (text 20, html 100)", NULL},
    {"all", 'a', NMTDIFF_NO_VALUE, NULL, set_all, "also unchanged rows, and each category's parts",
     NULL},
    {"category", 'c', NMTDIFF_VALUE, "NAME", set_category, "only these categories; repeatable",
     NULL},
    {"grep", '\0', NMTDIFF_VALUE, "TEXT", set_grep, "only call sites with TEXT in a frame", NULL},
    {"min", '\0', NMTDIFF_VALUE, "SIZE", set_min, "leave out what moved less", NULL},
    {"sort", '\0', NMTDIFF_VALUE, "delta|committed|reserved|count", set_sort,
     "largest first; default delta", NULL},
    {"stacks", 's', NMTDIFF_NO_VALUE, NULL, set_stacks, "text: print each call site's frames",
     NULL},
    {"by", '\0', NMTDIFF_VALUE, "stack|function", set_by,
     "a row a stack, or a row a function (text's default)", NULL},
    {"match", '\0', NMTDIFF_VALUE, "auto|address|symbol|name", set_match,
     "pair sites of one process, one build, or any JDKs", NULL},
    {"scale", '\0', NMTDIFF_VALUE, "B|KB|MB|GB", set_scale, "text: the unit of sizes; default KB",
     NULL},
    {"brief", 'b', NMTDIFF_NO_VALUE, NULL, set_brief,
     "text: no rows, only the findings and the breakdown", NULL},
    {"quiet", 'q', NMTDIFF_NO_VALUE, NULL, set_quiet, "rows only, with every call site", NULL},
    {"vs", '\0', NMTDIFF_NO_VALUE, NULL, set_vs,
     "old/* --vs new/*: tells real differences from noise", "Several reports"},
    {"each", '\0', NMTDIFF_NO_VALUE, NULL, set_each,
     "a row for each file, or under --vs for each name", NULL},
    {"samples", '\0', NMTDIFF_NO_VALUE, NULL, set_samples,
     "csv, tsv: a row for each sample, for plotting", NULL},
    {"interval", '\0', NMTDIFF_VALUE, "TIME", set_interval,
     "time between reports that carry none: 30s, 10m, 1h", NULL},
    {"run", '\0', NMTDIFF_VALUE, "N", set_run, "which process to compare, if a log has several",
     NULL},
    {"from", '\0', NMTDIFF_VALUE, "N|TIME", set_from,
     "skip a process's start: 5m, or -24 for the last 24", NULL},
    {"to", '\0', NMTDIFF_VALUE, "N|TIME", set_to, "skip its end", NULL},
    {"rss", '\0', NMTDIFF_VALUE, "SIZE[,SIZE]", set_rss,
     "resident size from top or ps; or before and after", "Process and limits"},
    {"memory-limit", '\0', NMTDIFF_VALUE, "SIZE", set_memory_limit,
     "the container's: says how much room and time is left", NULL},
    {"max-growth", '\0', NMTDIFF_VALUE, "[NAME=]LIMIT", set_max_growth,
     "a SIZE, a percentage, or a count of threads or classes", NULL},
    {"max-committed", '\0', NMTDIFF_VALUE, "[NAME=]SIZE", set_max_committed,
     "tests the last report", NULL},
    {"fail-on-leak", '\0', NMTDIFF_OPTIONAL_VALUE, "[NAME=]LIMIT", set_fail_on_leak,
     "a suspect keeps growing; or by a SIZE or rate (20MB/h)", NULL},
    {"strict", '\0', NMTDIFF_NO_VALUE, NULL, set_strict, "any warning is an error", NULL},
    {"help", 'h', NMTDIFF_NO_VALUE, NULL, NULL, "print this help", NULL},
    {"version", '\0', NMTDIFF_NO_VALUE, NULL, NULL, "print the version", NULL},
};

const Option *option_at(size_t index) {
    return index < COUNT_OF(options) ? &options[index] : NULL;
}

const Option *option_find(const char *name_or_letter) {
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char letter[] = {options[i].letter, '\0'};
        if (strcmp(name_or_letter, options[i].name) == 0 ||
            (letter[0] != '\0' && strcmp(name_or_letter, letter) == 0)) {
            return &options[i];
        }
    }
    return NULL;
}

static bool refuse_name(const char *name, Arena *arena, Messages *messages) {
    const Option *nearest = NULL;
    size_t least = strlen(name) < 5 ? 2 : 3;
    for (size_t i = 0; strlen(name) > 1 && i < COUNT_OF(options); i++) {
        const size_t distance =
            strstr(options[i].name, name) != NULL ? 1 : edit_distance(arena, name, options[i].name);
        if (distance < least || (distance == least && nearest == NULL)) {
            nearest = &options[i];
            least = distance;
        }
    }
    if (nearest != NULL) {
        return FAIL(messages, NOWHERE, "unknown option --%s; did you mean --%s?", name,
                    nearest->name);
    }
    return FAIL(messages, NOWHERE, "unknown option %s%s; nmtdiff --help lists the options",
                strlen(name) == 1 ? "-" : "--", name);
}

bool option_set(Settings *settings, const char *name, const char *value, Arena *arena,
                Messages *messages) {
    const Option *option = option_find(name);
    if (option == NULL) {
        return refuse_name(name, arena, messages);
    }
    if (value != NULL && option->arity == NMTDIFF_NO_VALUE) {
        return FAIL(messages, NOWHERE, "--%s takes no value", option->name);
    }
    if (value == NULL && option->arity == NMTDIFF_VALUE) {
        return FAIL(messages, NOWHERE, "--%s needs a value: --%s=%s", option->name, option->name,
                    option_value(option, arena));
    }
    char *copy = NULL;
    if (value != NULL) {
        copy = arena_copy(arena, value, strlen(value));
        if (copy == NULL) {
            return false;
        }
        make_printable(copy);
    }
    const Assignment assignment = {option, copy, settings, arena, messages};
    return option->set == NULL || (option->set(&assignment) && !arena->failed);
}

bool options_agree(const Settings *settings, Messages *messages) {
    if (settings->each && (settings->format->emit_fleet == NULL || settings->view.samples)) {
        return FAIL(
            messages, NOWHERE,
            "--each gives one row a process, as text, csv, tsv or json, and with no --samples");
    }
    if (settings->view.brief && (settings->view.quiet || settings->format != format_at(0))) {
        return FAIL(
            messages, NOWHERE,
            "--brief is the text above the rows, so it goes with neither --quiet nor another --format");
    }
    return !settings->view.samples || settings->format->has_samples ||
           FAIL(messages, NOWHERE, "--samples needs --format=csv or --format=tsv");
}
