/* What the machine's own files share. */
#ifndef GN_CAPTURE_MACHINE_MACHINE_INTERNAL_H
#define GN_CAPTURE_MACHINE_MACHINE_INTERNAL_H

#include "capture/machine/machine.h"

/* On moonshot a program has no memory below this address. */
#define GN_USER_SPACE_START INT64_C(0x80000000)

/* Calls one callback of every observer that has it. */
#define GN_NOTIFY(machine, callback, ...)                                        \
    for (const GnObserver *each = (machine)->observers; each; each = each->next) \
        if (each->callback) each->callback(each->user, __VA_ARGS__)

/* machine.c */

/* Ends the run, unless it has ended. */
void gn_machine_end(GnMachine *machine, GnEnd end);

/* Passes a one-line warning to the host. */
void gn_machine_warn(const GnMachine *machine, const char *message);

/* The date. */
int64_t gn_machine_unix_seconds(const GnMachine *machine);

/* The `print` call. */
int64_t gn_machine_print(GnMachine *machine, const GnCallArgs *call, int64_t address, int64_t size);

/* timeline.c */

/* Captures the window as the next whole frame. `hash` is NULL if it is not known. */
void gn_machine_capture(GnMachine *machine, const uint64_t *hash);

/* Captures what is pending, if anything is. */
void gn_machine_settle(GnMachine *machine);

/* An advance other than a gap. */
void gn_machine_wait(GnMachine *machine, int64_t ticks);

/* Counts a call that is about to be answered, and fires the events that wait for it. */
void gn_machine_count_call(GnMachine *machine, GnCall call);

/* window.c */

/* The drawing calls. */
int64_t gn_machine_fill(GnMachine *machine, const GnCallArgs *call);
int64_t gn_machine_blit(GnMachine *machine, const GnCallArgs *call);
int64_t gn_machine_present(GnMachine *machine, const GnCallArgs *call);

/* input.c */

/* A key goes down or up on the keyboard. */
void gn_machine_key(GnMachine *machine, int32_t code, bool released);

/* The input calls. */
int64_t gn_machine_key_poll(GnMachine *machine);
int64_t gn_machine_mouse_poll(const GnMachine *machine);

/* card.c */

/* The sound calls. */
int64_t gn_machine_sound(GnMachine *machine, const GnCallArgs *call);
int64_t gn_machine_sound_format(GnMachine *machine, int64_t format);

/* Brings the card up to the clock. */
void gn_machine_run_card(GnMachine *machine);

/* The run is over: the card plays the two blocks that it holds. */
void gn_machine_drain_card(GnMachine *machine);

/* file_calls.c */

/* The calls whose first argument is a path, and those whose first is a descriptor. */
int64_t gn_machine_path_call(GnMachine *machine, const GnCallArgs *call);
int64_t gn_machine_descriptor_call(GnMachine *machine, const GnCallArgs *call);

/* memory.c */

/* The program's bytes at `address`, or NULL after doing what the release does about a bad pointer:
 * the call then returns -1. */
void *gn_machine_reach(GnMachine *machine, const GnCallArgs *call, int64_t address, uint64_t size,
                       bool writing);

/* Copies the string that the call's first argument points to, cut to fit. False for a bad pointer.
 */
bool gn_machine_take_text(GnMachine *machine, const GnCallArgs *call, char *out, size_t capacity);

/* Whether all of these bytes lie in heap pages that `alloc` has reached. */
bool gn_machine_in_heap(const GnMachine *machine, uint64_t address, uint64_t size);

/* The calls of those names. */
int64_t gn_machine_alloc(GnMachine *machine, int64_t size);
int64_t gn_machine_protect(GnMachine *machine, const GnCallArgs *call);

/* task_calls.c */

/* argv; info; spawn, edit or shell; and wait. */
int64_t gn_machine_argv(GnMachine *machine, const GnCallArgs *call);
int64_t gn_machine_info(GnMachine *machine, const GnCallArgs *call);
int64_t gn_machine_start_program(GnMachine *machine, const GnCallArgs *call);
int64_t gn_machine_wait_for_task(int64_t task);

#endif
