/* The reader of sound.txt. What it accepts agrees with itself when it is written out again. */
#include <string.h>

#include "capture/sound/hashes.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(gn_heap_alloc(size + 1, 1), data, size);
    GnSoundHashes hashes = {0};
    GnBuffer again = {0}, said = {0};
    GnError err;
    bool is_read = gn_sound_hashes_parse(text, &hashes, &err);
    gn_buffer_format(&again, GN_SOUND_HEADER);
    for (size_t i = 0; i < hashes.count; i++) gn_sound_hash_format(hashes.items[i], &again);
    GN_ASSERT(gn_sound_files_agree(text, again.data, &said) == is_read);
    gn_buffer_free(&again);
    gn_buffer_free(&said);
    free(hashes.items);
    free(text);
    return 0;
}
