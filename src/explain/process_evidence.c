/* Words the evidence on memory that NMT cannot see, and on the Java heap. */

#include "base/numeral.h"
#include "explain/evidence.h"
#include "explain/libraries.h"
#include "explain/owners.h"
#include "judge/process_rules.h"
#include "report/label.h"

bool describe_in_use(Draft *draft) {
    if (draft->verdict->is_guess || !draft->verdict->suspect) {
        return false;
    }
    const bool has_nmt = verdicts_know(draft->all, HAS_NMT);
    draft->title =
        has_nmt || verdicts_know(draft->all, HAS_HISTOGRAM) ? "native library" : "native memory";
    const Libraries libraries = libraries_find(draft->tree);
    for (size_t i = 0; i < libraries.count; i++) {
        texts_add(draft->arena, &draft->names, libraries.items[i].name);
    }
    draft_say(draft, "malloc has handed it out, and it is still in use%s",
              facts_fit(draft->all->facts, HAS_HISTOGRAM | HAS_SMAPS, IS_SNAPSHOT)
                  ? "; no class on the heap accounts for it"
              : has_nmt || verdicts_know(draft->all, HAS_HISTOGRAM)
                  ? ""
                  : "; it may be a library, zlib or direct buffers");
    libraries_list(draft, &libraries);
    return true;
}

bool describe_allocator(Draft *draft) {
    draft->title = verdicts_know(draft->all, HAS_NMT) ? draft->title : "native memory";
    const Node *arenas = tree_find_overall(draft->tree, KIND_MALLOC_ARENAS);
    if (verdicts_know(draft->all, JEMALLOC | TCMALLOC)) {
        draft_say(draft, "%s keeps", verdicts_know(draft->all, JEMALLOC) ? "jemalloc" : "tcmalloc");
    } else if (arenas != NULL && arenas->change.after.count > 0) {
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

bool describe_gap(Draft *draft) {
    const Report *last = plan_last(draft->tree->plan);
    const Amount resident = report_size(last, NO_ID, KIND_RESIDENT_TOTAL);
    const bool has_nmt = verdicts_know(draft->all, HAS_NMT);
    draft->title =
        has_nmt ? draft->title
        : draft->all->breakdown.parts[PART_JAVA_HEAP] != NULL && !draft->verdict->is_undecided
            ? "resident memory beyond the heap"
            : "resident memory";
    if (draft->verdict->is_size) {
        draft_say(draft, "%s is resident and %s committed; the gap is ",
                  numeral_size(resident).text,
                  numeral_size(
                      amount_subtract(
                          resident, draft->all->breakdown.parts[PART_GAP]->change.after.committed))
                      .text);
    } else if (verdicts_know(draft->all, TRIPLE_HEAP)) {
        draft->seen = "it may all be use of ZGC's heap, which this total counts three times";
        return true;
    }
    if (draft->verdict->is_size && last->stated[STATED_FILES] > draft->verdict->growth.bytes / 2) {
        draft_say(draft, "mostly %s of mapped files, which the kernel can drop",
                  numeral_size(last->stated[STATED_FILES]).text);
    } else {
        draft_say(draft, "native libraries, %smapped files, %s", has_nmt ? "" : "direct buffers, ",
                  draft->verdict->is_size
                      ? "or freed memory that malloc keeps"
                      : "freed memory that malloc keeps, or first use of committed heap");
    }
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
        draft->seen = "files that come and go";
        return NULL;
    }
    const Slice path = folder_of(folder.largest);
    const bool by_folder = folder.grown_count > 1 && !slice_is_empty(path);
    const char *name =
        by_folder ? arena_format(draft->arena, "%.*s",
                                 (int)amount_max((Amount)slice_length(path) - 1, 1), path.at)
                  : folder.largest->label;
    if (folder.bytes < draft->verdict->growth.bytes / 10 * 9) {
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

bool describe_live_objects(Draft *draft) {
    const Verdict *verdict = draft->verdict;
    const Node *largest = verdict->culprit;
    const Figures figures = verdict->is_size ? largest->change.after : largest->change.delta;
    if (verdict->rank == RANK_FULL) {
        draft_say(
            draft, "they fill %s of the heap's maximum, ",
            numeral_percent(verdict->growth.node->change.after.committed, largest_heap(draft->all))
                .text);
    }
    draft_say(draft, "most of all %s (%s, %s instances)",
              label_of_class(draft->arena, largest->label),
              (verdict->is_size ? numeral_size : numeral_change)(figures.committed).text,
              (verdict->is_size ? numeral_integer(figures.count)
                                : numeral_signed(numeral_integer(figures.count)))
                  .text);
    if (!verdict->is_size) {
        const Owners owners = owners_find(draft->tree, largest, NULL);
        owners_name(draft, &owners);
    }
    texts_add(draft->arena, &draft->names, largest->label);
    draft_say(draft, ", unless that is garbage");
    return true;
}

bool describe_heap(Draft *draft) {
    draft_say(draft, "more of it is %s, which -Xmx bounds",
              draft->verdict->growth.node->kind != KIND_CATEGORY &&
                      draft->all->breakdown.is_resident
                  ? "resident"
                  : "committed");
    return true;
}
