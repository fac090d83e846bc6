/* The blocks that the machine marks as changed are all that a frame's hash needs to read again. */
#include "capture/image/hash.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum { WIDTH = 700, HEIGHT = 24, AREA = WIDTH * HEIGHT };

TEST(every_way_to_change_the_window_reaches_a_cached_hash)
{
    static uint32_t art[AREA];
    static uint64_t memory[AREA / 16];
    uint64_t seed = 1;
    for (size_t i = 0; i < AREA; i++)
        art[i] = i % 5 ? (uint32_t)test_random(&seed, 0, UINT32_MAX) : 0;
    Rig *rig = rig_start("window 700 24\nframes 100000");
    assert_true(gn_hash_cache_size(AREA) <= sizeof memory);
    GnHashCache cache = gn_hash_cache_over(memory, AREA);
    rig->machine.host.changed_blocks = cache.changed;
    for (int64_t round = 0; round < 3000; round++) {
        int64_t x = test_random(&seed, -20, WIDTH), y = test_random(&seed, -3, HEIGHT);
        int64_t w = test_random(&seed, 1, round % 3 ? 40 : WIDTH), h = test_random(&seed, 1, 9);
        if (round % 100 == 0)
            gn_machine_resize(&rig->machine,
                              (GnSize){(int32_t)test_random(&seed, 1, WIDTH), HEIGHT});
        else if (round % 10 == 0)
            CALL(PRESENT, (int64_t)art);
        else if (round % 2 == 0)
            CALL(FILL, x, y, w, h, round);
        else
            CALL(BLIT, (int64_t)art, x, y, w, h);
        assert_int_equal(gn_image_hash_cached(rig_window(rig), cache),
                         gn_image_hash(rig_window(rig)));
    }
}
