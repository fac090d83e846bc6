/* Reads decoded text as lines of words, for scenarios and manifests. Any kind of space parts words,
 * `#` starts a comment, and double quotes hold a word together, with \" and \\ inside them.
 * Functions that fail have set the error to `path:line:column: message`. */
#ifndef GN_SUPPORT_WORDS_H
#define GN_SUPPORT_WORDS_H

#include "gnista/buffer.h"
#include "gnista/errors.h"

typedef struct GnPlace {
    int32_t line, column; /* From 1; columns count characters. */
    const char *path;     /* NULL, unless it is in another file than the one that is being read. */
} GnPlace;

/* A place's line in the file that is being read; 0 if it is in another. */
static inline int32_t gn_place_own_line(GnPlace place)
{
    return place.path ? 0 : place.line;
}

/* Start as {.path, .rest = text, .err}, and free `word` at the end. */
typedef struct GnWords {
    const char *path;
    const char *rest; /* What follows the current word. */
    GnError *err;
    bool failed;
    GnPlace failed_at;
    GnBuffer word;          /* The current word, without its quotes. */
    bool has_word;          /* False at the end of a line. */
    const char *word_start; /* Where the current word stands in the text. */
    GnPlace place;          /* Of the current word, or of the line's end. */
    int32_t rest_column;
} GnWords;

/* Moves to the first word of the next line that has one. The current line must be used up. False
 * at the end of the text, or on failure. */
bool gn_words_next_line(GnWords *words);

/* Moves to the next word of the line. */
void gn_words_skip(GnWords *words);

/* The current word; "" at the end of a line. */
const char *gn_words_peek(const GnWords *words);

/* Takes the current word if it is `keyword` in any letter case. */
bool gn_words_accept(GnWords *words, const char *keyword);

/* Takes one of `count` words, of which NULL ones are left out, and gives its index. Otherwise it
 * fails with the nearest of them; `what` is a noun such as "setting". */
bool gn_words_choose(GnWords *words, const char *what, const char *const *choices, size_t count,
                     size_t *index);

/* Takes a whole number from `low` to `high`; `what` is a phrase such as "the width". */
bool gn_words_number(GnWords *words, const char *what, int64_t low, int64_t high, int64_t *value);

/* Cuts the current word in two at the first of `separators` inside it, if it holds one. The part
 * before stays current, and the part after comes next. */
bool gn_words_split(GnWords *words, const char *separators);

/* Takes `W H` or `WxH`, each from 1 to `limit`. */
bool gn_words_size(GnWords *words, int32_t limit, int32_t *width, int32_t *height);

/* Takes the rest of the line as it stands, from the current word on, but with plain spaces outside
 * quotes. The result is for free(). */
char *gn_words_rest(GnWords *words);

/* Sets the error, unless one is set. */
void gn_words_error(GnWords *words, GnPlace place, const char *format, ...) GN_PRINTF(3, 4);

/* Sets the error and yields false. */
#define gn_words_fail(...) (gn_words_error(__VA_ARGS__), false)

/* Adds `word` to `out` so that it reads back as one word. */
void gn_words_quote(GnBuffer *out, const char *word);

#endif
