/* All that passes between the test harness and the engine, in one size-tagged struct. It never
 * changes a pixel, and moonshot builds leave it out. Fields are only ever added at the end. */
#ifndef GNISTA_HARNESS_H
#define GNISTA_HARNESS_H

#include "base.h"

GN_BEGIN_C

/* One draw that covered the watched pixel. The strings need only last for the call. */
typedef struct GnDrawNote {
    const char *primitive; /* "circle" */
    const char *arguments; /* "x=40 y=12 radius=9 color=#ffcc00" */
    const char *file;      /* The game's source file, or NULL if it is not known. */
    int32_t line;
    uint32_t before, after; /* The pixel, as 0x00RRGGBB. */
} GnDrawNote;

/* Every callback may be NULL, and takes `user` first. */
typedef struct GnHarness {
    uint32_t size; /* sizeof(GnHarness) as the host knows it; the engine reads no further. */
    uint32_t simd; /* 0 forces the general-register kernels. */
    void *user;

    /* Pixel history: told of each draw that covers this window pixel, in order, before the
     * present or blit that shows it. */
    int32_t watch_x, watch_y;
    void (*note_draw)(void *user, const GnDrawNote *note);

    /* Declared state: one named number of the simulation, as it stands for the coming frame. */
    void (*declare)(void *user, const char *name, int64_t value);

    /* An invariant that the game states has failed. The host may end the run without returning. */
    void (*assertion_failed)(void *user, const char *file, int32_t line, const char *condition);
} GnHarness;

/* Called by the host before gn_main. The struct is copied. */
void gn_attach(const GnHarness *harness);

#ifdef GN_NO_HARNESS

#define GN_DECLARE(name, value) ((void)sizeof(name), (void)sizeof(value))
#define GN_EXPECT(condition) ((void)sizeof(condition))

#else

/* What the host attached, with zeros for what it left out. Never NULL. */
const GnHarness *gn_harness(void);

/* Passes a number to the harness; GN_DECLARE is the form that also builds for moonshot. */
void gn_harness_declare(const char *name, int64_t value);

/* Reports a broken invariant; GN_EXPECT is the form that also builds for moonshot. */
void gn_harness_fail(const char *file, int32_t line, const char *condition);

/* Declares a number that belongs to the simulation, such as a position or a score, before the
 * frame is shown. `value` must have no side effects: moonshot builds do not evaluate it. */
#define GN_DECLARE(name, value) gn_harness_declare(name, (int64_t)(value))

/* States an invariant, for the harness to report if it is false. Not evaluated on moonshot. */
#define GN_EXPECT(condition) \
    ((condition) ? (void)0 : gn_harness_fail(__FILE__, __LINE__, #condition))

#endif
GN_END_C

#endif
