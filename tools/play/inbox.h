/* Input from the window, on its way to the machine. It leaves as a person would have written it:
 * with taps for quick presses, and without the movements that no frame could have seen. */
#ifndef GN_TOOLS_PLAY_INBOX_H
#define GN_TOOLS_PLAY_INBOX_H

#include "capture/machine/plan.h"
#include "gnista/keys.h"
#include "support/heap.h"

/* All zeros is empty; free(inbox.actions.items) releases it. */
typedef struct GnInbox {
    GN_LIST(GnAction) actions;
    bool held[GN_KEY_LIMIT]; /* As it will be once they are all taken. */
    int64_t buttons;         /* As the machine has them. */
} GnInbox;

/* Adds an action, unless it presses a key that is down or releases one that is up. */
void gn_inbox_add(GnInbox *inbox, GnAction action);

/* Takes note of an action that reached the machine from a scenario. */
void gn_inbox_overhear(GnInbox *inbox, const GnAction *action);

/* Adds a release for every key and button that is down. */
void gn_inbox_release_all(GnInbox *inbox);

/* Takes the actions for one step, at most `capacity`, and returns their number. The machine's mouse
 * has no queue, so a step ends with the first change of its buttons. */
size_t gn_inbox_take(GnInbox *inbox, GnAction *out, size_t capacity);

#endif
