/* The key by which a call site is recognised in another report, under each rule. */
#ifndef NMT_DIFF_SITE_KEY_H
#define NMT_DIFF_SITE_KEY_H

#include "diff/label.h"
#include "diff/tree.h"

typedef struct {
    Id ids[MAX_FRAMES];
    size_t length;
    KeyKind kind;
} SiteKey;

typedef struct {
    const Tree *tree;
    Interner labels;
    Interner addresses;
    Id *frame_keys;   /* for each frame, its key + 1; 0 until needed */
    uint64_t *shifts; /* for each sample, how far its library lies from the first's */
    uint64_t low;     /* the library's range, in the first's addresses */
    uint64_t high;
} KeyMaker;

/* For the rule in tree->pairing. False when memory runs out; free it either way. */
bool site_keys_init(KeyMaker *maker, const Tree *tree);
void site_keys_free(KeyMaker *maker);

bool site_key_make(KeyMaker *maker, const Identity *site, Label label, size_t sample_index,
                   SiteKey *key);

#endif
