/* Compiles a tune's text (docs/sound.md). The text is read twice: first to check it and count its
 * notes, and then, when their memory has been taken, to write them. */
#include "core/mem.h"
#include "core/sound/stored.h"
#include "core/sound/tune_words.h"

#define STEPS_PER_BEAT 4
#define DEFAULT_TEMPO 120
#define BRACKET_LIMIT 8

typedef enum Setting {
    DUTY,
    SUSTAIN,
    PAN,
    ATTACK,
    DECAY,
    RELEASE,
    VIBRATO,
    VOLUME,
    SETTINGS
} Setting;

static const struct {
    char name[8];
    int16_t low, high, usual;
} settings[SETTINGS] = {[DUTY] = {"duty", 1, 99, 50},
                        [SUSTAIN] = {"sustain", 0, 100, -1}, /* 100, or 0 after a decay. */
                        [PAN] = {"pan", -GN_PAN_LIMIT, GN_PAN_LIMIT, 0},
                        [ATTACK] = {"attack", 0, GN_TUNE_LONGEST_MS, 0},
                        [DECAY] = {"decay", 0, GN_TUNE_LONGEST_MS, 0},
                        [RELEASE] = {"release", 0, GN_TUNE_LONGEST_MS, 10},
                        [VIBRATO] = {"vibrato", 0, GN_TUNE_VIBRATO_LIMIT, 0},
                        [VOLUME] = {"volume", 0, 100, 100}};

static const char waves[GN_WAVE_COUNT][9] = {"square", "triangle", "saw", "sine", "noise"};

typedef struct Bracket {
    const char *word;
    uint32_t first_note, first_step;
} Bracket;

typedef struct Reader {
    GnTuneWords words;
    GnSound header;
    GnTrack tracks[GN_TUNE_TRACKS];
    GnNote *notes; /* NULL in the first reading. */
    uint32_t note_count;

    /* Of the present track. */
    int32_t values[SETTINGS];
    uint32_t first_note, steps;
    bool can_hold; /* A note or a rest stands just before, with no bracket between. */
    Bracket brackets[BRACKET_LIMIT];
    size_t depth;
} Reader;

static bool read_value(Reader *reader, const char *what, int32_t low, int32_t high, int32_t *out)
{
    gn_tune_next_word(&reader->words);
    return gn_tune_number(&reader->words, reader->words.word, what, low, high, out);
}

static bool read_pace(Reader *reader, bool is_tempo)
{
    int32_t value;
    if (reader->header.pace != 0)
        return gn_tune_fail(&reader->words, "a tune has one `tempo` or one `step`");
    if (is_tempo
            ? !read_value(reader, "tempo", 10, 1000, &value)
            : !read_value(reader, "step", GN_TUNE_SHORTEST_STEP_MS, GN_TUNE_LONGEST_MS, &value))
        return false;
    reader->header.pace =
        is_tempo ? gn_tune_pace(60000 / STEPS_PER_BEAT, value) : gn_tune_pace(value, 1);
    return true;
}

static bool end_track(Reader *reader)
{
    if (reader->depth > 0) {
        reader->words.word = reader->brackets[reader->depth - 1].word;
        return gn_tune_fail(&reader->words, "this bracket is never closed");
    }
    if (reader->header.channels == 0) return true;
    const int32_t *values = reader->values;
    GnTrack *track = &reader->tracks[reader->header.channels - 1];
    int32_t usual_sustain = values[DECAY] > 0 ? 0 : 100;
    track->duty = (uint8_t)values[DUTY];
    track->sustain = (uint8_t)(values[SUSTAIN] < 0 ? usual_sustain : values[SUSTAIN]);
    track->pan = (int8_t)values[PAN];
    track->attack_ms = (uint16_t)values[ATTACK];
    track->decay_ms = (uint16_t)values[DECAY];
    track->release_ms = (uint16_t)values[RELEASE];
    track->vibrato = (uint16_t)values[VIBRATO];
    track->note_count = reader->note_count - reader->first_note;
    if (reader->steps > reader->header.length) reader->header.length = reader->steps;
    return true;
}

static bool read_track(Reader *reader)
{
    if (!end_track(reader)) return false;
    if (reader->header.channels == GN_TUNE_TRACKS)
        return gn_tune_fail(&reader->words, "a tune can have %d tracks", GN_TUNE_TRACKS);
    for (size_t i = 0; i < SETTINGS; i++) reader->values[i] = settings[i].usual;
    reader->first_note = reader->note_count;
    reader->steps = 0;
    reader->can_hold = false;
    gn_tune_next_word(&reader->words);
    for (size_t wave = 0; wave < GN_WAVE_COUNT; wave++) {
        if (!gn_tune_word_is(&reader->words, waves[wave])) continue;
        reader->tracks[reader->header.channels++].wave = (uint8_t)wave;
        return true;
    }
    return gn_tune_reject(&reader->words, "track takes square, triangle, saw, sine or noise");
}

static bool read_setting(Reader *reader, Setting setting)
{
    const char *name = settings[setting].name;
    if (setting != VOLUME && reader->note_count > reader->first_note)
        return gn_tune_fail(&reader->words, "%s holds for a whole track; put it before the notes",
                            name);
    return read_value(reader, name, settings[setting].low, settings[setting].high,
                      &reader->values[setting]);
}

static bool grow(Reader *reader, uint64_t notes, uint64_t steps)
{
    if (reader->note_count + notes > GN_TUNE_NOTE_LIMIT)
        return gn_tune_fail(&reader->words, "a tune can have %d notes and rests, repeats included",
                            GN_TUNE_NOTE_LIMIT);
    if (reader->steps + steps > GN_TUNE_STEP_LIMIT)
        return gn_tune_fail(&reader->words, "a track can last %d steps", GN_TUNE_STEP_LIMIT);
    reader->note_count += (uint32_t)notes;
    reader->steps += (uint32_t)steps;
    return true;
}

static bool open_bracket(Reader *reader)
{
    if (reader->depth == BRACKET_LIMIT)
        return gn_tune_fail(&reader->words, "brackets can stand %d deep", BRACKET_LIMIT);
    reader->brackets[reader->depth++] =
        (Bracket){reader->words.word, reader->note_count, reader->steps};
    reader->can_hold = false;
    return true;
}

static bool close_bracket(Reader *reader)
{
    const GnTuneWords *words = &reader->words;
    int32_t times;
    if (reader->depth == 0) return gn_tune_fail(words, "this bracket was never opened");
    if (words->word[1] != '*') return gn_tune_reject(words, "a repeat ends with its count, as )*4");
    if (!gn_tune_number(words, words->word + 2, "a repeat", 1, GN_TUNE_NOTE_LIMIT, &times))
        return false;
    Bracket bracket = reader->brackets[--reader->depth];
    uint64_t end = reader->note_count, count = end - bracket.first_note, more = times - 1;
    if (!grow(reader, count * more, (reader->steps - bracket.first_step) * more)) return false;
    for (uint64_t i = end; reader->notes && i < reader->note_count; i++)
        reader->notes[i] = reader->notes[i - count];
    reader->can_hold = false;
    return true;
}

/* Reads a name such as c4, f#3 or bb2, and moves past it. Returns its key, or else GN_NOTE_REST. */
static uint8_t read_key(const char **at)
{
    static const uint8_t semitones[] = {9, 11, 0, 2, 4, 5, 7}; /* From a to g. */
    const char *text = *at;
    int32_t letter = (*text++ | ('a' - 'A')) - 'a';
    if (letter < 0 || letter >= (int32_t)GN_COUNT(semitones)) return GN_NOTE_REST;
    int32_t key = semitones[letter];
    if (*text == '#' || *text == 'b') key += *text++ == '#' ? 1 : -1;
    if (*text < '0' || *text > '9') return GN_NOTE_REST;
    key += (*text++ - '0' + 1) * 12;
    if (key < GN_NOTE_LOWEST_KEY || key > GN_NOTE_HIGHEST_KEY) return GN_NOTE_REST;
    *at = text;
    return (uint8_t)key;
}

/* A note, a slide, a rest or a hold, with its length. */
static bool read_note(Reader *reader)
{
    const GnTuneWords *words = &reader->words;
    const char *at = words->word;
    bool holds = *at == '-', has_key = !holds && *at != '.';
    GnNote note = {.volume = (uint8_t)reader->values[VOLUME]};
    if (has_key)
        note.key = note.last_key = read_key(&at);
    else
        at++;
    if (note.key != GN_NOTE_REST && *at == '>') {
        at++;
        note.last_key = read_key(&at);
    }
    if ((has_key && note.last_key == GN_NOTE_REST) || (at < words->end && *at != ':'))
        return gn_tune_reject(words, "expected a note from c0 to b8, such as f#4, bb2:4 or c4>c5, "
                                     "or a setting such as volume or decay");
    int32_t steps = 1;
    if (at < words->end &&
        !gn_tune_number(words, at + 1, "a length", 1, GN_TUNE_STEP_LIMIT, &steps))
        return false;
    if (holds && !reader->can_hold)
        return gn_tune_fail(words, "- holds the note before it, and there is none; . is a rest");
    if (!grow(reader, !holds, steps)) return false;
    reader->can_hold = true;
    if (!reader->notes) return true;
    if (!holds) reader->notes[reader->note_count - 1] = note;
    reader->notes[reader->note_count - 1].steps += steps;
    return true;
}

static bool read_word(Reader *reader)
{
    const GnTuneWords *words = &reader->words;
    if (gn_tune_word_is(words, "tempo")) return read_pace(reader, true);
    if (gn_tune_word_is(words, "step")) return read_pace(reader, false);
    if (gn_tune_word_is(words, "track")) return read_track(reader);
    if (reader->header.channels == 0)
        return gn_tune_reject(words, "a tune starts with tempo, step or track");
    for (Setting setting = 0; setting < SETTINGS; setting++) {
        if (gn_tune_word_is(words, settings[setting].name)) return read_setting(reader, setting);
    }
    if (*words->word == '(') return open_bracket(reader);
    return *words->word == ')' ? close_bracket(reader) : read_note(reader);
}

static bool read_tune(Reader *reader, GnTuneWords words, GnNote *notes)
{
    *reader = (Reader){.words = words, .header.kind = GN_SOUND_TUNE, .notes = notes};
    while (gn_tune_next_word(&reader->words)) {
        if (!read_word(reader)) return false;
    }
    if (!end_track(reader)) return false;
    if (reader->header.pace == 0)
        reader->header.pace = gn_tune_pace(60000 / STEPS_PER_BEAT, DEFAULT_TEMPO);
    return reader->note_count > 0 ||
           gn_tune_fail(&reader->words, "there are no notes; the least tune is `track square c4`");
}

const GnSound *gn_sound_compile(GnArena *arena, const char *name, const char *text, GnError *err)
{
    GnTuneWords words = {name, text, err, text, text};
    Reader reader;
    if (!read_tune(&reader, words, NULL)) return NULL;
    size_t tracks_size = reader.header.channels * sizeof(GnTrack);
    size_t size = sizeof(GnSound) + tracks_size + reader.note_count * sizeof(GnNote);
    GnSound *tune = gn_arena_alloc(arena, size);
    if (!tune) {
        gn_error_set(err, "%s: no room in the arena for %zu bytes", name, size);
        return NULL;
    }
    GnTrack *tracks = (GnTrack *)(tune + 1);
    read_tune(&reader, words, (GnNote *)(tracks + reader.header.channels));
    *tune = reader.header;
    memcpy(tracks, reader.tracks, tracks_size);
    return tune;
}
