/* AVX-512 twins of the three inner loops of handles.c and buckets.c, with the same output. They may
 * be called only if gs_can_go_wide(). Each does its work on a reply in one loop, because the
 * end of every loop over a reply is a mispredicted branch. */
#ifndef GS_CRAWL_WIDE_H
#define GS_CRAWL_WIDE_H

#include <stdbool.h>
#include <stdint.h>

/* Lists that these write need this much room beyond the items written. */
#define GS_WIDE_LANES 16

bool gs_can_go_wide(void);

#ifdef __x86_64__
#define GS_IF_WIDE(wide, statement) \
    if (wide)                       \
    statement
#else
#define GS_IF_WIDE(wide, statement) (void)(wide)
#endif

/* For the plain loops: 1 if value < bound. Arithmetic, because a flag in a byte register chains the
 * iterations. */
static inline uint32_t gs_below(int64_t value, int64_t bound) {
    return (uint32_t)((uint64_t)(value - bound) >> 63);
}

/* gs_handles_translate over the array. Up to GS_WIDE_LANES more nodes than `count` are looked up.
 */
uint32_t gs_wide_translate(uint32_t *array, const uint32_t *nodes, uint32_t count, uint32_t *reply,
                           uint32_t *node_of, uint32_t *seen);

/* One raise of buckets: see buckets.c. */
typedef struct {
    int32_t *marks;
    uint32_t seen;
    int32_t zero, floor;      /* as marks */
    uint32_t *ends[3];        /* of the lists for a mark at the floor, just above it, and higher */
    uint32_t raised, entered; /* open nodes, and those of them that were not held */
} gs_raise;

/* Returns how many nodes it has done. It stops before an unseen node or a repeat. */
uint32_t gs_wide_raise(gs_raise *raise, const uint32_t *nodes, uint32_t count);

/* Lists the handles from `first` up to `end` whose marks are at least `least`, and counts them. */
uint32_t gs_wide_at_least(const int32_t *marks, uint32_t first, uint32_t end, int32_t least,
                          uint32_t *found);

#endif
