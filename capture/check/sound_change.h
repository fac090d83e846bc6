/* What explains a change of sound: both sounds, around their first difference. */
#ifndef GN_CAPTURE_CHECK_SOUND_CHANGE_H
#define GN_CAPTURE_CHECK_SOUND_CHANGE_H

#include "capture/check/verdict.h"

#define GN_EXPECTED_SOUND_FILE "sound-expected.wav"
#define GN_ACTUAL_SOUND_FILE "sound-actual.wav"

/* If the verdict's two sounds differ, runs the scenario again, and the baseline unless that is
 * NULL, to give the verdict an excerpt. Each side that is then known is kept in `folder`. */
void gn_sound_change_explain(const GnRunSpec *spec, const GnRunSpec *baseline, const char *folder,
                             GnVerdict *verdict);

#endif
