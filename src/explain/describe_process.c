/* Words the evidence on memory that NMT cannot see, and on the Java heap. */

#include "diff/label.h"
#include "explain/holders.h"
#include "judge/accounts.h"

enum {
    NAMED_CLASSES = 3
};

bool describe_in_use(Draft *draft) {
    if (draft->balance->outcome != OUTCOME_SUSPECT) {
        return false;
    }
    const bool has_nmt = draft_has(draft, HAS_NMT);
    draft->title = !draft_has(draft, HAS_RESIDENT)              ? "the container's anonymous memory"
                   : has_nmt || draft_has(draft, HAS_HISTOGRAM) ? "native library"
                                                                : "native memory";
    const Libraries libraries = libraries_find(draft->tree);
    for (size_t i = 0; i < libraries.count; i++) {
        draft_name(draft, libraries.items[i].name);
    }
    phrase_add(&draft->seen, "it was allocated with malloc, and not freed%s",
               has_nmt || draft_has(draft, HAS_HISTOGRAM)
                   ? ""
                   : "; it may be a library, zlib or direct buffers");
    libraries_list(draft, &libraries);
    return true;
}

bool describe_allocator(Draft *draft) {
    draft->title = draft_has(draft, HAS_NMT) ? draft->title : "native memory";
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
    const Libraries libraries = libraries_find(draft->tree);
    libraries_list(draft, &libraries);
    return true;
}

bool describe_hidden(Draft *draft) {
    const Amount outside_ram = amount_max(node_delta(tree_find_overall(draft->tree, KIND_SWAP)),
                                          node_delta(tree_find_overall(draft->tree, KIND_HUGETLB)));
    draft->seen.text =
        outside_ram >= draft->rise.total / 2
            ? "it is in swap or hugetlb pages, which resident figures leave out"
            : "tracked memory that is never touched can hide a native leak of this size";
    return true;
}

bool describe_resident(Draft *draft) {
    const Amount resident =
        sample_size(draft->ledger->last, NO_ID,
                    draft_has(draft, HAS_RESIDENT) ? KIND_RESIDENT_TOTAL : KIND_CONTAINER_JVM);
    const bool has_nmt = draft_has(draft, HAS_NMT);
    draft->title = !draft_has(draft, HAS_RESIDENT)   ? "the container's anonymous memory"
                   : has_nmt                         ? "resident memory beyond NMT"
                   : draft_has(draft, HAS_HEAP_SIZE) ? "resident memory beyond the heap"
                                                     : "resident memory";
    if (draft->balance->is_by_size) {
        phrase_add(&draft->seen,
                   "of %s that is resident, the JVM's own figures do not explain this; it is ",
                   numeral_size(resident).text);
    }
    const Crash *crash = draft->ledger->last->crash;
    if (!has_nmt && crash != NULL && crash->method != NULL) {
        phrase_add(&draft->seen, "JIT scratch space, ");
    }
    phrase_add(&draft->seen, "native libraries, %s%s",
               has_nmt                                                 ? ""
               : is_measured(&draft->ledger->balances[ACCOUNT_DIRECT]) ? "compiled code, "
                                                                       : "direct buffers, ",
               !draft_has(draft, HAS_RESIDENT)    ? "other processes, "
               : draft_has(draft, HAS_FILE_TOTAL) ? ""
                                                  : "mapped files, ");
    phrase_add(&draft->seen, "%s",
               draft->balance->outcome == OUTCOME_SUSPECT ? "or freed memory that malloc keeps"
               : draft_has(draft, TRIPLE_HEAP)
                   ? "freed memory, or use of ZGC's heap, which this total counts three times"
                   : "freed memory that malloc keeps, or committed heap that has become resident");
    return true;
}

static Slice folder_of(const Node *file) {
    Slice path = slice_of(file->label);
    take_last_until(&path, "/");
    return path;
}

static int compare_folders(const void *left, const void *right) {
    const Slice a = folder_of(*(const Node *const *)left);
    const Slice b = folder_of(*(const Node *const *)right);
    const int order = COMPARE(slice_length(a), slice_length(b));
    return order != 0 ? order : memcmp(a.at, b.at, slice_length(a));
}

/* The files of one folder. */
typedef struct {
    Amount bytes;
    Amount grown_count;
    const Node *largest;
} Folder;

static Folder find_largest_folder(Nodes files) {
    array_sort(files.items, files.count, sizeof(Node *), compare_folders);
    Folder best = {0};
    Folder folder = {0};
    for (size_t i = 0; i < files.count; i++) {
        const Node *file = files.items[i];
        folder.bytes = amount_add(folder.bytes, change_shown(&file->change).committed);
        folder.grown_count += size_rise(file) >= 64 * KIB || file->change.status == STATUS_NEW;
        folder.largest = folder.largest == NULL || size_rise(file) > size_rise(folder.largest)
                             ? file
                             : folder.largest;
        if (i + 1 == files.count || compare_folders(&file, &files.items[i + 1]) != 0) {
            best = folder.bytes > best.bytes ? folder : best;
            folder = (Folder){0};
        }
    }
    return best;
}

/* Says which folder's files grew most, or which file if it is the only one, and returns that name.
 * pmap gives no folders, so there one file is named as an example. NULL if none grew. */
static const char *describe_folder(Draft *draft, Folder folder) {
    if (folder.largest == NULL) {
        phrase_add(&draft->seen, "%s",
                   draft_has(draft, HAS_SMAPS) ? "files that come and go"
                                               : "smaps would name them");
        return NULL;
    }
    const Slice path = folder_of(folder.largest);
    const bool by_folder = folder.grown_count > 1 && !slice_is_empty(path);
    const char *name =
        by_folder ? arena_format(draft->arena, "%.*s",
                                 (int)amount_max((Amount)slice_length(path) - 1, 1), path.at)
                  : folder.largest->label;
    if (folder.bytes < draft->rise.total / 10 * 9) {
        phrase_add(&draft->seen, "%s of it is ", numeral_size(folder.bytes).text);
    }
    if (folder.grown_count > 1) {
        phrase_add(&draft->seen, "%s files %s ", numeral_integer(folder.grown_count).text,
                   by_folder ? "in" : "such as");
    }
    phrase_add(&draft->seen, "%s", name);
    return name;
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

bool describe_mappings(Draft *draft) {
    const Kind kind = draft->balance->id == ACCOUNT_SHARED ? KIND_SHARED : KIND_FILE;
    const Folder folder = find_largest_folder(nodes_of_kind(draft->tree, kind));
    if (draft->balance->outcome != OUTCOME_OK) {
        const Owners owners = owners_find(owners_index(draft->tree),
                                          count_mappings(draft, folder.grown_count), slice_of(""));
        owners_name(draft, &draft->whose, HELD_BY, &owners);
    }
    const char *name = describe_folder(draft, folder);
    if (name != NULL) {
        draft_name(draft, name);
    }
    return true;
}

const char *describe_own_classes(const Tree *tree, Amount least, Texts *names) {
    const Nodes classes = nodes_of_kind(tree, KIND_HEAP_CLASS);
    nodes_sort(tree->arena, classes, last_size);
    const char *text = "";
    for (size_t i = 0, named = 0; i < classes.count && named < NAMED_CLASSES; i++) {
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

/* False if no class is known to have risen. */
static bool describe_risen_class(Draft *draft) {
    const Tree *tree = draft->tree;
    const Node *largest = largest_rise(tree, LIST_HEAP_CLASSES, size_rise);
    const Node *unlisted = largest_rise(tree, LIST_HEAP_CLASSES, size_if_unknown);
    const Amount least_rise =
        unlisted != NULL
            ? amount_subtract(last_size(unlisted), smallest_class(draft->ledger->first))
            : 0;
    if (unlisted != NULL && least_rise > (largest != NULL ? size_rise(largest) : 0)) {
        name_class(draft, unlisted,
                   arena_format(draft->arena, "at least %s", numeral_change(least_rise).text),
                   arena_format(draft->arena, "to %s",
                                numeral_integer(unlisted->change.after.count).text));
        return true;
    }
    if (largest == NULL) {
        return false;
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
    return true;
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
    } else if (!describe_risen_class(draft)) {
        phrase_add(&draft->seen, "the first and the last sample do not show which class");
    }
    if (balance->rise.size >= balance->allowance.size) {
        draft->seen.separator = "; ";
        phrase_add(&draft->seen, "the objects fill %s of the heap's maximum",
                   numeral_percent(balance->rise.size, largest_heap(draft->ledger->last)).text);
    }
    return true;
}

bool describe_heap(Draft *draft) {
    phrase_add(&draft->seen, "more of it is %s, as -Xmx allows",
               draft_has(draft, HAS_NMT | HAS_HEAP_SIZE) ? "committed" : "resident");
    return true;
}
