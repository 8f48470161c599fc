/* Clustering and transitivity, from the common neighbours of the ends of each edge crossed. */
#include "crawl/session.h"
#include "measure/formulas.h"
#include "measure/visits.h"

/* What each crossing of a site counts for. How often the walk came back to it is luck, so given a
 * rate it counts once in all, over its chance of being reached (Horvitz and Thompson). */
static double end_weight(const gs_site *site, double rate) {
    if (isnan(rate))
        return site->worth;
    const double degree = site->degree;
    return site->worth * degree /
           ((double)site->visits * gs_chance_of_reaching(site, degree, rate));
}

/* Under the degree law, one node of low degree can outweigh all the others of a short walk. Damping
 * trades that for a bias that shrinks as fast as the standard error. */
static double damping(const gs_visits *visits, double mean_degree) {
    return visits->trail->law == GS_DEGREE_LAW ? mean_degree / (2 * sqrt((double)visits->steps))
                                               : 0;
}

/* Weighted sums over the crossings at a site, of 1 and of their ends' common neighbours. */
typedef struct {
    double crossings, common;
} end_sums;

static const end_sums *sum_ends(const gs_visits *visits) {
    const gs_trail *trail = visits->trail;
    end_sums *ends = gs_alloc(trail->crawl, (size_t)trail->sites + 1, sizeof *ends);
    for (size_t i = 0; i < visits->stay_count; i++) {
        const gs_stay stay = visits->stays[i];
        if (!gs_is_crossing(visits, stay))
            continue;
        const double weight = gs_crossing_weight(visits, stay),
                     common = weight * trail->common[stay.edge];
        ends[stay.from] =
            (end_sums){ends[stay.from].crossings + weight, ends[stay.from].common + common};
        ends[stay.to] = (end_sums){ends[stay.to].crossings + weight, ends[stay.to].common + common};
    }
    return ends;
}

void gs_estimate_triangles(const gs_visits *visits, double rate, gs_estimates *estimates) {
    const end_sums *ends = sum_ends(visits);
    const double added = damping(visits, estimates->mean_degree);
    double closed = 0, nodes = 0, triangles = 0, paths = 0;
    for (uint32_t i = 0; i < visits->count; i++) {
        const gs_site *site = &visits->sites[visits->visited[i]];
        const end_sums at = ends[visits->visited[i]];
        if (at.crossings == 0)
            continue;
        const double weight = end_weight(site, rate), as_node = weight / (site->degree + added);
        closed += site->degree > 1 ? as_node * (at.common / (site->degree - 1)) : 0;
        nodes += as_node * at.crossings;
        triangles += weight * at.common;
        paths += weight * (at.crossings * (site->degree - 1.0));
    }
    estimates->clustering = gs_ratio(closed, nodes);
    estimates->transitivity = gs_ratio(triangles, paths);
}
