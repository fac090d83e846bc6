/* Writing and reading manifests. Lines may stand in any order, but no frame may be missing or
 * repeated: a damaged golden must not read as a shorter one. */
#include "capture/golden/manifest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "capture/image/image.h"
#include "capture/scenario/scenario.h"
#include "support/decode.h"
#include "support/file.h"

#define HASH_DIGITS 16

static GnLabel number_with_part(const GnFrame *frame, int digits)
{
    GnLabel label;
    int length = snprintf(label.text, sizeof label.text, "%0*" PRId64, digits, frame->number);
    if (frame->part) snprintf(label.text + length, sizeof label.text - length, ".%d", frame->part);
    return label;
}

GnLabel gn_frame_name(const GnFrame *frame)
{
    return number_with_part(frame, 1);
}

GnLabel gn_frame_stem(const GnFrame *frame)
{
    return number_with_part(frame, 6);
}

GnLabel gn_frame_line(const GnFrame *frame)
{
    GnLabel line;
    snprintf(line.text, sizeof line.text, "%.31s %" PRId64 " %dx%d %016" PRIx64 "%s%.63s\n",
             gn_frame_name(frame).text, frame->tick, frame->size.width, frame->size.height,
             frame->hash, frame->mark[0] ? " " : "", frame->mark);
    return line;
}

bool gn_frame_same_picture(const GnFrame *a, const GnFrame *b)
{
    return a->hash == b->hash && a->size.width == b->size.width && a->size.height == b->size.height;
}

bool gn_frame_equal(const GnFrame *a, const GnFrame *b)
{
    return gn_frame_same_picture(a, b) && a->number == b->number && a->part == b->part &&
           a->tick == b->tick && strcmp(a->mark, b->mark) == 0;
}

bool gn_manifest_equal(const GnManifest *a, const GnManifest *b)
{
    if (a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++) {
        if (!gn_frame_equal(&a->items[i], &b->items[i])) return false;
    }
    return true;
}

void gn_manifest_format(const GnManifest *manifest, GnBuffer *out)
{
    gn_buffer_format(out, GN_MANIFEST_HEADER);
    for (size_t i = 0; i < manifest->count; i++) {
        GnLabel line = gn_frame_line(&manifest->items[i]);
        gn_buffer_add(out, line.text, strlen(line.text));
    }
}

void gn_manifest_free(GnManifest *manifest)
{
    free(manifest->items);
    *manifest = (GnManifest){0};
}

typedef struct Line {
    GnFrame frame;
    GnPlace place;
} Line;

typedef GN_LIST(Line) Lines;

static bool read_hash_and_mark(GnWords *words, GnFrame *frame)
{
    const char *word = gn_words_peek(words);
    if (strspn(word, "0123456789abcdefABCDEF") != HASH_DIGITS || word[HASH_DIGITS] != '\0')
        return gn_words_fail(words, words->place, "a hash has %d hex digits, unlike '%.80s'",
                             HASH_DIGITS, word);
    frame->hash = strtoull(word, NULL, 16);
    gn_words_skip(words);
    if (!words->has_word) return true;

    word = gn_words_peek(words);
    if (gn_mark_fault(word))
        return gn_words_fail(words, words->place, "'%.80s' cannot be a mark: %s", word,
                             gn_mark_fault(word));
    memcpy(frame->mark, word, strlen(word));
    gn_words_skip(words);
    return true;
}

static bool read_frame(GnWords *words, Lines *lines)
{
    if (strspn(gn_words_peek(words), "<=>|") >= 7)
        return gn_words_fail(words, words->place,
                             "this is a merge conflict; `gnista accept` writes the file afresh");
    Line line = {.place = words->place};
    GnFrame *frame = &line.frame;
    int64_t part = 0;
    bool partial = gn_words_split(words, ".");
    bool ok = gn_words_number(words, "the frame", 0, GN_COUNT_LIMIT, &frame->number) &&
              (!partial || gn_words_number(words, "the partial frame", 1, INT32_MAX - 1, &part)) &&
              gn_words_number(words, "the tick", 0, INT64_MAX, &frame->tick) &&
              gn_words_size(words, GN_IMAGE_SIDE_LIMIT, &frame->size.width, &frame->size.height) &&
              read_hash_and_mark(words, frame);
    frame->part = (int32_t)part;
    if (ok) gn_list_push(lines, line);
    return ok;
}

static bool read_version(GnWords *words)
{
    GnPlace place = words->place;
    int64_t version;
    if (!gn_words_number(words, "the format's version", 1, INT32_MAX, &version)) return false;
    return version == 1 ||
           gn_words_fail(words, place, "format version %" PRId64 " needs a newer gnista", version);
}

/* A whole frame follows its partial ones. */
static int compare_lines(const void *a, const void *b)
{
    const Line *x = a, *y = b;
    if (x->frame.number != y->frame.number) return x->frame.number < y->frame.number ? -1 : 1;
    if (x->frame.part == y->frame.part) return x->place.line - y->place.line;
    return (uint32_t)x->frame.part - 1 < (uint32_t)y->frame.part - 1 ? -1 : 1;
}

static bool put_in_order(GnWords *words, Lines *lines, GnManifest *out)
{
    if (lines->count > 1) qsort(lines->items, lines->count, sizeof(Line), compare_lines);
    GnFrame next = {.number = 0, .part = 1};
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        const GnFrame *frame = &line->frame;
        if (i > 0 && line[-1].frame.number == frame->number && line[-1].frame.part == frame->part)
            return gn_words_fail(words, line->place, "frame %s is already on line %d",
                                 gn_frame_name(frame).text, line[-1].place.line);
        if (frame->number != next.number) next.part = 0;
        if (frame->number != next.number || (frame->part && frame->part != next.part))
            return gn_words_fail(words, line->place, "frame %s is missing before this line",
                                 gn_frame_name(&next).text);
        next.number += frame->part == 0;
        next.part = frame->part + 1;
        gn_list_push(out, *frame);
    }
    return true;
}

bool gn_manifest_parse(const char *path, GnBytes file, GnManifest *out, GnError *err)
{
    *out = (GnManifest){0};
    GnBuffer text = {0};
    if (!gn_text_decode(path, file, &text, err)) return false;

    GnWords words = {.path = path, .rest = text.data, .err = err};
    Lines lines = {0};
    bool ok = true, has_header = strcasestr(text.data, "gnista-frames") != NULL,
         seen_header = false;
    while (has_header && ok && gn_words_next_line(&words)) {
        bool is_header = !seen_header && gn_words_accept(&words, "gnista-frames");
        ok = is_header ? read_version(&words) : read_frame(&words, &lines);
        seen_header |= is_header;
    }
    if (!seen_header)
        gn_words_error(&words, (GnPlace){1, 1, NULL},
                       "this is not a manifest: it lacks the line `gnista-frames 1`");
    ok = !words.failed && put_in_order(&words, &lines, out);
    if (!ok) gn_manifest_free(out);
    free(lines.items);
    gn_buffer_free(&words.word);
    gn_buffer_free(&text);
    return ok;
}

bool gn_manifest_read(const char *path, GnManifest *out, GnError *err)
{
    *out = (GnManifest){0};
    GnBuffer file = {0};
    bool ok = gn_file_read(path, GN_MANIFEST_FILE_LIMIT, &file, err) &&
              gn_manifest_parse(path, gn_buffer_bytes(&file), out, err);
    gn_buffer_free(&file);
    return ok;
}
