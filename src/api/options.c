#include "api/options.h"

#define SIZE_EXAMPLE "a size with its unit, such as 512KB or 1.5GB"

/* In the order of the choices of --format. */
const Format formats[] = {
    {emit_text, emit_fleet_text, .audience = FOR_TERMINAL},
    {emit_csv, emit_csv, .audience = FOR_SCRIPTS, .has_samples = true},
    {emit_tsv, emit_tsv, .audience = FOR_SCRIPTS, .has_samples = true},
    {emit_json, emit_fleet_json, .audience = FOR_SCRIPTS},
    {emit_folded, .audience = FOR_SCRIPTS},
    {emit_html, .audience = FOR_BROWSER},
};

/* One use of an option. */
struct Assignment {
    const Option *option;
    const char *value; /* printable, and lives as long as the settings; NULL if none was given */
    Slice text;        /* the same, or empty */
    Settings *settings;
    void *field; /* the option's field in the settings */
    Arena *arena;
    Messages *messages;
};

static _Noreturn void refuse(const Assignment *assignment, const char *expected) {
    FAIL(assignment->messages, NOWHERE, "--%s=%s: expected %s", assignment->option->name,
         assignment->value, expected);
}

static void set_flag(const Assignment *assignment) {
    *(bool *)assignment->field = true;
}

static void set_text(const Assignment *assignment) {
    *(const char **)assignment->field = assignment->value;
}

static void add_category(const Assignment *assignment) {
    ARRAY_PUSH(assignment->arena, assignment->settings->view.categories, assignment->value);
}

/* The value's place among the option's choices. */
static int choose(const Assignment *assignment) {
    const char *choices = assignment->option->value;
    const char *list = "";
    for (int i = 0; *choices != '\0'; i++) {
        const size_t length = strcspn(choices, "|");
        const char *word = arena_format(assignment->arena, "%.*s", (int)length, choices);
        if (slice_spells(assignment->text, word)) {
            return i;
        }
        choices += length + (choices[length] == '|');
        list = arena_join(assignment->arena, list, *choices != '\0' ? ", " : " or ", word);
    }
    refuse(assignment, list);
}

static void set_enum(const Assignment *assignment) {
    _Static_assert(sizeof(Match) == sizeof(int), "an enum is set as an int");
    *(int *)assignment->field = choose(assignment);
}

static void set_format(const Assignment *assignment) {
    const int index = choose(assignment);
    assignment->settings->format = &formats[index];
    assignment->settings->view.audience = formats[index].audience;
}

/* Refuses an amount that is UNKNOWN or below least. */
static void set_amount(const Assignment *assignment, Amount amount, Amount least,
                       const char *expected) {
    if (amount < least) {
        refuse(assignment, expected);
    }
    *(Amount *)assignment->field = amount;
}

static void set_scale(const Assignment *assignment) {
    *(Amount *)assignment->field = INT64_C(1) << (10 * choose(assignment));
}

static void set_top(const Assignment *assignment) {
    const Slice text = assignment->text;
    set_amount(assignment, slice_spells(text, "all") ? INT64_MAX : parse_count(text), 0,
               "a whole number, or all");
}

static void set_min(const Assignment *assignment) {
    set_amount(assignment, parse_size(assignment->text), 0, SIZE_EXAMPLE);
}

static void set_size(const Assignment *assignment) {
    set_amount(assignment, parse_size(assignment->text), 1, SIZE_EXAMPLE);
}

static void set_interval(const Assignment *assignment) {
    set_amount(assignment, parse_duration(assignment->text), 1,
               "a time with its unit, such as 30s, 10m or 1h");
}

static void set_run(const Assignment *assignment) {
    set_amount(assignment, parse_count(assignment->text), 1, "the number of a process, from 1");
}

static void set_position(const Assignment *assignment) {
    Slice text = assignment->text;
    const Amount time = parse_duration(text);
    const bool from_end = take(&text, "-");
    const Amount value = time > 0 ? time : parse_count(text);
    if (value <= 0) {
        refuse(assignment, "a report's number such as 5 or -24, or a time such as 5m");
    }
    *(Position *)assignment->field =
        (Position){.is_set = true, .is_time = time > 0, .value = from_end ? -value : value};
}

static void set_rss(const Assignment *assignment) {
    Slice text = assignment->text;
    const Amount before = parse_size(take_until(&text, ","));
    const bool has_two = take(&text, ",");
    const Amount after = has_two ? parse_size(slice_trim(text)) : before;
    if (before <= 0 || after <= 0) {
        refuse(assignment, SIZE_EXAMPLE ", or two with a comma between them");
    }
    PlanOptions *plan = &assignment->settings->plan;
    plan->rss[0] = before;
    plan->rss[1] = after;
    plan->rss_count = has_two ? 2 : 1;
}

static void set_limit_name(Arena *arena, Limit *limit, Slice name) {
    limit->name = arena_copy(arena, name.at, slice_length(name));
    limit->target = slice_spells(name, "threads")    ? KIND_THREADS
                    : slice_spells(name, "classes")  ? KIND_CLASSES
                    : slice_spells(name, "resident") ? KIND_RESIDENT_TOTAL
                                                     : KIND_NONE;
}

/* limit = [NAME "="] (SIZE | COUNT | PERCENTAGE | RATE). With no value, or with only a NAME,
 * --fail-on-leak keeps the accounts' own allowances. */
static void add_limit(const Assignment *assignment) {
    static const char *const alternatives[] = {[LIMIT_GROWTH] = ", or a percentage such as 10%",
                                               [LIMIT_COMMITTED] = "",
                                               [LIMIT_LEAK] = ", or a rate such as 20MB/h"};
    Arena *arena = assignment->arena;
    const LimitKind kind = assignment->option->limit;
    Slice text = assignment->text;
    Limit limit = {kind,
                   arena_format(arena, "--%s%s%s", assignment->option->name,
                                assignment->value != NULL ? "=" : "", text.at),
                   .name = "Total"};
    limit.has_default_size =
        assignment->value == NULL ||
        (kind == LIMIT_LEAK && is_letter(peek(text, 0)) && !slice_has(text, '='));
    if (slice_has(text, '=') || (limit.has_default_size && assignment->value != NULL)) {
        set_limit_name(arena, &limit, take_until(&text, "="));
        take(&text, "=");
    }
    text = slice_trim(text);
    const bool is_count = kind_is_count(limit.target);
    limit.is_percentage = kind == LIMIT_GROWTH && parse_percentage(text, &limit.percentage);
    limit.is_rate = kind == LIMIT_LEAK && !is_count && slice_has(text, '/');
    limit.amount = limit.is_rate ? parse_rate(text)
                   : is_count    ? parse_count(text)
                                 : parse_size(text);
    if (!is_known(limit.amount) && !limit.is_percentage && !limit.has_default_size) {
        refuse(assignment, arena_format(arena, "%s%s", is_count ? "a whole number" : SIZE_EXAMPLE,
                                        is_count && kind == LIMIT_LEAK ? "" : alternatives[kind]));
    }
    ARRAY_PUSH(arena, assignment->settings->limits, limit);
}

#define FIELD(name) offsetof(Settings, name)

const Option option_table[] = {
    {"format", 'f', "text|csv|tsv|json|folded|html", set_format,
     .help = "default text; csv, tsv and json give sizes in bytes", .heading = "Output"},
    {"top", 'n', "N", set_top, FIELD(view.top), .help = "show N call sites, or all"},
    {"all", 'a', NULL, set_flag, FIELD(view.all),
     .help = "also show unchanged rows and each category's parts"},
    {"category", 'c', "NAME", add_category, .help = "show only this category; can be repeated"},
    {"grep", 0, "TEXT", set_text, FIELD(view.grep),
     .help = "show only call sites with TEXT in a frame"},
    {"min", 0, "SIZE", set_min, FIELD(view.min),
     .help = "hide rows that changed by less than SIZE"},
    {"sort", 0, "delta|committed|reserved|count", set_enum, FIELD(view.sort),
     .help = "put the largest of these first; default delta"},
    {"stacks", 's', NULL, set_flag, FIELD(view.stacks),
     .help = "in text, print each call site's stack"},
    {"by", 0, "stack|function", set_enum, FIELD(view.by),
     .help = "one row per stack, or per function (default in text)"},
    {"match", 0, "auto|address|symbol|name", set_enum, FIELD(plan.match),
     .help = "how to pair call sites; default auto"},
    {"scale", 0, "B|KB|MB|GB", set_scale, FIELD(view.scale),
     .help = "the unit of sizes in text; default KB"},
    {"brief", 'b', NULL, set_flag, FIELD(view.brief),
     .help = "in text, print only the findings and the breakdown"},
    {"quiet", 'q', NULL, set_flag, FIELD(view.quiet),
     .help = "print only the rows, with every call site"},
    {"vs", 0, NULL, set_flag, FIELD(plan.has_sides),
     .help = "compare two groups of runs: old/* --vs new/*", .heading = "Several reports"},
    {"each", 0, NULL, set_flag, FIELD(each),
     .help = "one row per file; with --vs, pair files by name"},
    {"samples", 0, NULL, set_flag, FIELD(view.samples),
     .help = "in csv and tsv, one row per sample, for plotting"},
    {"interval", 0, "TIME", set_interval, FIELD(plan.interval),
     .help = "the time between reports that have no timestamp: 10m"},
    {"run", 0, "N", set_run, FIELD(plan.run), .help = "use the Nth process, if a log has several"},
    {"from", 0, "N|TIME", set_position, FIELD(plan.from),
     .help = "start at report N (-24: the last 24), or after TIME"},
    {"to", 0, "N|TIME", set_position, FIELD(plan.to), .help = "stop at report N, or after TIME"},
    {"rss", 0, "SIZE[,SIZE]", set_rss,
     .help = "the RSS from top or ps; or two, for before and after",
     .heading = "Container and limits"},
    {"memory-limit", 0, "SIZE", set_size, FIELD(plan.memory_limit),
     .help = "the container's limit; shows the free memory under it"},
    {"max-growth", 0, "[NAME=]LIMIT", add_limit, .limit = LIMIT_GROWTH,
     .help = "fail if NAME grew by more: a SIZE, a % or a count"},
    {"max-committed", 0, "[NAME=]SIZE", add_limit, .limit = LIMIT_COMMITTED,
     .help = "fail if NAME is above SIZE in the last report"},
    {"fail-on-leak", 0, "[NAME=]LIMIT", add_limit, .limit = LIMIT_LEAK,
     .help = "fail on a leak; LIMIT is a SIZE or a rate (20MB/h)"},
    {"strict", 0, NULL, set_flag, FIELD(strict), .help = "treat any warning as an error"},
    {"help", 'h', NULL, NULL, .help = "print this help"},
    {"version", 0, NULL, NULL, .help = "print the version"},
    {.name = NULL},
};

nmtdiff_arity option_arity(const Option *option) {
    return option->value == NULL         ? NMTDIFF_NO_VALUE
           : option->limit == LIMIT_LEAK ? NMTDIFF_OPTIONAL_VALUE
                                         : NMTDIFF_VALUE;
}

static const Option *find(const char *name_or_letter) {
    for (const Option *option = option_table; option->name != NULL; option++) {
        if (strlen(name_or_letter) == 1 ? name_or_letter[0] == option->letter
                                        : strcmp(name_or_letter, option->name) == 0) {
            return option;
        }
    }
    return NULL;
}

const char *nmtdiff_find_option(const char *name_or_letter, nmtdiff_arity *arity) {
    const Option *option = find(name_or_letter);
    if (option == NULL) {
        return NULL;
    }
    *arity = option_arity(option);
    return option->name;
}

void option_set(Settings *settings, const char *name, const char *value, Messages *messages) {
    Arena *arena = messages->arena;
    const Option *option = find(name);
    if (option == NULL) {
        const Option *meant = option_suggest(arena, name);
        if (meant != NULL) {
            FAIL(messages, NOWHERE, "unknown option --%s; did you mean --%s?", name, meant->name);
        }
        FAIL(messages, NOWHERE, "unknown option %s%s; nmtdiff --help lists the options",
             strlen(name) == 1 ? "-" : "--", name);
    }
    if (value != NULL && option_arity(option) == NMTDIFF_NO_VALUE) {
        FAIL(messages, NOWHERE, "--%s takes no value", option->name);
    }
    if (value == NULL && option_arity(option) == NMTDIFF_VALUE) {
        FAIL(messages, NOWHERE, "--%s needs a value: --%s=%s", option->name, option->name,
             option->value);
    }
    value = value != NULL ? printable_copy(arena, value) : NULL;
    const Assignment assignment = {option,
                                   value,
                                   slice_of(value != NULL ? value : ""),
                                   settings,
                                   (char *)settings + option->offset,
                                   arena,
                                   messages};
    if (option->set != NULL) {
        option->set(&assignment);
    }
}

void options_agree(const Settings *settings, Messages *messages) {
    if (settings->each && (settings->format->emit_fleet == NULL || settings->view.samples)) {
        FAIL(messages, NOWHERE,
             "--each prints only as text, csv, tsv or json, and cannot be used with --samples");
    }
    if (settings->view.brief && (settings->view.quiet || settings->format != formats)) {
        FAIL(messages, NOWHERE, "--brief can be used with neither --quiet nor another --format");
    }
    if (settings->view.samples && !settings->format->has_samples) {
        FAIL(messages, NOWHERE, "--samples needs --format=csv or --format=tsv");
    }
}
