#include "explain/examine_process.h"

#define USUAL_UNTRACKED (256 * MIB)

/* What zlib takes from malloc for each, when new and once it is used. */
static const struct {
    const char *name;
    const char *plural;
    Amount least;
    Amount used;
} zlib_streams[] = {{"java.util.zip.Inflater", "Inflaters", 7296, 40080},
                    {"java.util.zip.Deflater", "Deflaters", 84000, 268320}};

static Growth overall_growth(const Ledger *ledger, Kind kind) {
    return growth_of(ledger->series, tree_find_overall(ledger->tree, kind));
}

static Amount committed_growth(const Ledger *ledger) {
    return amount_max(change_shown(&tree_category(ledger->tree, CATEGORY_TOTAL)->change).committed,
                      0);
}

/* The least resident memory beyond NMT that is worth a finding. A small JVM needs less than the
 * usual 256 MB, and a large one more. */
static Amount unusual_gap(Amount committed) {
    return amount_max(committed / 5,
                      amount_min(USUAL_UNTRACKED, amount_max(committed / 10 * 9, 32 * MIB)));
}

/* Sets the verdict on growth outside NMT, and takes it off the ledger. */
static bool claim_untracked(Inquiry *inquiry, Amount suspect_above) {
    const Growth *growth = &inquiry->growth;
    if (inquiry_knows(inquiry, IS_SNAPSHOT)) {
        inquiry->suspect = growth->bytes >= unusual_gap(committed_growth(inquiry->ledger));
    } else {
        inquiry->suspect = growth->weight > suspect_above || growth->is_growing;
    }
    inquiry->ledger->untracked = NO_GROWTH;
    inquiry->ledger->blames_untracked |= inquiry->suspect;
    return inquiry->suspect || growth->bytes >= 4 * MIB;
}

/* Garbage is counted too, so the kinds of stream are chosen whose cost is nearest to the bytes. */
static unsigned choose_streams(const Amount *counts, Amount bytes) {
    unsigned best = 0;
    Amount best_gap = INT64_MAX;
    for (unsigned set = 1; set < 1U << COUNT_OF(zlib_streams); set++) {
        Amount least = 0;
        Amount used = 0;
        for (size_t i = 0; i < COUNT_OF(zlib_streams); i++) {
            least += (set >> i & 1) * counts[i] * zlib_streams[i].least;
            used += (set >> i & 1) * counts[i] * zlib_streams[i].used;
        }
        if (used >= bytes / 2 && least <= bytes * 2 && amount_magnitude(used - bytes) < best_gap) {
            best = set;
            best_gap = amount_magnitude(used - bytes);
        }
    }
    return best;
}

bool examine_zlib(Inquiry *inquiry) {
    Amount counts[COUNT_OF(zlib_streams)];
    for (size_t i = 0; i < COUNT_OF(zlib_streams); i++) {
        counts[i] = inquiry_instances(inquiry, zlib_streams[i].name);
    }
    inquiry->growth = inquiry->ledger->untracked;
    const unsigned chosen = choose_streams(counts, inquiry->growth.bytes);
    if (chosen == 0 || inquiry->growth.bytes < RESIDENT_SWING / 2) {
        return false;
    }
    Amount most = 0;
    Amount holders = 0;
    inquiry->seen = "";
    for (size_t i = 0; i < COUNT_OF(zlib_streams); i++) {
        const Amount cost = (chosen >> i & 1) * counts[i] * zlib_streams[i].used;
        if (cost >= inquiry->growth.bytes / 10) {
            inquiry->seen =
                arena_join(inquiry->arena, inquiry->seen, " and ",
                           arena_format(inquiry->arena, "%s %s", inquiry_count(inquiry, counts[i]),
                                        zlib_streams[i].plural));
        }
        holders = cost > most ? counts[i] : holders;
        most = amount_max(most, cost);
    }
    inquiry_name_owners(inquiry, holders);
    return claim_untracked(inquiry, RESIDENT_SWING / 2);
}

bool examine_untracked(Inquiry *inquiry) {
    const Node *arenas = tree_find_overall(inquiry->ledger->tree, KIND_MALLOC_ARENAS);
    if (inquiry_knows(inquiry, JEMALLOC | TCMALLOC)) {
        inquiry->seen = arena_format(inquiry->arena, "%s %s keeps", inquiry->seen,
                                     inquiry_knows(inquiry, JEMALLOC) ? "jemalloc" : "tcmalloc");
    } else if (arenas != NULL && arenas->change.after.count > 0) {
        inquiry->seen =
            arena_format(inquiry->arena, "%s glibc keeps (its %s arenas hold %s)", inquiry->seen,
                         numeral_integer(arenas->change.after.count).text,
                         numeral_size(arenas->change.after.committed).text);
    } else {
        inquiry->seen = arena_format(inquiry->arena, "%s malloc keeps", inquiry->seen);
    }
    inquiry->growth = inquiry->ledger->untracked;
    return claim_untracked(inquiry, RESIDENT_SWING);
}

/* Tracked memory that is never touched lowers untracked, which takes all of it to be resident. */
bool examine_masked(Inquiry *inquiry) {
    const Ledger *ledger = inquiry->ledger;
    const Amount untracked = overall_growth(ledger, KIND_UNTRACKED).bytes;
    const Growth writable = overall_growth(ledger, KIND_UNTRACKED_WRITABLE);
    const Amount hidden = amount_min(writable.weight - amount_max(untracked, 0),
                                     overall_growth(ledger, KIND_TRACKED_MALLOC).weight);
    inquiry->growth = writable;
    inquiry->suspect = true;
    return hidden > RESIDENT_SWING && untracked <= RESIDENT_SWING && hidden >= writable.bytes / 2;
}

/* How far the last resident total is above all that is committed, less ZGC's other views. */
static Amount last_gap(const Ledger *ledger) {
    const Node *resident = tree_find_overall(ledger->tree, KIND_RESIDENT_TOTAL);
    const Amount heap = tree_category_change(ledger->tree, CATEGORY_JAVA_HEAP).after.committed;
    const Amount gap =
        amount_subtract(resident != NULL ? resident->change.after.committed : UNKNOWN,
                        tree_category_change(ledger->tree, CATEGORY_TOTAL).after.committed);
    return (ledger->facts & TRIPLE_HEAP) != 0 ? amount_subtract(gap, amount_add(heap, heap)) : gap;
}

bool examine_standing_gap(Inquiry *inquiry) {
    const Ledger *ledger = inquiry->ledger;
    const Amount committed = tree_category_change(ledger->tree, CATEGORY_TOTAL).after.committed;
    if (ledger->blames_untracked || last_gap(ledger) < unusual_gap(committed)) {
        return false;
    }
    inquiry->growth.bytes = last_gap(ledger);
    inquiry->is_size = true;
    inquiry->suspect = true;
    inquiry->seen = arena_format(
        inquiry->arena, "%s is resident and %s committed; the gap is %s",
        numeral_size(tree_find_overall(ledger->tree, KIND_RESIDENT_TOTAL)->change.after.committed)
            .text,
        numeral_size(committed).text, inquiry->seen);
    return true;
}

bool examine_resident_gap(Inquiry *inquiry) {
    const Growth resident = overall_growth(inquiry->ledger, KIND_RESIDENT_TOTAL);
    inquiry->growth = growth_less(resident, committed_growth(inquiry->ledger));
    /* First use of committed heap rises for hours, so a trend alone proves nothing. */
    inquiry->growth.is_growing = false;
    if (inquiry_knows(inquiry, TRIPLE_HEAP)) {
        inquiry->seen = "it may all be use of ZGC's heap, which this total counts three times";
    }
    return claim_untracked(inquiry, RESIDENT_SWING);
}

/* Pages that only moved from RAM to swap leave the writable size as it was. */
bool examine_outside_rss(Inquiry *inquiry) {
    const Ledger *ledger = inquiry->ledger;
    const Amount unseen = overall_growth(ledger, KIND_UNTRACKED_WRITABLE).weight -
                          amount_max(overall_growth(ledger, KIND_UNTRACKED).bytes, 0);
    inquiry->growth =
        growth_add(overall_growth(ledger, KIND_SWAP), overall_growth(ledger, KIND_HUGETLB));
    inquiry->suspect = true;
    return inquiry->growth.weight > RESIDENT_SWING && unseen >= inquiry->growth.bytes / 2;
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

static Amount file_growth(const Node *file) {
    return change_shown(&file->change).committed;
}

/* pmap gives no folders, so one file stands for the others there. */
static void name_files(Inquiry *inquiry, const Node *file, Amount count) {
    const Slice folder = folder_of(file);
    const bool by_folder = count > 1 && !slice_is_empty(folder);
    const char *name =
        by_folder ? arena_format(inquiry->arena, "%.*s",
                                 (int)amount_max((Amount)slice_length(folder) - 1, 1), folder.at)
                  : file->label;
    inquiry->names.count = 0;
    texts_add(inquiry->arena, &inquiry->names, name);
    inquiry->seen =
        count == 1 ? name
                   : arena_format(inquiry->arena, "%s files %s %s", numeral_integer(count).text,
                                  by_folder ? "in" : "such as", name);
}

/* Names the folder whose files grew most, or the file if it is the only one. */
static void name_folder(Inquiry *inquiry, const Node **files, size_t count) {
    array_sort(files, count, sizeof(Node *), compare_folders);
    Amount most = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const Node *grown = NULL;
        Amount bytes = 0;
        Amount grown_count = 0;
        for (; end < count && compare_folders(&files[first], &files[end]) == 0; end++) {
            bytes = amount_add(bytes, file_growth(files[end]));
            grown =
                grown == NULL || file_growth(files[end]) > file_growth(grown) ? files[end] : grown;
            grown_count +=
                file_growth(files[end]) >= 64 * KIB || files[end]->change.status == STATUS_NEW;
        }
        if (bytes > most && grown != NULL) {
            most = bytes;
            name_files(inquiry, grown, amount_max(grown_count, 1));
        }
    }
    if (most < inquiry->growth.bytes / 10 * 9) {
        inquiry->seen =
            arena_format(inquiry->arena, "%s of it is %s", numeral_size(most).text, inquiry->seen);
    }
}

static bool examine_named(Inquiry *inquiry, Kind kind) {
    const Tree *tree = inquiry->ledger->tree;
    size_t count = 0;
    for (const Node *node = tree->lists[LIST_RESIDENT]; node != NULL; node = node->next) {
        count++;
    }
    const Node **files = ARENA_NEW(inquiry->arena, const Node *, count);
    count = 0;
    for (const Node *node = tree->lists[LIST_RESIDENT]; files != NULL && node != NULL;
         node = node->next) {
        files[count] = node;
        count += node->kind == kind;
    }
    inquiry->growth = growth_of_sum(inquiry->ledger->series, files, count);
    inquiry->suspect =
        inquiry->growth.is_growing ||
        inquiry->growth.weight >= (inquiry_knows(inquiry, IS_SNAPSHOT) ? GIB : 16 * MIB);
    if (count == 0 || (!inquiry->suspect && inquiry->growth.bytes < 4 * MIB)) {
        return false;
    }
    name_folder(inquiry, files, count);
    return true;
}

bool examine_shared(Inquiry *inquiry) {
    return examine_named(inquiry, KIND_SHARED);
}

bool examine_mapped_files(Inquiry *inquiry) {
    if (!examine_named(inquiry, KIND_FILE)) {
        return false;
    }
    const Texts folder = inquiry->names;
    inquiry->names = (Texts){0};
    inquiry_name_owners(inquiry, inquiry_instances(inquiry, "FileChannelImpl$Unmapper") +
                                     inquiry_instances(inquiry, "FileChannelImpl$DefaultUnmapper"));
    for (size_t i = 0; i < folder.count; i++) {
        texts_add(inquiry->arena, &inquiry->names, folder.items[i]);
    }
    return true;
}
