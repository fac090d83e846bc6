/* Every function that the stage offers to scripts. Two lists declare them and fill the table. */
#ifndef GN_STAGE_BINDINGS_BINDINGS_H
#define GN_STAGE_BINDINGS_BINDINGS_H

#include "stage/draws.h"

/* B(the name in scripts, the signature, the C function less its gn_bind_, any GnFeature bits)
 *
 * Those that both players have. */
#define GN_BINDINGS(B)                                        \
    /* pen.c */                                               \
    B("color", "v:i", color)                                  \
    B("rgb", "i:iii", rgb)                                    \
    B("layer", "v:f", layer)                                  \
    B("camera", "v:|ff", camera)                              \
    B("scroll", "v:ff", scroll)                               \
    B("clip", "v:|ffff", clip)                                \
    B("pal", "v:|ii", pal)                                    \
    B("palt", "v:|ib", palt)                                  \
    B("opacity", "v:|f", opacity)                             \
    B("screenWidth", "i:", screen_width)                      \
    B("screenHeight", "i:", screen_height)                    \
    /* drawing.c */                                           \
    B("cls", "v:|i", cls)                                     \
    B("pset", "v:ff|i", pset)                                 \
    B("pget", "i:ff", pget)                                   \
    B("line", "v:ffff|i", line)                               \
    B("rect", "v:ffff|i", rect)                               \
    B("rectfill", "v:ffff|i", rectfill)                       \
    B("circ", "v:fff|i", circ)                                \
    B("circfill", "v:fff|i", circfill)                        \
    B("spr", "v:iff|ffbb", spr)                               \
    B("sspr", "v:ffffff|ffbb", sspr)                          \
    B("slice", "v:iff", slice)                                \
    B("panel", "v:iffff", panel)                              \
    B("anim", "i:i|f", anim)                                  \
    /* text.c */                                              \
    B("print", "i:aff|iii", print)                            \
    B("printWidth", "i:a|i", print_width)                     \
    B("printHeight", "i:a|i", print_height)                   \
    B("say", "i:iff|iii", say)                                \
    B("sayWidth", "i:i|i", say_width)                         \
    B("sayHeight", "i:i|i", say_height)                       \
    B("sayLength", "i:i", say_length)                         \
    B("language", "i:|i", language)                           \
    /* tiles.c */                                             \
    B("map", "v:|iiffii", map)                                \
    B("mapLayer", "v:i|ff", map_layer)                        \
    B("mapWidth", "i:", map_width)                            \
    B("mapHeight", "i:", map_height)                          \
    B("tileWidth", "i:", tile_width)                          \
    B("tileHeight", "i:", tile_height)                        \
    B("mget", "i:ff|i", mget)                                 \
    B("mset", "v:ffi|i", mset, GN_FEATURE_SETS_TILES)         \
    B("fget", "b:ii", fget)                                   \
    B("blocked", "b:ffffi", blocked)                          \
    B("placeX", "i:i|i", place_x)                             \
    B("placeY", "i:i|i", place_y)                             \
    B("placePoints", "i:i", place_points)                     \
    B("path", "i:ffffi|b", path, GN_FEATURE_PATHS)            \
    B("pathX", "i:i", path_x)                                 \
    B("pathY", "i:i", path_y)                                 \
    /* actors.c */                                            \
    B("spawn", "i:i|ffaaaaaaaaaaaa", spawn, GN_FEATURE_CALLS) \
    B("despawn", "v:i", despawn)                              \
    B("self", "i:", self)                                     \
    B("alive", "b:i", alive)                                  \
    B("kind", "i:i", kind)                                    \
    B("find", "i:i|i", find)                                  \
    B("named", "i:i", named)                                  \
    B("touching", "i:i|i", touching)                          \
    B("overlap", "b:ffffffff", overlap)                       \
    B("get", "f:ii|i", get)                                   \
    B("getInt", "i:ii|i", get_int)                            \
    B("getBool", "b:ii|i", get_bool)                          \
    B("set", "v:iia|a", set)                                  \
    /* input.c */                                             \
    B("btn", "b:i", btn)                                      \
    B("btnp", "b:i", btnp)                                    \
    B("mouseX", "i:", mouse_x, GN_FEATURE_MOUSE)              \
    B("mouseY", "i:", mouse_y, GN_FEATURE_MOUSE)              \
    B("mouseInside", "b:", mouse_inside, GN_FEATURE_MOUSE)    \
    B("mouseBtn", "b:|i", mouse_btn, GN_FEATURE_MOUSE)        \
    B("mouseBtnp", "b:|i", mouse_btnp, GN_FEATURE_MOUSE)      \
    B("mouseWheel", "i:", mouse_wheel, GN_FEATURE_MOUSE)      \
    /* sound.c */                                             \
    B("sfx", "i:i|fff", sfx, GN_FEATURE_SOUND)                \
    B("sfxLoop", "i:i|fff", sfx_loop, GN_FEATURE_SOUND)       \
    B("sfxSet", "v:if|fff", sfx_set)                          \
    B("sfxStop", "v:i|f", sfx_stop)                           \
    B("music", "v:|iff", music, GN_FEATURE_SOUND)             \
    B("musicStop", "v:|f", music_stop)                        \
    B("soundVolume", "v:f", sound_volume)                     \
    /* chance.c */                                            \
    B("rnd", "f:|f", rnd)                                     \
    B("rndInt", "i:ii", rnd_int)                              \
    B("srand", "v:i", srand)                                  \
    /* game.c */                                              \
    B("time", "f:", time)                                     \
    B("frame", "i:", frame)                                   \
    B("ticks", "i:", ticks)                                   \
    B("switchScene", "v:i", switch_scene)                     \
    B("pushScene", "v:i", push_scene)                         \
    B("popScene", "v:", pop_scene)                            \
    B("quit", "v:", quit)                                     \
    B("dset", "v:ii", dset)                                   \
    B("dget", "i:i", dget)                                    \
    B("declare", "v:sa", declare)                             \
    B("expect", "v:b|s", expect)                              \
    B("log", "v:a", log)                                      \
    B("printLn", "v:a", log)

/* Those that only the full player has. New ones go here. */
#define GN_FULL_BINDINGS(B)                                         \
    /* drawing.c */                                                 \
    B("trifill", "v:ffffff|i", trifill)                             \
    B("rspr", "v:ifff|ffff", rspr)                                  \
    B("rsspr", "v:fffffff|ffff", rsspr)                             \
    B("light", "v:fff|f", light)                                    \
    B("darkness", "v:|if", darkness)                                \
    /* pen.c */                                                     \
    B("textAlign", "v:|i", text_align)                              \
    B("textScale", "v:|i", text_scale)                              \
    B("smallFont", "v:|b", small_font)                              \
    /* tiles.c */                                                   \
    B("slide", "i:ffi|i", slide)                                    \
    /* calls.c */                                                   \
    B("call", "f:ii|aaaaaaaaaaaa", call, GN_FEATURE_CALLS)          \
    B("callInt", "i:ii|aaaaaaaaaaaa", call_int, GN_FEATURE_CALLS)   \
    B("callBool", "b:ii|aaaaaaaaaaaa", call_bool, GN_FEATURE_CALLS) \
    B("has", "b:ii", has)                                           \
    B("getLength", "i:ii", get_length)                              \
    /* chance.c */                                                  \
    B("rndStream", "i:|i", rnd_stream)

#define GN_BINDING_DECLARATION(name, signature, function, ...) \
    GnSunValue gn_bind_##function(GnSunCall *call);
GN_BINDINGS(GN_BINDING_DECLARATION)
GN_FULL_BINDINGS(GN_BINDING_DECLARATION)
#undef GN_BINDING_DECLARATION

/* What rgb() adds to a colour, to tell it from a number in the palette. */
#define GN_TRUE_COLOR 0x1000000

/* The calling script's actor, scene and stage. */
static inline GnActor *gn_caller(const GnSunCall *call)
{
    return call->user;
}

static inline GnScene *gn_caller_scene(const GnSunCall *call)
{
    return gn_caller(call)->scene;
}

static inline GnStage *gn_caller_stage(const GnSunCall *call)
{
    return gn_caller_scene(call)->stage;
}

/* The live actor whose handle is in an argument, or NULL. */
static inline GnActor *gn_call_actor(const GnSunCall *call, uint32_t index)
{
    return gn_scene_actor(gn_caller_scene(call), gn_sun_int_or(call, index, 0));
}

/* An actor's script, or NULL, as a message names it. */
static inline const char *gn_script_name(const GnSunModule *module)
{
    return module ? gn_sun_module_file(module) : "an actor with no script";
}

/* Whether an argument can be given to another script. If not, the caller fails. */
bool gn_call_can_leave(GnSunCall *call, uint32_t index);

/* What spawn does with arguments from `first` on, and what get and set do with an index. */
GnSunValue gn_call_spawn_with(GnSunCall *call, const GnActorRecord *record, uint32_t first);
GnFixed gn_call_get_item(GnSunCall *call);
GnSunValue gn_call_set_item(GnSunCall *call);

/* Any argument's text, which lasts as long as the queue's contents. If the queue is too full for
 * it, it is "", and the next draw fails. */
const char *gn_call_lasting_text(const GnSunCall *call, uint32_t index);

/* A float argument rounded down, or `fallback` if the script left it out. */
int32_t gn_call_pixel(const GnSunCall *call, uint32_t index, int32_t fallback);

/* Four such arguments from `first` on, as x, y, width and height. */
GnRect gn_call_box(const GnSunCall *call, uint32_t first);

/* A colour argument as 0xRRGGBB, or the brush's if it was left out. False, with the script failed,
 * if it is no colour. */
bool gn_call_color(GnSunCall *call, uint32_t index, uint32_t *color);

/* Fails the script, because `owner` has no `thing` with the key in an argument. Yields 0. */
GnSunValue gn_call_lacks(GnSunCall *call, const char *owner, const char *thing, uint32_t index);

/* Queues a draw; fails the script, and yields false, if the queue is full. */
bool gn_call_draw(GnSunCall *call, const GnDraw *draw);

#endif
