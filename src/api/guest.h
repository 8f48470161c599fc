/* Running inside another program, whose locale must not change how numbers are read and written:
 * a trial's random stream depends on its parameters as text. */
#ifndef GS_API_GUEST_H
#define GS_API_GUEST_H

#include <locale.h>

locale_t gs_guest_enter(void);
void gs_guest_leave(const locale_t *host);

/* Starts a function of the embedding API. Holds for this thread, until the function returns.
 * `host` is then the locale that the thread had. */
#define GS_BE_A_GUEST \
    const locale_t host __attribute__((cleanup(gs_guest_leave), unused)) = gs_guest_enter()

#endif
