/* Chooses the mode: a replay if gnista has left a plan in RAM, and otherwise the game on the disk.
 */
#include "moonshot/kernel/kernel.h"

#define HAS_COMMAND_LINE 4u

/* The start of Multiboot's information structure. */
struct BootInformation {
    uint32_t flags, low_kib, high_kib, device, command_line;
};

static const Mode *mode = &live_mode;

/* The command line's last word may name a release. */
static GnRelease named_release(const BootInformation *boot)
{
    const char *line = boot->flags & HAS_COMMAND_LINE ? (char *)(uintptr_t)boot->command_line : "";
    const char *word = line + gn_string_length(line);
    while (word > line && word[-1] != ' ') word--;
    return gn_string_equal(word, gn_release_facts(GN_RELEASE_0_2)->name) ? GN_RELEASE_0_2
                                                                         : GN_RELEASE_0_7;
}

void kernel_end(GnKernelEnd how, const char *why)
{
    mode->end(how, why);
    for (;;) __asm__ volatile("hlt");
}

void kernel_main(const BootInformation *boot)
{
    const GnQemuLink *link = (const GnQemuLink *)GN_LINK_ADDRESS;
    uint64_t ram_end = (1024 + (uint64_t)boot->high_kib) * 1024;
    cpu_start();
    serial_start();
    if (link->magic == GN_LINK_MAGIC) {
        mode = &replay_mode;
        memory_start(link->free_start, ram_end);
        replay_run();
    }
    memory_start(GN_LINK_ADDRESS, ram_end);
    live_run(named_release(boot));
}
