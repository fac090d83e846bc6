/* Tiled's XML files (.tmx, .tsx and .tx), converted into the JSON that Tiled would have written for
 * them, so that one reader serves both. */
#ifndef GN_TOOLS_IMPORT_TILED_XML_H
#define GN_TOOLS_IMPORT_TILED_XML_H

#include "tools/import/json.h"

/* Parses a Tiled file in either syntax. An XML layer's CSV data stays one string. A failure leaves
 * `out` all zeros. */
bool gn_tiled_parse(const char *path, GnBytes file, GnJson *out, GnError *err);

#endif
