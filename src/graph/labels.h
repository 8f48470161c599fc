/* Lists of labels, and a hash table that numbers them as they first appear. */
#ifndef GS_GRAPH_LABELS_H
#define GS_GRAPH_LABELS_H

#include "graph/image.h"

/* Zeroed is empty. */
typedef struct {
    uint32_t count;
    uint64_t *starts; /* count + 1 offsets into `bytes`, where each label ends with a NUL */
    char *bytes;
    size_t size, starts_capacity, bytes_capacity;
} gs_labels;

gs_status gs_labels_add(gs_labels *labels, const char *text, size_t length, gs_error *error);
gs_status gs_labels_add_number(gs_labels *labels, uint32_t number, gs_error *error);
void gs_labels_free(gs_labels *labels);

static inline const char *gs_labels_at(const gs_labels *labels, uint32_t number) {
    return labels->bytes + labels->starts[number];
}

#define GS_MAX_LABEL (1 << 20)

/* Samples are written a line an edge, so a label must fit on one. */
bool gs_can_be_label(const char *text);
#define GS_UNFIT_LABEL "is empty, holds a line break or is over 1048576 bytes long"

typedef struct {
    char digits[10];
} gs_decimal;

/* Writes a number at the end of `decimal`, with no NUL. Returns where it starts. */
const char *gs_decimal_of(uint32_t number, gs_decimal *decimal, uint32_t *length);

/* A label to look up. */
typedef struct {
    const char *text;
    uint32_t length, hash;
    uint32_t position; /* where its number goes */
} gs_lookup;

static inline gs_lookup gs_lookup_of(const char *text, uint32_t length, uint32_t position) {
    return (gs_lookup){text, length, (uint32_t)gs_label_hash(text, length), position};
}

/* Zeroed is empty. */
typedef struct {
    uint64_t *slots; /* hash << 32 | number + 1, or 0 */
    size_t capacity; /* a power of two */
} gs_label_index;

/* Sets numbers[position] to `tag` | the number of each label, adding those that are new. Looking
 * up many at once overlaps their cache misses. */
gs_status gs_labels_intern(gs_labels *labels, gs_label_index *index, const gs_lookup *lookups,
                           size_t count, uint32_t tag, uint32_t *numbers, gs_error *error);

/* The same for one label. */
gs_status gs_labels_intern_one(gs_labels *labels, gs_label_index *index, const char *text,
                               size_t length, uint32_t *number, gs_error *error);

/* Replaces each number by that of a label that spells it, with an empty index of its own. A number
 * with the bit `tag` is already a label's, and only loses the bit. */
gs_status gs_labels_intern_numbers(gs_labels *labels, gs_label_index *index, uint32_t *numbers,
                                   size_t count, uint32_t tag, gs_error *error);

#endif
