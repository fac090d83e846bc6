/* The gnista command: finds the subcommand and runs it. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "support/inputs.h"
#include "support/nearest.h"
#include "support/path.h"
#include "tools/cli/command.h"

static const GnCommand *const commands[] = {
#define GN_COMMAND(name) &gn_command_##name,
#include "commands.inc"
#undef GN_COMMAND
};

static void print_overview(FILE *out)
{
    fputs("Usage: gnista COMMAND [ARGUMENT...]\n\n"
          "Replays games and renderers from scenarios, and checks every frame.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < GN_COUNT(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'gnista COMMAND --help' describes one; 'gnista --version' gives the version, and\n"
          "'gnista --pkg-config-path' the folder of its pkg-config files.\n\n"
          "Example:\n  gnista check\n",
          out);
}

/* The build has its own package files; an installation keeps them beside its resources. */
static GnStatus print_package_folder(void)
{
    char *built = gn_path_resource("pkgconfig"), *installed = gn_path_resource("../pkgconfig");
    char *folder = gn_path_clean(gn_path_exists(built) ? built : installed);
    puts(folder);
    free(folder);
    free(installed);
    free(built);
    return GN_STATUS_OK;
}

static GnStatus dispatch(int count, char *const *words)
{
    if (count == 0) {
        print_overview(stderr);
        return GN_STATUS_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("gnista " GN_VERSION);
        return GN_STATUS_OK;
    }
    if (strcmp(words[0], "--pkg-config-path") == 0) return print_package_folder();
    bool help = strcmp(words[0], "help") == 0 || strcmp(words[0], "--help") == 0 ||
                strcmp(words[0], "-h") == 0;
    if (help && count == 1) {
        print_overview(stdout);
        return GN_STATUS_OK;
    }
    GnNearest nearest = {.word = words[help]};
    for (size_t i = 0; i < GN_COUNT(commands); i++) {
        gn_nearest_offer(&nearest, commands[i]->name);
        if (strcmp(words[help], commands[i]->name) != 0) continue;
        if (!help) return gn_command_execute(commands[i], count - 1, words + 1);
        gn_command_help(commands[i], stdout);
        return GN_STATUS_OK;
    }
    fprintf(stderr, "gnista: unknown command '%s'", nearest.word);
    if (gn_nearest_is_close(&nearest)) fprintf(stderr, "; did you mean '%s'?", nearest.best);
    fputs("\nTry 'gnista --help'.\n", stderr);
    return GN_STATUS_BAD_INPUT;
}

/* With SIGCHLD ignored, a child's failure would be lost; and the number of a closed standard stream
 * would go to the next pipe or file. Its stand-in refuses writes, as the closed one did. */
static void repair_inheritance(void)
{
    signal(SIGCHLD, SIG_DFL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

int main(int argc, char **argv)
{
    repair_inheritance();
    gn_inputs_watch();
    GnStatus status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "gnista: cannot write to standard output: %s\n", strerror(errno));
        status = gn_status_worst(status, GN_STATUS_BAD_INPUT);
    }
    return (int)status;
}
