/* Commands to suggest. Each carries the options that it needs, and is quoted for a shell. */
#ifndef GN_CAPTURE_SUITE_ADVICE_H
#define GN_CAPTURE_SUITE_ADVICE_H

#include "capture/suite/members.h"

/* A failing test that `accept` would take. */
typedef struct GnAcceptable {
    const GnSuiteMember *member;
    char *still; /* Its name, if it is one of the member's stills; else NULL. */
} GnAcceptable;

typedef GN_LIST(GnAcceptable) GnAcceptables;

/* Adds the command that checks one member again. */
void gn_advise_repeat(const GnSuiteOptions *options, const GnSuiteMember *member, GnBuffer *out);

/* Adds the command that accepts those tests. Of many, it names what the check was given. */
void gn_advise_accept(const GnSuiteOptions *options, const GnAcceptables *tests, GnBuffer *out);

/* Adds the command that removes the orphans, and does nothing else. */
void gn_advise_prune(const GnSuiteOptions *options, GnBuffer *out);

/* Adds the command that accepts one capture. Only the folders and the variant are looked at. */
void gn_advise_accept_capture(const GnSuiteOptions *options, const char *name, GnBuffer *out);

#endif
