/* Goldens whose scenario is gone. */
#ifndef GN_CAPTURE_SUITE_ORPHANS_H
#define GN_CAPTURE_SUITE_ORPHANS_H

#include "capture/suite/members.h"

/* Lists the orphans of a whole suite, below its root and below the variant's, if there is one. A
 * capture's golden is none, nor is one that notes a scenario which may still be there. */
bool gn_orphans_find(GnSuite *suite, const char *variant, GnError *err);

/* Removes an orphan, and the folders above it that this leaves empty, as far as its root. */
bool gn_orphan_remove(const GnSuite *suite, const char *variant, const char *folder, GnError *err);

/* The scenario that a golden notes, as a path for free(); or NULL. */
char *gn_golden_noted_scenario(const char *folder);

#endif
