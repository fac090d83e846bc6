/* The files that this process has read, so that no output replaces one. gn_file_read notes every
 * file by itself, and so an importer need not say what its input refers to. */
#ifndef GN_SUPPORT_INPUTS_H
#define GN_SUPPORT_INPUTS_H

#include "gnista/base.h"

/* Starts the list. A process that never calls this keeps none. */
void gn_inputs_watch(void);

/* Adds a file that is read in another way, or by another process. Only a regular file counts. */
void gn_input_note(const char *path);

/* Whether `path` leads to one of them, by whatever name or link. */
bool gn_is_input(const char *path);

#endif
