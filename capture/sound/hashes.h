/* sound.txt, the golden of what a sound card played. After its first line it has one for each block
 * that is not silent: the block's number, the XXH3 of its samples, and its loudest sample. The last
 * is there so that a report can sketch a sound of which it has no samples. */
#ifndef GN_CAPTURE_SOUND_HASHES_H
#define GN_CAPTURE_SOUND_HASHES_H

#include "capture/machine/card.h"
#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "support/heap.h"

#define GN_SOUND_FILE "sound.txt"
#define GN_SOUND_HEADER "gnista-sound 1\n"

typedef struct GnSoundHash {
    int64_t block;
    uint64_t hash;
    int32_t peak;
} GnSoundHash;

/* In order of their blocks. */
typedef GN_LIST(GnSoundHash) GnSoundHashes;

/* How two sounds differ. */
typedef struct GnSoundChange {
    size_t count; /* Of blocks; the rest means nothing if it is 0. */
    int64_t first, last;
} GnSoundChange;

/* A block's line, as data. */
GnSoundHash gn_sound_hash(const GnCardBlock *block);

/* Adds that line. */
void gn_sound_hash_format(GnSoundHash hash, GnBuffer *out);

/* Reads the file's text into `out`, which starts empty and stays so on failure. */
bool gn_sound_hashes_parse(const char *text, GnSoundHashes *out, GnError *err);

/* A block's line, or one with a hash and a peak of 0 if it is silent. */
GnSoundHash gn_sound_hashes_at(const GnSoundHashes *hashes, int64_t block);

/* Compares them block by block. */
GnSoundChange gn_sound_hashes_compare(const GnSoundHashes *expected, const GnSoundHashes *actual);

/* When a block begins, from the start of the run. */
double gn_sound_seconds(int64_t block);

/* Whether two such files hold the same sound. NULL stands for a file that is not there. If they do
 * not, it adds a line that gives the time of the first difference. */
bool gn_sound_files_agree(const char *expected, const char *actual, GnBuffer *text);

#endif
