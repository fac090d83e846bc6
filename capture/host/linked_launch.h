/* Finds and starts an unchanged Linux program, in surroundings that are the same on every run. */
#ifndef GN_CAPTURE_HOST_LINKED_LAUNCH_H
#define GN_CAPTURE_HOST_LINKED_LAUNCH_H

#include "capture/host/linked.h"

/* Where Debian puts games. They are not on root's PATH, which is what CI often has. */
#define GN_GAME_FOLDERS "/usr/local/games:/usr/games"

/* The path of the program that a scenario names, for free(). NULL if there is none, or if
 * no library can be preloaded under it. */
char *gn_linked_find_program(const GnScenario *scenario, GnError *err);

/* A library beside the command, as LD_PRELOAD can name it, for free(). If it is missing, this ends
 * the run with that advice. */
char *gn_linked_library(GnSession *session, const char *name, const char *if_missing);

/* These change this process's environment, which the program inherits. A NULL name ends a list. */
void gn_linked_forget_variables(const char *prefix);
void gn_linked_set_variables(const GnEnvVariable *list);

/* Starts the session's program under the preloaded library, which gets the two descriptors. It
 * ends the run if it cannot. */
pid_t gn_linked_launch(const GnLinked *linked, int memory, int socket);

#endif
