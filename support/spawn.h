/* Starting another program. */
#ifndef GN_SUPPORT_SPAWN_H
#define GN_SUPPORT_SPAWN_H

#include <sys/types.h>

#include "gnista/base.h"

/* For `output` and `errors`: what the program prints there is thrown away. */
#define GN_SPAWN_DISCARD (-1)

typedef enum GnSpawnGroup {
    GN_SPAWN_WITH_US, /* In our process group. It is killed if we die. */
    GN_SPAWN_OWN,     /* As gn_process_fork: end it with gn_process_finish. */
    GN_SPAWN_DETACHED /* Neither Ctrl-C nor our death stops it. */
} GnSpawnGroup;

/* All but `arguments` may be left zero, and the program then has what we have. */
typedef struct GnSpawn {
    const char *const *arguments;   /* They end in NULL. The first is looked up on the PATH. */
    const char *folder;             /* Its working folder. */
    const char *const *environment; /* "NAME=VALUE" sets and "NAME" unsets; they end in NULL. */
    int output, errors;             /* Descriptors for its standard output and error. */
    int kept[4];                    /* More descriptors that stay open, under the same numbers. */
    GnSpawnGroup group;
} GnSpawn;

/* Starts a program. Returns -1, with errno set, if it could not be run. */
pid_t gn_spawn(const GnSpawn *spawn);

/* Waits for a program to end, and returns its wait status; or -1 if `process` is. */
int gn_spawn_wait(pid_t process);

#endif
