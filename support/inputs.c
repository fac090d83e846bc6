/* A file is known by its device and inode. */
#include "support/inputs.h"

#include <pthread.h>
#include <sys/stat.h>

#include "support/heap.h"

typedef struct Identity {
    dev_t device;
    ino_t inode;
} Identity;

static struct {
    pthread_mutex_t lock;
    bool watching;
    GN_LIST(Identity) files;
} inputs = {.lock = PTHREAD_MUTEX_INITIALIZER};

void gn_inputs_watch(void)
{
    inputs.watching = true;
}

void gn_input_note(const char *path)
{
    struct stat status;
    if (!inputs.watching || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return;
    pthread_mutex_lock(&inputs.lock);
    gn_list_push(&inputs.files, (Identity){status.st_dev, status.st_ino});
    pthread_mutex_unlock(&inputs.lock);
}

bool gn_is_input(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return false;
    bool found = false;
    pthread_mutex_lock(&inputs.lock);
    for (size_t i = 0; !found && i < inputs.files.count; i++)
        found = inputs.files.items[i].device == status.st_dev &&
                inputs.files.items[i].inode == status.st_ino;
    pthread_mutex_unlock(&inputs.lock);
    return found;
}
