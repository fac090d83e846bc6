/* The options that let a comparison overlook something. */
#ifndef GN_TOOLS_REPLAY_TOLERANCE_H
#define GN_TOOLS_REPLAY_TOLERANCE_H

#include "capture/image/tolerance.h"
#include "tools/cli/command.h"

#define GN_OPTIONS_TOLERANCE                                                  \
    {"--tolerance", "N", "overlook a difference of up to N in each channel"}, \
    {                                                                         \
        "--ignore", "X,Y,W,H", "overlook a rectangle; may be given again"     \
    }

/* Reads those options; a bad value is a usage error. */
GnTolerance gn_tolerance_options(const GnArgs *args);

#endif
