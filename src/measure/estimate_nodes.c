/* The number of nodes, from how often distant parts of a walk meet: at a common neighbour under
 * the degree law, and at the same node under the uniform law.
 *
 * The walk is cut into blocks, and only steps at least GAP blocks apart are paired, since closer
 * ones meet because they are close. Each block is compared at once with all far enough before it,
 * through the marks that they left, so a site's contacts are read at most twice per block. */
#include "measure/formulas.h"
#include "measure/visits.h"

enum {
    GAP = 2
};

/* A visit spreads a mark of 1 evenly over the site's neighbours. Under the uniform law, and on an
 * isolated node, it leaves it all on one neighbour that only the site knows. */
typedef struct {
    const gs_visits *visits;
    double unit;
    int64_t *on_contacts;
    int64_t *on_others; /* by site: on each of its neighbours that is no contact */
} marks;

static gs_nodes contacts_of(const gs_trail *trail, uint32_t site) {
    return trail->law == GS_DEGREE_LAW ? trail->places[site].contacts : (gs_nodes){0};
}

static double weight_of(const gs_visits *visits, gs_call call) {
    return (double)call.visits / gs_site_bias(visits, &visits->sites[call.site]);
}

static void leave_marks(const marks *left, gs_block block) {
    int64_t *on_contacts = left->on_contacts;
    for (const gs_call *call = block.calls; call < block.calls + block.count; call++) {
        const int64_t mark = (int64_t)(weight_of(left->visits, *call) * left->unit);
        const gs_nodes contacts = contacts_of(left->visits->trail, call->site);
        left->on_others[call->site] += mark;
        for (size_t i = 0; i < contacts.count; i++)
            on_contacts[contacts.at[i]] += mark;
    }
}

static double meet_marks(const marks *left, gs_block block) {
    const gs_visits *visits = left->visits;
    double meetings = 0;
    for (const gs_call *call = block.calls; call < block.calls + block.count; call++) {
        const gs_nodes contacts = contacts_of(visits->trail, call->site);
        const uint32_t others = gs_site_bias(visits, &visits->sites[call->site]) - contacts.count;
        int64_t met = others * left->on_others[call->site];
        for (size_t i = 0; i < contacts.count; i++)
            met += left->on_contacts[contacts.at[i]];
        meetings += weight_of(visits, *call) * (double)met;
    }
    return meetings / left->unit;
}

/* Sums over steps, in which every degree counts as 1 under the uniform law. */
typedef struct {
    double degrees, inverse_degrees;
} degree_sums;

static degree_sums sum_degrees(const gs_visits *visits, gs_block block) {
    degree_sums sums = {0};
    for (const gs_call *call = block.calls; call < block.calls + block.count; call++) {
        sums.degrees += (double)call->visits * gs_site_bias(visits, &visits->sites[call->site]);
        sums.inverse_degrees += weight_of(visits, *call);
    }
    return sums;
}

double gs_estimate_nodes(const gs_visits *visits) {
    const gs_trail *trail = visits->trail;
    const gs_scratch scratch = gs_scratch_begin(trail->crawl);
    const size_t contacts = trail->law == GS_DEGREE_LAW ? trail->contacts : 0;
    const marks left = {visits, gs_fixed_unit(visits->steps),
                        gs_alloc(trail->crawl, contacts, sizeof(int64_t)),
                        gs_alloc(trail->crawl, (size_t)trail->sites + 1, sizeof(int64_t))};
    degree_sums sums[GS_BLOCKS], past = {0};
    for (size_t b = 0; b < GS_BLOCKS; b++)
        sums[b] = sum_degrees(visits, visits->blocks[b]);
    double pairs = 0;
    double meetings = 0;
    for (size_t b = GAP; b < GS_BLOCKS; b++) {
        leave_marks(&left, visits->blocks[b - GAP]);
        past.degrees += sums[b - GAP].degrees;
        past.inverse_degrees += sums[b - GAP].inverse_degrees;
        pairs +=
            (past.degrees * sums[b].inverse_degrees + past.inverse_degrees * sums[b].degrees) / 2;
        meetings += meet_marks(&left, visits->blocks[b]);
    }
    gs_scratch_end(trail->crawl, scratch);
    return gs_ratio(pairs, meetings);
}
