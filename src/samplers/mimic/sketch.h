/* The sample while it is being chosen. Members are closed, so every seen node's links to members
 * are known, and what its joining or leaving would do can be worked out without a query. */
#ifndef GS_SAMPLERS_MIMIC_SKETCH_H
#define GS_SAMPLERS_MIMIC_SKETCH_H

#include "samplers/mimic/likeness.h"

/* A node's neighbours that are members, by their seats. Members are few among the seen nodes, and
 * seats keep what a try reads close enough together to stay in the cache. */
typedef struct {
    uint32_t *seats;
    uint32_t count, room;
} gs_links;

/* A seen node. */
typedef struct {
    gs_links links; /* unless it is a member */
    uint32_t seat;  /* of a member, and of one that has left until the next joins */
    uint32_t place; /* in its pool */
    uint8_t pool;   /* see pools.h */
    bool is_member, is_closed;
} gs_spot;

/* A hub is a member with so many links that they are not read or written at each change beside it.
 * Its links hold a bit for it instead. There are at most 64 hubs. */
typedef struct {
    gs_links links;
    uint64_t triangles;
    uint64_t hubs;           /* the bits of its links that are hubs */
    uint32_t rank, supports; /* see ranks.h */
    uint32_t shared;         /* during a change, its common links with the node that changes */
    uint8_t hub;             /* 0, or 1 + the place of its bit */
} gs_member;

typedef struct {
    gs_crawl *crawl;
    gs_node_array *spots;
    gs_member *members; /* these three by seat */
    uint64_t *around;   /* the sum of the degrees of its links that are not hubs */
    uint8_t *marks;     /* for finding triangles */
    /* Only if the sketch will be dense: for each seat, `words` words with a bit for each link,
     * after a spare row. */
    uint64_t *rows;
    size_t words;
    gs_list free_seats;
    uint32_t hub_seats[64];
    uint64_t hub_bits; /* in use */
    gs_likeness likeness;
    gs_sums sums;
} gs_sketch;

static inline gs_spot *gs_spot_of(const gs_sketch *sketch, gs_node node) {
    return &GS_AT(gs_spot, sketch->spots, node);
}

static inline gs_member *gs_member_of(const gs_sketch *sketch, gs_node node) {
    return &sketch->members[gs_spot_of(sketch, node)->seat];
}

static inline gs_links gs_links_of(const gs_sketch *sketch, gs_node node) {
    const gs_spot *spot = gs_spot_of(sketch, node);
    return spot->is_member ? gs_member_of(sketch, node)->links : spot->links;
}

/* For up to `capacity` members. */
gs_sketch gs_sketch_new(gs_crawl *crawl, gs_targets targets, uint32_t capacity);

/* The distance to the targets if the node were to join or, being a member, to leave. */
double gs_sketch_try(gs_sketch *sketch, gs_node node);

/* Makes that change among the members. Other nodes' links are left to gs_links_change, so that an
 * open node can join on trial. */
void gs_sketch_flip(gs_sketch *sketch, gs_node node);

/* Puts a seat into some links, with `sign` 1, or takes it out, with -1. */
void gs_links_change(gs_crawl *crawl, gs_links *links, uint32_t seat, int sign);

#endif
