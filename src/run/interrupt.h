/* The request to save and stop, which a signal to any rank makes. */
#ifndef GS_RUN_INTERRUPT_H
#define GS_RUN_INTERRUPT_H

#include <stdbool.h>

/* From now on USR1, TERM and INT make the request, and a second INT ends the process. */
void gs_interrupt_listen(void);

void gs_interrupt_request(void);
bool gs_interrupted(void);

/* The request as the `stop` of a sampling. */
const volatile int *gs_interrupt_flag(void);

#endif
