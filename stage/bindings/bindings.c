/* The table of bindings, and the reading of arguments that they share. */
#include "stage/bindings/bindings.h"

#include "core/mem.h"
#include "gnista/slide.h"

#define ENTRY(name, signature, function, ...) {name, signature, gn_bind_##function},
#define FEATURES(name, signature, function, ...) __VA_ARGS__ + 0,
#define FULL_FEATURES(name, signature, function, ...) (__VA_ARGS__ + 0) | GN_FEATURE_FULL_PLAYER,

#if GN_FULL_PLAYER
#define IN_THIS_PLAYER(B) GN_FULL_BINDINGS(B)
#else
#define IN_THIS_PLAYER(B)
#endif

static const GnSunBinding bindings[] = {GN_BINDINGS(ENTRY) IN_THIS_PLAYER(ENTRY)};
static const uint8_t features[] = {GN_BINDINGS(FEATURES) IN_THIS_PLAYER(FULL_FEATURES)};

uint32_t gn_stage_features(const GnSunBinding *binding)
{
    return features[binding - bindings];
}

const GnSunHost *gn_stage_host(void)
{
    static const GnSunConstant constants[] = {
        {"SCENE", GN_SUN_INT, GN_SCENE_HANDLE},      {"MOUSE_LEFT", GN_SUN_INT, GN_MOUSE_LEFT},
        {"MOUSE_RIGHT", GN_SUN_INT, GN_MOUSE_RIGHT}, {"MOUSE_MIDDLE", GN_SUN_INT, GN_MOUSE_MIDDLE},
        {"ALIGN_LEFT", GN_SUN_INT, GN_ALIGN_LEFT},   {"ALIGN_CENTER", GN_SUN_INT, GN_ALIGN_CENTER},
        {"ALIGN_RIGHT", GN_SUN_INT, GN_ALIGN_RIGHT}, {"HIT_LEFT", GN_SUN_INT, GN_HIT_LEFT},
        {"HIT_RIGHT", GN_SUN_INT, GN_HIT_RIGHT},     {"HIT_CEILING", GN_SUN_INT, GN_HIT_CEILING},
        {"HIT_FLOOR", GN_SUN_INT, GN_HIT_FLOOR}};
    static const GnSunHost host = {bindings, GN_COUNT(bindings), constants, GN_COUNT(constants)};
    return &host;
}

int32_t gn_call_pixel(const GnSunCall *call, uint32_t index, int32_t fallback)
{
    return index < call->count ? gn_pixel_of(gn_sun_float(call, index)) : fallback;
}

GnRect gn_call_box(const GnSunCall *call, uint32_t first)
{
    return (GnRect){gn_call_pixel(call, first, 0), gn_call_pixel(call, first + 1, 0),
                    gn_call_pixel(call, first + 2, 0), gn_call_pixel(call, first + 3, 0)};
}

bool gn_call_color(GnSunCall *call, uint32_t index, uint32_t *color)
{
    const GnGameRecord *game = gn_caller_stage(call)->game;
    uint32_t given = index < call->count ? gn_sun_key(call, index)
                                         : GN_TRUE_COLOR | gn_caller(call)->brush.color;
    bool in_palette = given < gn_count(game->palette);
    *color = (in_palette ? gn_items(game->palette)[given] : given) & 0xFFFFFF;
    if (in_palette || given >> 24 == 1) return true;
    gn_sun_raise(call, "%d is no colour: use 0 to %u from the palette, or rgb(r, g, b)",
                 (int32_t)given, gn_count(game->palette) - 1);
    return false;
}

GnSunValue gn_call_lacks(GnSunCall *call, const char *owner, const char *thing, uint32_t index)
{
    const GnStage *stage = gn_caller_stage(call);
    uint32_t key = gn_sun_key(call, index);
    for (uint32_t i = 0; i < gn_count(stage->game->scripts); i++) {
        const char *name = gn_sun_key_name(stage->modules[i], key);
        if (name && *name) return gn_sun_raise(call, "%s has no %s @\"%s\"", owner, thing, name);
    }
    return gn_sun_raise(call, "%s has no %s with the key %d; a key is written @\"name\"", owner,
                        thing, (int32_t)key);
}

bool gn_call_draw(GnSunCall *call, const GnDraw *draw)
{
    GnError err;
    if (gn_draw_queue(gn_caller(call), call, draw, &err)) return true;
    gn_sun_raise(call, "%s", err.message);
    return false;
}

bool gn_call_can_leave(GnSunCall *call, uint32_t index)
{
    if (gn_sun_type(call, index) != GN_SUN_STRING) return true;
    gn_sun_raise(call, "a string cannot leave its script; pass a @\"key\"");
    return false;
}

const char *gn_call_lasting_text(const GnSunCall *call, uint32_t index)
{
    char room[GN_FIXED_TEXT_CAPACITY];
    const char *text = gn_sun_text(call, index, room);
    if (text != room && !gn_sun_is_formatted(call, index)) return text;
    const char *kept = gn_draw_keep(gn_caller_scene(call), text, gn_string_length(text) + 1);
    return kept ? kept : "";
}
