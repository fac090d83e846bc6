/* The limits of the simulated machine and of the engine (docs/limits.md), each at its edge. */
#include "gnista/pathfind.h"
#include "gnista/pool.h"
#include "gnista/sprite.h"
#include "tests/support/repeat.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

TEST(only_the_heap_of_0_7_counts_its_blocks)
{
    rig_start("frames 9");
    for (int i = 0; i < 174000; i++) assert_true(CALL(ALLOC, 8) != 0);
    assert_int_equal(CALL(ALLOC, 8), 0);
    rig_start("frames 9\nsystem 0.2");
    for (int i = 0; i <= 174000; i++) assert_true(CALL(ALLOC, 8) != 0);
}

TEST(open_files)
{
    rig_add_file(rig_start("frames 9"), "a", "", 0);
    for (int i = 0; i < 8; i++) assert_true(CALL(OPEN, (int64_t) "a", 0) >= 0);
    assert_int_equal(CALL(OPEN, (int64_t) "a", 0), -1);
}

static const char *find_file(const char *path)
{
    rig_add_file(rig_start("frames 9"), path, "12345", 5);
    return CALL(READFILE, (int64_t)path, 0, 0) == 5 ? NULL : "not found";
}

TEST(paths)
{
    static const TestEdge edges[] = {

        {"<a/>b", 63, "not found"},
        {"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb/"
         "ccccccccccccccccccccccccccccccc/dd/<e>",
         28, "not found"}};
    assert_edges(find_file, edges);
}

static const char *write_file(const char *name)
{
    rig_start("frames 9");
    return CALL(WRITEFILE, (int64_t)name, (int64_t) "x", 1) == 1 ? NULL : "not written";
}

TEST(the_names_of_written_files)
{
    static const TestEdge edges[] = {{"<n>", 31, "not written"}};
    assert_edges(write_file, edges);
}

static GnArena huge_arena(void **memory, size_t size)
{
    *memory = malloc(size);
    require(*memory);
    return gn_arena_over(*memory, size);
}

TEST(a_grids_cells)
{
    void *memory;
    GnArena arena = huge_arena(&memory, gn_pathfinder_size((16 << 20) + 1) + 256);
    assert_null(gn_pathfinder_make(&arena, (16 << 20) + 1));
    assert_non_null(gn_pathfinder_make(&arena, 16 << 20));
    free(memory);
}

TEST(a_pools_entities)
{
    void *memory;
    GnArena arena = huge_arena(&memory, (size_t)(17 << 20) * sizeof(GnEntity));
    assert_null(gn_pool_make(&arena, (GnPoolDesc){(16 << 20) + 1}));
    assert_non_null(gn_pool_make(&arena, (GnPoolDesc){16 << 20}));
    free(memory);
}

/* The file is only a header, so one that is within the limits is found to be short. */
static const char *claim_sprite(const char *text)
{
    static GnError err;
    int64_t header[3];
    char *rest = NULL;
    for (size_t i = 0; i < GN_COUNT(header); i++) header[i] = strtoll(i ? rest : text, &rest, 10);
    GnArena none = {0};
    assert_null(gn_sprite_parse(&none, "a.spr", (GnBytes){(uint8_t *)header, sizeof header}, &err));
    return strstr(err.message, "bytes, found 24") ? NULL : err.message;
}

TEST(a_sprites_size)
{
    static const TestEdge edges[] = {{"$ 1 1", 65535, "sides of 1 to 65535"},
                                     {"1 $ 1", 65535, "sides of 1 to 65535"},
                                     {"1 1 $", 1 << 30, "at most 1073741824 pixels"}};
    assert_edges(claim_sprite, edges);
}
