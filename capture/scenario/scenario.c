/* A scenario's life cycle, and the names that it uses. */
#include "capture/scenario/scenario.h"

#include <string.h>
#include <strings.h>

#include "gnista/keys.h"

void gn_scenario_free(GnScenario *scenario)
{
    free(scenario->path);
    free(scenario->game);
    free(scenario->command);
    gn_strings_free(&scenario->sdl);
    free(scenario->files);
    free(scenario->events.items);
    *scenario = (GnScenario){0};
}

static int compare_events(const void *a, const void *b)
{
    return gn_event_precedes(b, a) - gn_event_precedes(a, b);
}

void gn_scenario_sort(GnScenario *scenario)
{
    if (scenario->events.count > 1)
        qsort(scenario->events.items, scenario->events.count, sizeof(GnEvent), compare_events);
}

const char *gn_rule_name(GnRule rule)
{
#define NAME(constant, name) name,
    static const char *const names[] = {GN_RULES(NAME)};
#undef NAME
    return names[rule];
}

const char *gn_key_name(int32_t code)
{
#define NAME(constant, name, number) [number] = (name),
    static const char *const names[GN_KEY_LIMIT] = {GN_KEYS(NAME)};
#undef NAME
    return code >= 0 && code < GN_KEY_LIMIT ? names[code] : NULL;
}

const char *gn_mark_fault(const char *name)
{
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (length == 0 || name[length] != '\0')
        return "a name has ASCII letters, digits, _ and - only";
    if (length >= GN_NAME_CAPACITY) return "a name has at most 63 characters";
    if (strcasecmp(name, "first") == 0 || strcasecmp(name, "last") == 0)
        return "goldens use that name for a picture of their own";
    return NULL;
}
