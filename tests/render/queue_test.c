/* The draw queue: by layer, stably, within its own memory. */
#include "gnista/queue.h"
#include "tests/support/test.h"

enum { CALLS = 1000 };

typedef struct Call {
    int32_t layer, number;
} Call;

typedef struct Log {
    Call calls[CALLS];
    int32_t count;
} Log;

static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[64 * CALLS];

static void record(void *target, void *data)
{
    Log *log = target;
    log->calls[log->count++] = *(Call *)data;
}

static void check_order(GnQueue *queue, int32_t count)
{
    Log log = {0};
    gn_queue_run(queue, &log);
    assert_int_equal(log.count, count);
    for (int32_t i = 1; i < count; i++) {
        Call a = log.calls[i - 1], b = log.calls[i];
        assert_true(a.layer < b.layer || (a.layer == b.layer && a.number < b.number));
    }
}

TEST(calls_run_by_layer_and_then_in_order_and_can_be_added_after_a_run)
{
    static const int32_t layers[] = {INT32_MIN, -1, 0, 1, 7, INT32_MAX};
    uint64_t seed = 1;
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnQueue *queue = gn_queue_make(&arena, 48 * CALLS);
    for (int round = 0; round < 3; round++) {
        check_order(queue, 0);
        for (int32_t i = 0; i < CALLS; i++) {
            int32_t layer = layers[test_random(&seed, 0, GN_COUNT(layers) - 1)];
            Call *call = gn_queue_add(queue, layer, record, sizeof *call);
            require(call);
            assert_int_equal(call->number, 0);
            *call = (Call){layer, i};
            if (test_random(&seed, 0, 20) == 0) check_order(queue, i + 1);
        }
        check_order(queue, CALLS);
        gn_queue_clear(queue);
    }
}

TEST(a_full_queue_is_an_ordinary_result)
{
    GnArena arena = gn_arena_over(memory, gn_queue_size(100));
    assert_null(gn_queue_make(&arena, SIZE_MAX));
    GnQueue *queue = gn_queue_make(&arena, 100);
    require(queue);
    assert_null(gn_queue_add(queue, 0, record, SIZE_MAX));
    int32_t count = 0;
    for (Call *call; (call = gn_queue_add(queue, 0, record, sizeof *call));) call->number = count++;
    assert_true(count > 0);
    check_order(queue, count);
}
