/* The dirty-box renderer on the simulated machine, held to a full redraw. */
#include "gnista.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum { BACKGROUND = 0x000000, WIDTH = 301, HEIGHT = 260, CAPACITY = 1200, DISTURBED_SLOTS = 24 };

typedef struct Scene {
    Rig *rig;
    GnPool *pool;
    GnDirty *dirty;
    GnObserver observer;
    GN_LIST(GnRect) blits;
    int32_t draws; /* Of entities, in the last frame. */
} Scene;

static void draw_background(void *user, GnView *view, GnRect area)
{
    (void)user, (void)area;
    gn_view_circle(view, 100, 90, 70, 0x204060);
}

/* Kind 0 is black, and the others are translucent. All try to draw outside their box. */
static void draw_entity(void *user, GnView *view, const GnEntity *e)
{
    if (user) ((Scene *)user)->draws++;
    GnColor color = (GnColor)(e->kind * 0x355070 + e->scratch[GN_ENTITY_SCRATCH - 1] * 0x1F0F3F);
    gn_view_blend_circle(view, e->x + e->w / 2, e->y + e->h / 2, e->w / 2 + 2, color,
                         e->kind == 0 ? 255 : 150);
}

static void note_blit(void *user, const GnCallArgs *call, GnRect area, GnBytes source, size_t pitch)
{
    (void)source, (void)pitch;
    assert_int_equal(call->number, GN_CALL_BLIT);
    gn_list_push(&((Scene *)user)->blits, area);
}

static void show(Scene *scene)
{
    scene->blits.count = 0;
    scene->draws = 0;
    gn_dirty_begin(scene->dirty);
    gn_dirty_present(scene->dirty);
}

static Scene *start(const char *scenario)
{
    static Scene scene;
    scene.rig = rig_start(scenario);
    scene.observer = (GnObserver){.user = &scene, .drawing = note_blit};
    gn_machine_observe(&scene.rig->machine, &scene.observer);
    GnArena arena = gn_system_arena(1 << 19);
    scene.pool = gn_pool_make(&arena, (GnPoolDesc){CAPACITY});
    scene.dirty = gn_dirty_make(
        &arena, (GnDirtyDesc){scene.pool, BACKGROUND, draw_background, draw_entity, &scene});
    require(scene.dirty);
    return &scene;
}

static GnEntity *add(Scene *scene, GnRect box, int32_t kind)
{
    GnEntity *e = gn_pool_spawn(scene->pool);
    if (e) *e = (GnEntity){box.x, box.y, box.w, box.h, .kind = kind, .alive = true};
    return e;
}

/* Whether the window equals a full redraw, leaving out the rows above `top` and from `bottom`. */
static bool rows_match(const Scene *scene, int32_t top, int32_t bottom)
{
    static GnColor pixels[1024 * 768];
    GnImage window = rig_window(scene->rig);
    GnView view = gn_view_over(pixels, window.width, window.height);
    gn_view_clear(&view, BACKGROUND);
    draw_background(NULL, &view, view.clip);
    GN_EACH (e, scene->pool) {
        gn_view_clip(&view, gn_entity_box(e));
        draw_entity(NULL, &view, e);
    }
    size_t first = (size_t)top * window.width, count = (size_t)(bottom - top) * window.width;
    return memcmp(pixels + first, window.pixels + first, count * sizeof(GnColor)) == 0;
}

static bool matches(const Scene *scene)
{
    return rows_match(scene, 0, scene->rig->machine.size.height);
}

static void disturb(Scene *scene, uint64_t *seed)
{
    GnRect box;
    box.x = (int32_t)test_random(seed, -60, WIDTH);
    box.y = (int32_t)test_random(seed, -60, HEIGHT);
    box.w = (int32_t)test_random(seed, 0, test_random(seed, 0, 9) ? 50 : 400);
    box.h = box.w + (int32_t)test_random(seed, -4, 4);
    GnEntity *e = &scene->pool->entities[test_random(seed, 0, DISTURBED_SLOTS - 1)];
    switch (test_random(seed, 0, 8)) {
    case 0:
        if (scene->pool->count < DISTURBED_SLOTS) add(scene, box, (int32_t)test_random(seed, 0, 3));
        break;
    case 1: gn_pool_kill(scene->pool, test_random(seed, 0, 1) ? e : NULL); break;
    case 2: e->scratch[GN_ENTITY_SCRATCH - 1]++; break;
    case 3: e->kind = (e->kind + 1) % 4; break;
    case 4: e->x = box.x; break;
    case 5: e->y = box.y; break;
    case 6: e->w = box.w; break;
    case 7: e->h = box.h; break;
    default: e->vx = box.x % 20, e->vy = box.y % 20, gn_entity_move(e);
    }
}

TEST(after_each_round_of_blits_the_window_equals_a_full_redraw)
{
    Scene *scene = start("window 301 260\nframes 9999\nat frame 200 resize 150 260\n"
                         "at frame 300 resize 150 99\nat frame 350 resize 1 1\n"
                         "at frame 360 resize 640 300");
    uint64_t seed = 1;
    for (int round = 0; round < 700; round++) {
        for (int64_t count = test_random(&seed, 0, 9); count > 0; count--) disturb(scene, &seed);
        show(scene);
        assert_true(matches(scene));
        gn_system_sleep(1);
    }
}

TEST(a_step_is_one_blit_over_the_old_and_new_position_and_rest_is_none)
{
    Scene *scene = start("window 301 260\nframes 9");
    GnEntity *e = add(scene, (GnRect){50, 60, 20, 30}, 1);
    add(scene, (GnRect){200, 200, 20, 20}, 2);
    show(scene);
    e->vx = 3, e->vy = -2;
    gn_entity_move(e);
    show(scene);
    assert_int_equal(scene->blits.count, 2); /* The second is the strip. */
    assert_memory_equal(&scene->blits.items[0], (&(GnRect){50, 58, 23, 32}), sizeof(GnRect));
    show(scene);
    assert_int_equal(scene->blits.count, 1);
    assert_true(scene->blits.items[0].h <= HEIGHT / 20);
}

TEST(the_step_is_clamped_by_the_constant_that_sizes_the_box)
{
    Scene *scene = start("window 301 260\nframes 9");
    int32_t side = GN_BOX_SIDE - GN_STEP_LIMIT;
    GnEntity *e = add(scene, (GnRect){0, 0, side, side}, 1);
    show(scene);
    e->vx = e->vy = INT32_MAX;
    gn_entity_move(e);
    show(scene);
    assert_int_equal(scene->blits.count, 2);
    assert_memory_equal(&scene->blits.items[0], (&(GnRect){0, 0, GN_BOX_SIDE, GN_BOX_SIDE}),
                        sizeof(GnRect));
}

TEST(a_jump_across_the_window_repaints_only_its_two_ends)
{
    Scene *scene = start("window 301 260\nframes 9");
    GnEntity *e = add(scene, (GnRect){0, 0, 10, 10}, 1);
    show(scene);
    e->x = e->y = 250;
    show(scene);
    assert_int_equal(scene->blits.count, 3);
    assert_int_equal(scene->blits.items[0].w + scene->blits.items[1].w, 20);
}

TEST(an_entity_inside_the_box_of_another_does_not_vanish)
{
    Scene *scene = start("window 301 260\nframes 9");
    add(scene, (GnRect){210, 210, 6, 6}, 1)->is_static = true;
    GnEntity *mover = add(scene, (GnRect){190, 190, 40, 40}, 2);
    add(scene, (GnRect){200, 200, 6, 6}, 3)->is_static = true;
    show(scene);
    mover->x++;
    show(scene);
    assert_true(rows_match(scene, 190, 230));
}

TEST(black_is_painted_although_blit_takes_zero_for_a_hole)
{
    Scene *scene = start("window 3 1\nframes 9");
    show(scene);
    assert_memory_equal(rig_window(scene->rig).pixels, ((GnColor[]){0, 0, 0}), 3 * sizeof(GnColor));
}

TEST(a_wipe_that_keeps_the_size_heals_within_a_second_at_the_pace_of_release_0_2)
{
    Scene *scene =
        start("system 0.2\nload 3\nwindow 1024 751\nframes 999\nat frame 7 resize 1024 751");
    add(scene, (GnRect){500, 700, 80, 80}, 1);
    GnLoop loop = gn_loop_start(1);
    for (; loop.frame < 7; gn_loop_wait(&loop)) show(scene);
    int64_t wiped = loop.ticks;
    for (show(scene); !matches(scene); show(scene)) {
        gn_loop_wait(&loop);
        assert_true(loop.ticks - wiped < GN_TICKS_PER_SECOND);
    }
    assert_true(loop.frame > 7);
}

TEST(a_repaint_covers_the_window_once)
{
    Scene *scene = start("window 301 260\nframes 9");
    GnEntity *e = add(scene, (GnRect){0, 0, 10, 10}, 1);
    show(scene);
    e->x++;
    gn_dirty_repaint(scene->dirty);
    show(scene);
    int64_t area = 0;
    for (size_t i = 0; i < scene->blits.count; i++)
        area += scene->blits.items[i].w * scene->blits.items[i].h;
    assert_int_equal(area, WIDTH * HEIGHT);
}

static void log_note(void *user, const GnDrawNote *note)
{
    gn_buffer_format(user, "%s %s %06x>%06x\n", note->primitive,
                     note->file ? strrchr(note->file, '/') + 1 : "engine", note->before,
                     note->after);
}

TEST(history_follows_a_window_pixel_from_box_to_box)
{
    Scene *scene = start("window 301 260\nframes 9");
    GnEntity *e = add(scene, (GnRect){95, 145, 10, 10}, 0);
    gn_attach(
        &(GnHarness){sizeof(GnHarness), 1, &scene->rig->log, 100, 150, .note_draw = log_note});
    show(scene);
    gn_pool_kill(scene->pool, e);
    show(scene);
    add(scene, (GnRect){100, 150, 1, 1}, 0);
    show(scene);
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .simd = 1});
    assert_string_equal(scene->rig->log.data, "clear engine 000000>000000\n"
                                              "circle dirty_test.c 000000>204060\n"
                                              "blend_circle dirty_test.c 204060>000000\n"
                                              "clear engine 000000>000000\n"
                                              "circle dirty_test.c 000000>204060\n"
                                              "clear engine 204060>000000\n"
                                              "circle dirty_test.c 000000>204060\n"
                                              "blend_circle dirty_test.c 204060>000000\n");
}

TEST(a_spawn_a_death_and_a_new_animation_frame_are_each_one_blit_and_leave_no_trail)
{
    Scene *scene = start("window 301 260\nframes 9");
    show(scene);
    GnEntity *e = add(scene, (GnRect){90, 200, 20, 20}, 1);
    for (int change = 0; change < 3; change++) {
        if (change == 1) e->scratch[GN_ENTITY_SCRATCH - 1]++;
        if (change == 2) gn_pool_kill(scene->pool, e);
        show(scene);
        assert_int_equal(scene->blits.count, 2);
        assert_true(matches(scene));
    }
}

TEST(a_thousand_movers_that_keep_apart_are_one_blit_and_one_draw_each)
{
    enum { MOVERS = 1100 };
    Scene *scene = start("window 301 260\nframes 9");
    for (int32_t i = 0; i < MOVERS; i++) add(scene, (GnRect){i % 40 * 7, 20 + i / 40 * 7, 5, 5}, 1);
    show(scene);
    GN_EACH (e, scene->pool) e->x++;
    show(scene);
    assert_int_equal(scene->blits.count, MOVERS + 1);
    assert_int_equal(scene->draws, MOVERS);
    assert_true(matches(scene));
}

TEST(a_throng_is_repainted_whole_so_that_its_draws_grow_only_with_its_size)
{
    Scene *scene = start("window 301 260\nframes 9");
    for (int32_t i = 0; i < CAPACITY; i++) add(scene, (GnRect){i % 13, i % 17, 9, 9}, i % 4);
    GnEntity *loner = &scene->pool->entities[CAPACITY - 1];
    loner->y = 200;
    show(scene);
    GN_EACH (e, scene->pool) e->x += 3;
    show(scene);
    assert_true(scene->draws < 8 * CAPACITY);
    assert_true(matches(scene));
    loner->x++;
    show(scene);
    assert_int_equal(scene->blits.count, 2);
}

TEST(a_renderer_that_does_not_fit_leaves_nothing_behind)
{
    Scene *scene = start("window 9 9\nframes 9");
    GnArena arena = gn_system_arena(100 << 10);
    assert_null(gn_dirty_make(&arena, (GnDirtyDesc){scene->pool, .draw_entity = draw_entity}));
    assert_int_equal(arena.used, 0);
}
