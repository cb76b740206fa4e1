/* Words the evidence on memory that NMT cannot see, and on the Java heap. */

#include "base/numeral.h"
#include "diff/label.h"
#include "diff/search.h"
#include "explain/describe.h"
#include "explain/libraries.h"
#include "explain/owners.h"
#include "judge/heap_accounts.h"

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
        texts_add(draft->arena, &draft->names, libraries.items[i].name);
    }
    draft_say(draft, "malloc has handed it out, and it is still in use%s",
              has_all(draft->ledger->evidence, HAS_HISTOGRAM | HAS_SMAPS) &&
                      !draft_has(draft, IS_SNAPSHOT)
                  ? "; no class on the heap accounts for it"
              : has_nmt || draft_has(draft, HAS_HISTOGRAM)
                  ? ""
                  : "; it may be a library, zlib or direct buffers");
    libraries_list(draft, &libraries);
    return true;
}

bool describe_allocator(Draft *draft) {
    draft->title = draft_has(draft, HAS_NMT) ? draft->title : "native memory";
    const Node *arenas = tree_find_overall(draft->tree, KIND_MALLOC_ARENAS);
    if (draft_has(draft, JEMALLOC | TCMALLOC)) {
        draft_say(draft, "%s keeps", draft_has(draft, JEMALLOC) ? "jemalloc" : "tcmalloc");
    } else if (!draft_has(draft, OTHER_MALLOC) && arenas != NULL &&
               arenas->change.after.count > 0) {
        draft_say(draft, "glibc keeps (its %s arenas hold %s)",
                  numeral_integer(arenas->change.after.count).text,
                  numeral_size(arenas->change.after.committed).text);
    } else {
        draft_say(draft, "malloc keeps");
    }
    const Libraries libraries = libraries_find(draft->tree);
    libraries_list(draft, &libraries);
    return true;
}

bool describe_hidden(Draft *draft) {
    const Amount outside_ram = amount_max(node_delta(tree_find_overall(draft->tree, KIND_SWAP)),
                                          node_delta(tree_find_overall(draft->tree, KIND_HUGETLB)));
    draft->seen = outside_ram >= draft->rise.total / 2
                      ? "it is in swap or hugetlb pages, which resident figures leave out"
                      : "tracked memory that is never touched can hide a native leak of this size";
    return true;
}

bool describe_resident(Draft *draft) {
    const Amount resident =
        sample_size(plan_last(draft->tree->plan), NO_ID,
                    draft_has(draft, HAS_RESIDENT) ? KIND_RESIDENT_TOTAL : KIND_CONTAINER_JVM);
    const bool has_nmt = draft_has(draft, HAS_NMT);
    draft->title = !draft_has(draft, HAS_RESIDENT)   ? "the container's anonymous memory"
                   : has_nmt                         ? "resident memory beyond NMT"
                   : draft_has(draft, HAS_HEAP_SIZE) ? "resident memory beyond the heap"
                                                     : "resident memory";
    if (draft->balance->is_by_size) {
        draft_say(draft,
                  "of %s that is resident, the JVM's own figures do not explain this; it is ",
                  numeral_size(resident).text);
    }
    const Crash *crash = plan_last(draft->tree->plan)->crash;
    if (!has_nmt && crash != NULL && crash->method != NULL) {
        draft_say(draft, "JIT scratch space, ");
    }
    draft_say(draft, "native libraries, %s%s",
              has_nmt                                                 ? ""
              : is_measured(&draft->ledger->balances[ACCOUNT_DIRECT]) ? "compiled code, "
                                                                      : "direct buffers, ",
              !draft_has(draft, HAS_RESIDENT)    ? "other processes, "
              : draft_has(draft, HAS_FILE_TOTAL) ? ""
                                                 : "mapped files, ");
    draft_say(draft, "%s",
              draft->balance->outcome == OUTCOME_SUSPECT ? "or freed memory that malloc keeps"
              : draft_has(draft, TRIPLE_HEAP)
                  ? "freed memory, or use of ZGC's heap, which this total counts three times"
                  : "freed memory that malloc keeps, or first use of committed heap");
    return true;
}

static Slice folder_of(const Node *file) {
    const char *slash = strrchr(file->label, '/');
    return (Slice){file->label, slash != NULL ? slash + 1 : file->label};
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

/* Says which folder's files grew most, or which file if it is the only one, and gives that name.
 * pmap gives no folders, so one file stands for the others there. NULL if none grew. */
static const char *describe_folder(Draft *draft, Kind kind) {
    const Folder folder = find_largest_folder(nodes_of_kind(draft->tree, kind));
    if (folder.largest == NULL) {
        draft->seen =
            draft_has(draft, HAS_SMAPS) ? "files that come and go" : "smaps would name them";
        return NULL;
    }
    const Slice path = folder_of(folder.largest);
    const bool by_folder = folder.grown_count > 1 && !slice_is_empty(path);
    const char *name =
        by_folder ? arena_format(draft->arena, "%.*s",
                                 (int)amount_max((Amount)slice_length(path) - 1, 1), path.at)
                  : folder.largest->label;
    if (folder.bytes < draft->rise.total / 10 * 9) {
        draft_say(draft, "%s of it is ", numeral_size(folder.bytes).text);
    }
    if (folder.grown_count > 1) {
        draft_say(draft, "%s files %s ", numeral_integer(folder.grown_count).text,
                  by_folder ? "in" : "such as");
    }
    draft_say(draft, "%s", name);
    return name;
}

static bool describe_mappings(Draft *draft, Kind kind) {
    const char *name = describe_folder(draft, kind);
    describe_holder(draft);
    if (name != NULL) {
        texts_add(draft->arena, &draft->names, name);
    }
    return true;
}

bool describe_shared(Draft *draft) {
    return describe_mappings(draft, KIND_SHARED);
}

bool describe_files(Draft *draft) {
    return describe_mappings(draft, KIND_FILE);
}

static Amount last_size(const Node *node) {
    return node->change.after.committed;
}

/* A class that a cut histogram lacked before has risen by at most its size. */
static Amount largest_possible_rise(const Node *node) {
    return node->change.status == STATUS_UNKNOWN ? last_size(node) : size_rise(node);
}

bool describe_live_objects(Draft *draft) {
    const Balance *balance = draft->balance;
    const Node *largest = largest_rise(draft->tree, LIST_HEAP_CLASSES,
                                       balance->is_by_size ? last_size : largest_possible_rise);
    if (balance->rise.size >= balance->allowance.size) {
        draft_say(
            draft, "they fill %s of the heap's maximum, ",
            numeral_percent(balance->rise.size, largest_heap(plan_last(draft->tree->plan))).text);
    }
    if (largest == NULL) {
        draft_say(draft, "the first and the last sample do not show which class");
        return true;
    }
    const bool is_change = !balance->is_by_size && largest->change.status != STATUS_UNKNOWN;
    const Figures figures = is_change ? largest->change.delta : largest->change.after;
    draft_say(draft, "most of all %s (%s, %s instances)",
              label_of_class(draft->arena, largest->label),
              (is_change ? numeral_change : numeral_size)(figures.committed).text,
              (is_change ? numeral_signed(numeral_integer(figures.count))
                         : numeral_integer(figures.count))
                  .text);
    if (is_change) {
        const Owners owners = owners_find(draft->tree, largest, NULL);
        owners_name(draft, &owners);
    }
    texts_add(draft->arena, &draft->names, largest->label);
    draft_say(draft, "%s", balance->outcome == OUTCOME_SUSPECT ? ", unless that is garbage" : "");
    return true;
}

bool describe_heap(Draft *draft) {
    draft_say(draft, "more of it is %s, which -Xmx bounds",
              draft_has(draft, HAS_NMT | HAS_HEAP_SIZE) ? "committed" : "resident");
    return true;
}
