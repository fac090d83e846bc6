/* The stage runs a packed game: a stack of scenes, each with its script and its pool of actors. It
 * takes all its memory when it is made. docs/scripted-games.md tells what scripts can do on it. */
#ifndef GN_STAGE_STAGE_H
#define GN_STAGE_STAGE_H

#include "gnista/canvas.h"
#include "gnista/input.h"
#include "gnista/records.h"
#include "gnista/sun/host.h"

/* The instructions that a script may run between two sleeps. */
#define GN_TURN_INSTRUCTION_LIMIT 20000000
/* How many numbers dset can keep. */
#define GN_STAGE_DATA_LIMIT 1024
/* How many calls between scripts can be open at once. */
#define GN_STAGE_CALL_LIMIT 64
/* How many named streams of random numbers a game can have. */
#define GN_STAGE_STREAM_LIMIT 64
/* The file that the player reads. */
#define GN_STAGE_PAK_NAME "game.pak"
/* The file in which it keeps the numbers that "saved" names. */
#define GN_STAGE_SAVE_NAME "game.sav"

/* One source makes two players. The small one, built with GN_SMALL_PLAYER, has just the bindings of
 * the first release, so that it fits in the 65,536 bytes that moonshot 0.2 and 0.3 load. */
#ifdef GN_SMALL_PLAYER
#define GN_FULL_PLAYER 0
#else
#define GN_FULL_PLAYER 1
#endif

/* What a binding needs of the player or the pak, so that a game that never calls it need not pay.
 */
typedef enum GnFeature {
    GN_FEATURE_MOUSE = 1 << 0,      /* The mouse is polled. */
    GN_FEATURE_PATHS = 1 << 1,      /* There is memory for A*. */
    GN_FEATURE_SETS_TILES = 1 << 2, /* The pak holds the tiles that no map shows. */
    GN_FEATURE_FULL_PLAYER = 1 << 3,
    GN_FEATURE_SOUND = 1 << 4, /* The pak holds the sounds, which only the full player plays. */
    GN_FEATURE_CALLS = 1 << 5  /* The script may be called back, which is a kind of recursion. */
} GnFeature;

typedef struct GnStage GnStage;

typedef struct GnStageDesc {
    /* Gives an arena of `size` bytes, or an empty one. It is asked twice, as the scenes' needs are
     * known only once their scripts are loaded. */
    GnArena (*take)(void *user, size_t size);
    void *user;
    uint64_t instruction_limit; /* 0 selects GN_TURN_INSTRUCTION_LIMIT. */
    GnMixer *mixer; /* For the scripts' sounds; the caller keeps it fed. NULL for silence. */
} GnStageDesc;

/* What scripts can call, for the compiler and the loader. */
const GnSunHost *gn_stage_host(void);

/* The GnFeature bits of one of those bindings. */
uint32_t gn_stage_features(const GnSunBinding *binding);

/* The most of an arena that loading a script takes, by the size of its bytecode. */
size_t gn_stage_script_size(size_t bytecode_size);

/* Loads a game's scripts and readies its first scene. NULL if a script is damaged or there is no
 * room. `game` has been checked, and outlives the stage. */
GnStage *gn_stage_make(const GnGameRecord *game, GnStageDesc desc, GnError *err);

/* Before the first update: applies the program's --scene NAME and --seed N. */
bool gn_stage_take_arguments(GnStage *stage, GnError *err);

/* Before the first update: reads the saved numbers. With no sound save, they start at 0. */
void gn_stage_load_saved(GnStage *stage);

/* Writes the saved numbers, if a script has changed one. */
void gn_stage_store_saved(GnStage *stage);

/* Whether any script asks about the mouse. If none does, it need not be polled. */
bool gn_stage_uses_mouse(const GnStage *stage);

/* Gives the window's size for the coming frame. */
void gn_stage_place(GnStage *stage, int32_t window_width, int32_t window_height);

/* Makes the scene change that the last frame asked for, and gives each script of the top scene its
 * turn. `ticks` is the clock. A script that fails stops, and its trace goes to the log and to the
 * harness. False once the game has ended. */
bool gn_stage_update(GnStage *stage, const GnInput *input, int64_t ticks);

/* Draws the frame into that window's packed pixels. */
void gn_stage_draw(GnStage *stage, uint32_t *window);

/* The arena that holds the scenes, to see how much of it they use. */
const GnArena *gn_stage_scene_arena(const GnStage *stage);

/* The player: runs GN_STAGE_PAK_NAME in the window until it ends. Returns 0, or prints what went
 * wrong and returns 1. */
int gn_stage_play(void);

#endif
