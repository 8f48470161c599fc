#include "api/guest.h"

#include "base/version.h"
#include "gsbench/gsbench.h"

#include <gsl/gsl_errno.h>
#include <pthread.h>

/* GSL's default handler aborts. One that the host has chosen stays. */
static void calm_gsl(void) {
    gsl_error_handler_t *chosen = gsl_set_error_handler_off();
    if (chosen)
        gsl_set_error_handler(chosen);
}

locale_t gs_guest_enter(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, calm_gsl);
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void gs_guest_leave(const locale_t *host) {
    freelocale(uselocale(*host));
}

const char *gs_library_version(void) {
    return gs_version;
}
