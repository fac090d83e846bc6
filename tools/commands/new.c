/* gnista new: a working game, from the templates that come with gnista. In a template's paths
 * "dot-" stands for a dot. In its text @NAME@ and @GNISTA@ stand for the game and the command, and
 * @URL@ and @COMMIT@ for the gnista that its CI installs. */
#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "support/file.h"
#include "support/path.h"
#include "support/process.h"
#include "tools/cli/command.h"
#include "tools/new/pin.h"

#define TEMPLATE_FILE_LIMIT ((size_t)1 << 20)

typedef struct Project {
    const char *folder;
    char *name;
    GnBuffer command;
    GnPin pin;
} Project;

/* The folder's own name, as make and a scenario can both take it. */
static char *name_for(const char *folder)
{
    char *clean = gn_path_clean(folder), *name = gn_heap_format("%s", gn_path_name(clean));
    for (char *at = name; *at; at++) {
        if ((uint8_t)*at < 128 && !isalnum((uint8_t)*at) && (*at != '-' || at == name)) *at = '_';
    }
    free(clean);
    return name;
}

/* Plain "gnista" if the PATH leads to this executable, and otherwise its path. */
static void name_command(GnBuffer *out)
{
    GnBuffer found = {0};
    char *self = realpath("/proc/self/exe", NULL);
    gn_process_run(".", (const char *[]){"sh", "-c", "printf %s \"$(command -v gnista)\"", NULL},
                   &found);
    gn_shell_quote(out,
                   !self || gn_path_same_place(gn_buffer_text(&found), self) ? "gnista" : self);
    free(self);
    gn_buffer_free(&found);
}

static void replace_all(GnBuffer *text, const char *word, const char *value)
{
    GnBuffer out = {0};
    const char *rest = gn_buffer_text(text);
    if (strlen(rest) < text->size) return; /* It has a NUL, so it is a picture or a sound. */
    for (const char *at; (at = strstr(rest, word)); rest = at + strlen(word))
        gn_buffer_format(&out, "%.*s%s", (int)(at - rest), rest, value);
    gn_buffer_format(&out, "%s", rest);
    gn_buffer_free(text);
    *text = out;
}

static bool copy_template(const Project *project, const char *kind, GnError *err)
{
    char *templates = gn_path_resource("templates"), *source = gn_path_join(templates, kind);
    GnStrings files = {0};
    bool ok = gn_folder_walk(source, &files, err);
    for (size_t i = 0; ok && i < files.count; i++) {
        const char *file = files.items[i];
        bool hidden = strncmp(file, "dot-", 4) == 0;
        char *from = gn_path_join(source, file);
        char *to = gn_heap_format("%s/%s%s", project->folder, hidden ? "." : "", file + 4 * hidden);
        GnBuffer text = {0};
        ok = gn_file_read(from, TEMPLATE_FILE_LIMIT, &text, err);
        replace_all(&text, "@NAME@", project->name);
        replace_all(&text, "@GNISTA@", project->command.data);
        replace_all(&text, "@COMMIT@", project->pin.commit);
        replace_all(&text, "@URL@", project->pin.url);
        ok = ok && gn_file_write(to, gn_buffer_bytes(&text), err);
        gn_buffer_free(&text);
        free(to);
        free(from);
    }
    gn_strings_free(&files);
    free(source);
    free(templates);
    return ok;
}

/* Only a folder that this call made is sure to hold nothing of the user's. */
static bool make_new_folder(const char *folder, GnError *err)
{
    char *clean = gn_path_clean(folder), *parent = gn_path_folder(clean);
    bool ok = gn_folder_make(parent, err) &&
              (mkdir(folder, 0777) == 0 ||
               gn_fail(err, "%s: cannot make the folder: %s", folder, strerror(errno)));
    free(parent);
    free(clean);
    return ok;
}

static void explain_pin(const Project *project)
{
    const char *url = project->pin.url;
    bool has_url = strstr(url, "://") && strncmp(url, "file:", 5) != 0,
         has_commit = *project->pin.commit;
    if (has_url && has_commit) return;
    printf("Before CI can install gnista, fill in %s in %s/.github/actions/gnista/action.yml%s\n",
           has_url      ? "commit"
           : has_commit ? "url"
                        : "url and commit",
           project->folder, *url && !has_url ? ": the one there leads to this machine" : "");
}

static GnStatus run(const GnArgs *args)
{
    bool in_sun = gn_args_has(args, "--sun");
    if (in_sun && gn_args_has(args, "--c")) gn_args_refuse(args, "give --c or --sun, not both");
    Project project = {.folder = args->operands.items[0]};
    if (!*project.folder || gn_path_exists(project.folder))
        gn_args_refuse(args, "'%s' exists already; name a new folder", project.folder);
    GnError err;
    if (!gn_pin_make(gn_args_text(args, "--gnista-url", NULL),
                     gn_args_text(args, "--gnista-commit", NULL), &project.pin, &err) ||
        !make_new_folder(project.folder, &err)) {
        gn_pin_free(&project.pin);
        return gn_complain(&err);
    }
    project.name = name_for(project.folder);
    name_command(&project.command);

    bool ok = copy_template(&project, "common", &err) &&
              copy_template(&project, in_sun ? "sun" : "c", &err);
    if (ok) {
        GnBuffer folder = {0};
        gn_shell_quote(&folder, project.folder);
        printf("Made a game in %s. Next:\n  cd %s\n  make && %s accept && %s check\n  make play\n",
               in_sun ? "Sun" : "C", folder.data, project.command.data, project.command.data);
        gn_buffer_free(&folder);
        explain_pin(&project);
    } else {
        gn_path_remove(project.folder, NULL);
    }
    gn_buffer_free(&project.command);
    gn_pin_free(&project.pin);
    free(project.name);
    return ok ? GN_STATUS_OK : gn_complain(&err);
}

const GnCommand gn_command_new = {
    .name = "new",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "make a working game, with a scenario, a build and a CI workflow",
    .options =
        (const GnOption[]){
            {"--c", NULL, "write it in C (the default)"},
            {"--sun", NULL, "write it in Sun, which needs no compiler"},
            {"--gnista-url", "URL", "the git URL that CI installs gnista from (this build's)"},
            {"--gnista-commit", "HASH", "the commit that it installs (this build's)"},
            {0},
        },
    .example = "gnista new comet --sun && cd comet && make && gnista accept && gnista check",
    .run = run,
};
