/* How a run or a command ended. These are the command's exit statuses; of several, the highest
 * wins. */
#ifndef GN_SUPPORT_STATUS_H
#define GN_SUPPORT_STATUS_H

typedef enum GnStatus {
    GN_STATUS_OK = 0,
    GN_STATUS_DIFFERENT = 1, /* Frames differ, no golden, an event never fired, a broken rule. */
    GN_STATUS_BAD_INPUT = 2, /* Wrong usage, unreadable input, or nothing to check. */
    GN_STATUS_CRASHED = 3    /* The program crashed, exited non-zero, hung or stalled. */
} GnStatus;

/* The status of two results together. */
static inline GnStatus gn_status_worst(GnStatus a, GnStatus b)
{
    return a > b ? a : b;
}

#endif
