/* The calls that list, read, write and remove files, whole or through descriptors. */
#include "capture/machine/machine_internal.h"

#include "core/mem.h"

#define FIRST_DESCRIPTOR 3

/* Reads the call's first argument, cut at 127 bytes, and resolves it. */
static bool take_path(GnMachine *machine, const GnCallArgs *call, char out[GN_FILE_PATH_CAPACITY])
{
    char path[GN_FILE_PATH_CAPACITY];
    if (!gn_machine_take_text(machine, call, path, sizeof path)) return false;
    /* 0.2 takes a path with no leading slash as one name in the root. */
    if (machine->settings.release == GN_RELEASE_0_2 && path[0] != '/' && !gn_file_name_in("", path))
        return false;
    return gn_files_resolve(&machine->files, path, out);
}

/* The `size` bytes at args[1], or NULL. With nothing to copy, any pointer will do that is not below
 * the program's addresses. On some hosts it has low addresses too, so the host has the last word.
 */
static void *reach_buffer(GnMachine *machine, const GnCallArgs *call, size_t size, bool writing)
{
    const GnBacking *host = &machine->host;
    int64_t address = call->args[1];
    if (size > 0) return gn_machine_reach(machine, call, address, size, writing);
    bool is_good =
        address >= GN_USER_SPACE_START ||
        (address >= GN_MACHINE_PAGE_BYTES &&
         (!host->may_access || host->may_access(host->user, (uint64_t)address, 0, false)));
    return is_good ? (void *)address : NULL;
}

/* Copies at most args[2] bytes to args[1]. */
static int64_t copy_out(GnMachine *machine, const GnCallArgs *call, GnBytes contents)
{
    int64_t room = call->args[2];
    if (room < 0) return machine->settings.release >= GN_RELEASE_0_7 ? -1 : 0;
    size_t size = (uint64_t)room < contents.size ? (size_t)room : contents.size;
    void *to = reach_buffer(machine, call, size, true);
    if (to && size > 0) memcpy(to, contents.data, size);
    return to ? (int64_t)size : -1;
}

/* The args[2] bytes at args[1]. */
static bool take_data(GnMachine *machine, const GnCallArgs *call, GnBytes *out)
{
    if (call->args[2] < 0) return false;
    size_t size = (size_t)call->args[2];
    *out = (GnBytes){reach_buffer(machine, call, size, false), size};
    return out->data != NULL;
}

static void announce_saved(const GnMachine *machine, const char *path)
{
    GnBytes contents;
    bool exists = gn_files_find(&machine->files, path, &contents) == GN_FILE_REGULAR;
    GN_NOTIFY(machine, saved, path, exists ? &contents : NULL);
}

static int64_t open_file(GnFiles *files, const char *path, int64_t mode)
{
    int32_t slot = 0;
    while (slot < GN_FILE_OPEN_LIMIT && files->open[slot].is_open) slot++;
    if (slot == GN_FILE_OPEN_LIMIT || mode < 0 || mode > 1) return -1;
    GnBytes contents = {NULL, 0};
    bool writing = mode == 1;
    if (writing ? !gn_files_replace(files, path, contents)
                : gn_files_find(files, path, &contents) != GN_FILE_REGULAR)
        return -1;
    files->open[slot] = (GnOpenFile){.is_open = true, .writing = writing};
    memcpy(files->open[slot].path, path, gn_string_length(path));
    return FIRST_DESCRIPTOR + slot;
}

static void close_file(const GnMachine *machine, GnOpenFile *file)
{
    if (file->is_open && file->writing && !file->is_removed) announce_saved(machine, file->path);
    file->is_open = false;
}

void gn_machine_close_files(GnMachine *machine)
{
    for (size_t i = 0; i < GN_FILE_OPEN_LIMIT; i++) close_file(machine, &machine->files.open[i]);
}

static int64_t list_folder(GnMachine *machine, const GnCallArgs *call, const char *path)
{
    GnBytes unused;
    if (gn_files_find(&machine->files, path, &unused) != GN_FILE_FOLDER) return -1;
    int64_t count = (int64_t)gn_files_list(&machine->files, path, 0, 0, NULL);
    if (call->args[1] == 0) return count;
    if (call->args[2] < 0) return -1;
    size_t written = (size_t)gn_clamp64(call->args[2], 0, count);
    void *records = reach_buffer(machine, call, written * sizeof(GnFolderEntry), true);
    if (!records) return -1;
    gn_files_list(&machine->files, path, 0, written, records);
    return (int64_t)written;
}

int64_t gn_machine_path_call(GnMachine *machine, const GnCallArgs *call)
{
    char path[GN_FILE_PATH_CAPACITY];
    GnBytes contents;
    if (!take_path(machine, call, path)) return -1;
    switch (call->number) {
    case GN_CALL_OPEN: return open_file(&machine->files, path, call->args[1]);
    case GN_CALL_LISTDIR: return list_folder(machine, call, path);
    case GN_CALL_REMOVE:
        if (!gn_files_remove(&machine->files, path)) return -1;
        announce_saved(machine, path);
        return 0;
    case GN_CALL_WRITEFILE:
        if (!take_data(machine, call, &contents) ||
            !gn_files_replace(&machine->files, path, contents))
            return -1;
        announce_saved(machine, path);
        return call->args[2];
    default:
        if (gn_files_find(&machine->files, path, &contents) != GN_FILE_REGULAR) return -1;
        return call->args[1] == 0 ? (int64_t)contents.size : copy_out(machine, call, contents);
    }
}

static int64_t read_file(GnMachine *machine, const GnCallArgs *call, const GnOpenFile *file)
{
    GnBytes contents, rest = {NULL, 0};
    gn_files_find(&machine->files, file->path, &contents);
    if (file->position < contents.size)
        rest = (GnBytes){contents.data + file->position, contents.size - file->position};
    return copy_out(machine, call, rest);
}

static int64_t write_file(GnMachine *machine, const GnCallArgs *call, const GnOpenFile *file)
{
    GnBytes data;
    bool written = file->writing && take_data(machine, call, &data) &&
                   gn_files_write_at(&machine->files, file->path, file->position, data);
    return written ? call->args[2] : -1;
}

int64_t gn_machine_descriptor_call(GnMachine *machine, const GnCallArgs *call)
{
    int64_t descriptor = call->args[0];
    if (call->number == GN_CALL_WRITE && (descriptor == 1 || descriptor == 2))
        return gn_machine_print(machine, call, call->args[1], call->args[2]);
    if (descriptor < FIRST_DESCRIPTOR || descriptor >= FIRST_DESCRIPTOR + GN_FILE_OPEN_LIMIT)
        return -1;
    GnOpenFile *file = &machine->files.open[descriptor - FIRST_DESCRIPTOR];
    if (!file->is_open) return -1;
    if (call->number == GN_CALL_CLOSE) {
        close_file(machine, file);
        return 0;
    }
    if (file->is_removed) return -1;
    int64_t count = call->number == GN_CALL_WRITE ? write_file(machine, call, file)
                                                  : read_file(machine, call, file);
    if (count > 0) file->position += (size_t)count;
    return count;
}
