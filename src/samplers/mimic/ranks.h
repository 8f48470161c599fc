/* Keeps a sketch connected without searching it. Members have ranks, and each but the root has a
 * link of lower rank, a support. So supports lead from every member to the root. */
#ifndef GS_SAMPLERS_MIMIC_RANKS_H
#define GS_SAMPLERS_MIMIC_RANKS_H

#include "samplers/mimic/sketch.h"

/* Ranks the members breadth-first from one of them. Linear in the sketch's edges. */
void gs_rank_all(gs_sketch *sketch, gs_nodes members, gs_node root);

/* To be called after each gs_sketch_flip. */
void gs_rank_flipped(gs_sketch *sketch, gs_node node);

/* For a member: true only if the rest would stay connected. */
bool gs_may_leave(const gs_sketch *sketch, gs_node node);

#endif
