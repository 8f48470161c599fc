/* The bytes of a graph, which are the same in memory and in its file:
 * header, offsets, label offsets, labels (padded to 8 bytes), targets. */
#ifndef GS_GRAPH_IMAGE_H
#define GS_GRAPH_IMAGE_H

#include "graph/graph.h"

/* The hash that orders nodes. */
uint64_t gs_label_hash(const char *label, size_t length);

/* Compares two labels in the order of nodes. */
int gs_label_compare(const char *a, const char *b);

/* A graph under construction, in zeroed anonymous memory. */
typedef struct {
    uint32_t nodes;
    uint64_t *offsets, *label_offsets;
    char *labels;
    void *targets; /* 8 bytes for each edge asked for, aligned to 8 */
    void *mapping;
    size_t mapping_size;
} gs_image;

/* `label_bytes` counts each label's NUL. */
gs_status gs_image_create(gs_image *image, uint32_t nodes, uint64_t label_bytes,
                          uint64_t most_edges, gs_error *error);

/* Hashes a filled image, and moves its memory into `graph`. */
void gs_image_seal(gs_image *image, gs_graph *graph);

/* Does nothing to a sealed or zeroed image. */
void gs_image_discard(gs_image *image);

/* Makes `graph` the owner of a mapped file, if its header is of this version and fits its size. */
bool gs_image_adopt(void *mapping, size_t size, gs_graph *graph);

/* Whether the graph's bytes still give its hash. Reads them all. */
bool gs_image_intact(const gs_graph *graph);

#endif
