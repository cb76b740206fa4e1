/* Words the evidence on memory that NMT cannot see, and on the Java heap. */
#include "explain/holders.h"

bool describe_in_use(Draft *draft) {
    const Libraries libraries = libraries_find(draft->tree);
    for (size_t i = 0; i < libraries.count; i++) {
        draft_name(draft, libraries.items[i].name);
    }
    libraries_list(draft, libraries);
    return true;
}

bool describe_allocator(Draft *draft) {
    draft->cause.title = draft_has(draft, HAS_NMT) ? draft->cause.title : "native memory";
    const Node *arenas = tree_find_overall(draft->tree, KIND_MALLOC_ARENAS);
    if (draft_has(draft, JEMALLOC | TCMALLOC)) {
        phrase_add(&draft->seen, "%s keeps", draft_has(draft, JEMALLOC) ? "jemalloc" : "tcmalloc");
    } else if (!draft_has(draft, OTHER_MALLOC) && arenas != NULL &&
               arenas->change.after.count > 0) {
        phrase_add(&draft->seen, "glibc keeps (its %s arenas hold %s)",
                   numeral_integer(arenas->change.after.count).text,
                   numeral_size(arenas->change.after.committed).text);
    } else {
        phrase_add(&draft->seen, "malloc keeps");
    }
    libraries_list(draft, libraries_find(draft->tree));
    return true;
}

bool describe_swap(Draft *draft) {
    return amount_max(node_delta(tree_find_overall(draft->tree, KIND_SWAP)),
                      node_delta(tree_find_overall(draft->tree, KIND_HUGETLB))) >=
           draft->rise.total / 2;
}

bool describe_recorded_stacks(Draft *draft) {
    phrase_add(&draft->seen,
               "it may all be the stacks of %s threads, which a recording does not measure",
               draft_count(draft, count_threads(draft->ledger).total));
    return !draft->balance->is_by_size && draft->rise.total <= unseen_stacks(draft->ledger);
}

bool describe_resident(Draft *draft) {
    const bool has_rss = draft_has(draft, HAS_RESIDENT);
    const Kind total = has_rss ? KIND_RESIDENT_TOTAL : KIND_CONTAINER_JVM;
    const bool has_nmt = draft_has(draft, HAS_NMT);
    draft->cause.title = !has_rss                          ? "the container's anonymous memory"
                         : has_nmt                         ? "resident memory beyond NMT"
                         : draft_has(draft, HAS_HEAP_SIZE) ? "resident memory beyond the heap"
                                                           : "resident memory";
    if (draft->balance->is_by_size) {
        phrase_add(&draft->seen,
                   "of %s that is resident, the JVM's own figures do not explain this; it is ",
                   numeral_size(sample_size(draft->ledger->last, NO_ID, total)).text);
    }
    const Crash *crash = draft->ledger->last->crash;
    const bool is_suspect = draft->balance->outcome == OUTCOME_SUSPECT;
    const bool counts_direct = is_measured(&draft->ledger->balances[ACCOUNT_DIRECT]);
    const Choice suspects[] = {
        {!has_nmt && crash != NULL && crash->method != NULL, "JIT scratch space"},
        {true, "native libraries"},
        {!has_nmt, counts_direct ? "compiled code" : "direct buffers"},
        {!has_rss, "other processes"},
        {has_rss && !draft_has(draft, HAS_FILE_TOTAL), "mapped files"},
        {is_suspect, "or freed memory that malloc keeps"},
        {!is_suspect,
         draft_has(draft, TRIPLE_HEAP)
             ? "freed memory, or use of ZGC's heap, which this total counts three times"
             : "freed memory that malloc keeps, or committed heap that has become resident"}};
    const Texts list = choose_all(draft->arena, suspects, COUNT_OF(suspects));
    phrase_add(&draft->seen, "%s", texts_join(draft->arena, list, ", "));
    return true;
}

/* The files of one folder. */
typedef struct {
    Slice path; /* with its last slash */
    Amount bytes;
    Amount grown_count;
    const Node *largest;
} Folder;

static Folder find_largest_folder(Arena *arena, Nodes files) {
    Interner paths = {.arena = arena};
    Folder *folders = ARENA_NEW(arena, Folder, files.count);
    for (size_t i = 0; i < files.count; i++) {
        const Node *file = files.items[i];
        Slice path = slice_of(file->label);
        take_last_until(&path, "/");
        Folder *folder = &folders[intern(&paths, path.at, slice_length(path))];
        folder->path = path;
        folder->bytes = amount_add(folder->bytes, change_shown(&file->change).committed);
        folder->grown_count += size_rise(file) >= 64 * KIB || file->change.status == STATUS_NEW;
        if (folder->largest == NULL || size_rise(file) > size_rise(folder->largest)) {
            folder->largest = file;
        }
    }
    Folder best = {0};
    for (size_t i = 0; i < paths.keys.count; i++) {
        best = folders[i].bytes > best.bytes ? folders[i] : best;
    }
    return best;
}

/* NIO has one Unmapper for each mapping, which is a better count than that of the files. It cannot
 * be used if most files were mapped by other code, or if the other kind of mapping grew too. */
static Amount count_mappings(const Draft *draft, Amount files) {
    const Node *unmappers = find_heap_class(draft->tree, "Unmapper");
    const AccountId other = draft->balance->id == ACCOUNT_FILES ? ACCOUNT_SHARED : ACCOUNT_FILES;
    return unmappers != NULL && count_rise(unmappers) >= files / 2 &&
                   draft->ledger->balances[other].outcome == OUTCOME_OK
               ? count_rise(unmappers)
               : files;
}

/* Names the folder whose files grew most, or the file if it is the only one. pmap gives no folders,
 * so there one file is named as an example. */
bool describe_mappings(Draft *draft) {
    const Kind kind = draft->balance->id == ACCOUNT_SHARED ? KIND_SHARED : KIND_FILE;
    const Folder folder = find_largest_folder(draft->arena, nodes_of_kind(draft->tree, kind));
    if (draft->balance->outcome != OUTCOME_OK) {
        const Owners owners = owners_find(owners_index(draft->tree),
                                          count_mappings(draft, folder.grown_count), slice_of(""));
        owners_name(draft, &draft->whose, HELD_BY, &owners);
    }
    if (folder.largest == NULL) {
        draft->seen.text =
            draft_has(draft, HAS_SMAPS) ? "files that come and go" : "smaps would name them";
        return true;
    }
    const int length = (int)slice_length(folder.path);
    const bool by_folder = folder.grown_count > 1 && length > 0;
    const char *name =
        by_folder ? arena_format(draft->arena, "%.*s", length - (length > 1), folder.path.at)
                  : folder.largest->label;
    if (folder.bytes < draft->rise.total / 10 * 9) {
        phrase_add(&draft->seen, "%s of it is ", numeral_size(folder.bytes).text);
    }
    if (folder.grown_count > 1) {
        phrase_add(&draft->seen, "%s files %s ", numeral_integer(folder.grown_count).text,
                   by_folder ? "in" : "such as");
    }
    phrase_add(&draft->seen, "%s", name);
    draft_name(draft, name);
    return true;
}

const char *describe_own_classes(const Tree *tree, Amount least, Texts *names) {
    const Nodes classes = nodes_of_kind(tree, KIND_HEAP_CLASS);
    nodes_sort(tree->arena, classes, last_size);
    const char *text = "";
    for (size_t i = 0, named = 0; i < classes.count && named < MOST_NAMED; i++) {
        const Node *node = classes.items[i];
        if (last_size(node) >= least && is_outside_jdk(node->label)) {
            text = arena_format(tree->arena, "%s%s %s (%s, %s instances)", text,
                                named++ == 0 ? "; largest outside the JDK:" : ",", node->label,
                                numeral_size(last_size(node)).text,
                                numeral_integer(node->change.after.count).text);
            texts_add(tree->arena, names, node->label);
        }
    }
    return text;
}

static Amount size_if_unknown(const Node *node) {
    return node->change.status == STATUS_UNKNOWN ? last_size(node) : 0;
}

/* A class outside the JDK is the owner itself. */
static void name_class(Draft *draft, const Node *node, const char *bytes, const char *instances) {
    const bool is_own = is_outside_jdk(node->label);
    draft_name(draft, node->label);
    phrase_add(is_own ? &draft->whose : &draft->seen, "%s %s (%s, %s instances)",
               is_own ? ", led by" : "the largest part is",
               label_of_class(draft->arena, node->label), bytes, instances);
}

static void describe_risen_class(Draft *draft) {
    const Tree *tree = draft->tree;
    const Node *largest = largest_rise(tree, LIST_HEAP_CLASSES, size_rise);
    const Node *unlisted = largest_rise(tree, LIST_HEAP_CLASSES, size_if_unknown);
    const Amount least_rise = amount_subtract(unlisted != NULL ? last_size(unlisted) : UNKNOWN,
                                              smallest_class(draft->ledger->first));
    if (unlisted != NULL && least_rise > (largest != NULL ? size_rise(largest) : 0)) {
        name_class(draft, unlisted,
                   arena_format(draft->arena, "at least %s", numeral_change(least_rise).text),
                   arena_format(draft->arena, "to %s",
                                numeral_integer(unlisted->change.after.count).text));
        return;
    }
    if (largest == NULL) {
        draft->seen.text = "the first and the last sample do not show which class";
        return;
    }
    const Owners owners = draft->balance->outcome != OUTCOME_OK
                              ? owners_of_heap(tree, draft->rise.total, largest)
                              : (Owners){.count = 0};
    /* Between two classes outside the JDK, the counts cannot show which one holds the other. */
    const bool is_held = !is_outside_jdk(largest->label);
    if (is_held) {
        owners_name(draft, &draft->whose, HELD_BY, &owners);
    }
    name_class(draft, largest, numeral_change(size_rise(largest)).text,
               numeral_signed(numeral_integer(largest->change.delta.count)).text);
    if (!is_held) {
        owners_name(draft, &draft->whose, ", rising together with", &owners);
    }
}

bool describe_live_objects(Draft *draft) {
    const Balance *balance = draft->balance;
    const Node *largest = largest_rise(draft->tree, LIST_HEAP_CLASSES, last_size);
    if (balance->is_by_size && largest != NULL) {
        name_class(draft, largest, numeral_size(last_size(largest)).text,
                   numeral_integer(largest->change.after.count).text);
        if (!is_outside_jdk(largest->label)) {
            phrase_add(&draft->seen, "%s", describe_own_classes(draft->tree, MIB, &draft->names));
        }
    } else {
        describe_risen_class(draft);
    }
    if (balance->rise.size >= balance->allowance.size) {
        draft->seen.separator = "; ";
        phrase_add(&draft->seen, "the objects fill %s of the heap's maximum",
                   numeral_percent(balance->rise.size, largest_heap(draft->ledger->last)).text);
    }
    return true;
}

bool describe_collections(Draft *draft) {
    const Collections *collections = &draft->ledger->collections;
    const Plan *plan = draft->tree->plan;
    if (!goes_by_collections(draft->ledger)) {
        return false;
    }
    if (!collections->has_floors) {
        draft->cause.title = "Java objects or garbage, up to";
        phrase_add(&draft->seen, "collections left between %s and %s on the heap",
                   numeral_size(collections->low).text, numeral_size(collections->high).text);
        return true;
    }
    Amount first = UNKNOWN;
    for (size_t i = 0; i < plan->count && !is_known(first); i++) {
        first = plan->items[i].sample->facts[FACT_LIVE_HEAP];
    }
    phrase_add(&draft->seen,
               "after a GC of the old generation, the heap had %s at first, and %s at the end",
               numeral_size(first).text, numeral_size(collections->high).text);
    if (largest_heap(plan_last(plan)) >= collections->high && collections->high > 0) {
        phrase_add(&draft->seen, ", which is %s of -Xmx",
                   numeral_percent(collections->high, largest_heap(plan_last(plan))).text);
    }
    return true;
}
