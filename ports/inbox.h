/* Input from the window, on its way to the machine. It leaves as a person would have written it:
 * with taps for quick presses, and without the movements that no frame could have seen. */
#ifndef GN_PORTS_INBOX_H
#define GN_PORTS_INBOX_H

#include "capture/machine/plan.h"
#include "gnista/keys.h"

#define GN_INBOX_CAPACITY 1024

/* All zeros is empty. */
typedef struct GnInbox {
    GnAction actions[GN_INBOX_CAPACITY];
    size_t count;
    bool held[GN_KEY_LIMIT]; /* As it will be once they are all taken. */
    int64_t buttons;         /* As the machine has them. */
} GnInbox;

/* Adds an action, unless it presses a key that is down, releases one that is up, or finds the inbox
 * full. */
void gn_inbox_add(GnInbox *inbox, GnAction action);

/* Takes note of an action that reached the machine from a scenario. */
void gn_inbox_overhear(GnInbox *inbox, const GnAction *action);

/* Adds a release for every key and button that is down. */
void gn_inbox_release_all(GnInbox *inbox);

/* Takes the actions for one step, at most `capacity`, and returns their number. The machine's mouse
 * has no queue, so a step ends with the first change of its buttons. */
size_t gn_inbox_take(GnInbox *inbox, GnAction *out, size_t capacity);

#endif
