/* A stretch of a trail with its repeats gathered, and the estimators that read it. Memory is the
 * crawl's. Sums over a site's neighbours are kept in fixed point, so that they are the same whether
 * a neighbour is a contact or is only counted. */
#ifndef GS_MEASURE_VISITS_H
#define GS_MEASURE_VISITS_H

#include "measure/degrees.h"
#include "measure/trail.h"

#include <math.h>

/* The estimators cut a walk into this many blocks, and take distant ones to be independent. */
#define GS_BLOCKS 20

/* The steps before `end`, without those from `gap` to before `gap_end`. */
typedef struct {
    size_t end, gap, gap_end;
} gs_stretch;

typedef struct {
    size_t visits;      /* 0 if the stretch does not reach the site */
    size_t arrivals;    /* the visits that did not closely follow another */
    size_t first, last; /* its steps' places in the stretch */
    double worth;       /* what each visit counts for: 1 until gs_visits_reweigh */
    uint32_t came_from; /* at the last of them */
    uint32_t degree;
} gs_site;

/* A site's visits in one block. */
typedef struct {
    uint32_t site;
    size_t visits;
} gs_call;

typedef struct {
    gs_call *calls; /* one for each distinct site */
    uint32_t count;
} gs_block;

typedef struct {
    const gs_trail *trail;
    size_t steps;
    gs_stay *stays; /* under the degree law, one for each step */
    size_t stay_count;
    gs_site *sites;
    uint32_t *visited; /* the sites with visits */
    uint32_t count;
    uint32_t largest; /* of their degrees */
    gs_block blocks[GS_BLOCKS];
} gs_visits;

gs_visits gs_visits_gather(const gs_trail *trail, gs_stretch stretch);

/* False for a start, a rejection and a step from a node that is not on the stretch. */
static inline bool gs_is_crossing(const gs_visits *visits, gs_stay stay) {
    return (stay.from != stay.to) & (visits->sites[stay.from].visits > 0);
}

/* Where one of the equal parts of so many steps starts, and the one before it ends. */
static inline size_t gs_part_start(size_t steps, size_t part, size_t parts) {
    return steps * part / parts;
}

/* The largest power of two to stand for 1, such that sums of up to `most` fit 63 bits. */
static inline double gs_fixed_unit(uint64_t most) {
    return (double)(UINT64_C(1) << (__builtin_clzll(most | 1) - 2));
}

/* Sets the worth of visits under the degree law, to take some of the luck out of them. */
void gs_visits_reweigh(const gs_visits *visits);

/* How many times as often as a leaf the walk's law visits the site. */
static inline uint32_t gs_site_bias(const gs_visits *visits, const gs_site *site) {
    return visits->trail->law == GS_DEGREE_LAW && site->degree > 0 ? site->degree : 1;
}

/* The site's weight in an average over nodes: its visits, with the walk's law undone. */
static inline double gs_site_weight(const gs_visits *visits, const gs_site *site) {
    return site->worth * ((double)site->visits / gs_site_bias(visits, site));
}

/* Under the degree law all edges are crossed equally often. A Metropolis-Hastings walk, the one
 * with the uniform law, crosses an edge in proportion to 1 over the larger degree of its ends. */
static inline double gs_crossing_weight(const gs_visits *visits, gs_stay stay) {
    const uint32_t a = visits->sites[stay.from].degree, b = visits->sites[stay.to].degree;
    return visits->trail->law == GS_DEGREE_LAW ? 1 : a > b ? a : b;
}

/* The chance that a walk reaches the site along one of so many edges. Visits come in bursts, and
 * the longer these are, the fewer there are of them. */
static inline double gs_chance_of_reaching(const gs_site *site, double edges, double rate) {
    return -expm1(-rate * edges * (double)site->arrivals / (double)site->visits);
}

/* The number of nodes, from the plain visits. */
double gs_estimate_nodes(const gs_visits *visits);

/* `rate` is the expected crossings of an edge each way, or NaN. The first sets the clustering and
 * the transitivity, given the mean degree. */
void gs_estimate_triangles(const gs_visits *visits, double rate, gs_estimates *estimates);
double gs_estimate_assortativity(const gs_visits *visits, double rate);

#endif
