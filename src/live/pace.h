/* When a live source may be asked again: under a rate, and after it has said to retry. Times are
 * seconds since 1970, so that they mean the same to the next run. */
#ifndef GS_LIVE_PACE_H
#define GS_LIVE_PACE_H

#include "base/number.h"

#include <stddef.h>

/* Zeroed has no rate. */
typedef struct {
    size_t burst; /* at most this many requests in any `window` seconds */
    double window;
    double *times; /* by which each request had surely arrived */
    size_t count, capacity;
    double retry_time;
} gs_pace;

gs_pace gs_pace_of(gs_rate rate);

/* A request was sent at `time`. Until its answer is noted, it counts as arriving up to a minute
 * later. A `time` past `now` shows that the clock was set back, and counts as now. */
gs_status gs_pace_asked(gs_pace *pace, double time, double now, gs_error *error);
void gs_pace_answered(gs_pace *pace, double time, double now, double seconds_to_retry);

/* Seconds from `now` until the n-th next request may be sent, counting from 1. */
double gs_pace_wait(const gs_pace *pace, double now, uint64_t n);

void gs_pace_free(gs_pace *pace);

#endif
