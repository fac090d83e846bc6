/* What the hosts of unchanged Linux programs share. The program runs beside the machine, under a
 * preloaded library (capture/preload/), and each of that library's requests becomes the system
 * calls that a moonshot program would have made. */
#ifndef GN_CAPTURE_HOST_LINKED_H
#define GN_CAPTURE_HOST_LINKED_H

#include <sys/types.h>

#include "capture/host/linked_sound.h"
#include "capture/run/session.h"

typedef struct GnLinked GnLinked;

typedef struct GnEnvVariable {
    const char *name, *value;
} GnEnvVariable;

/* What one host adds. */
typedef struct GnLinkedDesc {
    const char *library;    /* The file to preload, which lies beside the command. */
    const char *if_missing; /* What to do if that file is not there. */
    /* Set after the user's own settings are removed, and before the scenario's. A NULL name ends
     * the list. */
    const GnEnvVariable *environment;

    bool hears_sound; /* The library sends what the program plays. */

    /* Follows "PROGRAM ended" or "PROGRAM ran until the timeout" if it never claimed the link. */
    const char *if_unclaimed;
    /* Follows "PROGRAM ended with no frame: ". */
    const char *if_no_frame;

    void *user;
    /* Optional: the machine is running and the link is filled in; the program starts next. */
    void (*starting)(void *user, GnLinked *linked);
    /* Optional: sees each request first. Returns whether it has answered it. */
    bool (*answer)(void *user, GnLinked *linked);
    /* Optional: the program has ended with no frame, in whatever way. Returns the cause if it knows
     * one, in the form of `if_no_frame`, or NULL. */
    const char *(*explain_no_frame)(const GnLinked *linked);
} GnLinkedDesc;

/* A call in the program's code. `file` is NULL if its source is not known. */
typedef struct GnCallSite {
    char *module;
    uint64_t offset;
    char *file;
    int32_t line;
} GnCallSite;

struct GnLinked {
    const GnLinkedDesc *desc;
    GnSession *session;
    GnLink *link;
    pid_t program; /* The process that was started, which may be a script. */
    int socket;
    GnObserver observer;
    bool size_is_given; /* By the scenario, after which the program has no say in it. */
    /* Toolkits have one queue for every kind of input, so what fires is kept in order here. */
    GN_LIST(GnAction) input;
    size_t input_sent;
    GnLinkedSound sound;
    GN_LIST(GnCallSite) sites; /* Those looked up so far. */
};

/* A host's `play`: runs the program to its end. The host needs a scratch folder, in which the
 * program's home is `home`. */
_Noreturn void gn_linked_play(GnSession *session, const GnLinkedDesc *desc);

/* Makes a system call of one argument on the program's behalf. */
int64_t gn_linked_call(const GnLinked *linked, GnCall number, int64_t argument);

/* Answers one of the common requests, whichever the link holds. */
void gn_linked_answer(GnLinked *linked, GnLinkRequest request);

#endif
