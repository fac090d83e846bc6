/* The latest value that a game has declared under each name. */
#ifndef GN_CAPTURE_RUN_DECLARED_H
#define GN_CAPTURE_RUN_DECLARED_H

#include "gnista/buffer.h"
#include "support/heap.h"

typedef struct GnDeclared {
    char *name;
    int64_t value;
} GnDeclared;

/* In order of the names' bytes. All zeros is none. */
typedef GN_LIST(GnDeclared) GnDeclaredValues;

/* The entry of that name, or NULL. */
GnDeclared *gn_declared_find(const GnDeclaredValues *values, const char *name);

/* Gives a name its latest value. */
void gn_declared_set(GnDeclaredValues *values, const char *name, int64_t value);

/* Adds " NAME=VALUE" for each, on one line. A name is quoted as `expect` would need it. */
void gn_declared_format(const GnDeclaredValues *values, GnBuffer *out);

/* Frees them, and leaves the list empty. */
void gn_declared_free(GnDeclaredValues *values);

#endif
