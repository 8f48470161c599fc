/* The table of metrics, and what is read off it. */
#include "trial/metrics.h"

#include "base/names.h"

#define TRUTH(name) #name, offsetof(gs_truth, properties.name)
#define ERROR_OF(name) "est_" #name "_se", "standard error of est_" #name
#define SLOPE "slope of the degree CCDF on log axes (about -2 where the power law's exponent is 3)"
#define ROUGH " (approximate on large graphs)"

const gs_metric gs_metrics[GS_METRIC_COUNT] = {
    [GS_METRIC_QUERIES] = {"queries", "queries paid for", GS_OF_CRAWL, 0, 1, NULL, 0},
    [GS_METRIC_NODES_OBSERVED] = {"nodes_observed", "nodes observed", GS_OF_CRAWL, 0, 1,
                                  TRUTH(nodes)},
    [GS_METRIC_EDGES_OBSERVED] = {"edges_observed", "edges observed", GS_OF_CRAWL, 0, 1,
                                  TRUTH(edges)},
    [GS_METRIC_SAMPLE_NODES] = {"sample_nodes", "nodes in the sample", GS_OF_CRAWL, 0, 1, NULL, 0},
    [GS_METRIC_SAMPLE_EDGES] = {"sample_edges", "edges in the sample", GS_OF_SAMPLE, 0, 1, NULL, 0},
    [GS_METRIC_MEAN_DEGREE] = {"mean_degree", "mean degree", GS_OF_SAMPLE, 0, 1,
                               TRUTH(mean_degree)},
    [GS_METRIC_DEGREE_EXPONENT] = {"degree_exponent", "degree exponent: " SLOPE, GS_OF_SAMPLE,
                                   GS_WANT_DEGREES, 1, TRUTH(degree_exponent)},
    [GS_METRIC_DEGREE_KS] = {"degree_ks", "Kolmogorov-Smirnov distance from the graph's degrees",
                             GS_OF_SAMPLE, GS_WANT_DEGREES, 1, NULL, 0},
    [GS_METRIC_CLUSTERING] = {"clustering", "mean local clustering", GS_OF_SAMPLE,
                              GS_WANT_TRIANGLES, 1, TRUTH(clustering)},
    [GS_METRIC_TRANSITIVITY] = {"transitivity", "transitivity", GS_OF_SAMPLE, GS_WANT_TRIANGLES, 1,
                                TRUTH(transitivity)},
    [GS_METRIC_ASSORTATIVITY] = {"assortativity", "degree assortativity", GS_OF_SAMPLE,
                                 GS_WANT_ASSORTATIVITY, 1, TRUTH(assortativity)},
    [GS_METRIC_DEGREE_CCDF] = {"degree_ccdf", "share of nodes with a higher degree", GS_OF_SAMPLE,
                               GS_WANT_DEGREES, GS_CCDF_POINTS, "degree_ccdf",
                               offsetof(gs_truth, degree_ccdf)},
    [GS_METRIC_EST_NODES] = {"est_nodes", "estimated number of nodes", GS_ESTIMATE, GS_WANT_SIZE, 1,
                             TRUTH(nodes)},
    [GS_METRIC_EST_MEAN_DEGREE] = {"est_mean_degree", "estimated mean degree", GS_ESTIMATE, 0, 1,
                                   TRUTH(mean_degree)},
    [GS_METRIC_EST_DEGREE_EXPONENT] = {"est_degree_exponent", "estimated degree exponent: " SLOPE,
                                       GS_ESTIMATE, GS_WANT_DEGREES, 1, TRUTH(degree_exponent)},
    [GS_METRIC_EST_CLUSTERING] = {"est_clustering", "estimated mean local clustering", GS_ESTIMATE,
                                  GS_WANT_TRIANGLES, 1, TRUTH(clustering)},
    [GS_METRIC_EST_ASSORTATIVITY] = {"est_assortativity", "estimated degree assortativity",
                                     GS_ESTIMATE, GS_WANT_ASSORTATIVITY, 1, TRUTH(assortativity)},
    [GS_METRIC_RECALL_DEGREE] = {"recall_degree", "share kept of the top 1% of nodes by degree",
                                 GS_OF_KEPT, GS_WANT_LANDMARK(GS_TOP_DEGREE), 1, NULL, 0},
    [GS_METRIC_RECALL_PAGERANK] = {"recall_pagerank",
                                   "share kept of the top 1% of nodes by PageRank", GS_OF_KEPT,
                                   GS_WANT_LANDMARK(GS_TOP_PAGERANK), 1, NULL, 0},
    [GS_METRIC_RECALL_CORE] = {"recall_core", "share kept of the top 1% of nodes by core number",
                               GS_OF_KEPT, GS_WANT_LANDMARK(GS_TOP_CORE), 1, NULL, 0},
    [GS_METRIC_RECALL_BETWEENNESS] = {"recall_betweenness",
                                      "share kept of the top 1% of nodes by betweenness" ROUGH,
                                      GS_OF_KEPT, GS_WANT_LANDMARK(GS_TOP_BETWEENNESS), 1, NULL, 0},
    [GS_METRIC_COMMUNITY_COVERAGE] = {"community_coverage",
                                      "share of the graph's Louvain communities with a kept node",
                                      GS_OF_KEPT, GS_WANT_LANDMARK(GS_PARTITION), 1, NULL, 0},
    [GS_METRIC_OBSERVED_RECALL_DEGREE] = {"observed_recall_degree",
                                          "share observed of the top 1% of nodes by degree",
                                          GS_OF_OBSERVED, GS_WANT_LANDMARK(GS_TOP_DEGREE), 1, NULL,
                                          0},
    [GS_METRIC_OBSERVED_RECALL_PAGERANK] = {"observed_recall_pagerank",
                                            "share observed of the top 1% of nodes by PageRank",
                                            GS_OF_OBSERVED, GS_WANT_LANDMARK(GS_TOP_PAGERANK), 1,
                                            NULL, 0},
    [GS_METRIC_OBSERVED_RECALL_CORE] = {"observed_recall_core",
                                        "share observed of the top 1% of nodes by core number",
                                        GS_OF_OBSERVED, GS_WANT_LANDMARK(GS_TOP_CORE), 1, NULL, 0},
    [GS_METRIC_OBSERVED_RECALL_BETWEENNESS] =
        {"observed_recall_betweenness",
         "share observed of the top 1% of nodes by betweenness" ROUGH, GS_OF_OBSERVED,
         GS_WANT_LANDMARK(GS_TOP_BETWEENNESS), 1, NULL, 0},
    [GS_METRIC_OBSERVED_COMMUNITY_COVERAGE] =
        {"observed_community_coverage",
         "share of the graph's Louvain communities with an observed node", GS_OF_OBSERVED,
         GS_WANT_LANDMARK(GS_PARTITION), 1, NULL, 0},
    [GS_METRIC_COMPONENTS] = {"components", "connected components", GS_OF_SAMPLE,
                              GS_WANT_COMPONENTS, 1, "components", offsetof(gs_truth, components)},
    [GS_METRIC_MODULARITY] = {"modularity",
                              "modularity under the whole graph's Louvain communities",
                              GS_OF_SAMPLE, GS_WANT_LANDMARK(GS_PARTITION), 1, "modularity",
                              offsetof(gs_truth, modularity)},
    [GS_METRIC_CLUSTERING_DISTANCE] = {"clustering_distance",
                                       "mean gap from the graph's clustering by degree",
                                       GS_OF_SAMPLE, GS_WANT_TRIANGLES | GS_WANT_LANDMARK(GS_CURVE),
                                       1, NULL, 0},
    [GS_METRIC_EST_TRANSITIVITY] = {"est_transitivity", "estimated transitivity", GS_ESTIMATE,
                                    GS_WANT_TRIANGLES, 1, TRUTH(transitivity)},
    [GS_METRIC_EST_NODES_SE] = {ERROR_OF(nodes), GS_ESTIMATE, GS_WANT_SIZE, 1, NULL, 0},
    [GS_METRIC_EST_MEAN_DEGREE_SE] = {ERROR_OF(mean_degree), GS_ESTIMATE, 0, 1, NULL, 0},
    [GS_METRIC_EST_DEGREE_EXPONENT_SE] = {ERROR_OF(degree_exponent), GS_ESTIMATE, GS_WANT_DEGREES,
                                          1, NULL, 0},
    [GS_METRIC_EST_CLUSTERING_SE] = {ERROR_OF(clustering), GS_ESTIMATE, GS_WANT_TRIANGLES, 1, NULL,
                                     0},
    [GS_METRIC_EST_ASSORTATIVITY_SE] = {ERROR_OF(assortativity), GS_ESTIMATE, GS_WANT_ASSORTATIVITY,
                                        1, NULL, 0},
    [GS_METRIC_EST_TRANSITIVITY_SE] = {ERROR_OF(transitivity), GS_ESTIMATE, GS_WANT_TRIANGLES, 1,
                                       NULL, 0},
};

gs_metric_set gs_plain_metrics(void) {
    gs_metric_set plain = 0;
    for (size_t id = 0; id < GS_METRIC_COUNT; id++)
        if (!(gs_metrics[id].wants & (GS_WANT_ANY_LANDMARK | GS_WANT_COMPONENTS)))
            plain |= GS_METRIC_BIT(id);
    return plain;
}

gs_status gs_metric_find(const char *name, gs_metric_id *id, gs_error *error) {
    const char *names[GS_METRIC_COUNT];
    for (size_t i = 0; i < GS_METRIC_COUNT; i++)
        names[i] = gs_metrics[i].name;
    size_t index = 0;
    GS_TRY(gs_find_name("metric", name, names, GS_METRIC_COUNT, &index, error));
    *id = (gs_metric_id)index;
    return GS_OK;
}

unsigned gs_metrics_wants(gs_metric_set metrics) {
    unsigned wants = 0;
    for (; metrics; metrics &= metrics - 1)
        wants |= gs_metrics[__builtin_ctzll(metrics)].wants;
    return wants;
}

size_t gs_metrics_before(gs_metric_set metrics, gs_metric_id id) {
    size_t values = 0;
    for (metrics &= GS_METRIC_BIT(id) - 1; metrics; metrics &= metrics - 1)
        values += gs_metrics[__builtin_ctzll(metrics)].width;
    return values;
}
