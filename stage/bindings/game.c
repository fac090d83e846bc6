/* Bindings for the game as a whole: time, scenes, kept numbers and the harness. */
#include "gnista/harness.h"
#include "gnista/system.h"
#include "stage/bindings/bindings.h"

static GnSunValue open_scene(GnSunCall *call, int32_t kept_depth)
{
    GnStage *stage = gn_caller_stage(call);
    const GnSceneRecord *record = gn_find(stage->game->scenes, gn_sun_key(call, 0));
    if (!record) return gn_call_lacks(call, "the game", "scene", 0);
    if (kept_depth == stage->game->scene_depth)
        return gn_sun_raise(
            call, "%d scenes are stacked already; raise \"scene-depth\" in game.json", kept_depth);
    stage->kept_depth = kept_depth;
    stage->next = record;
    return 0;
}

/* The datum with the key in the first argument, or else the first unused one, or the end. */
static GnDatum *datum_at(const GnSunCall *call)
{
    GnStage *stage = gn_caller_stage(call);
    GnDatum *datum = stage->data;
    while (datum < stage->data + stage->data_count && datum->key != gn_sun_key(call, 0)) datum++;
    return datum;
}

GnSunValue gn_bind_time(GnSunCall *call)
{
    return gn_scene_seconds(gn_caller_scene(call));
}

GnSunValue gn_bind_frame(GnSunCall *call)
{
    return gn_caller_scene(call)->frame - 1;
}

GnSunValue gn_bind_ticks(GnSunCall *call)
{
    return gn_caller_stage(call)->ticks;
}

GnSunValue gn_bind_switch_scene(GnSunCall *call)
{
    return open_scene(call, 0);
}

GnSunValue gn_bind_push_scene(GnSunCall *call)
{
    const GnStage *stage = gn_caller_stage(call);
    return open_scene(call, stage->kept_depth);
}

GnSunValue gn_bind_pop_scene(GnSunCall *call)
{
    GnStage *stage = gn_caller_stage(call);
    stage->kept_depth = stage->depth - 1;
    stage->next = NULL;
    return 0;
}

GnSunValue gn_bind_quit(GnSunCall *call)
{
    gn_caller_stage(call)->quitting = true;
    return 0;
}

GnSunValue gn_bind_dset(GnSunCall *call)
{
    GnStage *stage = gn_caller_stage(call);
    GnDatum *datum = datum_at(call);
    if (datum == stage->data + GN_STAGE_DATA_LIMIT)
        return gn_sun_raise(call, "dset can keep at most %d numbers", GN_STAGE_DATA_LIMIT);
    stage->data_count += datum == stage->data + stage->data_count;
    stage->has_unsaved |=
        datum < stage->data + stage->saved_count && datum->value != gn_sun_int(call, 1);
    *datum = (GnDatum){gn_sun_key(call, 0), gn_sun_int(call, 1)};
    return 0;
}

GnSunValue gn_bind_dget(GnSunCall *call)
{
    const GnStage *stage = gn_caller_stage(call);
    const GnDatum *datum = datum_at(call);
    return datum < stage->data + stage->data_count ? datum->value : 0;
}

GnSunValue gn_bind_declare(GnSunCall *call)
{
    GN_DECLARE(gn_sun_string(call, 0), call->arguments[1]);
    return 0;
}

GnSunValue gn_bind_expect(GnSunCall *call)
{
#ifdef GN_NO_HARNESS
    (void)call;
#else
    if (!gn_sun_bool(call, 0))
        gn_harness_fail(gn_sun_call_file(call), gn_sun_call_line(call),
                        call->count > 1 ? gn_sun_string(call, 1) : "expect(...)");
#endif
    return 0;
}

GnSunValue gn_bind_log(GnSunCall *call)
{
    char room[GN_FIXED_TEXT_CAPACITY];
    gn_system_print(gn_sun_text(call, 0, room));
    gn_system_print("\n");
    return 0;
}
