/* Replies that leave neighbours out. */
#ifndef GS_CRAWL_PARTIAL_H
#define GS_CRAWL_PARTIAL_H

#include "crawl/state.h"

/* What a query brings, in the numbering of the graph or the supplier. */
typedef struct {
    gs_nodes nodes;
    bool in_graph; /* they lie in the graph's own array */
    bool refused;  /* the node is private, so any nodes are those that have named it */
} gs_offer;

/* What `node` gives of `all` its neighbours, under the query model. */
gs_offer gs_partial_reply(gs_crawl *crawl, gs_node node, gs_nodes all);

/* Starts noting who names whom, which the next two need: how many closed nodes have named a node,
 * and adding those to its reply, which has room for them. */
void gs_partial_begin(gs_crawl *crawl);
uint32_t gs_partial_namers(const gs_crawl *crawl, gs_node node);
void gs_partial_complete(gs_crawl *crawl, gs_node node, gs_reply *reply);

/* gs_has_neighbor, for a closed node. */
bool gs_partial_names(const gs_crawl *crawl, gs_node node, gs_node other);

/* The neighbours that follow a closed node's reply, unknown to the sampler. */
uint32_t gs_partial_withheld(const gs_crawl *crawl, gs_node node);

#endif
