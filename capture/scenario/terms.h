/* The terms on which a test is judged: what may be overlooked, and whether it is expected to fail
 * or is left out. A scenario states its own, and `for` lines change them for some of its stills. */
#ifndef GN_CAPTURE_SCENARIO_TERMS_H
#define GN_CAPTURE_SCENARIO_TERMS_H

#include "capture/image/tolerance.h"
#include "support/words.h"

typedef enum GnTermKind {
    GN_TERM_TOLERANCE,
    GN_TERM_IGNORE,
    GN_TERM_ALLOW,
    GN_TERM_KNOWN_FAILURE,
    GN_TERM_SKIP,
    GN_TERM_KIND_COUNT
} GnTermKind;

/* The settings' names, by kind. */
extern const char *const gn_term_names[GN_TERM_KIND_COUNT];

/* One line. Its strings are on the heap. */
typedef struct GnTerm {
    GnTermKind kind;
    char *pattern; /* What follows `for`; NULL if the line is about the whole scenario. */
    GnPlace place;
    int32_t depth; /* How many includes led to it. */
    int32_t channel;
    GnRect area;
    GnAllowance allow;
    char *why;
} GnTerm;

/* What the lines come to for one test. The strings are the scenario's, and NULL if not set. */
typedef struct GnTerms {
    GnTolerance tolerance;
    const char *known_failure, *skip;
} GnTerms;

/* Whether a line's pattern matches a still's path, with or without its suffix. */
bool gn_term_matches(const GnTerm *term, const char *still);

/* Lays one line over the terms. */
void gn_terms_apply(GnTerms *terms, const GnTerm *term);

/* Adds a line's text, with its end. */
void gn_term_format(const GnTerm *term, GnBuffer *out);

/* Frees a line's strings. */
void gn_term_free(GnTerm *term);

#endif
