/* Which gnista a new project's CI installs. */
#ifndef GN_TOOLS_NEW_PIN_H
#define GN_TOOLS_NEW_PIN_H

#include "gnista/errors.h"

/* Each is on the heap, and empty if it is not known. Both can stand between quotes in YAML. */
typedef struct GnPin {
    char *url, *commit;
} GnPin;

/* Takes what the user gave, and for whichever is NULL, what this build was made from. Free it
 * either way. */
bool gn_pin_make(const char *url, const char *commit, GnPin *out, GnError *err);

/* Frees what a pin holds. */
void gn_pin_free(GnPin *pin);

#endif
