/* The player's arguments, with which a test starts where it matters. */
#include "gnista/syscall.h"
#include "stage/scene.h"

#define USAGE "the player takes --scene NAME and --seed N"

/* NULL past the last one. */
static const char *argument(int64_t index)
{
    return (const char *)(intptr_t)gn_syscall(GN_CALL_ARGV, index, 0, 0, 0, 0);
}

/* It has the range of "seed" in game.json. */
static bool read_seed(const char *text, uint32_t *out)
{
    bool is_negative = *text == '-';
    const char *digits = text + is_negative, *at = digits;
    int64_t limit = (int64_t)INT32_MAX + is_negative, size = 0;
    while (*at >= '0' && *at <= '9' && size <= limit) size = size * 10 + (*at++ - '0');
    *out = (uint32_t)(is_negative ? -size : size);
    return at > digits && *at == '\0' && size <= limit;
}

static bool take_option(GnStage *stage, const char *option, const char *value, GnError *err)
{
    bool is_scene = gn_string_equal(option, "--scene");
    if (!is_scene && !gn_string_equal(option, "--seed"))
        return gn_fail(err, "unknown argument '%s': " USAGE, option);
    if (!value) return gn_fail(err, "%s lacks its value: " USAGE, option);
    if (is_scene) {
        stage->next = gn_find(stage->game->scenes, gn_name_key(value));
        return stage->next || gn_fail(err, "--scene: the game has no scene '%s'", value);
    }
    if (!read_seed(value, &stage->seed))
        return gn_fail(err, "--seed takes a whole number of 32 bits, not '%s'", value);
    stage->streams[0].random = gn_random_seed(stage->seed, 0);
    return true;
}

bool gn_stage_take_arguments(GnStage *stage, GnError *err)
{
    int64_t count = gn_syscall(GN_CALL_ARGC, 0, 0, 0, 0, 0);
    for (int64_t i = 1; i < count; i += 2) {
        const char *option = argument(i);
        if (!option) return gn_fail(err, "the heap has no room for the arguments");
        if (!take_option(stage, option, argument(i + 1), err)) return false;
    }
    return true;
}
