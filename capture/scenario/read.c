/* Reads a scenario's lines, and its settings. */
#include "capture/scenario/reader_internal.h"

#include <ctype.h>
#include <string.h>

#include "support/decode.h"
#include "support/file.h"
#include "support/path.h"

#define NAME(constant, name, use) name,
static const char *const setting_names[GN_SETTING_COUNT] = {GN_SETTINGS(NAME)};
#undef NAME

#define USE(constant, name, use) use,
const uint8_t gn_setting_uses[GN_SETTING_COUNT] = {GN_SETTINGS(USE)};
#undef USE

bool gn_scenario_read_text(GnWords *words, const char *what, char **text)
{
    if (*gn_words_peek(words) == '\0')
        return gn_words_fail(words, words->place, "%s is missing", what);
    free(*text);
    *text = gn_heap_format("%s", gn_words_peek(words));
    gn_words_skip(words);
    return true;
}

static bool is_line_over(GnWords *words)
{
    return !words->has_word ||
           gn_words_fail(words, words->place,
                         "unexpected '%.80s'; text with spaces goes in double quotes",
                         gn_words_peek(words));
}

bool gn_scenario_read_phrase(GnWords *words, const char *what, char **text)
{
    return gn_scenario_read_text(words, what, text) && is_line_over(words);
}

static bool read_path(GnScenarioReader *reader, const char *what, char **path)
{
    if (!gn_scenario_read_phrase(&reader->words, what, path)) return false;
    gn_scenario_anchor_path(reader, path);
    return true;
}

/* A bare name is looked up among the built games, unless it is a file's or a folder's. */
static bool read_game(GnScenarioReader *reader)
{
    char **game = &reader->scenario->paths.game;
    if (!gn_scenario_read_phrase(&reader->words, "the game's name or path", game)) return false;
    char *beside = gn_path_beside(reader->words.path, *game);
    if (strpbrk(*game, "./") || gn_path_exists(beside)) gn_scenario_anchor_path(reader, game);
    free(beside);
    return true;
}

static bool read_program(GnScenarioReader *reader, GnSetting setting, const GnTraits *traits)
{
    GnScenario *scenario = reader->scenario;
    GnWords *words = &reader->words;
    free(scenario->command);
    free(scenario->paths.game);
    scenario->command = scenario->paths.game = NULL;
    gn_strings_free(&scenario->paths.program);

    scenario->program_place = words->place;
    scenario->traits = traits;
    if (setting == GN_SET_GAME) return read_game(reader);
    if (!words->has_word) return gn_words_fail(words, words->place, "the program is missing");
    if (setting == GN_SET_COMMAND) scenario->command = gn_words_rest(words);
    for (; words->has_word && !words->failed; gn_words_skip(words))
        gn_list_push(&scenario->paths.program, gn_heap_format("%s", gn_words_peek(words)));
    gn_scenario_anchor_program(reader);
    return true;
}

static bool read_timeout(GnWords *words, GnScenario *scenario)
{
    const char *word = gn_words_peek(words);
    char *end;
    double seconds = strtod(word, &end);
    if (end == word || *end != '\0' || !(seconds >= 0 && seconds <= GN_TIMEOUT_LIMIT))
        return gn_words_fail(words, words->place,
                             "the timeout is a number of seconds from 0 to %d, not '%.80s'",
                             GN_TIMEOUT_LIMIT, word);
    scenario->has_timeout = true;
    scenario->timeout_seconds = seconds;
    gn_words_skip(words);
    return true;
}

static bool check_variable_name(GnWords *words)
{
    const char *name = gn_words_peek(words), *end = name;
    while (isalnum((uint8_t)*end) || *end == '_') end++;
    if (end == name || *end != '\0' || isdigit((uint8_t)*name))
        return gn_words_fail(words, words->place,
                             "write `env NAME VALUE`, with a name of letters, digits and _");
    return strcmp(name, "GNISTA_FRAMES") != 0 ||
           gn_words_fail(words, words->place, "gnista sets %s itself", name);
}

static bool read_variable(GnScenarioReader *reader)
{
    GnWords *words = &reader->words;
    GnStrings *variables = &reader->scenario->environment;
    if (!check_variable_name(words)) return false;
    const char *name = gn_words_peek(words);
    size_t length = strlen(name), index = 0;
    for (; index < variables->count; index++) {
        const char *other = variables->items[index];
        if (strncmp(other, name, length) == 0 && other[length] == '=') break;
    }
    if (index == GN_VARIABLE_LIMIT)
        return gn_words_fail(words, words->place, "the limit is %d variables", GN_VARIABLE_LIMIT);
    if (index == variables->count) {
        gn_list_push(variables, gn_heap_format("%s=", name));
        gn_list_push(&reader->variable_places, (GnPlace){0});
    }
    if (!gn_scenario_may_replace(reader, name, reader->variable_places.items[index]))
        return !words->failed;
    reader->variable_places.items[index] = words->place;
    gn_words_skip(words);
    if (!words->has_word)
        return gn_words_fail(words, words->place, "the value is missing; \"\" is an empty one");
    char *old = variables->items[index];
    variables->items[index] = gn_heap_format("%.*s=%s", (int)length, old, gn_words_peek(words));
    free(old);
    gn_words_skip(words);
    return is_line_over(words);
}

static bool read_rule(GnScenarioReader *reader)
{
    static const char *const choices[] = {[GN_RULE_ON] = "on", [GN_RULE_OFF] = "off"};
    const char *names[GN_RULE_COUNT];
    for (int32_t i = 0; i < GN_RULE_COUNT; i++) names[i] = gn_rule_name((GnRule)i);
    GnWords *words = &reader->words;
    GnPlace place = words->place;
    size_t rule, choice;
    if (!gn_words_choose(words, "rule", names, GN_RULE_COUNT, &rule) ||
        !gn_words_choose(words, "switch", choices, GN_COUNT(choices), &choice))
        return false;
    if (!gn_scenario_may_replace(reader, "this rule", reader->rule_places[rule]))
        return !words->failed;
    reader->rule_places[rule] = place;
    reader->scenario->plan.rules[rule] = (GnRuleChoice)choice;
    return true;
}

static bool read_arguments(GnWords *words, GnSettings *settings)
{
    settings->arguments = (GnArguments){0};
    for (; words->has_word && !words->failed; gn_words_skip(words)) {
        if (!gn_settings_add_argument(settings, gn_words_peek(words)))
            return gn_words_fail(
                words, words->place,
                "the limit for the arguments is %d bytes, with one space between each two",
                GN_ARGUMENT_BYTES - 1);
    }
    return true;
}

/* Reads one of two words. */
static bool read_either(GnWords *words, const char *no, const char *yes, bool *out)
{
    size_t choice = 0;
    bool ok = gn_words_choose(words, "choice", (const char *const[]){no, yes}, 2, &choice);
    *out = choice == 1;
    return ok;
}

static bool read_threads(GnWords *words, GnPlan *plan)
{
    if (!read_either(words, "order", "free", &plan->threads_are_free)) return false;
    plan->thread_order = 0;
    return plan->threads_are_free ||
           gn_words_number(words, "the order's seed", 0, GN_COUNT_LIMIT, &plan->thread_order);
}

static bool read_value(GnScenarioReader *reader, GnSetting setting)
{
    static const char *const systems[] = {[GN_RELEASE_0_2] = "0.2", [GN_RELEASE_0_7] = "0.7"};
    GnScenario *scenario = reader->scenario;
    GnSettings *settings = &scenario->plan.settings;
    GnWords *words = &reader->words;
    GnSize *size = setting == GN_SET_WINDOW ? &settings->window : &settings->screen;
    size_t choice;
    switch (setting) {
    case GN_SET_GAME: return read_program(reader, setting, &gn_traits_game);
    case GN_SET_COMMAND: return read_program(reader, setting, &gn_traits_command);
    case GN_SET_SDL: return read_program(reader, setting, &gn_traits_sdl);
    case GN_SET_APP: return read_program(reader, setting, &gn_traits_app);
    case GN_SET_REFRESH:
        return gn_words_number(words, "the refresh rate", 1, GN_REFRESH_RATE_LIMIT,
                               &scenario->plan.refresh_rate);
    case GN_SET_THREADS: return read_threads(words, &scenario->plan);
    case GN_SET_WINDOW:
    case GN_SET_SCREEN:
        return gn_words_size(words, GN_SCREEN_SIDE_LIMIT, &size->width, &size->height);
    case GN_SET_SYSTEM:
        if (!gn_words_choose(words, "release", systems, GN_COUNT(systems), &choice)) return false;
        settings->release = (GnRelease)choice;
        return true;
    case GN_SET_FRAMES:
        return gn_words_number(words, "the number of frames", 1, GN_COUNT_LIMIT,
                               &settings->frame_limit);
    case GN_SET_TICKS:
        return gn_words_number(words, "the number of ticks", 1, GN_COUNT_LIMIT,
                               &settings->tick_limit);
    case GN_SET_CLOCK:
        return gn_words_number(words, "the first tick", 0, GN_COUNT_LIMIT, &settings->first_tick);
    case GN_SET_LOAD: return gn_words_number(words, "the load", 0, GN_LOAD_LIMIT, &settings->load);
    case GN_SET_FILES:
        scenario->files_place = words->place;
        return read_path(reader, "the folder", &scenario->paths.files);
    case GN_SET_FILE: return gn_scenario_read_file(reader);
    case GN_SET_SOUND: return read_either(words, "off", "on", &settings->sound);
    case GN_SET_FONT:
        scenario->font_place = words->place;
        return read_path(reader, "the font's file", &scenario->paths.font);
    case GN_SET_ARGS: return read_arguments(words, settings);
    case GN_SET_EXIT:
        scenario->plan.demands.exit_place = words->place;
        return gn_words_number(words, "the exit code", INT64_MIN, INT64_MAX, &settings->exit_code);
    case GN_SET_SAVES: return read_either(words, "off", "on", &scenario->keeps_saves);
    case GN_SET_GOLDEN: return read_either(words, "frames", "none", &scenario->has_no_golden);
    case GN_SET_KEEP: return read_either(words, "marks", "all", &scenario->keep_all);
    case GN_SET_STILLS: scenario->stills = true; return true;
    case GN_SET_TIMEOUT: return read_timeout(words, scenario);
    case GN_SET_ENV: return read_variable(reader);
    case GN_SET_INCLUDE: return gn_scenario_read_include(reader);
    case GN_SET_TOLERANCE: return gn_scenario_read_term(reader, GN_TERM_TOLERANCE);
    case GN_SET_IGNORE: return gn_scenario_read_term(reader, GN_TERM_IGNORE);
    case GN_SET_ALLOW: return gn_scenario_read_term(reader, GN_TERM_ALLOW);
    case GN_SET_KNOWN_FAILURE: return gn_scenario_read_term(reader, GN_TERM_KNOWN_FAILURE);
    case GN_SET_SKIP: return gn_scenario_read_term(reader, GN_TERM_SKIP);
    case GN_SET_FOR: return gn_scenario_read_for(reader);
    case GN_SET_RULE: return read_rule(reader);
    default: return gn_scenario_read_event(reader);
    }
}

static bool read_line(GnScenarioReader *reader)
{
    GnWords *words = &reader->words;
    reader->line_start = words->place;
    size_t setting;
    if (!gn_words_choose(words, "setting", setting_names, GN_SETTING_COUNT, &setting)) return false;
    if ((gn_setting_uses[setting] & GN_SETTING_ONCE &&
         !gn_scenario_may_replace(reader, setting_names[setting], reader->values[setting])) ||
        (gn_setting_uses[setting] & GN_SETTING_PROGRAM &&
         !gn_scenario_may_replace(reader, "what to run", reader->scenario->program_place)))
        return !words->failed;
    reader->values[setting] = words->place;
    return read_value(reader, (GnSetting)setting);
}

bool gn_scenario_read_lines(GnScenarioReader *reader, GnBytes file)
{
    GnWords *words = &reader->words;
    GnBuffer text = {0};
    if (!gn_text_decode_placed(words->path, file, &text, &words->failed_at.line, words->err))
        return false;
    words->rest = text.data;
    while (gn_words_next_line(words) && read_line(reader)) continue;
    gn_buffer_free(&words->word);
    gn_buffer_free(&text);
    return !words->failed;
}

bool gn_scenario_parse(const char *path, GnBytes file, GnScenario *out, GnError *err)
{
    *out = (GnScenario){.path = gn_heap_format("%s", path),
                        .traits = &gn_traits_game,
                        .plan.settings = gn_settings_default()};
    GnScenarioReader reader = {.words = {.path = path, .err = err}, .scenario = out, .folder = "."};
    bool ok = gn_scenario_read_lines(&reader, file) && gn_scenario_reconcile(&reader);
    if (ok) {
        gn_plan_sort(&out->plan);
    } else {
        gn_scenario_free(out);
        out->refused_line = gn_place_own_line(reader.words.failed_at);
    }
    free(reader.places.items);
    free(reader.variable_places.items);
    return ok;
}

bool gn_scenario_read(const char *path, GnScenario *out, GnError *err)
{
    *out = (GnScenario){0};
    GnBuffer file = {0};
    bool ok = gn_file_read(path, GN_SCENARIO_FILE_LIMIT, &file, err) &&
              gn_scenario_parse(path, gn_buffer_bytes(&file), out, err);
    gn_buffer_free(&file);
    return ok;
}
