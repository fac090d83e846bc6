/* `file PATH HEX`: a file that the scenario itself holds, so that a bug report is one file. */
#include <ctype.h>
#include <string.h>

#include "capture/machine/files.h"
#include "capture/scenario/reader_internal.h"

static bool is_resolved(const char *path)
{
    for (size_t length;; path += length + 1) {
        length = strcspn(path, "/");
        if (length == 0 || (length == 2 && path[0] == '.' && path[1] == '.')) return false;
        if (path[length] == '\0') return true;
    }
}

static int digit_value(char digit)
{
    return isdigit((uint8_t)digit) ? digit - '0' : tolower((uint8_t)digit) - 'a' + 10;
}

static bool read_bytes(GnWords *words, GnBuffer *out)
{
    for (; words->has_word && !words->failed; gn_words_skip(words)) {
        const char *hex = gn_words_peek(words);
        size_t length = strlen(hex);
        if (length % 2 != 0 || strspn(hex, "0123456789abcdefABCDEF") != length)
            return gn_words_fail(words, words->place,
                                 "a file's bytes are pairs of hex digits, not '%.80s'", hex);
        uint8_t *bytes = gn_buffer_extend(out, length / 2);
        for (size_t i = 0; i < length / 2; i++)
            bytes[i] = (uint8_t)(digit_value(hex[2 * i]) << 4 | digit_value(hex[2 * i + 1]));
    }
    return !words->failed;
}

bool gn_scenario_read_file(GnScenarioReader *reader)
{
    GnWords *words = &reader->words;
    GnSaves *files = &reader->scenario->held_files;
    const char *path = gn_words_peek(words);
    if (!is_resolved(path) || strlen(path) >= GN_FILE_PATH_CAPACITY)
        return gn_words_fail(words, words->place,
                             "write `file PATH HEX`, with a path from the root such as "
                             "saves/1.sav, of at most %d bytes; a folder is named by `files`",
                             GN_FILE_PATH_CAPACITY - 1);
    if (!gn_saves_find(files, path)) gn_saves_put(files, path, &(GnBytes){NULL, 0});
    if (files->count > GN_HELD_FILE_LIMIT)
        return gn_words_fail(words, words->place, "the limit is %d files", GN_HELD_FILE_LIMIT);
    GnSavedFile *file = &files->items[gn_saves_find(files, path) - files->items];
    gn_words_skip(words);
    return read_bytes(words, &file->contents);
}
