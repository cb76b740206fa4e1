#include "diff/explanations.h"

#include "diff/pairing.h"

enum {
    MAX_NOTES = 3,
    MAX_CATEGORIES_EACH = 3,
    MAX_FRAMES_EACH = 3
};

typedef enum {
    TOPIC_BUFFERS,
    TOPIC_CLASSES,
    TOPIC_THREADS,
    TOPIC_STRINGS,
    TOPIC_MONITORS,
    TOPIC_CODE,
    TOPIC_SCRATCH,
    TOPIC_SYMBOL_TABLES,
    TOPIC_TRACKER,
    TOPIC_COUNT,
} Topic;

/* Something that is counted, and must have risen too. */
typedef struct {
    Amount least; /* 0 if the explanation needs none */
    Id category;
    Part part;
    const char *label; /* or, in place of those two, the blocks of sites whose label starts so */
} Tally;

typedef struct {
    Topic topic;                         /* of a topic's rows, the first that fits is used */
    Id categories[MAX_CATEGORIES_EACH];  /* whose growth it explains; Total, which is 0, ends the
                                            list */
    const char *frames[MAX_FRAMES_EACH]; /* if any, only sites with one of these count */
    Amount least;
    Tally tally;
    bool one_block_each; /* blocks rose about as the tally did */
    bool up_to_jdk_8;
    bool without_symbols; /* a guess, for when no frames can confirm or refute it */
    bool harmless;        /* told last, since it is no leak */
    bool any_share;       /* told even beside far larger changes */
    const char *text;     /* with {names}, {change}, {tally} and {blocks} */
} Explanation;

#define BUFFERS_NEXT "\nLook for the owners of DirectByteBuffer objects in a heap dump."
#define LOADERS_NEXT                                                                               \
    "\nName them with jcmd PID VM.classloaders (JDK 11+), then find what holds them in a heap dump."

static const Explanation explanations[] = {
    {TOPIC_BUFFERS,
     {CATEGORY_OTHER},
     .least = MIB,
     .tally = {4, CATEGORY_THREAD, PART_THREADS, NULL},
     .one_block_each = true,
     .text =
         "{names} {change}: direct buffers or Unsafe{blocks}." BUFFERS_NEXT
         "\nBlocks rose as threads did ({tally}), so they may be NIO's copies, one a thread:\ncap those with -Djdk.nio.maxCachedBufferSize=262144."},
    {TOPIC_BUFFERS,
     {CATEGORY_OTHER},
     .least = MIB,
     .text = "{names} {change}: direct buffers or Unsafe{blocks}." BUFFERS_NEXT},
    {TOPIC_BUFFERS,
     {CATEGORY_INTERNAL},
     {"Unsafe_AllocateMemory"},
     MIB,
     .text = "{names} {change}: direct buffers or Unsafe{blocks}." BUFFERS_NEXT},
    /* More than a first report's symbol tables can be. */
    {TOPIC_BUFFERS,
     {CATEGORY_INTERNAL},
     .least = 6 * MIB,
     .up_to_jdk_8 = true,
     .without_symbols = true,
     .text =
         "{names} {change}: may be direct buffers or Unsafe, which JDK 8 and older count here." BUFFERS_NEXT},

    {TOPIC_CLASSES,
     {CATEGORY_CLASS, CATEGORY_METASPACE},
     .tally = {.least = 50, .label = "ClassLoaderDataGraph::add"},
     .any_share = true,
     .text =
         "{names} {change}: more class loaders ({tally}), which may be piling up." LOADERS_NEXT},
    {TOPIC_CLASSES,
     {CATEGORY_CLASS, CATEGORY_METASPACE},
     .least = MIB,
     .tally = {500, CATEGORY_MODULE, PART_MALLOC, NULL},
     .without_symbols = true,
     .text =
         "{names} {change}: class loaders may be piling up, as Module's blocks rose too ({tally})." LOADERS_NEXT},
    {TOPIC_CLASSES,
     {CATEGORY_CLASS, CATEGORY_METASPACE},
     .least = 4 * MIB,
     .tally = {100, CATEGORY_CLASS, PART_CLASSES, NULL},
     .text =
         "{names} {change}: metadata of more classes ({tally}), which is normal in warm-up.\nIf it goes on, run jcmd PID VM.metaspace (JDK 11+)."},

    {TOPIC_THREADS,
     {CATEGORY_THREAD},
     .least = 512 * KIB,
     .tally = {10, CATEGORY_THREAD, PART_THREADS, NULL},
     .text =
         "{names} {change}: more threads ({tally}).\nGroup them by name in jcmd PID Thread.print."},

    {TOPIC_STRINGS,
     {CATEGORY_SYMBOL},
     {"StringTable::", "JVM_InternString"},
     MIB,
     .text =
         "{names} {change}: interned strings, from String.intern.\nRun jcmd PID VM.stringtable."},
    {TOPIC_STRINGS,
     {CATEGORY_SYMBOL},
     {"SymbolTable::"},
     2 * MIB,
     .text =
         "{names} {change}: the names of classes and their members.\nRun jcmd PID VM.symboltable."},
    {TOPIC_STRINGS,
     {CATEGORY_SYMBOL},
     .least = 2 * MIB,
     .without_symbols = true,
     .text =
         "{names} {change}: interned strings, or the names of classes and their members.\nRun jcmd PID VM.stringtable and VM.symboltable."},

    {TOPIC_MONITORS,
     {CATEGORY_OBJECT_MONITORS},
     .least = MIB,
     .text =
         "{names} {change}: inflated locks, one monitor for each object waited on or contended.\nSample again; if it grows steadily on an early JDK 17, update (JDK-8305994)."},
    {TOPIC_MONITORS,
     {CATEGORY_INTERNAL},
     {"ObjectSynchronizer::inflate", "omAlloc"},
     MIB,
     .text =
         "{names} {change}: inflated locks, one monitor for each object waited on or contended.\nSee which objects are locked in jcmd PID Thread.print."},

    {TOPIC_CODE,
     {CATEGORY_CODE},
     .least = 4 * MIB,
     .harmless = true,
     .text =
         "{names} {change}: compiled code, which is normal in warm-up and bounded by its reservation.\nIf committed nears reserved, run jcmd PID Compiler.codecache."},

    {TOPIC_SCRATCH,
     {CATEGORY_ARENA_CHUNK, CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_COMPILER},
     .least = 100 * MIB,
     .text =
         "{names} {change}: JIT scratch space, and this much can be a runaway compilation.\nSample again; if it stays, run jcmd PID Compiler.queue, or on JDK 25 Compiler.memory."},
    {TOPIC_SCRATCH,
     {CATEGORY_ARENA_CHUNK, CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_COMPILER},
     .least = 4 * MIB,
     .harmless = true,
     .text =
         "{names} {change}: JIT scratch space, which is usually temporary.\nSample again after a few idle seconds."},

    {TOPIC_SYMBOL_TABLES,
     {CATEGORY_INTERNAL},
     {"ElfSection", "ElfStringTable", "ElfFile"},
     MIB,
     .harmless = true,
     .text =
         "{names} {change}: symbol tables, which the JVM's first detail report loads once.\nIgnore them, and discard the first report next time."},

    {TOPIC_TRACKER,
     {CATEGORY_NATIVE_MEMORY_TRACKING},
     .least = 4 * MIB,
     .harmless = true,
     .text =
         "{names} {change}: the tracker's own cost, which follows the number of live blocks.\nFind whose blocks rose with --sort=count."},
};

/* What the figures show for one explanation. */
typedef struct {
    const Explanation *explanation; /* NULL if they do not fit it */
    Figures before;
    Figures delta;
    Amount tally;
} Finding;

static bool concerns(const Explanation *explanation, Id category) {
    for (size_t i = 0; i < MAX_CATEGORIES_EACH && explanation->categories[i] != CATEGORY_TOTAL;
         i++) {
        if (explanation->categories[i] == category) {
            return true;
        }
    }
    return false;
}

static bool has_a_frame(const Tree *tree, const Explanation *explanation, const Node *site) {
    for (size_t i = 0; i < MAX_FRAMES_EACH && explanation->frames[i] != NULL; i++) {
        if (site_has_frame(tree, site, explanation->frames[i])) {
            return true;
        }
    }
    return false;
}

static void add_change(Finding *finding, const Change *change) {
    finding->before = figures_add(finding->before, change->before);
    finding->delta = figures_add(finding->delta, change->delta);
}

static void search_sites(const Tree *tree, const Explanation *explanation, Finding *finding) {
    const char *label = explanation->tally.label;
    for (size_t i = 0; i < tree->holder_count; i++) {
        const Node *holder = tree->holders[i];
        const bool searched = holder->category == NO_ID || concerns(explanation, holder->category);
        for (const Node *site = searched ? holder->sites : NULL; site != NULL; site = site->next) {
            if (site->unpaired || site->change.status == STATUS_UNKNOWN ||
                site->change.status == STATUS_SAME) {
                continue;
            }
            if (has_a_frame(tree, explanation, site)) {
                add_change(finding, &site->change);
            }
            if (label != NULL && is_known(site->change.delta.count) &&
                starts_with(slice_of(site->label), label)) {
                finding->tally = amount_add(finding->tally, site->change.delta.count);
            }
        }
    }
}

/* In a series, a change between the two ends explains nothing unless it lasted. */
static bool can_apply(const Tracer *tracer, const Filing *filing, const Explanation *explanation) {
    const Tree *tree = tracer->tree;
    bool lasted = !tree->timeline.has_trends;
    for (Id category = CATEGORY_TOTAL + 1; category < KNOWN_CATEGORY_COUNT; category++) {
        if (concerns(explanation, category)) {
            const Trend trend = course_of_node(tracer, tree_category(tree, category)).trend;
            lasted = lasted || trend == TREND_GROWING || trend == TREND_STEP;
            if (filing_regroups(filing, category)) {
                return false;
            }
        }
    }
    return lasted && !(explanation->without_symbols && tree->pairing.has_symbols) &&
           !(explanation->up_to_jdk_8 && era_of(timeline_last(&tree->timeline)) != ERA_UP_TO_8);
}

/* A change of under 1% of itself, or of all that grew, is not one of the main ones. */
static bool is_notable(const Explanation *explanation, const Finding *finding, Amount all_growth) {
    const Amount grown = finding->delta.committed;
    return grown > 0 && grown >= explanation->least &&
           (explanation->any_share ||
            (grown >= all_growth / 100 &&
             grown >= amount_min(finding->before.committed / 100, 16 * MIB)));
}

static Finding examine(const Tree *tree, const Explanation *explanation, Amount all_growth) {
    Finding finding = {.explanation = explanation};
    Finding whole = {0};
    for (size_t i = 0; i < MAX_CATEGORIES_EACH && explanation->categories[i] != CATEGORY_TOTAL;
         i++) {
        const Change change = tree_category_change(tree, explanation->categories[i]);
        add_change(&whole, &change);
    }
    /* Sites that grew inside a category that did not are only memory moving about. */
    if (!is_notable(explanation, &whole, all_growth)) {
        return (Finding){0};
    }
    const Tally *tally = &explanation->tally;
    if (explanation->frames[0] != NULL || tally->label != NULL) {
        search_sites(tree, explanation, &finding);
    }
    if (explanation->frames[0] == NULL) {
        finding.before = whole.before;
        finding.delta = whole.delta;
    }
    if (tally->least > 0 && tally->label == NULL) {
        const Node *counted = tree_part(tree, tally->category, tally->part);
        finding.tally = counted != NULL ? counted->change.delta.count : UNKNOWN;
    }
    const Amount gap = amount_magnitude(amount_subtract(finding.delta.count, finding.tally));
    const bool in_step =
        !explanation->one_block_each || (is_known(gap) && gap <= finding.tally / 8);
    return is_notable(explanation, &finding, all_growth) && finding.tally >= tally->least && in_step
               ? finding
               : (Finding){0};
}

static const char *describe_names(const Tree *tree, const Explanation *explanation) {
    const char *names = "";
    for (size_t i = 0; i < MAX_CATEGORIES_EACH && explanation->categories[i] != CATEGORY_TOTAL;
         i++) {
        if (tree_category(tree, explanation->categories[i]) != NULL) {
            names = arena_join(tree->arena, names, " + ",
                               known_category_name(explanation->categories[i]));
        }
    }
    return names;
}

static const char *describe_blocks(Arena *arena, const Finding *finding) {
    if (finding->delta.count <= 0) {
        return "";
    }
    const Numeral each = numeral_size(finding->delta.committed / finding->delta.count);
    if (finding->before.count <= 0) {
        return arena_format(arena, ", %s a new block", each.text);
    }
    return arena_format(arena, ", %s a new block against %s before", each.text,
                        numeral_size(finding->before.committed / finding->before.count).text);
}

static bool is_literal(char c) {
    return c != '{';
}

static const char *describe(const Tree *tree, const Finding *finding) {
    const char *text = "";
    for (Slice rest = slice_of(finding->explanation->text); !slice_is_empty(rest);) {
        const Slice literal = take_while(&rest, is_literal);
        Numeral number = {""};
        const char *value = number.text;
        if (take(&rest, "{names}")) {
            value = describe_names(tree, finding->explanation);
        } else if (take(&rest, "{blocks}")) {
            value = describe_blocks(tree->arena, finding);
        } else if (take(&rest, "{change}")) {
            number = numeral_change(finding->delta.committed);
        } else if (take(&rest, "{tally}")) {
            number = numeral_signed(numeral_integer(finding->tally));
        }
        text = arena_format(tree->arena, "%s%.*s%s", text, (int)slice_length(literal), literal.at,
                            value);
    }
    return text;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (a->explanation->harmless != b->explanation->harmless) {
        return a->explanation->harmless ? 1 : -1;
    }
    const int order = COMPARE(b->delta.committed, a->delta.committed);
    return order != 0 ? order : COMPARE(a->explanation, b->explanation);
}

static Amount growth_outside_heap(const Tree *tree) {
    Amount growth = 0;
    for (Id category = CATEGORY_JAVA_HEAP + 1; category < tree->branch_count; category++) {
        growth =
            amount_add(growth, amount_max(tree_category_change(tree, category).delta.committed, 0));
    }
    return growth;
}

void explain_changes(const Tracer *tracer, const Filing *filing, Remarks *notes) {
    const Tree *tree = tracer->tree;
    const Amount all_growth = growth_outside_heap(tree);
    Finding findings[TOPIC_COUNT];
    bool told[TOPIC_COUNT] = {false};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(explanations); i++) {
        const Explanation *explanation = &explanations[i];
        if (!told[explanation->topic] && can_apply(tracer, filing, explanation)) {
            findings[count] = examine(tree, explanation, all_growth);
            told[explanation->topic] = findings[count].explanation != NULL;
            count += told[explanation->topic];
        }
    }
    array_sort(findings, count, sizeof *findings, compare_findings);
    for (size_t i = 0; i < count && i < MAX_NOTES; i++) {
        remarks_add(notes, describe(tree, &findings[i]));
    }
}
