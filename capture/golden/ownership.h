/* gnista changes only what it owns, and it tells what it owns from the files themselves, so that
 * the answer survives a copy, a checkout or a download.
 *
 * - A golden is a folder whose frames.txt is a manifest. It owns the pictures that the manifest
 *   accounts for, and its attachments. Only `accept` changes one (golden.h).
 * - A failure's folder lists each file in kept.txt, with its hash, before the file is written. A
 *   file that is not listed, or has been edited since, is someone else's (evidence.h).
 * - The record of an output folder and the report's three files name their format at their start.
 * - Loose pictures are known by gnista's names for them, such as 000012.png and diff.png.
 * - A file that the user names as an output is replaced, unless it is a golden's, or the command
 *   has read it.
 *
 * Whatever else is in the way stays as it is, and the command says so. Which run a result came
 * from is the record's business: see capture/suite/record.h. */
#ifndef GN_CAPTURE_GOLDEN_OWNERSHIP_H
#define GN_CAPTURE_GOLDEN_OWNERSHIP_H

#include "gnista/bytes.h"
#include "gnista/errors.h"

#define GN_DEFAULT_OUT "gnista-out"
#define GN_DEFAULT_GOLDENS "golden_frames"

/* Whether there is anything at `path`, even a link that leads nowhere. */
bool gn_path_is_taken(const char *path);

/* Whether `signature` stands in the first `size` bytes of a regular file. */
bool gn_file_is_signed(const char *path, const char *signature, size_t size);

/* Whether a name that was read from a file stays below the folder that it is joined to. */
bool gn_name_stays_below(const char *name);

/* Fails if writing a file at `path` would change a golden. */
bool gn_spares_goldens(const char *path, GnError *err);

/* Fails if writing the output `path` would change a golden, or replace one of the command's inputs
 * (support/inputs.h). Ask after the inputs have been read. */
bool gn_output_allowed(const char *path, GnError *err);

/* A hash of the bytes, carried on from `before`, which is 0 at the start. */
uint64_t gn_fingerprint(uint64_t before, GnBytes bytes);

/* gn_fingerprint of a string. */
uint64_t gn_fingerprint_text(uint64_t before, const char *text);

#endif
