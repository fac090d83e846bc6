/* Child processes, and memory to share with them. */
#ifndef GN_SUPPORT_PROCESS_H
#define GN_SUPPORT_PROCESS_H

#include <sys/types.h>

#include "gnista/buffer.h"
#include "gnista/errors.h"

/* fork() for a child that leads a process group of its own, reads nothing from standard input, and
 * takes its whole group with it if this process dies. Returns -1 with errno set on failure. */
pid_t gn_process_fork(void);

/* Kills what is left of that child's group and descendants, and returns its wait status. */
int gn_process_finish(pid_t child);

/* Whether the child has ended. It still needs gn_process_finish. */
bool gn_process_has_ended(pid_t child);

/* Runs a program, found on the PATH, in `folder`, and adds all that it prints to `output`. False
 * unless it exits with 0. */
bool gn_process_run(const char *folder, const char *const *arguments, GnBuffer *output);

/* Runs a program for tidying up: in silence, and to its end even after an interrupt. */
void gn_process_run_to_end(const char *const *arguments);

/* Adds what can be read from a descriptor in one step. Returns what read() did. */
ssize_t gn_descriptor_read(int descriptor, GnBuffer *out);

/* Zeroed memory that later children share, for munmap(). Never NULL. */
void *gn_memory_shared(size_t size) __attribute__((returns_nonnull));

/* Zeroed private memory that costs nothing until it is touched. `dense` asks for huge pages, which
 * suit a block that is about to be used whole. It lasts as long as the process. Never NULL. */
void *gn_memory_reserve(size_t size, bool dense) __attribute__((returns_nonnull));

/* How many processors this process may use. */
size_t gn_processor_count(void);

/* Adds `word` to `out` so that a shell reads it back as that one word. */
void gn_shell_quote(GnBuffer *out, const char *word);

#endif
