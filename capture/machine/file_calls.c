/* The calls that read and write files, whole or through descriptors. */
#include "capture/machine/machine_internal.h"

#include "core/mem.h"

#define FIRST_DESCRIPTOR 3

/* Reads the call's first argument, cut at 127 bytes, and resolves it. */
static bool take_path(GnMachine *machine, const GnCallArgs *call, char out[GN_FILE_PATH_CAPACITY])
{
    char path[GN_FILE_PATH_CAPACITY] = "";
    bool nested = false;
    for (size_t i = 0; i + 1 < sizeof path; i++) {
        const char *byte = gn_machine_reach(machine, call, (int64_t)(call->args[0] + i), 1, false);
        if (!byte) return false;
        if ((path[i] = *byte) == '\0') break;
        nested |= *byte == '/';
    }
    /* 0.2 takes a path with no leading slash as one name in the root. */
    if (machine->settings.release == GN_RELEASE_0_2 && nested && path[0] != '/') return false;
    return gn_files_resolve(&machine->files, path, out);
}

/* Copies at most args[2] bytes to args[1]. */
static int64_t copy_out(GnMachine *machine, const GnCallArgs *call, GnBytes contents)
{
    int64_t room = call->args[2];
    if (room < 0) return machine->settings.release >= GN_RELEASE_0_7 ? -1 : 0;
    size_t size = contents.size < (size_t)room ? contents.size : (size_t)room;
    if (size == 0) return 0;
    void *to = gn_machine_reach(machine, call, call->args[1], size, true);
    if (to) memcpy(to, contents.data, size);
    return to ? (int64_t)size : -1;
}

/* Writes args[2] bytes from args[1]. */
static int64_t copy_in(GnMachine *machine, const GnCallArgs *call, const char *path, size_t keep)
{
    int64_t size = call->args[2];
    GnBytes data = {NULL, (size_t)size};
    if (size > 0) data.data = gn_machine_reach(machine, call, call->args[1], data.size, false);
    if (size != 0 && !data.data) return -1;
    return gn_files_write(&machine->files, path, keep, data) ? size : -1;
}

static int64_t open_file(GnFiles *files, const char *path, int64_t mode)
{
    int32_t slot = 0;
    while (slot < GN_FILE_OPEN_LIMIT && files->open[slot].is_open) slot++;
    if (slot == GN_FILE_OPEN_LIMIT || mode < 0 || mode > 1) return -1;
    GnBytes contents = {NULL, 0};
    bool writing = mode == 1;
    if (writing ? !gn_files_write(files, path, 0, contents)
                : gn_files_find(files, path, &contents) != GN_FILE_REGULAR)
        return -1;
    files->open[slot] = (GnOpenFile){.is_open = true, .writing = writing};
    memcpy(files->open[slot].path, path, gn_string_length(path));
    return FIRST_DESCRIPTOR + slot;
}

static int64_t call_with_path(GnMachine *machine, const GnCallArgs *call)
{
    char path[GN_FILE_PATH_CAPACITY];
    if (!take_path(machine, call, path)) return -1;
    if (call->number == GN_CALL_OPEN) return open_file(&machine->files, path, call->args[1]);
    if (call->number == GN_CALL_WRITEFILE) return copy_in(machine, call, path, 0);
    GnBytes contents;
    if (gn_files_find(&machine->files, path, &contents) != GN_FILE_REGULAR) return -1;
    return call->args[1] == 0 ? (int64_t)contents.size : copy_out(machine, call, contents);
}

static int64_t call_with_descriptor(GnMachine *machine, const GnCallArgs *call)
{
    int64_t descriptor = call->args[0];
    if (call->number == GN_CALL_WRITE && (descriptor == 1 || descriptor == 2))
        return gn_machine_print(machine, call, call->args[1], call->args[2]);
    if (descriptor < FIRST_DESCRIPTOR || descriptor >= FIRST_DESCRIPTOR + GN_FILE_OPEN_LIMIT)
        return -1;
    GnOpenFile *file = &machine->files.open[descriptor - FIRST_DESCRIPTOR];
    if (!file->is_open) return -1;
    if (call->number == GN_CALL_CLOSE) {
        file->is_open = false;
        return 0;
    }
    if (file->writing != (call->number == GN_CALL_WRITE)) return -1;
    if (file->writing) return copy_in(machine, call, file->path, SIZE_MAX);

    GnBytes contents;
    gn_files_find(&machine->files, file->path, &contents);
    if (file->position >= contents.size) return 0;
    int64_t count = copy_out(
        machine, call, (GnBytes){contents.data + file->position, contents.size - file->position});
    if (count > 0) file->position += (size_t)count;
    return count;
}

int64_t gn_machine_file_call(GnMachine *machine, const GnCallArgs *call)
{
    bool takes_path = call->number == GN_CALL_READFILE || call->number == GN_CALL_WRITEFILE ||
                      call->number == GN_CALL_OPEN;
    return takes_path ? call_with_path(machine, call) : call_with_descriptor(machine, call);
}
