/* Naming the trial in which a sampler crashed. */
#ifndef GS_CLI_CRASH_H
#define GS_CLI_CRASH_H

#include "plan/plan.h"

/* Call it once, after MPI has set its own handlers, which keep any crash outside a trial. The
 * config's path and overrides must last as long as the process's trials. */
void gs_crash_watch(const gs_config *config);

#endif
