/* sounds/: each tune and recording in it, named by its path less the suffix. */
#include <string.h>

#include "core/sound/stored.h"
#include "support/decode.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/pack/pack.h"
#include "tools/pack/packer.h"
#include "tools/pack/sound_encode.h"

#define TUNE_FILE_LIMIT ((size_t)1 << 20)
#define TUNE_BYTES_LIMIT (1024 + GN_TUNE_NOTE_LIMIT * sizeof(GnNote))

static const GnAssetKind sound_files = {"sound", "sounds", {".tune", ".wav", ".flac", ".ogg"}};

static bool compile_tune(const char *path, GnBytes file, GnBuffer *out, GnError *err)
{
    GnBuffer text = {0};
    if (!gn_text_decode(path, file, &text, err)) return false;
    void *memory = gn_heap_alloc(TUNE_BYTES_LIMIT, 1);
    GnArena arena = gn_arena_over(memory, TUNE_BYTES_LIMIT);
    const GnSound *tune = gn_sound_compile(&arena, path, gn_buffer_text(&text), err);
    if (tune) gn_buffer_add(out, tune, gn_sound_bytes(tune).size);
    free(memory);
    gn_buffer_free(&text);
    return tune != NULL;
}

static bool convert_recording(const char *path, GnBytes file, GnBuffer *out, GnError *err)
{
    GnAudio audio;
    if (!gn_audio_decode(path, file, &audio, err)) return false;
    gn_audio_resample(&audio);
    gn_sound_encode(&audio, out);
    free(audio.samples);
    return true;
}

bool gn_pack_sound_file(const char *path, GnBuffer *out, GnError *err)
{
    bool is_tune = gn_path_has_suffix(path, ".tune");
    GnBuffer file = {0};
    bool ok = gn_file_read(path, is_tune ? TUNE_FILE_LIMIT : GN_AUDIO_FILE_LIMIT, &file, err) &&
              (is_tune ? compile_tune : convert_recording)(path, gn_buffer_bytes(&file), out, err);
    gn_buffer_free(&file);
    return ok;
}

static bool write_sound(GnPacker *packer, const char *file, GnSoundRecord *record)
{
    char *inner = gn_pack_own(packer, gn_path_join(sound_files.folder, file));
    const char *path = gn_pack_own(packer, gn_path_join(packer->folder, inner));
    const char *name =
        gn_pack_own(packer, gn_heap_format("%.*s", (int)(strrchr(file, '.') - file), file));
    if (gn_pack_has_name(packer, GN_NAME_SOUND, name))
        return gn_fail(packer->err,
                       "%s: another file is the sound '%s' already; rename or remove one", path,
                       name);
    GnBuffer bytes = {0};
    bool ok = gn_pack_name(packer, GN_NAME_SOUND, path, name, &record->key) &&
              gn_pack_check_file(packer, path) && gn_pack_sound_file(path, &bytes, packer->err);
    if (ok) gn_pack_copy(packer, record->bytes, bytes.data, bytes.size);
    gn_buffer_free(&bytes);
    return ok && gn_pack_fits(packer);
}

bool gn_pack_sounds(GnPacker *packer)
{
    /* A game whose scripts play nothing may keep what it likes in that folder. */
    if (packer->scripts.count > 0 && !(packer->features & GN_FEATURE_SOUND)) return true;
    GnStrings files = {0};
    bool ok = gn_pack_list_files(packer, &sound_files, &files);
    if (ok && files.count > 0) {
        GnSoundRecord *records =
            gn_pack_items(packer, packer->extras->sounds, GnSoundRecord, files.count);
        for (size_t i = 0; ok && i < files.count; i++)
            ok = write_sound(packer, files.items[i], &records[i]);
    }
    gn_strings_free(&files);
    return ok;
}
