/* moonshot's system calls, with types. The rest of the engine reaches gn_syscall through these. */
#ifndef GNISTA_SYSTEM_H
#define GNISTA_SYSTEM_H

#include "arena.h"
#include "bytes.h"
#include "errors.h"
#include "rect.h"
#include "syscall.h"

GN_BEGIN_C

/* The window as it is now, with its corner at 0,0; empty if there is none. It also sets the size
 * that gn_system_present reads, so do not call it between drawing a frame and presenting it. */
GnRect gn_system_window(void);

/* The largest window that the machine can ever hand out. */
GnRect gn_system_window_max(void);

/* Paints part of the window at once. A picture made of several such calls can be seen half drawn;
 * the renderers' pictures cannot. */
void gn_system_fill(GnRect area, uint32_t color);

/* Copies area.w by area.h packed pixels to the window. A pixel whose 32 bits are 0 is a hole. */
void gn_system_blit(const uint32_t *pixels, GnRect area);

/* Copies a whole frame, of the size that gn_system_window last gave, to the window. */
void gn_system_present(const uint32_t *pixels);

/* The clock, in hundredths of a second since boot. */
int64_t gn_system_ticks(void);

/* Waits that long. False, at once, on a release that cannot sleep (before 0.4). */
bool gn_system_sleep(int64_t ticks);

/* Writes to the log. On a real moonshot the text is also painted into the window. */
void gn_system_print(const char *text);

/* An arena of `size` bytes from the heap, which never gets them back: take it at start-up. If the
 * heap has no such room the arena is empty, and every allocation from it gives NULL. */
GnArena gn_system_arena(size_t size);

/* Reads a whole file into the arena: one call for its size, and one for its bytes. A NUL follows
 * them. A failure leaves the arena as it was. */
bool gn_system_read_file(GnArena *arena, const char *path, GnBytes *out, GnError *err);

GN_END_C

#endif
