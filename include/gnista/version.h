/* The release that these headers belong to. */
#ifndef GNISTA_VERSION_H
#define GNISTA_VERSION_H

#define GN_VERSION_MAJOR 0
#define GN_VERSION_MINOR 2
#define GN_VERSION_PATCH 0

/* One number to compare in #if: 1.2.3 is 10203. */
#define GN_VERSION_NUMBER (GN_VERSION_MAJOR * 10000 + GN_VERSION_MINOR * 100 + GN_VERSION_PATCH)

#endif
