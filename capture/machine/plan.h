/* What a scenario asks of the machine: its settings, and events with their triggers. */
#ifndef GN_CAPTURE_MACHINE_PLAN_H
#define GN_CAPTURE_MACHINE_PLAN_H

#include "gnista/syscall.h"

#define GN_SCREEN_SIDE_LIMIT 8192
#define GN_LOAD_LIMIT 1000000
/* The largest count of frames or ticks. It is exact in JSON readers, and sums cannot overflow. */
#define GN_COUNT_LIMIT INT64_C(1000000000000000)
/* The bytes of a mark's name or of typed text, with the NUL. */
#define GN_NAME_CAPACITY 64
#define GN_ARGUMENT_BYTES 1024

/* The value is the minor version, so later releases compare as greater. */
typedef enum GnRelease { GN_RELEASE_0_2 = 2, GN_RELEASE_0_7 = 7 } GnRelease;

typedef struct GnSize {
    int32_t width, height;
} GnSize;

/* The program's arguments, after its own name. */
typedef struct GnArguments {
    int32_t count, size;
    char words[GN_ARGUMENT_BYTES]; /* Each ends in a NUL, which `size` counts. */
} GnArguments;

typedef struct GnSettings {
    GnRelease release;
    GnSize window, screen;
    int64_t frame_limit, tick_limit; /* 0 for none. */
    int64_t first_tick, load;
    bool plain_keys;   /* The program is not moonshot's, so no chord is reserved. */
    bool sound;        /* There is a sound card. */
    int64_t exit_code; /* To exit with this code is a good end, as it is with 0. */
    GnArguments arguments;
} GnSettings;

typedef enum GnActionKind {
    GN_ACTION_KEY_DOWN, /* x is the key. */
    GN_ACTION_KEY_UP,
    GN_ACTION_KEY_TAP,
    GN_ACTION_MOUSE, /* x, y, and the buttons in `amount`. */
    GN_ACTION_MOUSE_OUT,
    GN_ACTION_WHEEL,  /* `amount` steps. */
    GN_ACTION_RESIZE, /* x is the width and y the height. */
    GN_ACTION_HIDE,
    GN_ACTION_SHOW,
    GN_ACTION_GAP,  /* `amount` ticks. */
    GN_ACTION_LOAD, /* `amount` busy tasks. */
    GN_ACTION_MARK, /* `text` is the name. */
    GN_ACTION_TEXT  /* `text` is typed; only SDL2 programs can tell. */
} GnActionKind;

typedef struct GnAction {
    GnActionKind kind;
    int32_t x, y;
    int64_t amount;
    char text[GN_NAME_CAPACITY];
} GnAction;

typedef enum GnTrigger { GN_AT_FRAME, GN_AT_TICK, GN_BEFORE_CALL } GnTrigger;

typedef struct GnEvent GnEvent;
struct GnEvent {
    GnTrigger trigger;
    int64_t at;   /* The frame, or for GN_AT_TICK the ticks since the start. */
    GnCall call;  /* For GN_BEFORE_CALL: which call... */
    int64_t nth;  /* ...and which of them after frame `at` - 1, counting from 1. */
    int32_t line; /* In the scenario. Of events with one `at`, the lower line fires first. */
    GnAction action;

    /* The machine's own, once the event is scheduled. */
    GnEvent *next;
    int64_t due_call_count;
};

/* What differs between releases in numbers alone. */
typedef struct GnReleaseFacts {
    const char *name; /* "0.7" */
    GnSize screen;
    size_t heap_bytes, stack_bytes, executable_bytes;
} GnReleaseFacts;

/* The facts of a release. Never NULL. */
const GnReleaseFacts *gn_release_facts(GnRelease release);

/* The settings of a scenario that sets nothing. */
GnSettings gn_settings_default(void);

/* Gives the program one more argument. False if there is no room for it. */
bool gn_settings_add_argument(GnSettings *settings, const char *word);

/* Whether to exit with that code is a good end. */
static inline bool gn_settings_allow_exit(const GnSettings *settings, int64_t code)
{
    return code == 0 || code == settings->exit_code;
}

/* The size of the program's heap: the release's, plus a frame buffer's worth for each pixel that
 * the screen has beyond the release's. */
size_t gn_settings_heap_bytes(const GnSettings *settings);

/* A call's name, or NULL for a number that the machine lacks in every release. */
const char *gn_call_name(int64_t number);

/* Whether the machine has the call in that release. */
bool gn_call_exists(int64_t number, GnRelease release);

/* Whether an action fills the window with its starting colour. */
static inline bool gn_action_wipes(const GnAction *action)
{
    return action->kind == GN_ACTION_RESIZE || action->kind == GN_ACTION_SHOW;
}

/* Whether `a` fires before `b` when both are due. */
bool gn_event_precedes(const GnEvent *a, const GnEvent *b);

#endif
