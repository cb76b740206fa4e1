#include "read/grammar.h"

#include "base/array.h"

enum {
    ANY = SECTION_ANY,
    TOTALS = SECTION_TOTALS,
    SUMMARY = SECTION_SUMMARY,
    MAP = SECTION_MAP,
    SITES = SECTION_SITES,
};

static const Rule rules[] = {
    /* Total: reserved=1513094KB +954KB, committed=82314KB -48470KB */
    {"Total: reserved=", ANY, SHAPE_OPEN, FORM_TOTAL, FIELD_RESERVED, PART_NONE},
    /* malloc: 15812KB #17585, peak=20713KB #17513 */
    {"malloc: ", TOTALS, SHAPE_OPEN, FORM_TOTAL_PART, FIELD_SIZE, PART_MALLOC},
    /* malloc=15810KB +8122KB #17569 +10684 */
    {"malloc=", TOTALS, SHAPE_OPEN, FORM_TOTAL_PART, FIELD_SIZE, PART_MALLOC},
    /* mmap: reserved=1497284KB, committed=66504KB */
    {"mmap: reserved=", TOTALS, SHAPE_OPEN, FORM_TOTAL_PART, FIELD_RESERVED, PART_MMAP},

    /* - Thread (reserved=20580KB, committed=1124KB) */
    /* (reserved=7168KB, committed=92KB Tag=Thread Stack) */
    {"(reserved=", TOTALS | SUMMARY | SITES, SHAPE_BRACKETED, FORM_CATEGORY, FIELD_RESERVED,
     PART_MMAP},
    /* (malloc=31KB #124) (peak=52KB #170) */
    /* (malloc=7KB type=Code +3KB #318 +107) */
    {"(malloc=", TOTALS | SUMMARY | SITES, SHAPE_BRACKETED, FORM_PART, FIELD_SIZE, PART_MALLOC},
    /* (mmap: reserved=65536KB, committed=896KB, at peak) */
    {"(mmap: reserved=", TOTALS | SUMMARY | SITES, SHAPE_BRACKETED, FORM_PART, FIELD_RESERVED,
     PART_MMAP},
    /* (arena=22KB -8 #38 -14) */
    {"(arena=", SUMMARY, SHAPE_BRACKETED, FORM_PART, FIELD_SIZE, PART_ARENA},
    /* (stack: reserved=19456KB, committed=836KB, peak=1636KB) */
    {"(stack: reserved=", SUMMARY, SHAPE_BRACKETED, FORM_PART, FIELD_RESERVED, PART_STACK},
    /* (stack: 1024KB +64KB #12 +1), on AIX */
    {"(stack: ", SUMMARY, SHAPE_BRACKETED, FORM_PART, FIELD_SIZE, PART_STACK},
    /* (Stack: 1024KB), on AIX */
    {"(Stack: ", SUMMARY, SHAPE_BRACKETED, FORM_PART, FIELD_SIZE, PART_STACK},
    /* (tracking overhead=309KB) */
    {"(tracking overhead=", SUMMARY, SHAPE_BRACKETED, FORM_PART, FIELD_SIZE, PART_OVERHEAD},
    /* (classes #932 +446) */
    {"(classes #", SUMMARY, SHAPE_BRACKETED, FORM_INFO, FIELD_COUNT, PART_CLASSES},
    /* ( instance classes #799 +397, array classes #133 +49) */
    {"( instance classes #", SUMMARY, SHAPE_BRACKETED, FORM_INFO, FIELD_COUNT,
     PART_INSTANCE_CLASSES},
    /* (thread #20 -7) */
    {"(thread #", SUMMARY, SHAPE_BRACKETED, FORM_INFO, FIELD_COUNT, PART_THREADS},
    /* (threads #19) */
    {"(threads #", SUMMARY, SHAPE_BRACKETED, FORM_INFO, FIELD_COUNT, PART_THREADS},

    /* ( Metadata: ) */
    {"( Metadata", SUMMARY, SHAPE_MARK, FORM_BLOCK, FIELD_NONE, PART_METADATA},
    /* : ( Class space) */
    {"( Class space", SUMMARY, SHAPE_MARK, FORM_BLOCK, FIELD_NONE, PART_CLASS_SPACE},
    /* ( reserved=8192KB, committed=6144KB +1792KB) */
    {"( reserved=", SUMMARY, SHAPE_BRACKETED, FORM_BLOCK_INFO, FIELD_RESERVED, PART_METADATA},
    /* ( used=6038KB +2882KB) */
    {"( used=", SUMMARY, SHAPE_BRACKETED, FORM_BLOCK_INFO, FIELD_SIZE, PART_METADATA_USED},
    /* ( free=106KB -1090KB) */
    {"( free=", SUMMARY, SHAPE_BRACKETED, FORM_BLOCK_INFO, FIELD_SIZE, PART_METADATA_FREE},
    /* ( waste=73KB =10.42% -43KB) */
    {"( waste=", SUMMARY, SHAPE_BRACKETED, FORM_BLOCK_INFO, FIELD_SIZE, PART_METADATA_WASTE},

    {"Virtual memory map:", SUMMARY, SHAPE_MARK, FORM_MAP, FIELD_NONE, PART_NONE},
    /* [0x00007f50cb5aa000 - 0x00007f50cb5b6000] reserved 48KB for Code from */
    {"[0x", SUMMARY | MAP | SITES, SHAPE_REGION, FORM_REGION, FIELD_NONE, PART_NONE},
    /* The map's frames, committed ranges and memory files: the sites hold the same bytes. */
    {"[0x", MAP, SHAPE_MARK, FORM_IGNORED, FIELD_NONE, PART_NONE},
    {"Details:", MAP | SITES, SHAPE_MARK, FORM_DETAILS, FIELD_NONE, PART_NONE},

    /* [0x00007f346471ea4b]JVM_InternString+0x5b */
    {"[0x", SUMMARY | SITES, SHAPE_FRAME, FORM_FRAME, FIELD_NONE, PART_NONE},
    {"[BOOTSTRAP]", SUMMARY | SITES, SHAPE_MARK, FORM_NO_STACK, FIELD_NONE, PART_NONE},
    {"[BOOSTRAP]", SUMMARY | SITES, SHAPE_MARK, FORM_NO_STACK, FIELD_NONE, PART_NONE},
    {"[No stack]", SUMMARY | SITES, SHAPE_MARK, FORM_NO_STACK, FIELD_NONE, PART_NONE},
    /* (4KB -11KB #3 -8) */
    /* (1024KB type=Thread Stack #12), on AIX */
    {"(", SUMMARY | SITES, SHAPE_KEYLESS, FORM_KEYLESS_SITE, FIELD_SIZE, PART_MALLOC},
    /* (1649 call sites weighting less than 1KB each omitted.) */
    {"call sites weighting less", SITES, SHAPE_MARK, FORM_OMISSION_NOTE, FIELD_NONE, PART_NONE},
    /* A thread dump's headings end in what looks like a frame. */
    {" nid=", SUMMARY | SITES, SHAPE_MARK, FORM_IGNORED, FIELD_NONE, PART_NONE},

    /* 7f45b4912000-7f45b4913000 r--p 0000f000 fe:00 11110591 /opt/jdk/lib/libjli.so */
    {" r", ANY, SHAPE_MAPPING, FORM_MAPPING, FIELD_NONE, PART_NONE},
    {" -", ANY, SHAPE_MAPPING, FORM_MAPPING, FIELD_NONE, PART_NONE},
    /* Rss: 83156 kB */
    {"Rss:", ANY, SHAPE_KILOBYTES, FORM_RSS, FIELD_NONE, PART_NONE},
    {"Pss:", ANY, SHAPE_KILOBYTES, FORM_PSS, FIELD_NONE, PART_NONE},
    /* VmRSS: 367252 kB */
    {"VmRSS:", ANY, SHAPE_KILOBYTES, FORM_PROCESS_FIGURE, FIELD_NONE, PART_RESIDENT_TOTAL},
    /* Resident Set Size: 1140284K (peak: 1140284K) */
    {"Resident Set Size:", ANY, SHAPE_KILOBYTES, FORM_PROCESS_FIGURE, FIELD_NONE,
     PART_RESIDENT_TOTAL},
    /* C-Heap outstanding allocations: 18381K, retained: 2890K */
    {"C-Heap outstanding allocations:", ANY, SHAPE_KILOBYTES, FORM_PROCESS_FIGURE, FIELD_NONE,
     PART_C_HEAP},
};

Grammar report_grammar(void) {
    _Static_assert(COUNT_OF(rules) <= MAX_RULES, "the tokenizer keeps sets of rules in 64 bits");
    return (Grammar){rules, COUNT_OF(rules)};
}
