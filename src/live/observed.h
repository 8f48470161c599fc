/* The graph of every node and edge that a stored reply holds. */
#ifndef GS_LIVE_OBSERVED_H
#define GS_LIVE_OBSERVED_H

#include "gsbench/gsbench.h"
#include "live/replies.h"

typedef struct {
    gs_listing graph;   /* its ids are borrowed from the replies */
    uint64_t one_sided; /* edges that one end names and the other leaves out of its ok */
    const char **ids;
    uint32_t *ends;
} gs_observed;

/* Free it whatever this returns. */
gs_status gs_observed_of(const gs_replies *replies, gs_observed *observed, gs_error *error);
void gs_observed_free(gs_observed *observed);

#endif
