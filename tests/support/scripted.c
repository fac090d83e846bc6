/* The player never returns from a game that goes on, so its calls pass through here, and the first
 * one after the run's end jumps out of it. */
#include "tests/support/scripted.h"

#include "capture/host/route.h"
#include "stage/stage.h"
#include "support/file.h"
#include "support/path.h"
#include "tests/support/test.h"
#include "tools/pack/pack.h"

static const char *folder;
static GnBuffer pak, report;
static jmp_buf way_out;

static void write_bytes(const char *name, GnBytes contents)
{
    char *path = gn_path_join(folder, name);
    assert_true(gn_file_write(path, contents, NULL));
    free(path);
}

static int64_t answer(void *user, const GnCallArgs *call)
{
    GnMachine *machine = user;
    if (machine->end != GN_END_NONE) longjmp(way_out, 1);
    return gn_machine_call(machine, call);
}

const char *scripted_start(const char *script)
{
    if (!folder) folder = test_scratch("a gäme");
    assert_true(gn_path_remove(folder, NULL));
    scripted_copy(".", SCRIPTED_GARDEN);
    scripted_write("game.json", "{\"scene\": \"main\", \"size\": [64, 48]}");
    scripted_write("scenes/main.json",
                   "{\"script\": \"scenes/main\", \"spritesheet\": \"things\"}");
    scripted_write("scenes/main.sun", script);
    return folder;
}

void scripted_write(const char *name, const char *text)
{
    write_bytes(name, (GnBytes){(const uint8_t *)text, strlen(text)});
}

void scripted_copy(const char *name, const char *source)
{
    if (!gn_path_exists(source)) skip();
    GnStrings files = {0};
    GnBuffer contents = {0};
    if (gn_path_is_folder(source)) {
        assert_true(gn_folder_list(source, &files, NULL));
    } else {
        assert_true(gn_file_read(source, SIZE_MAX, &contents, NULL));
        write_bytes(name, gn_buffer_bytes(&contents));
    }
    for (size_t i = 0; i < files.count; i++) {
        char *to = gn_path_join(name, files.items[i]), *from = gn_path_join(source, files.items[i]);
        scripted_copy(to, from);
        free(to);
        free(from);
    }
    gn_buffer_free(&contents);
    gn_strings_free(&files);
}

const char *scripted_pack(bool *packed)
{
    GnStrings warnings = {0};
    GnError err;
    gn_buffer_free(&pak);
    gn_buffer_free(&report);
    *packed = gn_pack_folder(folder, &pak, &warnings, &err);
    if (!*packed) gn_buffer_format(&report, "%s", err.message);
    for (size_t i = 0; *packed && i < warnings.count; i++)
        gn_buffer_format(&report, "%s\n", warnings.items[i]);
    gn_strings_free(&warnings);
    return gn_buffer_text(&report);
}

GnBytes scripted_pak(void)
{
    return gn_buffer_bytes(&pak);
}

static Rig *play(GnBytes file, GnBytes save, const char *scenario)
{
    Rig *volatile rig = rig_start(scenario);
    if (file.data) rig_add_file(rig, GN_STAGE_PAK_NAME, file.data, file.size);
    if (save.data) rig_add_file(rig, GN_STAGE_SAVE_NAME, save.data, save.size);
    gn_syscall_route(answer, &rig->machine);
    if (setjmp(way_out) == 0) gn_syscall(GN_CALL_EXIT, gn_stage_play(), 0, 0, 0, 0);
    return rig;
}

Rig *scripted_play_saved(GnBytes save, const char *scenario)
{
    bool packed;
    const char *said = scripted_pack(&packed);
    if (!packed) fail_msg("%s", said);
    return play(scripted_pak(), save, scenario);
}

Rig *scripted_play(const char *scenario)
{
    return scripted_play_saved((GnBytes){NULL, 0}, scenario);
}

Rig *scripted_play_pak(GnBytes file, const char *scenario)
{
    return play(file, (GnBytes){NULL, 0}, scenario);
}

void scripted_write_map(const char *layer)
{
    char *text = gn_heap_format("{\"orientation\": \"orthogonal\", \"width\": 2, \"height\": 1, "
                                "\"tilewidth\": 2, \"tileheight\": 2,"
                                "\"tilesets\": [{\"firstgid\": 1, \"name\": \"t\", \"image\": "
                                "\"tiles.png\", \"tilewidth\": 8, \"tileheight\": 8}],"
                                "\"layers\": [\n%s]}",
                                layer);
    scripted_write("maps/small.tmj", text);
    scripted_write("scenes/main.json",
                   "{\"script\": \"scenes/main\", \"tilemap\": \"small\","
                   "\"spritesheet\": \"things\", \"actor-definitions\": [\"coin\"]}");
    free(text);
}
