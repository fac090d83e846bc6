/* Like a run's session, but with no process of its own. */
#include "tests/support/rig.h"

#include <sys/mman.h>

#include "capture/host/route.h"
#include "capture/image/hash.h"
#include "tests/support/test.h"

static Rig the_rig;
static GnBytes mapping; /* The window, the workspace and the heap. */

static GnFileKind find_file(void *user, const char *path, GnBytes *contents)
{
    const Rig *rig = user;
    size_t length = strlen(path);
    for (size_t i = 0; i < rig->files.count; i++) {
        const RigFile *file = &rig->files.items[i];
        if (strncmp(file->path, path, length) != 0) continue;
        if (file->path[length] == '/') return GN_FILE_FOLDER;
        *contents = file->contents;
        if (file->path[length] == '\0') return GN_FILE_REGULAR;
    }
    return GN_FILE_MISSING;
}

/* In the order in which the files were added. Those of one folder must be added together. */
static size_t list_folder(void *user, const char *path, const GnFolderEntry **entries)
{
    static GnFolderEntry listed[GN_FILE_SLOT_LIMIT];
    const Rig *rig = user;
    size_t length = strlen(path), count = 0;
    for (size_t i = 0; i < rig->files.count && count < GN_COUNT(listed); i++) {
        const RigFile *file = &rig->files.items[i];
        if (length > 0 && (strncmp(file->path, path, length) != 0 || file->path[length] != '/'))
            continue;
        const char *name = file->path + length + (length > 0);
        GnFolderEntry entry = {strchr(name, '/') ? GN_FILE_FOLDER : GN_FILE_REGULAR,
                               (int64_t)file->contents.size, ""};
        memcpy(entry.name, name,
               (size_t)gn_clamp((int64_t)strcspn(name, "/"), 0, GN_FILE_NAME_LIMIT));
        if (count == 0 || strcmp(listed[count - 1].name, entry.name) != 0) listed[count++] = entry;
    }
    *entries = listed;
    return count;
}

static void print(void *user, GnBytes text)
{
    gn_buffer_add(&((Rig *)user)->log, text.data, text.size);
}

static void warn(void *user, const char *message)
{
    gn_buffer_format(&((Rig *)user)->log, "%s\n", message);
}

static void keep_frame(void *user, const GnFrame *captured, bool hashed)
{
    (void)hashed;
    Rig *rig = user;
    GnFrame frame = *captured;
    frame.hash = gn_image_hash(rig_window(rig));
    gn_list_push(&rig->frames, frame);
}

static int64_t answer(void *user, const GnCallArgs *call)
{
    return gn_machine_call(&((Rig *)user)->machine, call);
}

static void clear(Rig *rig)
{
    if (mapping.data) munmap((void *)mapping.data, mapping.size);
    mapping.data = NULL;
    gn_manifest_free(&rig->frames);
    gn_buffer_free(&rig->log);
    gn_scenario_free(&rig->scenario);
    free(rig->files.items);
    *rig = (Rig){0};
}

Rig *rig_start(const char *scenario)
{
    Rig *rig = &the_rig;
    clear(rig);
    GnBuffer text = {0};
    GnError err;
    gn_buffer_format(&text, "%s\ngame rig\n", scenario);
    bool ok = gn_scenario_parse("rig.scn", gn_buffer_bytes(&text), &rig->scenario, &err);
    gn_buffer_free(&text);
    if (!ok) fail_msg("%s", err.message);

    const GnSettings *settings = &rig->scenario.plan.settings;
    size_t window = gn_align_up((size_t)settings->screen.width * settings->screen.height * 4, 4096);
    size_t workspace = gn_align_up(GN_MACHINE_WORKSPACE, 4096);
    size_t size = window + workspace + gn_settings_heap_bytes(settings);
    uint8_t *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(memory != MAP_FAILED);
    mapping = (GnBytes){memory, size};
    gn_machine_init(&rig->machine, settings,
                    &(GnBacking){.user = rig,
                                 .window = (uint32_t *)memory,
                                 .workspace = memory + window,
                                 .heap = memory + window + workspace,
                                 .find_file = find_file,
                                 .list_folder = list_folder,
                                 .print = print,
                                 .warn = warn});
    rig->observer = (GnObserver){.user = rig, .captured = keep_frame};
    gn_machine_observe(&rig->machine, &rig->observer);
    for (size_t i = 0; i < rig->scenario.plan.events.count; i++)
        gn_machine_schedule(&rig->machine, &rig->scenario.plan.events.items[i]);
    gn_syscall_route(answer, rig);
    gn_machine_start(&rig->machine);
    return rig;
}

void rig_add_file(Rig *rig, const char *path, const void *data, size_t size)
{
    gn_list_push(&rig->files, (RigFile){path, {data, size}});
}

GnImage rig_window(const Rig *rig)
{
    return (GnImage){rig->machine.size.width, rig->machine.size.height, rig->machine.host.window};
}

int64_t rig_call(GnCall number, const int64_t *args)
{
    return gn_syscall(number, args[0], args[1], args[2], args[3], args[4]);
}
