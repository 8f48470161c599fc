#include "live/pace.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

#define TIME_IN_FLIGHT 60.0

gs_pace gs_pace_of(gs_rate rate) {
    const double burst = fmin(fmax(1, floor(rate.count)), 1e12);
    return (gs_pace){.burst = (size_t)burst, .window = rate.seconds * burst / rate.count};
}

gs_status gs_pace_asked(gs_pace *pace, double time, double now, gs_error *error) {
    if (!gs_reserve(&pace->times, &pace->capacity, pace->count + 1, sizeof *pace->times))
        return gs_no_memory(error);
    if (pace->count > 0)
        pace->times[pace->count - 1] = fmin(pace->times[pace->count - 1], time);
    pace->times[pace->count++] = fmin(time + TIME_IN_FLIGHT, now);
    return GS_OK;
}

void gs_pace_answered(gs_pace *pace, double time, double now, double seconds_to_retry) {
    if (pace->count > 0)
        pace->times[pace->count - 1] = fmin(time, now);
    pace->retry_time = fmin(time, now) + seconds_to_retry;
}

double gs_pace_wait(const gs_pace *pace, double now, uint64_t n) {
    const double first = fmax(0, pace->retry_time - now);
    if (pace->burst == 0)
        return first;
    /* Each request follows the one a burst before it by a window. */
    const uint64_t windows = (n - 1) / pace->burst;
    const size_t back = pace->burst - (n - 1) % pace->burst;
    const double held =
        back <= pace->count ? pace->times[pace->count - back] + pace->window - now : 0;
    return fmax(first, fmin(held, pace->window)) + (double)windows * pace->window;
}

void gs_pace_free(gs_pace *pace) {
    free(pace->times);
}
