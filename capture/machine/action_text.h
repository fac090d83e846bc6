/* An action in a scenario's words. It is here, with no C library, so that a shipped game can write
 * a scenario too. */
#ifndef GN_CAPTURE_MACHINE_ACTION_TEXT_H
#define GN_CAPTURE_MACHINE_ACTION_TEXT_H

#include "capture/machine/plan.h"

typedef struct GnActionText {
    char text[GN_NAME_CAPACITY + 16];
} GnActionText;

/* Such as "key left down". For typed text it is "text ", and the caller adds that in quotes. */
GnActionText gn_action_text(const GnAction *action);

/* A key's name, or NULL if it has only its code. */
const char *gn_key_name(int32_t code);

#endif
