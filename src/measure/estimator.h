/* gs_estimate and gs_estimate_errors, for many stretches of one walk. */
#ifndef GS_MEASURE_ESTIMATOR_H
#define GS_MEASURE_ESTIMATOR_H

#include "gsbench/measure.h"
#include "measure/visits.h"

/* The trail was made for all that these want. */
gs_estimates gs_trail_estimate(const gs_trail *trail, gs_stretch stretch, unsigned wants);
gs_estimates gs_trail_errors(const gs_trail *trail, size_t steps, unsigned wants);

#endif
