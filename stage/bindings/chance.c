/* Bindings for random numbers. Each script takes them from one stream at a time: the common one, or
 * one with a name. What is taken from one stream changes no other. */
#include "stage/bindings/bindings.h"

static GnStream *stream_of(const GnSunCall *call)
{
    return &gn_caller_stage(call)->streams[gn_caller(call)->stream];
}

/* The key goes into the state too: two PCG streams that share a state resemble each other. */
static void restart(GnStream *stream, uint32_t seed)
{
    stream->random = gn_random_seed((uint64_t)stream->key << 32 | seed, stream->key);
}

GnSunValue gn_bind_rnd(GnSunCall *call)
{
    uint32_t fraction = gn_random_next(&stream_of(call)->random);
    return (GnFixed)((__int128)gn_sun_float_or(call, 0, GN_FIXED_ONE) * fraction >> 32);
}

GnSunValue gn_bind_rnd_int(GnSunCall *call)
{
    return gn_random_range(&stream_of(call)->random, gn_sun_int(call, 0), gn_sun_int(call, 1));
}

GnSunValue gn_bind_srand(GnSunCall *call)
{
    restart(stream_of(call), gn_sun_key(call, 0));
    return 0;
}

GnSunValue gn_bind_rnd_stream(GnSunCall *call)
{
    GnStage *stage = gn_caller_stage(call);
    uint32_t key = (uint32_t)gn_sun_int_or(call, 0, 0), previous = stream_of(call)->key;
    int32_t index = 0;
    while (index < stage->stream_count && stage->streams[index].key != key) index++;
    if (index > GN_STAGE_STREAM_LIMIT)
        return gn_sun_raise(call, "a game can name at most %d streams", GN_STAGE_STREAM_LIMIT);
    if (index == stage->stream_count) {
        stage->streams[stage->stream_count++].key = key;
        restart(&stage->streams[index], stage->seed);
    }
    gn_caller(call)->stream = (uint8_t)index;
    return previous;
}
