/* Each node is in at most one pool, and knows its place there. */
#include "samplers/mimic/pools.h"

static uint8_t pool_for(const gs_spot *spot) {
    if (spot->is_member || spot->links.count == 0)
        return spot->is_member ? GS_MEMBERS : GS_NO_POOL;
    const int doublings = 31 - __builtin_clz(spot->links.count);
    return (uint8_t)((spot->is_closed ? GS_CLOSED_POOLS : GS_OPEN_POOLS) +
                     (doublings < GS_LINK_CLASSES ? doublings : GS_LINK_CLASSES - 1));
}

static void repool(gs_pools *pools, gs_sketch *sketch, gs_node node) {
    gs_spot *spot = gs_spot_of(sketch, node);
    const uint8_t pool = pool_for(spot);
    if (pool == spot->pool)
        return;
    if (spot->pool != GS_NO_POOL) {
        gs_list *old = &pools->of[spot->pool];
        gs_spot_of(sketch, old->at[old->count - 1])->place = spot->place;
        gs_list_take(old, spot->place);
    }
    spot->pool = pool;
    spot->place = (uint32_t)pools->of[pool].count;
    if (pool != GS_NO_POOL)
        gs_list_push(sketch->crawl, &pools->of[pool], node);
}

/* The flip has told the nodes that were members then, which `told` may have been. */
static void settle(gs_pools *pools, gs_sketch *sketch, gs_node node, gs_node told) {
    const gs_nodes reply = gs_is_closed(sketch->crawl, node) ? gs_neighbors(sketch->crawl, node)
                                                             : gs_probe(sketch->crawl, node);
    gs_spot *spot = gs_spot_of(sketch, node);
    spot->is_closed = true;
    const int sign = spot->is_member ? 1 : -1;
    for (uint32_t i = 0; i < reply.count; i++)
        __builtin_prefetch(gs_spot_of(sketch, reply.at[i])->links.seats);
    for (uint32_t i = 0; i < reply.count; i++) {
        const gs_node other = reply.at[i];
        if (gs_spot_of(sketch, other)->is_member || other == told)
            continue;
        gs_links_change(sketch->crawl, &gs_spot_of(sketch, other)->links, spot->seat, sign);
        repool(pools, sketch, other);
    }
    repool(pools, sketch, node);
}

void gs_pools_settle(gs_pools *pools, gs_sketch *sketch, gs_node node) {
    settle(pools, sketch, node, GS_NO_NODE);
}

void gs_pools_settle_swap(gs_pools *pools, gs_sketch *sketch, gs_node joined, gs_node left) {
    settle(pools, sketch, joined, left);
    settle(pools, sketch, left, GS_NO_NODE);
}
