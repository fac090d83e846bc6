/* Whether a game that has been packed can also start. */
#ifndef GN_TOOLS_PACK_TRIAL_H
#define GN_TOOLS_PACK_TRIAL_H

#include "capture/machine/plan.h"
#include "gnista/bytes.h"
#include "gnista/errors.h"

/* Sets the game up on trial in the heap of that release, on its own screen. If it does not start,
 * the error says what to make smaller. */
bool gn_pack_try_start(GnBytes pak, GnRelease release, GnError *err);

#endif
