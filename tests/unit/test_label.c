#include "support.h"

#include "diff/search.h"

/* Symbols have no offset here, and an address starts with 0. */
static void assert_label(const char *const *texts, size_t depth, const char *expected) {
    Arena arena = {0};
    Pool pool;
    pool_init(&pool, &arena);
    const Id ids[] = {0, 1, 2};
    for (size_t i = 0; i < depth; i++) {
        Slice text =
            slice_of(texts[i][0] == '0' ? arena_format(&arena, "[%s]", texts[i])
                                        : arena_format(&arena, "[0x00000000]%s+0x1", texts[i]));
        FrameLine line = {0};
        assert_true(take(&text, "[0x") && take_frame_address(&text, &line));
        take_frame_tail(&text, &line);
        assert_int_equal(frame_table_add(&pool.frames, &line), i);
    }
    const Id site = pool_add_identity(&pool, NO_ID, KIND_MALLOC_SITE, ids, depth);
    const Tree tree = {&pool, .arena = &arena,
                       .function_names =
                           ARENA_NEW(&arena, const char *, pool_frame_text_count(&pool))};
    const char *name = site_function(&tree, pool_identity(&pool, site));
    assert_string_equal(name != NULL ? name : "none", expected);
    arena_clear(&arena);
}

TEST(a_function_loses_its_types) {
    static const char *const cases[][2] = {
        {"JVM_InternString", "JVM_InternString"},
        {"PerfMemory::initialize() [clone .part.0]", "PerfMemory::initialize"},
        {"CHeapObj<(unsigned short)512>::operator new(unsigned long, unsigned char*)",
         "CHeapObj::operator new"},
        {"VectorSet::operator<<=(unsigned int)", "VectorSet::operator<<="},
        {"Closure::operator()(int) const", "Closure::operator()"},
        {"void Table<A<B, C> >::walk<K, unsigned int>(K*)", "Table::walk"},
        {"non-virtual thunk to LIRGenerator::block_do(BlockBegin*)", "LIRGenerator::block_do"},
        {"(anonymous namespace)::grow(int)", "grow"},
        {"Table::(anonymous namespace)::grow(int)", "Table::grow"},
        {"Foo::run(void (__cdecl *)(int))", "Foo::run"},
        {"Table::operator+=(int)", "Table::operator+="},
        {"name[abi:cxx11](int)", "name"},
        {"_ZN12VirtualSpace9expand_byEmb.clone.1", "VirtualSpace::expand_by"},
        {"_ZN16VirtualSpaceNodeC2Em", "VirtualSpaceNode::VirtualSpaceNode"},
        {"__ZNK5Arena4usedEv", "Arena::used"},
        {"_ZN8CHeapObjIL8MEMFLAGS5EEnwEm", "CHeapObj::operator new"},
        {"_ZN5TableIPN1a1EELt512EED1Ev", "Table::~Table"},
        {"_ZN5ChunknwEm", "Chunk::operator new"},
        {"_ZN5TableD1Ev", "Table::~Table"},
        {"_ZL9make_listi", "make_list"},
        {"_ZN99short", "_ZN99short"},
        {"<only a template>", "<only a template>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_label(&cases[i][0], 1, cases[i][1]);
    }
}

TEST(a_label_skips_plumbing) {
    assert_label((const char *[]){"Arena::grow(int)", "GrowableArray<Node*>::grow(int)",
                                  "StringTable::grow(int)"},
                 3, "StringTable::grow");
    assert_label((const char *[]){"ParkEvent::operator new(long)", "os::create_thread()", "main"},
                 3, "os::create_thread");
    assert_label((const char *[]){"os::reserve_memory()", "ReservedSpace::reserve()", "0x00000002"},
                 3, "ReservedSpace::reserve");
    assert_label((const char *[]){"0x00000001", "0x00000002"}, 2, "none");
    assert_label((const char *[]){""}, 0, "none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_loses_its_types),
        cmocka_unit_test(a_label_skips_plumbing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
