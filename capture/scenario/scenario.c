/* A scenario's life cycle, and the names that it uses. */
#include "capture/scenario/scenario.h"

#include <string.h>
#include <strings.h>

#include "gnista/keys.h"

const GnTraits gn_traits_game = {"game", .has_clock = true, .has_heap = true};
const GnTraits gn_traits_command = {"command", .is_process = true};
const GnTraits gn_traits_sdl = {"sdl",
                                .has_clock = true,
                                .takes_text = true,
                                .owns_window = true,
                                .is_process = true,
                                .has_threads = true};
const GnTraits gn_traits_app = {"app",
                                .has_clock = true,
                                .takes_text = true,
                                .owns_window = true,
                                .is_process = true,
                                .has_threads = true,
                                .has_display = true,
                                .keys_type = true};

void gn_scenario_free(GnScenario *scenario)
{
    free(scenario->path);
    free(scenario->command);
    gn_saves_free(&scenario->held_files);
    gn_strings_free(&scenario->environment);
    gn_strings_free(&scenario->includes);
    for (size_t i = 0; i < scenario->terms.count; i++) gn_term_free(&scenario->terms.items[i]);
    free(scenario->terms.items);
    free(scenario->expectations.items);
    gn_scenario_paths_free(&scenario->paths);
    gn_plan_free(&scenario->plan);
    *scenario = (GnScenario){0};
}

void gn_scenario_paths_free(GnScenarioPaths *paths)
{
    free(paths->game);
    gn_strings_free(&paths->program);
    free(paths->files);
    free(paths->font);
    *paths = (GnScenarioPaths){0};
}

GnPlan gn_plan_copy(const GnPlan *plan)
{
    GnPlan copy = *plan;
    copy.demands = (GnDemands){0};
    size_t count = plan->events.count;
    copy.events.capacity = count + 1;
    copy.events.items = gn_heap_alloc(count + 1, sizeof(GnEvent));
    if (count > 0) memcpy(copy.events.items, plan->events.items, count * sizeof(GnEvent));
    return copy;
}

void gn_plan_free(GnPlan *plan)
{
    free(plan->events.items);
    *plan = (GnPlan){0};
}

static int compare_events(const void *a, const void *b)
{
    return gn_event_precedes(b, a) - gn_event_precedes(a, b);
}

void gn_plan_sort(GnPlan *plan)
{
    if (plan->events.count > 1)
        qsort(plan->events.items, plan->events.count, sizeof(GnEvent), compare_events);
}

const char *gn_rule_name(GnRule rule)
{
#define NAME(constant, name) name,
    static const char *const names[] = {NULL, GN_RULES(NAME)};
#undef NAME
    return names[rule];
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
