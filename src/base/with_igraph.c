/* Swaps igraph's global handlers and random stream for the length of a task, and puts them back
 * for any program that embeds gsbench and uses igraph too. */
#include "base/with_igraph.h"

#include "base/igraph_attributes.h"

const char *gs_igraph_version(void) {
    const char *version = "none";
#ifdef GS_HAVE_IGRAPH
    igraph_version(&version, NULL, NULL, NULL);
#endif
    return version;
}

#ifdef GS_HAVE_IGRAPH
#include <pthread.h>

/* igraph's state is global and its handlers take no context, so these two must be global too. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static gs_error cause;

/* Called at each level that the failure passes through; only the first gives a reason. */
static void note_failure(const char *reason, const char *file, int line, igraph_error_t code) {
    (void)file;
    (void)line;
    (void)code;
    if (cause.status == GS_OK && reason && reason[0])
        gs_error_set(&cause, GS_FAILED, "igraph: %s", reason);
    IGRAPH_FINALLY_FREE();
}

/* The default stream is reached through a pointer in 1.0 and copied in 0.10. Swapping what
 * igraph_rng_default points to suits both. */
static igraph_error_t run_seeded(gs_igraph_task *task, void *context, uint64_t seed) {
    igraph_rng_t ours;
    igraph_error_t code = igraph_rng_init(&ours, &igraph_rngtype_pcg32);
    if (code != IGRAPH_SUCCESS)
        return code;
    code = igraph_rng_seed(&ours, seed);
    if (code == IGRAPH_SUCCESS) {
        const igraph_rng_t theirs = *igraph_rng_default();
        *igraph_rng_default() = ours;
        code = task(context);
        *igraph_rng_default() = theirs;
    }
    igraph_rng_destroy(&ours);
    return code;
}

/* The thread whose turn it was does not exist in the child of a fork. */
static void reset_turn(void) {
    pthread_mutex_init(&turn, NULL);
}

static void watch_forks(void) {
    pthread_atfork(NULL, NULL, reset_turn);
}

gs_status gs_with_igraph(gs_igraph_task *task, void *context, uint64_t seed, gs_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    pthread_mutex_lock(&turn);
    cause.status = GS_OK;
    igraph_error_handler_t *on_error = igraph_set_error_handler(note_failure);
    igraph_warning_handler_t *on_warning =
        igraph_set_warning_handler(igraph_warning_handler_ignore);
    const igraph_attribute_table_t *attributes = gs_attributes_bypass();
    const igraph_error_t code = run_seeded(task, context, seed);
    gs_attributes_restore(attributes);
    igraph_set_warning_handler(on_warning);
    igraph_set_error_handler(on_error);
    if (code == IGRAPH_ENOMEM)
        gs_error_set(error, GS_FAILED, "out of memory");
    else if (code != IGRAPH_SUCCESS && cause.status != GS_OK)
        *error = cause;
    else if (code != IGRAPH_SUCCESS)
        gs_error_set(error, GS_FAILED, "igraph: %s", igraph_strerror(code));
    pthread_mutex_unlock(&turn);
    return code == IGRAPH_SUCCESS ? GS_OK : GS_FAILED;
}
#endif
