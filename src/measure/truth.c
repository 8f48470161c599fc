/* Properties of a whole graph. Threads add up integers only, so their number changes nothing. */
#include "measure/truth.h"

#include "graph/cache.h"
#include "measure/formulas.h"
#include "measure/triangles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WANT_COUNTS = 1 << 30,
    OPTIONAL_WANTS = GS_WANT_DEGREES | GS_WANT_TRIANGLES | GS_WANT_ASSORTATIVITY
};

/* What has been worked out about a graph so far, and so also its note in the cache. */
typedef struct {
    gs_tally tally;
    double degree_exponent;
    double degree_ccdf[GS_CCDF_POINTS];
    unsigned known; /* of OPTIONAL_WANTS and WANT_COUNTS */
} findings;

gs_status gs_graph_degrees(const gs_graph *graph, gs_histogram *degrees, gs_error *error) {
    uint32_t largest = 0;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        const uint32_t degree = gs_graph_degree(graph, node);
        largest = degree > largest ? degree : largest;
    }
    *degrees = (gs_histogram){0};
    double *weight = calloc((size_t)largest + 1, sizeof *weight);
    if (!weight)
        return gs_no_memory(error);
    for (uint32_t node = 0; node < graph->nodes; node++)
        weight[gs_graph_degree(graph, node)]++;
    *degrees = (gs_histogram){weight, (size_t)largest + 1};
    return GS_OK;
}

static uint64_t degrees_of_earlier_neighbors(const gs_graph *graph, uint32_t node) {
    uint64_t around = 0; /* lists ascend, so stopping at `node` meets each edge once */
    const uint64_t stop = graph->offsets[node + 1];
    for (uint64_t i = graph->offsets[node]; i < stop && graph->targets[i] < node; i++)
        around += gs_graph_degree(graph, graph->targets[i]);
    return around;
}

/* With clang, a reduction of 128 bits would need libatomic. */
static __int128_t degree_products(const gs_graph *graph) {
    __int128_t products = 0;
#pragma omp parallel if (graph->edges >= GS_PARALLEL_EDGES)
    {
        __int128_t own = 0;
#pragma omp for schedule(dynamic, 2048)
        for (uint32_t node = 0; node < graph->nodes; node++)
            own += (__int128_t)degrees_of_earlier_neighbors(graph, node) *
                   gs_graph_degree(graph, node);
#pragma omp critical(degree_products)
        products += own;
    }
    return products;
}

static gs_status tally_triangles(const gs_graph *graph, gs_tally *tally, gs_error *error) {
    uint64_t *triangles = calloc((size_t)graph->nodes + 1, sizeof *triangles);
    const bool counted = triangles && gs_count_triangles(graph, triangles);
    for (uint32_t node = 0; counted && node < graph->nodes; node++) {
        tally->corners += triangles[node];
        tally->clustering += gs_clustering_share(gs_graph_degree(graph, node), triangles[node]);
    }
    free(triangles);
    return counted ? GS_OK : gs_no_memory(error);
}

static gs_status describe_degrees(const gs_graph *graph, findings *found, gs_error *error) {
    gs_histogram degrees;
    GS_TRY(gs_graph_degrees(graph, &degrees, error));
    double *work = malloc(GS_FIT_WORK * degrees.size * sizeof *work);
    const gs_status status = work ? GS_OK : gs_no_memory(error);
    if (work) {
        found->degree_exponent = gs_degree_exponent(degrees, work);
        gs_degree_ccdf(degrees, found->degree_ccdf);
    }
    free(work);
    free(degrees.weight);
    return status;
}

static unsigned missing_from(const findings *found, unsigned wants) {
    return ((wants & OPTIONAL_WANTS) | WANT_COUNTS) & ~found->known;
}

static gs_status work_out(const gs_graph *graph, unsigned wants, findings *found, gs_error *error) {
    const unsigned missing = missing_from(found, wants);
    if (missing & WANT_COUNTS) {
        found->tally.nodes = graph->nodes;
        for (uint32_t node = 0; node < graph->nodes; node++)
            gs_tally_degree(&found->tally, 0, gs_graph_degree(graph, node));
    }
    if (missing & GS_WANT_ASSORTATIVITY)
        found->tally.products = degree_products(graph);
    if (missing & GS_WANT_TRIANGLES)
        GS_TRY(tally_triangles(graph, &found->tally, error));
    if (missing & GS_WANT_DEGREES)
        GS_TRY(describe_degrees(graph, found, error));
    found->known |= missing;
    return GS_OK;
}

static void report(const findings *found, unsigned wants, gs_truth *truth) {
    truth->properties = gs_tally_properties(&found->tally, wants);
    truth->components = truth->modularity = truth->betweenness_sources = NAN;
    if (wants & GS_WANT_DEGREES)
        truth->properties.degree_exponent = found->degree_exponent;
    for (size_t point = 0; point < GS_CCDF_POINTS; point++)
        truth->degree_ccdf[point] = wants & GS_WANT_DEGREES ? found->degree_ccdf[point] : NAN;
}

gs_status gs_truth_compute(const gs_graph *graph, unsigned wants, gs_truth *truth,
                           gs_error *error) {
    findings found = {0};
    GS_TRY(work_out(graph, wants, &found, error));
    report(&found, wants, truth);
    return GS_OK;
}

typedef struct {
    char text[32];
} note_name;

static note_name name_of_note(void) {
    note_name name;
    (void)snprintf(name.text, sizeof name.text, "truth-%d", GS_MEASURE_REVISION);
    return name;
}

static void recall(const gs_graph *graph, findings *found) {
    if (!gs_cache_recall(graph->hash, name_of_note().text, found, sizeof *found))
        memset(found, 0, sizeof *found);
}

bool gs_truth_is_cached(const gs_graph *graph, unsigned wants) {
    findings found;
    recall(graph, &found);
    return !missing_from(&found, wants);
}

gs_status gs_truth_cached(const gs_graph *graph, unsigned wants, gs_truth *truth, gs_error *error) {
    findings found;
    recall(graph, &found);
    if (missing_from(&found, wants)) {
        GS_TRY(work_out(graph, wants, &found, error));
        gs_cache_remember(graph->hash, name_of_note().text, &found, sizeof found);
    }
    report(&found, wants, truth);
    return GS_OK;
}
