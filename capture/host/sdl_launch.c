/* The program runs in the scenario's folder. Its home is new, and starts as a copy of `files`. */
#include "capture/host/sdl_launch.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "capture/preload/link.h"
#include "capture/run/session.h"
#include "support/path.h"

#define LIBRARY "preload.so"
/* Where Debian puts games. They are not on root's PATH, which is what CI often has. */
#define GAME_FOLDERS "/usr/local/games:/usr/games"

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !gn_path_is_folder(path);
}

static char *search_path(const char *name)
{
    const char *path = getenv("PATH");
    char *folders = gn_heap_format("%s:" GAME_FOLDERS, path ? path : ""), *rest = folders;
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

static bool mentions(GnBytes file, const char *text)
{
    return memmem(file.data, file.size, text, strlen(text)) != NULL;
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
    if (!has_interpreter(file, &header)) return "is statically linked";
    if (mentions(file, "libSDL2-2")) return NULL;
    if (mentions(file, "libSDL-1.2")) return "uses SDL 1.2";
    if (mentions(file, "libSDL3")) return "uses SDL 3";
    /* The name of a hint that only SDL itself has a use for. */
    if (mentions(file, "SDL_VIDEO_DUMMY_SAVE_FRAMES")) return "has SDL statically linked into it";
    return NULL;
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

char *gn_sdl_find_program(const GnScenario *scenario, GnError *err)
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
                     "%s %s; only a 64-bit program that loads SDL2 as a shared library can "
                     "be replayed",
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
    pid_t copier = fork();
    if (copier == 0) {
        if (chdir(files) == 0) execlp("cp", "cp", "-RL", "--no-preserve=mode", ".", home, NULL);
        _exit(127);
    }
    int status = 0;
    if (copier < 0 || waitpid(copier, &status, 0) < 0 || status != 0)
        gn_session_refuse(session, "cannot copy %s to the program's home", files);
}

static void forget_variables(const char *prefix)
{
    for (size_t i = 0; environ[i];) {
        char *name = strndup(environ[i], strcspn(environ[i], "="));
        bool matches = name && strncmp(name, prefix, strlen(prefix)) == 0 && getenv(name);
        if (!matches || unsetenv(name) != 0) i++;
        free(name);
    }
}

static void set_environment(const char *home)
{
    static const char *const personal[] = {"SDL_", "XDG_",    "LC_",
                                           "LANG", "DISPLAY", "WAYLAND_DISPLAY"};
    static const char *const fixed[][2] = {{"SDL_VIDEODRIVER", "dummy"},
                                           {"SDL_AUDIODRIVER", "dummy"},
                                           {"SDL_RENDER_DRIVER", "software"},
                                           {"SDL_RENDER_VSYNC", "0"},
                                           {"SDL_FRAMEBUFFER_ACCELERATION", "0"},
                                           {"SDL_JOYSTICK_HIDAPI", "0"},
                                           {"LANG", "C.UTF-8"},
                                           {"TZ", "UTC0"},
                                           {"USER", "player"},
                                           {"LOGNAME", "player"}};
    for (size_t i = 0; i < GN_COUNT(personal); i++) forget_variables(personal[i]);
    for (size_t i = 0; i < GN_COUNT(fixed); i++) setenv(fixed[i][0], fixed[i][1], 1);
    setenv("HOME", home, 1);
}

static void preload(GnSession *session)
{
    char *relative = gn_path_resource(LIBRARY), *library = realpath(relative, NULL);
    if (!library)
        gn_session_refuse(session,
                          "%s: gnista was built without SDL2, so %s is missing: install SDL2's "
                          "development files (libsdl2-dev) and build again",
                          session->spec->scenario->path, relative);
    /* The loader splits its list at spaces and colons, and knows no quoting. */
    char *name = strpbrk(library, " :")
                     ? gn_heap_format("/proc/self/fd/%d", open(library, O_RDONLY))
                     : gn_heap_format("%s", library);
    const char *others = getenv("LD_PRELOAD");
    char *list = gn_heap_format("%s%s%s", others ? others : "", others ? ":" : "", name);
    setenv("LD_PRELOAD", list, 1);
    free(list);
    free(name);
    free(library);
    free(relative);
}

static _Noreturn void become_program(const GnRunSpec *spec, int memory, int socket)
{
    const GnStrings *words = &spec->scenario->paths.program;
    char **arguments = gn_heap_alloc(words->count + 1, sizeof *arguments);
    memcpy(arguments, words->items, words->count * sizeof *arguments);
    arguments[0] = realpath(gn_path_folder(spec->program), NULL);
    if (arguments[0]) arguments[0] = gn_path_join(arguments[0], gn_path_name(spec->program));
    setenv(GN_SDL_LINK_VARIABLE, gn_heap_format("%d %d", dup(memory), dup(socket)), 1);
    /* Games are often set-group-id, for their high scores, and nothing can be preloaded under such
     * a program. This has it run with the user's own rights. */
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (arguments[0] && chdir(gn_path_folder(spec->scenario->path)) == 0)
        execvp(arguments[0], arguments);
    fprintf(stderr, "cannot run %s: %s\n", spec->program, strerror(errno));
    _exit(127);
}

pid_t gn_sdl_launch(GnSession *session, int memory, int socket)
{
    char *home = realpath(session->scratch, NULL);
    pid_t program = -1;
    if (home) {
        fill_home(session, home);
        set_environment(home);
        preload(session);
        program = fork();
    }
    if (program < 0) gn_session_refuse(session, "cannot start a process: %s", strerror(errno));
    if (program == 0) become_program(session->spec, memory, socket);
    free(home);
    return program;
}
