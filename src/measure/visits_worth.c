/* Takes some luck out of a walk under the degree law. A neighbour that few nodes of the walk know
 * is likely to have a low degree. The replies tell how often the walk should have stepped to such
 * a neighbour, so visits can be weighted to make up for what it did: a control variate. */
#include "measure/visits.h"

#include <math.h>

enum {
    MARGIN = 3 /* steps on each side of a block that are set aside with it */
};
#define LEAST_WORTH 0.05 /* a correction never takes a node's whole weight */

/* A neighbour's obscurity is a guess at 1 / degree, up to a factor. A poor guess gains nothing, but
 * adds no bias as long as it ignores the step that it is compared with. Guesses are in a table, by
 * a count of hits and then by site, and the larger of a contact's two entries picks its own. */
typedef struct {
    uint32_t hits;  /* its neighbours that have a visit left */
    uint32_t entry; /* its site's in the table, while it has a visit left itself; else 0 */
} contact;

/* What the walk knows without the steps that are set aside. */
typedef struct {
    const gs_visits *visits;
    size_t *remaining; /* by site: its visits */
    contact *contacts;
    int64_t *guesses;
} knowledge;

static uint32_t entry_of(const gs_visits *visits, uint32_t site) {
    return visits->count + 1 + site;
}

static void set_known(const knowledge *known, uint32_t site, bool is_known) {
    const gs_nodes near = known->visits->trail->places[site].contacts;
    contact *contacts = known->contacts;
    const uint32_t change = is_known ? 1 : UINT32_MAX;
    contacts[site].entry = is_known ? entry_of(known->visits, site) : 0;
    for (size_t i = 0; i < near.count; i++)
        contacts[near.at[i]].hits += change;
}

static void move_visits(const knowledge *known, gs_call call, bool back) {
    size_t *remaining = &known->remaining[call.site];
    *remaining = back ? *remaining + call.visits : *remaining - call.visits;
    if (*remaining == (back ? call.visits : 0))
        set_known(known, call.site, back);
}

/* Sets a block and its margins aside, or puts them back. */
static void move_block(const knowledge *known, size_t index, bool back) {
    const gs_visits *visits = known->visits;
    const gs_block block = visits->blocks[index];
    for (uint32_t i = 0; i < block.count; i++)
        move_visits(known, block.calls[i], back);
    const size_t first = gs_part_start(visits->steps, index, GS_BLOCKS);
    const size_t end = gs_part_start(visits->steps, index + 1, GS_BLOCKS);
    for (size_t i = 0; i < MARGIN; i++) {
        if (i < first)
            move_visits(known, (gs_call){visits->stays[first - 1 - i].to, 1}, back);
        if (end + i < visits->steps)
            move_visits(known, (gs_call){visits->stays[end + i].to, 1}, back);
    }
}

static knowledge know_all(const gs_visits *visits) {
    const gs_trail *trail = visits->trail;
    const size_t entries = (size_t)entry_of(visits, trail->sites) + 1;
    const knowledge known = {visits,
                             gs_alloc(trail->crawl, (size_t)trail->sites + 1, sizeof(size_t)),
                             gs_alloc(trail->crawl, trail->contacts, sizeof(contact)),
                             gs_alloc(trail->crawl, entries, sizeof(int64_t))};
    const double unit = gs_fixed_unit(visits->largest);
    for (uint32_t hits = 1; hits <= visits->count + 1; hits++)
        known.guesses[hits] = (int64_t)(unit / ((double)hits * hits));
    for (uint32_t i = 0; i < visits->count; i++) {
        const uint32_t s = visits->visited[i];
        const gs_site *site = &visits->sites[s];
        known.guesses[entry_of(visits, s)] = (int64_t)(unit / 2 / gs_site_bias(visits, site));
        move_visits(&known, (gs_call){s, site->visits}, true);
    }
    return known;
}

/* Of a contact of a site, which is one more hit if it `is_aside`. */
static int64_t obscurity(const knowledge *known, uint32_t neighbor, uint32_t is_aside) {
    const contact at = known->contacts[neighbor];
    const uint32_t hits = at.hits + is_aside, entry = hits > at.entry ? hits : at.entry;
    return known->guesses[entry];
}

/* A surprise is the obscurity of the neighbour taken less the mean over all neighbours. Its
 * expectation is 0, so the surprises' sum shows how lucky the walk was. */
typedef struct {
    double surprise;       /* of the steps that took this site */
    double mean_obscurity; /* of its neighbours, */
    size_t as_of;          /* in this block, counted from 1 */
} site_luck;

typedef struct {
    site_luck *sites;
    double sum, squares;
} luck;

static void look_around(const knowledge *known, size_t block, uint32_t site, site_luck *here) {
    const gs_place place = known->visits->trail->places[site];
    const uint32_t is_aside = known->remaining[site] == 0;
    int64_t sum = (place.degree - place.contacts.count) * known->guesses[1];
    for (size_t i = 0; i < place.contacts.count; i++)
        sum += obscurity(known, place.contacts.at[i], is_aside);
    here->mean_obscurity = (double)sum / place.degree;
    here->as_of = block + 1;
}

static inline void add_surprise(const knowledge *known, size_t block, uint32_t at, uint32_t taken,
                                luck *total) {
    site_luck *here = &total->sites[at];
    if (here->as_of != block + 1)
        look_around(known, block, at, here);
    const double surprise =
        (double)obscurity(known, taken, known->remaining[at] == 0) - here->mean_obscurity;
    if (fabs(surprise) < 1e-9 * here->mean_obscurity)
        return; /* rounding, among neighbours that all look alike */
    total->sites[taken].surprise += surprise;
    total->sum += surprise;
    total->squares += surprise * surprise;
}

/* Each edge is as likely to be crossed one way as the other, so a step counts in both. */
static luck measure_luck(const gs_visits *visits) {
    const gs_trail *trail = visits->trail;
    const knowledge known = know_all(visits);
    luck total = {.sites = gs_alloc(trail->crawl, (size_t)trail->sites + 1, sizeof *total.sites)};
    for (size_t b = 0; b < GS_BLOCKS; b++) {
        move_block(&known, b, false);
        const gs_block block = visits->blocks[b];
        for (uint32_t i = 0; i < block.count; i++)
            look_around(&known, b, block.calls[i].site, &total.sites[block.calls[i].site]);
        const size_t end = gs_part_start(visits->steps, b + 1, GS_BLOCKS);
        for (size_t i = gs_part_start(visits->steps, b, GS_BLOCKS); i < end; i++) {
            const gs_stay step = visits->stays[i];
            if (!gs_is_crossing(visits, step))
                continue;
            add_surprise(&known, b, step.from, step.to, &total);
            add_surprise(&known, b, step.to, step.from, &total);
        }
        move_block(&known, b, true);
    }
    return total;
}

/* With walkers that take turns, what follows from a step lies beyond the margin, and the guess
 * would not ignore it. A rare break does no harm, such as that around a part left out. */
static bool has_one_walker(const gs_visits *visits) {
    size_t breaks = 0;
    for (size_t i = 1; i < visits->steps; i++)
        breaks += visits->stays[i].from != visits->stays[i - 1].to;
    return breaks <= 1 + visits->steps / 100;
}

/* These weights turn any average over visits into its regression on the surprises, whose unit
 * cancels. */
void gs_visits_reweigh(const gs_visits *visits) {
    if (!has_one_walker(visits))
        return;
    const gs_scratch scratch = gs_scratch_begin(visits->trail->crawl);
    const luck total = measure_luck(visits);
    const double slope = total.squares > 0 ? total.sum / total.squares : 0;
    for (uint32_t i = 0; i < visits->count; i++) {
        gs_site *site = &visits->sites[visits->visited[i]];
        const double surprise =
            total.sites[visits->visited[i]].surprise / (2 * (double)site->visits);
        site->worth = 1 - slope * surprise > LEAST_WORTH ? 1 - slope * surprise : LEAST_WORTH;
    }
    gs_scratch_end(visits->trail->crawl, scratch);
}
