/* The system's random numbers: one fixed sequence, which each process reads from its start. */
#undef _FORTIFY_SOURCE
#include "capture/preload/common/internal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>

/* stdio reads a device without our knowing, so the program gets a file of this many bytes. */
#define DEVICE_BYTES (1 << 20)
#define STRIDE UINT64_C(0x9E3779B97F4A7C15)

static _Atomic uint64_t position;

/* SplitMix64. */
uint64_t gn_chance_next(uint64_t *state)
{
    uint64_t bits = *state += STRIDE;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

void gn_chance_fill(void *out, size_t size)
{
    size_t words = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    uint64_t state = atomic_fetch_add(&position, words * STRIDE);
    for (size_t done = 0; done < size; done += sizeof state) {
        uint64_t bits = gn_chance_next(&state);
        memcpy((char *)out + done, &bits, size - done < sizeof bits ? size - done : sizeof bits);
    }
}

int gn_chance_open(bool close_on_exec)
{
    int file = memfd_create("urandom", close_on_exec ? MFD_CLOEXEC : 0);
    if (file < 0) return -1;
    void *bytes = ftruncate(file, DEVICE_BYTES) == 0
                      ? mmap(NULL, DEVICE_BYTES, PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    if (bytes == MAP_FAILED) {
        close(file);
        return -1;
    }
    gn_chance_fill(bytes, DEVICE_BYTES);
    munmap(bytes, DEVICE_BYTES);
    return file;
}

static uint32_t next_word(void)
{
    uint32_t word;
    gn_chance_fill(&word, sizeof word);
    return word;
}

ssize_t getrandom(void *out, size_t size, unsigned flags)
{
    if (!gn_is_program(GN_CALLER)) return LIBC(getrandom)(out, size, flags);
    gn_chance_fill(out, size);
    return (ssize_t)size;
}

int getentropy(void *out, size_t size)
{
    if (!gn_is_program(GN_CALLER)) return LIBC(getentropy)(out, size);
    gn_chance_fill(out, size);
    return 0;
}

unsigned long getauxval(unsigned long type)
{
    static const uint64_t bytes[2] = {STRIDE, ~STRIDE};
    return type == AT_RANDOM && gn_is_program(GN_CALLER) ? (unsigned long)bytes
                                                         : LIBC(getauxval)(type);
}

/* These are in libbsd, and in the C library since 2.36. */
/* NOLINTBEGIN(readability-redundant-declaration) */
uint32_t arc4random(void);
void arc4random_buf(void *out, size_t size);
uint32_t arc4random_uniform(uint32_t bound);
/* NOLINTEND(readability-redundant-declaration) */

uint32_t arc4random(void)
{
    return gn_is_program(GN_CALLER) ? next_word() : LIBC(arc4random)();
}

void arc4random_buf(void *out, size_t size)
{
    if (gn_is_program(GN_CALLER))
        gn_chance_fill(out, size);
    else
        LIBC(arc4random_buf)(out, size);
}

uint32_t arc4random_uniform(uint32_t bound)
{
    if (!gn_is_program(GN_CALLER)) return LIBC(arc4random_uniform)(bound);
    return (uint32_t)((uint64_t)next_word() * bound >> 32);
}

/* libstdc++'s std::random_device, which would ask the processor. */
unsigned gn_random_device_value(void *device) __asm__("_ZNSt13random_device9_M_getvalEv");

unsigned gn_random_device_value(void *device)
{
    unsigned word = 0;
    (void)device;
    if (gn_is_program(GN_CALLER)) return next_word();
    LIBC(getrandom)(&word, sizeof word, 0);
    return word;
}
