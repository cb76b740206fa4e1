/* Names the class that holds an account's memory, its library and its owner. */
#include "explain/describe.h"

#include "base/numeral.h"
#include "diff/search.h"
#include "explain/holder_table.h"
#include "explain/libraries.h"
#include "explain/owners.h"
#include "judge/accounts.h"

/* For a class that is not in the table. */
enum {
    LEAST_INSTANCES = 20,
    LEAST_BYTES_EACH = 32,
    MOST_CANDIDATES = 200 /* the search for each one's owner reads the whole histogram */
};

typedef struct {
    const Holder *holder; /* NULL for no candidate */
    const Node *node;
    const char *library; /* NULL if none fits */
    bool is_one_of_many; /* other libraries fit as well, so it is not named */
    Owners owners;
} Candidate;

static const char *simple_name(const Node *node) {
    Slice name = slice_of(node->label);
    return take_last_while(&name, is_not_dot).at;
}

static bool has_native_name(const Node *node) {
    return strstr(simple_name(node), "JNI") != NULL || strstr(simple_name(node), "Native") != NULL;
}

static int evidence_of(const Candidate *candidate) {
    return candidate->owners.count == 0 ? 0 : candidate->owners.is_one_to_one ? 2 : 1;
}

/* A chunk and a copy of NIO's are direct buffers too, so those must clearly outnumber them. */
static Amount weight_of(const Candidate *candidate) {
    return count_rise(candidate->node) * (candidate->holder->owner == OWNER_NEVER ? 3 : 2);
}

/* Of classes that rose alike, the one with the native address is seldom a thin wrapper. */
static bool is_better(const Candidate *a, const Candidate *b) {
    int order = COMPARE(evidence_of(a), evidence_of(b));
    order = order != 0 ? order : COMPARE(weight_of(a), weight_of(b));
    order =
        order != 0 ? order : COMPARE(a->holder != &library_holder, b->holder != &library_holder);
    order = order != 0 ? order : COMPARE(has_native_name(a->node), has_native_name(b->node));
    order = order != 0 ? order : COMPARE(size_rise(a->node), size_rise(b->node));
    order = order != 0
                ? order
                : COMPARE(strchr(b->node->label, '$') != NULL, strchr(a->node->label, '$') != NULL);
    return (order != 0 ? order : strcmp(b->node->label, a->node->label)) > 0;
}

static void consider(const Draft *draft, Candidate candidate, bool needs_owner, Candidate *best) {
    if (candidate.holder->owner != OWNER_NEVER) {
        candidate.owners = owners_find(draft->tree, candidate.node, candidate.library);
    }
    if ((candidate.owners.count > 0 || !needs_owner) &&
        (best->holder == NULL || is_better(&candidate, best))) {
        *best = candidate;
    }
}

static bool is_native(const Draft *draft) {
    return accounts[draft->balance->id].part == PART_NATIVE;
}

/* Without NMT, direct memory is part of native memory. */
static bool suits(const Draft *draft, const Holder *holder) {
    return holder->part == accounts[draft->balance->id].part ||
           (holder->part == PART_DIRECT && is_native(draft) && !draft_has(draft, HAS_NMT));
}

static bool can_explain(const Draft *draft, const Holder *holder, Amount instances) {
    const Rise *rise = &draft->rise;
    return holder->is_one_block && rise->blocks > 0
               ? instances >= rise->blocks / 4 && instances * 10 > rise->blocks
               : instances * holder->most >= rise->total / 4;
}

/* With a first holder, it looks only for those of another kind. */
static void search_table(const Draft *draft, const Holder *first, Candidate *best) {
    const Holders table = known_holders();
    for (const Holder *holder = table.items; holder < table.items + table.count; holder++) {
        const Node *node =
            suits(draft, holder) && (first == NULL || strcmp(first->kind, holder->kind) != 0)
                ? find_heap_class(draft->tree, holder->ending)
                : NULL;
        if (node != NULL && can_explain(draft, holder, count_rise(node))) {
            consider(draft, (Candidate){holder, node, .library = holder->library},
                     holder->owner == OWNER_NEEDED, best);
        }
    }
}

/* Takes the closest library that fits: by a segment of the class's package in its name or, if any
 * will do, by being there. NULL if none does. */
static const Library *match_library(Candidate *candidate, const Libraries *libraries,
                                    bool any_will_do) {
    const Library *found = NULL;
    for (const Library *each = libraries->items; each < libraries->items + libraries->count;
         each++) {
        if (any_will_do ||
            !slice_is_empty(segment_in_library(candidate->node->label, each->name))) {
            candidate->is_one_of_many |= found != NULL && found->closeness == each->closeness;
            found = found != NULL ? found : each;
            candidate->library = found->name;
        }
    }
    return found;
}

static int compare_count_rises(const void *left, const void *right) {
    const Node *a = *(const Node *const *)left;
    const Node *b = *(const Node *const *)right;
    const int order = COMPARE(count_rise(b), count_rise(a));
    return order != 0 ? order : strcmp(a->label, b->label);
}

/* Where glibc does not confirm that the memory is in use, a class that rose is weak evidence. So is
 * a name in common with a library of the system, such as http or xml. Both take an owner. */
static void search_libraries(const Draft *draft, const Libraries *libraries, Candidate *best) {
    const Nodes classes = nodes_of_kind(draft->tree, KIND_HEAP_CLASS);
    array_sort(classes.items, classes.count, sizeof(Node *), compare_count_rises);
    for (size_t i = 0, tried = 0; i < classes.count && tried < MOST_CANDIDATES; i++) {
        const Node *node = classes.items[i];
        if (count_rise(node) < LEAST_INSTANCES ||
            count_rise(node) > draft->rise.total / LEAST_BYTES_EACH ||
            !is_named_outside_jdk(node->label)) {
            continue;
        }
        Candidate candidate = {&library_holder, node, .library = NULL};
        const Library *found = match_library(&candidate, libraries, false);
        found = found == NULL && has_native_name(node) ? match_library(&candidate, libraries, true)
                                                       : found;
        if (found != NULL) {
            tried++;
            consider(draft, candidate,
                     draft->balance->id != ACCOUNT_IN_USE || found->closeness == LIBRARY_INSTALLED,
                     best);
        }
    }
}

static bool is_in_package(char c) {
    return is_alphanumeric(c) || c == '.' || c == '_';
}

/* A shaded Netty reads its properties under its own package. Advice is set as code, so only a plain
 * name may go into it. */
static const char *netty_package(Arena *arena, const Node *node) {
    Slice name = slice_of(node->label);
    name = take_while(&name, is_in_package);
    const char *end = slice_find(name, ".buffer.");
    return end != NULL ? arena_format(arena, "%.*s", (int)(end - name.at), name.at) : "io.netty";
}

/* A holder with no owner can be a bystander, so it is worded as a guess. */
static void word_holder(Draft *draft, const Candidate *found, const Libraries *libraries) {
    const Holder *holder = found->holder;
    const Amount instances = count_rise(found->node);
    const char *library = found->is_one_of_many ? NULL : found->library;
    const bool is_helper = holder->stands_for != NULL && holder->owner != OWNER_NEVER;
    const char *doubt = draft->has_owner                       ? ""
                        : draft->balance->id == ACCOUNT_DIRECT ? "probably "
                                                               : "perhaps ";
    draft->kind = holder->kind;
    draft->title = holder->title;
    draft->next = holder->next;
    draft->netty_package = netty_package(draft->arena, found->node);
    draft_say(draft, "%s%s %s", doubt, draft_count(draft, instances),
              holder->plural != NULL ? holder->plural : simple_name(found->node));
    if (library != NULL) {
        draft_say(draft, " (%s)", library);
    } else if (is_helper && instances > 0 && draft->balance->id == ACCOUNT_DIRECT) {
        draft_say(draft, ", %s each on average", numeral_size(draft->rise.total / instances).text);
    }
    owners_name(draft, &found->owners);
    const char *const names[] = {is_helper ? NULL : found->node->label, holder->stands_for,
                                 library};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i] != NULL) {
            texts_add(draft->arena, &draft->names, names[i]);
        }
    }
    if (!draft->has_owner || found->is_one_of_many) {
        libraries_list(draft, libraries);
    }
}

/* Native memory can have two leaks at once. The second is named only with an owner of its own. */
static void word_second_holder(Draft *draft, const Candidate *first) {
    Candidate second = {0};
    search_table(draft, first->holder, &second);
    if (second.holder == NULL || second.holder->plural == NULL || second.owners.count == 0 ||
        (first->owners.count > 0 && first->owners.items[0] == second.owners.items[0])) {
        return;
    }
    draft->title = "native memory";
    draft_say(draft, "; also %s %s", draft_count(draft, count_rise(second.node)),
              second.holder->plural);
    owners_name(draft, &second.owners);
}

bool describe_holder(Draft *draft) {
    /* Native memory swings by too much for a small rise to be anyone's. And if malloc's count shows
     * a leak, the holder explains that one. */
    if (is_native(draft) &&
        (draft->balance->outcome == OUTCOME_OK ||
         (draft->balance->id != ACCOUNT_IN_USE &&
          draft->ledger->balances[ACCOUNT_IN_USE].outcome == OUTCOME_SUSPECT))) {
        return false;
    }
    const Libraries libraries = is_native(draft) ? libraries_find(draft->tree) : (Libraries){0};
    Candidate best = {0};
    search_table(draft, NULL, &best);
    if (libraries.count > 0 && !draft_has(draft, IS_SNAPSHOT)) {
        search_libraries(draft, &libraries, &best);
    }
    if (best.holder == NULL) {
        return false;
    }
    draft->has_owner = best.owners.count > 0;
    if (best.holder->next != NULL) {
        word_holder(draft, &best, &libraries);
    } else {
        owners_name(draft, &best.owners);
    }
    if (is_native(draft)) {
        word_second_holder(draft, &best);
    }
    return true;
}
