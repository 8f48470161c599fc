/* The same jobs done by igraph, in CPU time. Its default handler ends the program on an error. */
#include "base/clock.h"
#include "measure/igraph_copy.h"
#include "probe.h"

static const igraph_t *peer_of(probe *state) {
    require(state->has_peer || gs_igraph_copy(&state->graph, &state->peer) == IGRAPH_SUCCESS);
    state->has_peer = true;
    return &state->peer;
}

double search_with_igraph(probe *state, char *const *words) {
    (void)words;
    const igraph_t *graph = peer_of(state);
    igraph_vector_int_t order;
    igraph_vector_int_init(&order, 0);
    const double started = gs_thread_seconds();
    igraph_bfs_simple(graph, state->repeat % state->graph.nodes, IGRAPH_ALL, &order, NULL, NULL);
    const double seconds = gs_thread_seconds() - started;
    igraph_vector_int_destroy(&order);
    add_figure(state, "entries", 2 * (double)state->graph.edges);
    return seconds;
}

double cluster_with_igraph(probe *state, char *const *words) {
    (void)words;
    const igraph_t *graph = peer_of(state);
    igraph_real_t clustering = 0;
    const double started = gs_thread_seconds();
    igraph_transitivity_avglocal_undirected(graph, &clustering, IGRAPH_TRANSITIVITY_ZERO);
    add_figure(state, "clustering", clustering);
    return gs_thread_seconds() - started;
}
