/* The program runs in the scenario's folder. Its home is new, and starts as a copy of `files`. */
#include "capture/host/linked_launch.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/path.h"
#include "support/spawn.h"

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !gn_path_is_folder(path);
}

static char *search_path(const char *name)
{
    const char *path = getenv("PATH");
    char *folders = gn_heap_format("%s:" GN_GAME_FOLDERS, path ? path : ""), *rest = folders;
    char *found = NULL;
    for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
        char *candidate = gn_path_join(folder, name);
        if (*folder && is_program(candidate))
            found = candidate;
        else
            free(candidate);
    }
    free(folders);
    return found;
}

static bool has_interpreter(GnBytes file, const ElfW(Ehdr) * header)
{
    ElfW(Phdr) segment;
    if (header->e_phoff > file.size) return false;
    size_t room = (file.size - header->e_phoff) / sizeof segment;
    for (size_t i = 0; i < header->e_phnum && i < room; i++) {
        memcpy(&segment, file.data + header->e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_type == PT_INTERP) return true;
    }
    return false;
}

/* Why a library cannot be preloaded under this file, or NULL. A script may start anything. */
static const char *fault_of(GnBytes file)
{
    ElfW(Ehdr) header;
    if (file.size < sizeof header || memcmp(file.data, ELFMAG, SELFMAG) != 0) return NULL;
    memcpy(&header, file.data, sizeof header);
    if (header.e_ident[EI_CLASS] != ELFCLASS64) return "is a 32-bit program";
    return has_interpreter(file, &header) ? NULL : "is statically linked";
}

static const char *inspect(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return NULL;
    struct stat status;
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *contents = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (contents == MAP_FAILED) return NULL;
    const char *fault = fault_of((GnBytes){contents, size});
    munmap(contents, size);
    return fault;
}

char *gn_linked_find_program(const GnScenario *scenario, GnError *err)
{
    const char *name = scenario->paths.program.items[0], *fault = NULL;
    char *path = strchr(name, '/') ? NULL : search_path(name);
    if (!path) path = gn_path_beside(scenario->path, name);
    if (!gn_path_exists(path) && !strchr(name, '/'))
        gn_error_set(err, "there is no program '%s' on the PATH, or beside the scenario", name);
    else if (!gn_path_exists(path))
        gn_error_set(err, "there is no program at %s", path);
    else if (!is_program(path))
        gn_error_set(err, "%s is not an executable file", path);
    else if ((fault = inspect(path)))
        gn_error_set(err,
                     "%s %s; only a 64-bit program that loads the C library as a shared one can "
                     "be replayed, so build it that way",
                     path, fault);
    else
        return path;
    free(path);
    return NULL;
}

/* cp takes hidden files too, which is where programs keep their settings. It stays in the run's
 * process group, so it ends with the run. */
static void fill_home(GnSession *session, const char *home)
{
    const char *files = session->spec->files;
    if (!files) return;
    const char *const arguments[] = {"cp", "-RL", "--no-preserve=mode", ".", home, NULL};
    if (gn_spawn_wait(gn_spawn(&(GnSpawn){arguments, .folder = files})) != 0)
        gn_session_refuse(session, "cannot copy %s to the program's home", files);
}

void gn_linked_forget_variables(const char *prefix)
{
    for (size_t i = 0; environ[i];) {
        char *name = strndup(environ[i], strcspn(environ[i], "="));
        bool matches = name && strncmp(name, prefix, strlen(prefix)) == 0 && getenv(name);
        if (!matches || unsetenv(name) != 0) i++;
        free(name);
    }
}

void gn_linked_set_variables(const GnEnvVariable *list)
{
    for (; list && list->name; list++) setenv(list->name, list->value, 1);
}

static void set_environment(const GnLinkedDesc *desc, const GnStrings *own, const char *home)
{
    static const char *const personal[] = {"SDL_", "XDG_",    "LC_",
                                           "LANG", "DISPLAY", "WAYLAND_DISPLAY"};
    static const GnEnvVariable fixed[] = {{"LANG", "C.UTF-8"},
                                          {"TZ", "UTC0"},
                                          {"USER", "player"},
                                          {"LOGNAME", "player"},
                                          {NULL, NULL}};
    for (size_t i = 0; i < GN_COUNT(personal); i++) gn_linked_forget_variables(personal[i]);
    gn_linked_set_variables(fixed);
    setenv("HOME", home, 1);
    gn_linked_set_variables(desc->environment);
    for (size_t i = 0; i < own->count; i++) putenv(own->items[i]);

    /* AddressSanitizer would insist on being the first library. */
    const char *options = getenv("ASAN_OPTIONS");
    char *all = gn_heap_format("verify_asan_link_order=0:%s", options ? options : "");
    setenv("ASAN_OPTIONS", all, 1);
    free(all);
}

char *gn_linked_library(GnSession *session, const char *name, const char *if_missing)
{
    char *relative = gn_path_resource(name), *library = realpath(relative, NULL);
    if (!library)
        gn_session_refuse(session, "%s: %s is missing: %s", session->spec->scenario->path, relative,
                          if_missing);
    free(relative);
    /* The loader splits its list at spaces and colons, and knows no quoting. */
    if (!strpbrk(library, " :")) return library;
    char *alias = gn_heap_format("/proc/self/fd/%d", open(library, O_RDONLY));
    free(library);
    return alias;
}

static const char *make_home(const GnLinked *linked)
{
    char *relative = gn_path_join(linked->session->scratch, "home");
    if (mkdir(relative, S_IRWXU) != 0 || !realpath(relative, linked->link->home))
        gn_session_refuse(linked->session, "cannot make %s: %s", relative, strerror(errno));
    free(relative);
    fill_home(linked->session, linked->link->home);
    return linked->link->home;
}

/* The run's process never ends but by exiting, so what this takes from the heap stays. */
pid_t gn_linked_launch(const GnLinked *linked, int memory, int socket)
{
    const GnLinkedDesc *desc = linked->desc;
    const GnRunSpec *spec = linked->session->spec;
    set_environment(desc, &spec->scenario->environment, make_home(linked));
    linked->link->threads_are_free = spec->plan->threads_are_free;
    linked->link->thread_order = (uint64_t)spec->plan->thread_order;

    const char *others = getenv("LD_PRELOAD");
    char *library = gn_linked_library(linked->session, desc->library, desc->if_missing);
    const char *const environment[] = {
        gn_heap_format("LD_PRELOAD=%s%s%s", others ? others : "", others ? ":" : "", library),
        gn_heap_format(GN_LINK_VARIABLE "=%d %d", memory, socket), NULL};
    free(library);

    /* It keeps its own name, which may be a link's, in a folder that is good from anywhere. */
    const GnStrings *words = &spec->scenario->paths.program;
    const char **arguments = gn_heap_alloc(words->count + 1, sizeof *arguments);
    memcpy(arguments, words->items, words->count * sizeof *arguments);
    const char *folder = realpath(gn_path_folder(spec->program), NULL);
    arguments[0] = gn_path_join(folder ? folder : ".", gn_path_name(spec->program));

    /* Games are often set-group-id, for their high scores, and nothing can be preloaded under such
     * a program. This has it run with the user's own rights. */
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    pid_t program = gn_spawn(&(GnSpawn){arguments, gn_path_folder(spec->scenario->path),
                                        environment, .kept = {memory, socket}});
    if (program < 0)
        gn_session_refuse(linked->session, "cannot run %s: %s", spec->program, strerror(errno));
    free(arguments);
    return program;
}
