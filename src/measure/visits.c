/* Gathers a stretch's repeats, so that no estimator reads a hub's reply once per visit. Whether a
 * step is a repeat is a coin toss to the branch predictor, so these loops do not branch on it. */
#include "measure/visits.h"

#include "crawl/session.h"

enum {
    SOON = 10 /* steps */
};

/* A place in a trail: some steps into a stay. */
typedef struct {
    const gs_stay *stay;
    uint32_t into;
} cursor;

/* Moves on by `steps`, which it copies to `stays` unless that is NULL. Returns how many these are.
 * What is left of a stay that was cut starts with a rejection. */
static size_t follow(cursor *at, size_t steps, gs_stay *stays) {
    size_t count = 0;
    for (; steps > 0; count++) {
        gs_stay piece = *at->stay;
        piece.from = at->into > 0 ? piece.to : piece.from;
        piece.steps -= at->into;
        if (piece.steps <= steps) {
            *at = (cursor){at->stay + 1, 0};
        } else {
            piece.steps = (uint32_t)steps;
            at->into += piece.steps;
        }
        steps -= piece.steps;
        if (stays)
            stays[count] = piece;
    }
    return count;
}

/* Copies the stretch, and notes the stay with which each block ends. */
static void cut_stays(gs_visits *visits, gs_stretch stretch, size_t ends[GS_BLOCKS]) {
    cursor at = {visits->trail->stays, 0};
    for (size_t b = 0; b < GS_BLOCKS; b++) {
        size_t first = gs_part_start(visits->steps, b, GS_BLOCKS);
        const size_t end = gs_part_start(visits->steps, b + 1, GS_BLOCKS);
        if (first <= stretch.gap && stretch.gap < end) {
            visits->stay_count +=
                follow(&at, stretch.gap - first, visits->stays + visits->stay_count);
            follow(&at, stretch.gap_end - stretch.gap, NULL);
            first = stretch.gap;
        }
        visits->stay_count += follow(&at, end - first, visits->stays + visits->stay_count);
        ends[b] = visits->stay_count;
    }
}

/* Walks that take turns can be long in undoing a step, so that is looked for too. */
static bool is_return(const gs_visits *visits, gs_stay stay, size_t index) {
    const gs_site *site = &visits->sites[stay.to];
    const bool undoes =
        gs_is_crossing(visits, stay) & (visits->sites[stay.from].came_from == stay.to);
    return (site->visits > 0) & ((index - site->last <= SOON) | undoes);
}

/* Of `count` stays from step `start` on. A call first holds its site's visits before the block. */
static gs_block gather_block(gs_visits *visits, const gs_stay *stays, size_t count, size_t start,
                             gs_call *calls) {
    gs_site *sites = visits->sites;
    uint32_t distinct = 0;
    for (size_t i = 0, index = start; i < count; i++) {
        const gs_stay stay = stays[i];
        gs_site *site = &sites[stay.to];
        const bool is_new = site->visits == 0;
        calls[distinct] = (gs_call){stay.to, site->visits};
        distinct += is_new | (site->last < start);
        site->arrivals += !is_return(visits, stay, index);
        site->first |= index & -(size_t)is_new;
        site->visits += stay.steps;
        index += stay.steps;
        site->last = index - 1;
        site->came_from = stay.steps > 1 ? stay.to : stay.from;
    }
    for (uint32_t i = 0; i < distinct; i++) {
        visits->visited[visits->count] = calls[i].site;
        visits->count += calls[i].visits == 0;
        calls[i].visits = sites[calls[i].site].visits - calls[i].visits;
    }
    return (gs_block){calls, distinct};
}

gs_visits gs_visits_gather(const gs_trail *trail, gs_stretch stretch) {
    gs_crawl *crawl = trail->crawl;
    gs_visits visits = {.trail = trail, .steps = stretch.end - (stretch.gap_end - stretch.gap)};
    const size_t most = trail->stay_count + GS_BLOCKS + 1, sites = (size_t)trail->sites + 1;
    visits.stays = gs_alloc_unzeroed(crawl, most, sizeof *visits.stays);
    visits.sites = gs_alloc(crawl, sites, sizeof *visits.sites);
    visits.visited = gs_alloc_unzeroed(crawl, sites, sizeof *visits.visited);
    gs_call *calls = gs_alloc_unzeroed(crawl, most, sizeof *calls);
    size_t ends[GS_BLOCKS];
    cut_stays(&visits, stretch, ends);
    for (size_t b = 0, first = 0; b < GS_BLOCKS; first = ends[b++]) {
        visits.blocks[b] = gather_block(&visits, visits.stays + first, ends[b] - first,
                                        gs_part_start(visits.steps, b, GS_BLOCKS), calls);
        calls += visits.blocks[b].count;
    }
    for (uint32_t i = 0; i < visits.count; i++) {
        gs_site *site = &visits.sites[visits.visited[i]];
        site->worth = 1;
        site->degree = trail->places[visits.visited[i]].degree;
        visits.largest = site->degree > visits.largest ? site->degree : visits.largest;
    }
    return visits;
}
