/* Clocks, in seconds. */
#ifndef GS_BASE_CLOCK_H
#define GS_BASE_CLOCK_H

#include <time.h>

static inline double gs_clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline double gs_wall_seconds(void) {
    return gs_clock_seconds(CLOCK_MONOTONIC);
}

/* Since 1970, so that another process can compare it. It can be set back. */
static inline double gs_calendar_seconds(void) {
    return gs_clock_seconds(CLOCK_REALTIME);
}

static inline double gs_thread_seconds(void) {
    return gs_clock_seconds(CLOCK_THREAD_CPUTIME_ID);
}

#endif
