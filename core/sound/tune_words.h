/* A tune's text as a row of words, each of which knows its place for errors. */
#ifndef GN_CORE_SOUND_TUNE_WORDS_H
#define GN_CORE_SOUND_TUNE_WORDS_H

#include "gnista/errors.h"

typedef struct GnTuneWords {
    const char *name, *text;
    GnError *err;
    const char *word, *end; /* The present word. Both start at `text`. */
} GnTuneWords;

/* Moves to the next word, past spaces, bar lines and comments. False at the end of the text. A
 * round bracket starts a word, and "(" also ends it. */
bool gn_tune_next_word(GnTuneWords *words);

/* Whether the present word is this one, in either case. */
bool gn_tune_word_is(const GnTuneWords *words, const char *text);

/* Reads from `at` to the word's end as a whole number from `low` to `high`. The error says that
 * `what` takes one. */
bool gn_tune_number(const GnTuneWords *words, const char *at, const char *what, int32_t low,
                    int32_t high, int32_t *out);

/* Sets an error at the present word, and returns false. */
bool gn_tune_fail(const GnTuneWords *words, const char *format, ...) GN_PRINTF(2, 3);

/* gn_tune_fail for a word that is not what was `expected`. */
bool gn_tune_reject(const GnTuneWords *words, const char *expected);

#endif
