#include "capture/sound/hashes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "capture/machine/plan.h"

#define BLOCK_LIMIT (64 * GN_COUNT_LIMIT)
#define LINE_LIMIT 128
#define PEAK_LIMIT 32768

GnSoundHash gn_sound_hash(const GnCardBlock *block)
{
    GnSoundHash line = {block->number, XXH3_64bits(block->samples, sizeof block->samples), 0};
    for (size_t i = 0; i < GN_CARD_BLOCK_FRAMES; i++)
        line.peak = gn_max(line.peak, gn_max(abs(block->samples[i][0]), abs(block->samples[i][1])));
    return line;
}

void gn_sound_hash_format(GnSoundHash hash, GnBuffer *out)
{
    gn_buffer_format(out, "%" PRId64 " %016" PRIx64 " %d\n", hash.block, hash.hash, hash.peak);
}

static bool parse_line(const char *line, GnSoundHash *out)
{
    char block[20], hash[20], peak[8], more;
    if (sscanf(line, " %18[0-9]%*[ \t]%17[0-9a-fA-F]%*[ \t]%6[0-9] %c", block, hash, peak, &more) !=
        3)
        return false;
    *out = (GnSoundHash){strtoll(block, NULL, 10), strtoull(hash, NULL, 16),
                         (int32_t)strtol(peak, NULL, 10)};
    return strlen(hash) == 16 && out->block <= BLOCK_LIMIT && out->peak > 0 &&
           out->peak <= PEAK_LIMIT;
}

static bool is_header(const char *line)
{
    char version[8], more;
    return sscanf(line, " gnista-sound %7s %c", version, &more) == 1 && strcmp(version, "1") == 0;
}

/* Returns what is wrong with the line, or NULL. */
static const char *take_line(const char *line, bool is_first, GnSoundHashes *out)
{
    GnSoundHash hash;
    if (is_first) return is_header(line) ? NULL : "this gnista reads `gnista-sound 1`";
    if (!parse_line(line, &hash)) return "expected a block's number, its hash and its peak";
    if (out->count > 0 && hash.block <= out->items[out->count - 1].block)
        return "the blocks are out of order";
    gn_list_push(out, hash);
    return NULL;
}

bool gn_sound_hashes_parse(const char *text, GnSoundHashes *out, GnError *err)
{
    bool is_first = true;
    for (size_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        char line[LINE_LIMIT];
        snprintf(line, sizeof line, "%.*s", length < sizeof line ? (int)length : 0, text);
        if (strspn(text, " \t") < length) {
            const char *fault = take_line(line, is_first, out);
            is_first = false;
            if (fault) {
                free(out->items);
                *out = (GnSoundHashes){0};
                return gn_fail(err, GN_SOUND_FILE ":%zu: %s", number, fault);
            }
        }
        text += length + (text[length] == '\n');
    }
    return !is_first || gn_fail(err, GN_SOUND_FILE ": the file is empty");
}

static int by_block(const void *a, const void *b)
{
    int64_t left = ((const GnSoundHash *)a)->block, right = ((const GnSoundHash *)b)->block;
    return (left > right) - (left < right);
}

GnSoundHash gn_sound_hashes_at(const GnSoundHashes *hashes, int64_t block)
{
    GnSoundHash silent = {.block = block};
    const GnSoundHash *found =
        hashes->count > 0 ? bsearch(&silent, hashes->items, hashes->count, sizeof silent, by_block)
                          : NULL;
    return found ? *found : silent;
}

GnSoundChange gn_sound_hashes_compare(const GnSoundHashes *expected, const GnSoundHashes *actual)
{
    const GnSoundHash past_the_end = {.block = INT64_MAX};
    GnSoundChange change = {0};
    for (size_t e = 0, a = 0; e < expected->count || a < actual->count;) {
        GnSoundHash wanted = e < expected->count ? expected->items[e] : past_the_end;
        GnSoundHash played = a < actual->count ? actual->items[a] : past_the_end;
        if (wanted.block != played.block || wanted.hash != played.hash) {
            change.last = wanted.block < played.block ? wanted.block : played.block;
            if (change.count++ == 0) change.first = change.last;
        }
        e += wanted.block <= played.block;
        a += played.block <= wanted.block;
    }
    return change;
}

double gn_sound_seconds(int64_t block)
{
    return (double)block * GN_CARD_BLOCK_FRAMES / GN_CARD_RATE;
}

static void describe(const GnSoundHashes *expected, const GnSoundHashes *actual,
                     GnSoundChange change, GnBuffer *text)
{
    const char *how = gn_sound_hashes_at(expected, change.first).peak == 0 ? "the golden is silent"
                      : gn_sound_hashes_at(actual, change.first).peak == 0
                          ? "the run is silent"
                          : "its samples have changed";
    gn_buffer_format(text, "the sound differs from %.3f s on (block %" PRId64 "), where %s; ",
                     gn_sound_seconds(change.first), change.first, how);
    if (change.count == 1)
        gn_buffer_format(text, "no later block differs\n");
    else
        gn_buffer_format(text, "%zu blocks differ, up to %.3f s\n", change.count,
                         gn_sound_seconds(change.last + 1));
}

bool gn_sound_files_agree(const char *expected, const char *actual, GnBuffer *text)
{
    if (!expected && !actual) return true;
    if (!expected || !actual) {
        gn_buffer_format(
            text, "%s\n",
            actual ? "the scenario has `sound on`, and the golden has no " GN_SOUND_FILE
                   : "the golden has a " GN_SOUND_FILE ", and the scenario has no `sound on`");
        return false;
    }
    GnSoundHashes wanted = {0}, played = {0};
    GnError err;
    bool is_read = gn_sound_hashes_parse(expected, &wanted, &err) &&
                   gn_sound_hashes_parse(actual, &played, &err);
    GnSoundChange change = gn_sound_hashes_compare(&wanted, &played);
    if (!is_read)
        gn_buffer_format(text, "the golden is damaged: %s\n", err.message);
    else if (change.count > 0)
        describe(&wanted, &played, change, text);
    free(wanted.items);
    free(played.items);
    return is_read && change.count == 0;
}
