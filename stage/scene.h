/* Scenes and actors, as the stage and its bindings see them. */
#ifndef GN_STAGE_SCENE_H
#define GN_STAGE_SCENE_H

#include "gnista/queue.h"
#include "gnista/random.h"
#include "gnista/sun/vm.h"
#include "stage/lights.h"
#include "stage/roster.h"
#include "stage/stage.h"

/* The handle of a scene's own script. */
#define GN_SCENE_HANDLE (-1)

typedef struct GnScene GnScene;

/* The sides of an actor's box. */
typedef enum GnBoxField { GN_BOX_X, GN_BOX_Y, GN_BOX_W, GN_BOX_H, GN_BOX_FIELDS } GnBoxField;

/* A public variable, or what stands in for one. */
typedef struct GnVariable {
    GnSunValue *value;
    GnSunType type;
} GnVariable;

/* How a script draws. It lasts from one turn to the next. */
typedef struct GnBrush {
    int32_t layer;
    uint32_t color;
    bool own_camera; /* Otherwise the camera is the scene's scroll, as the frame ends. */
    bool small_font;
    uint8_t text_align; /* A GnAlign. */
    int32_t text_scale;
    const GnPen *queued; /* The pen's copy in the queue, or NULL if the next draw must make one. */
    GnPen pen;
} GnBrush;

/* A slot of the pool; its script's block follows it. A scene's own script is one too. */
struct GnActor {
    _Alignas(GN_ARENA_ALIGNMENT) GnScene *scene;
    int32_t handle;              /* 0 while the slot is free. */
    uint32_t name;               /* The key of the object that placed it, or 0. */
    const GnActorRecord *record; /* NULL for the scene's own script. */
    const GnLookRecord *look;
    GnSunInstance *instance; /* NULL if it has no script. */
    GnRosterEntry entry;
    bool waits;         /* An actor spawned it in this frame, so it starts in the next. */
    uint8_t open_calls; /* To its public functions. Its slot is not freed under them. */
    uint8_t stream;     /* Of the stage's, the one that it takes random numbers from. */
    /* The script's public x, y, w and h; `own_box` stands in for those that it lacks. */
    GnVariable box[GN_BOX_FIELDS];
    GnFixed own_box[GN_BOX_FIELDS];
    GnBrush brush;
};

struct GnScene {
    GnStage *stage;
    const GnSceneRecord *record;
    GnMark mark; /* Rewinding to it frees the scene. */
    int64_t frame;
    int32_t scroll_x, scroll_y;
    GnMap *map; /* NULL if it has none. */
    GnQueue *queue;
    GnLights lights;
    bool queue_full;   /* A draw of the present turn did not fit. */
    GnActor *director; /* Its own script. */
    uint8_t *slots;
    size_t slot_size;
    int32_t actor_count;
    GnRoster roster; /* Its order of spawning is the order of turns. */
    GnActor *acting; /* The actor whose turn it is, or NULL. */
};

typedef struct GnDatum {
    uint32_t key;
    int32_t value;
} GnDatum;

typedef struct GnStream {
    uint32_t key;
    GnRandom random;
} GnStream;

/* The last path found, and how far along it a script has asked. */
typedef struct GnRoute {
    GnPathfinder *finder;
    GnCell start, cell;
    int32_t length, step;
} GnRoute;

struct GnStage {
    const GnGameRecord *game;
    const GnSunModule **modules;
    uint8_t *script_features; /* The same as `features`, for each. */
    uint64_t instruction_limit;
    GnCanvas *canvas;
    GnArena arena; /* Holds the scenes alone. */
    GnScene *scenes[GN_SCENE_DEPTH_LIMIT];
    int32_t depth;

    /* The change to come: the stack is cut to `kept_depth`, and then gets `next` if there is one.
     */
    int32_t kept_depth;
    const GnSceneRecord *next;
    bool quitting;

    uint32_t features; /* The GnFeature bits of the bindings that the scripts call. */
    const GnInput *input;
    int64_t ticks;
    int32_t last_handle;
    const GnLanguageRecord *language; /* NULL if the game has none. */
    int32_t open_calls;               /* From one script to another. */
    uint32_t seed;
    GnStream streams[1 + GN_STAGE_STREAM_LIMIT]; /* The first is the common one, and has no name. */
    int32_t stream_count;
    GnRoute route;
    GnMixer *mixer;        /* NULL if there is none. */
    int32_t silent_voices; /* The small player numbers its effects as a mixer would. */
    GnDatum data[GN_STAGE_DATA_LIMIT];
    int32_t data_count;
    int32_t saved_count; /* So many of the first data go into the save. */
    bool has_unsaved;
};

/* The bytes of the stage's arena that gn_scene_make takes. */
size_t gn_scene_size(const GnStage *stage, const GnSceneRecord *record);

/* Makes a scene, with the actors that its map places. The stage's arena has room for it. */
GnScene *gn_scene_make(GnStage *stage, const GnSceneRecord *record);

/* One frame: the scene's script, then each actor. An actor whose script fails ends. */
void gn_scene_update(GnScene *scene);

/* The scene's time in milliseconds. It stands still while another scene covers it. */
int64_t gn_scene_ms(const GnScene *scene);

/* The same in seconds, to the nearest step. */
GnFixed gn_scene_seconds(const GnScene *scene);

/* Starts an actor in the next free slot, going round the pool. NULL if the pool is full. */
GnActor *gn_scene_spawn(GnScene *scene, const GnActorRecord *record, GnFixed x, GnFixed y);

/* The live actor with this handle, or NULL: a stale handle, or another scene's, finds nothing. */
GnActor *gn_scene_actor(GnScene *scene, int32_t handle);

/* Stops an actor's script and frees its slot; if it is acting or being called, once that is over.
 */
void gn_actor_end(GnActor *actor);

/* Runs one of an actor's public functions, which takes these arguments. If that fails, the actor
 * ends as if in its own turn, and the result is void. */
GnSunTyped gn_actor_call(GnActor *actor, uint32_t key, const GnSunTyped *arguments);

/* An actor's public variable or box field. `value` is NULL if there is none, or for a string. */
GnVariable gn_actor_variable(GnActor *actor, uint32_t key);

/* A variable's value as a float. */
GnFixed gn_variable_get(GnVariable variable);

/* Stores a float in a variable, converting as int() and bool() do. */
void gn_variable_set(GnVariable variable, GnFixed value);

/* The whole number at or below `value`: how a float becomes a pixel. */
static inline int32_t gn_pixel_of(GnFixed value)
{
    return gn_fixed_to_int(gn_fixed_floor(value));
}

/* An actor's box in pixels. */
GnRect gn_actor_box(const GnActor *actor);

#endif
