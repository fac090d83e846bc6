/* Making, measuring and checking a sound's bytes. */
#include "core/sound/stored.h"

#include "core/mem.h"

static bool within(uint64_t value, uint64_t low, uint64_t high)
{
    return value >= low && value <= high;
}

static bool is_recording(const GnSound *sound)
{
    return (sound->kind == GN_SOUND_EXACT || sound->kind == GN_SOUND_PACKED) && sound->length > 0 &&
           within(sound->channels, 1, 2) &&
           within(sound->pace, GN_SOUND_LOWEST_RATE, GN_SOUND_HIGHEST_RATE);
}

/* Any data of the right size is safe to play as a recording. A tune's notes are checked too. */
static bool is_tune(const GnSound *sound, size_t size)
{
    return sound->kind == GN_SOUND_TUNE && within(sound->channels, 1, GN_TUNE_TRACKS) &&
           size >= sizeof *sound + sound->channels * sizeof(GnTrack) &&
           within(sound->length, 1, GN_TUNE_STEP_LIMIT) &&
           within(sound->pace, gn_tune_pace(GN_TUNE_SHORTEST_STEP_MS, 1),
                  gn_tune_pace(GN_TUNE_LONGEST_MS, 1));
}

static bool is_track(const GnTrack *track)
{
    return track->wave < GN_WAVE_COUNT && within(track->duty, 1, 99) && track->sustain <= 100 &&
           track->pan >= -GN_PAN_LIMIT && track->pan <= GN_PAN_LIMIT &&
           track->vibrato <= GN_TUNE_VIBRATO_LIMIT;
}

static bool is_note(const GnNote *note)
{
    return note->key <= GN_NOTE_HIGHEST_KEY && note->last_key <= GN_NOTE_HIGHEST_KEY &&
           note->volume <= 100 && within(note->steps, 1, GN_TUNE_STEP_LIMIT);
}

static bool check_tracks(const GnSound *tune)
{
    const GnTrack *tracks = gn_sound_data(tune);
    const GnNote *note = (const GnNote *)(tracks + tune->channels);
    for (uint32_t t = 0; t < tune->channels; t++) {
        if (!is_track(&tracks[t])) return false;
        for (uint32_t n = 0; n < tracks[t].note_count; n++) {
            if (!is_note(note++)) return false;
        }
    }
    return true;
}

GnBytes gn_sound_bytes(const GnSound *sound)
{
    size_t size = 0, length = sound->length;
    if (sound->kind == GN_SOUND_EXACT) {
        size = length * sound->channels * sizeof(int16_t);
    } else if (sound->kind == GN_SOUND_PACKED) {
        size_t packets = (length + GN_PACKET_FRAMES - 1) / GN_PACKET_FRAMES;
        size = packets * sound->channels * sizeof(GnSoundPacket);
    } else {
        const GnTrack *tracks = gn_sound_data(sound);
        for (uint32_t t = 0; t < sound->channels; t++)
            size += sizeof(GnTrack) + tracks[t].note_count * sizeof(GnNote);
    }
    return (GnBytes){(const uint8_t *)sound, sizeof *sound + size};
}

const GnSound *gn_sound_open(GnBytes bytes)
{
    if (bytes.size < sizeof(GnSound) || (uintptr_t)bytes.data % sizeof(uint32_t) != 0) return NULL;
    const GnSound *sound = (const GnSound *)bytes.data;
    if (!is_recording(sound) && !is_tune(sound, bytes.size)) return NULL;
    if (gn_sound_bytes(sound).size != bytes.size) return NULL;
    return sound->kind != GN_SOUND_TUNE || check_tracks(sound) ? sound : NULL;
}

const GnSound *gn_sound_from_samples(GnArena *arena, const int16_t *samples, size_t frames,
                                     int32_t channels, int32_t rate)
{
    GnSound header = {GN_SOUND_EXACT, (uint32_t)channels, (uint32_t)frames, (uint32_t)rate};
    if (frames > UINT32_MAX || !is_recording(&header)) return NULL;
    size_t size = frames * header.channels * sizeof *samples;
    GnSound *sound = gn_arena_alloc(arena, sizeof header + size);
    if (!sound) return NULL;
    *sound = header;
    memcpy(sound + 1, samples, size);
    return sound;
}

int64_t gn_sound_frames(const GnSound *sound)
{
    if (!sound) return 0;
    int64_t length = sound->length;
    return sound->kind == GN_SOUND_TUNE ? length * sound->pace / 256
                                        : length * GN_SOUND_RATE / sound->pace;
}
