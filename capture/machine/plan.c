/* The tables behind a plan: releases and calls. */
#include "capture/machine/plan.h"

#include "core/mem.h"
#include "gnista/bytes.h"

#define KIB ((size_t)1024)

static const struct {
    const char *name;
    int32_t since;
} calls[GN_CALL_LIMIT] = {
#define ROW(constant, name, number, since) [number] = {name, since},
    GN_CALLS(ROW)
#undef ROW
};

const GnReleaseFacts *gn_release_facts(GnRelease release)
{
    static const GnReleaseFacts old = {"0.2", {1024, 760}, 8192 * KIB, 4 * KIB, 64 * KIB};
    static const GnReleaseFacts new = {"0.7", {1024, 768}, 32768 * KIB, 64 * KIB, 256 * KIB};
    return release == GN_RELEASE_0_2 ? &old : &new;
}

GnSettings gn_settings_default(void)
{
    return (GnSettings){.release = GN_RELEASE_0_7,
                        .window = {512, 752},
                        .screen = gn_release_facts(GN_RELEASE_0_7)->screen};
}

bool gn_settings_add_argument(GnSettings *settings, const char *word)
{
    GnArguments *arguments = &settings->arguments;
    size_t size = gn_string_length(word) + 1;
    if (size > sizeof arguments->words - (size_t)arguments->size) return false;
    memcpy(arguments->words + arguments->size, word, size);
    arguments->size += (int32_t)size;
    arguments->count++;
    return true;
}

size_t gn_settings_heap_bytes(const GnSettings *settings)
{
    const GnReleaseFacts *facts = gn_release_facts(settings->release);
    int32_t extra_pixels = settings->screen.width * settings->screen.height -
                           facts->screen.width * facts->screen.height;
    return facts->heap_bytes + gn_align_up((size_t)gn_max(extra_pixels, 0) * 4, 4096);
}

const char *gn_call_name(int64_t number)
{
    return number >= 0 && number < GN_CALL_LIMIT ? calls[number].name : NULL;
}

bool gn_call_exists(int64_t number, GnRelease release)
{
    return gn_call_name(number) && calls[number].since <= (int32_t)release;
}

bool gn_event_precedes(const GnEvent *a, const GnEvent *b)
{
    return a->at != b->at ? a->at < b->at : a->line < b->line;
}
