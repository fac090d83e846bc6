/* Reads a scenario's lines, and its settings. */
#include "capture/scenario/reader_internal.h"

#include "support/decode.h"
#include "support/file.h"

static const char *const setting_names[GN_SETTING_COUNT] = {
    "game",  "command", "sdl",   "window", "screen",    "system", "frames", "ticks",
    "clock", "load",    "files", "keep",   "tolerance", "ignore", "rule",   "at"};

static bool read_text(GnWords *words, const char *what, char **text)
{
    if (*gn_words_peek(words) == '\0')
        return gn_words_fail(words, words->place, "%s is missing", what);
    *text = gn_heap_format("%s", gn_words_peek(words));
    gn_words_skip(words);
    return true;
}

static bool read_path(GnWords *words, const char *what, char **path)
{
    if (!read_text(words, what, path)) return false;
    if (!words->has_word) return true;
    return gn_words_fail(words, words->place,
                         "unexpected '%.80s'; a path with spaces goes in double quotes",
                         gn_words_peek(words));
}

static bool read_program(GnScenarioReader *reader, GnSetting setting, const GnTraits *traits)
{
    GnScenario *scenario = reader->scenario;
    GnWords *words = &reader->words;
    if (scenario->program_place.line)
        return gn_words_fail(words, words->place,
                             "line %d already says what to run; give one of game, command and sdl",
                             scenario->program_place.line);
    scenario->program_place = words->place;
    scenario->traits = traits;
    if (setting == GN_SET_GAME)
        return read_path(words, "the game's name or path", &scenario->paths.game);
    if (!words->has_word) return gn_words_fail(words, words->place, "the program is missing");
    if (setting == GN_SET_COMMAND) scenario->command = gn_words_rest(words);
    for (; words->has_word && !words->failed; gn_words_skip(words))
        gn_list_push(&scenario->paths.program, gn_heap_format("%s", gn_words_peek(words)));
    return true;
}

static bool read_ignored(GnWords *words, GnTolerance *tolerance)
{
    if (tolerance->ignored_count == GN_IGNORED_LIMIT)
        return gn_words_fail(words, words->place, "the limit is %d ignored regions",
                             GN_IGNORED_LIMIT);
    GnRect *area = &tolerance->ignored[tolerance->ignored_count++];
    int64_t x = 0, y = 0;
    bool ok = gn_words_number(words, "x", 0, INT16_MAX, &x) &&
              gn_words_number(words, "y", 0, INT16_MAX, &y);
    *area = (GnRect){(int32_t)x, (int32_t)y, 0, 0};
    return ok && gn_words_size(words, INT16_MAX + 1, &area->w, &area->h);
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
    if (reader->rule_lines[rule])
        return gn_words_fail(words, place, "rule %s is already set on line %d", names[rule],
                             reader->rule_lines[rule]);
    reader->rule_lines[rule] = place.line;
    reader->scenario->plan.rules[rule] = (GnRuleChoice)choice;
    return true;
}

static bool read_value(GnScenarioReader *reader, GnSetting setting)
{
    static const char *const systems[] = {[GN_RELEASE_0_2] = "0.2", [GN_RELEASE_0_7] = "0.7"};
    static const char *const keeps[] = {"marks", "all"};
    GnScenario *scenario = reader->scenario;
    GnSettings *settings = &scenario->plan.settings;
    GnWords *words = &reader->words;
    GnSize *size = setting == GN_SET_WINDOW ? &settings->window : &settings->screen;
    size_t choice;
    int64_t number;
    switch (setting) {
    case GN_SET_GAME: return read_program(reader, setting, &gn_traits_game);
    case GN_SET_COMMAND: return read_program(reader, setting, &gn_traits_command);
    case GN_SET_SDL: return read_program(reader, setting, &gn_traits_sdl);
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
        return read_path(words, "the folder", &scenario->paths.files);
    case GN_SET_KEEP:
        if (!gn_words_choose(words, "choice", keeps, GN_COUNT(keeps), &choice)) return false;
        scenario->keep_all = choice == 1;
        return true;
    case GN_SET_TOLERANCE:
        if (!gn_words_number(words, "the tolerance", 0, 254, &number)) return false;
        scenario->tolerance.channel = (int32_t)number;
        return true;
    case GN_SET_IGNORE: return read_ignored(words, &scenario->tolerance);
    case GN_SET_RULE: return read_rule(reader);
    default: return gn_scenario_read_event(reader);
    }
}

static bool read_line(GnScenarioReader *reader)
{
    GnWords *words = &reader->words;
    GnPlace start = words->place;
    size_t setting;
    if (!gn_words_choose(words, "setting", setting_names, GN_SETTING_COUNT, &setting)) return false;
    if (setting < GN_SET_IGNORE && reader->values[setting].line)
        return gn_words_fail(words, start, "%s is already set on line %d", setting_names[setting],
                             reader->values[setting].line);
    reader->values[setting] = words->place;
    return read_value(reader, (GnSetting)setting);
}

bool gn_scenario_parse(const char *path, GnBytes file, GnScenario *out, GnError *err)
{
    *out = (GnScenario){0};
    GnBuffer text = {0};
    if (!gn_text_decode(path, file, &text, err)) return false;

    *out = (GnScenario){.path = gn_heap_format("%s", path),
                        .traits = &gn_traits_game,
                        .plan.settings = gn_settings_default()};
    GnScenarioReader reader = {.words = {.path = path, .rest = text.data, .err = err},
                               .scenario = out};
    while (gn_words_next_line(&reader.words) && read_line(&reader)) continue;
    bool ok = !reader.words.failed && gn_scenario_reconcile(&reader);
    if (ok)
        gn_plan_sort(&out->plan);
    else
        gn_scenario_free(out);
    free(reader.places.items);
    gn_buffer_free(&reader.words.word);
    gn_buffer_free(&text);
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
