/* Answers a crawl's queries from the stored replies, and otherwise by asking the live source at
 * its pace and logging what it says. */
#ifndef GS_LIVE_ASKER_H
#define GS_LIVE_ASKER_H

#include "crawl/session.h"
#include "gsbench/gsbench.h"
#include "live/log.h"
#include "live/pace.h"
#include "live/replies.h"

/* Zero it, and set the first five. */
typedef struct {
    const gs_live_source *source;
    const volatile int *stop; /* may be NULL */
    gs_pace pace;
    void (*watch)(void *context, gs_crawl *crawl, double seconds_to_wait); /* before each request */
    void *watcher;

    gs_log log;
    gs_replies replies;
    gs_hash_text logged_source; /* the log's last; "" if it has none */
    uint64_t asked, reused;     /* replies of this run, and of earlier ones that it has used */
    double busy;                /* seconds that this run has waited for answers and retries */
} gs_asker;

/* Takes up the log at `path`. Refuses one with replies from another source, unless that is known
 * to be the `same_network`; `override` is what the message calls that option. */
gs_status gs_asker_resume(gs_asker *asker, const char *path, bool same_network,
                          const char *override, gs_error *error);

gs_supplier gs_asker_supplier(gs_asker *asker);
void gs_asker_free(gs_asker *asker);

#endif
