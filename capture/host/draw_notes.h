/* Pixel history for unchanged programs: their draws, placed in their source. */
#ifndef GN_CAPTURE_HOST_DRAW_NOTES_H
#define GN_CAPTURE_HOST_DRAW_NOTES_H

#include "capture/host/linked.h"

/* Reports the link's `draw`. Its file and line come from binutils' addr2line, where that is
 * installed and the caller has debug information. */
void gn_draw_notes_report(GnLinked *linked);

#endif
