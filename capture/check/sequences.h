/* Compares two stored sequences of frames. Each is a manifest, a golden, or a folder of PNGs. */
#ifndef GN_CAPTURE_CHECK_SEQUENCES_H
#define GN_CAPTURE_CHECK_SEQUENCES_H

#include "capture/check/verdict.h"

/* Whether a file is meant as a manifest: it is not named as a picture, nor does it start as one. */
bool gn_sequence_is_manifest(const char *path);

/* Reads both, and fills in a verdict that has its name and tolerance. Ticks, marks and numbers
 * count only if both have a manifest. False if either cannot be read, or neither has frames. */
bool gn_sequences_compare(const char *expected, const char *actual, GnVerdict *verdict,
                          GnError *err);

#endif
