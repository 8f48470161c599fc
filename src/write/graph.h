/* Writes a graph under its nodes' own ids, in the format that a file's name implies. */
#ifndef GS_WRITE_GRAPH_H
#define GS_WRITE_GRAPH_H

#include "gsbench/gsbench.h"
#include "write/destination.h"

/* Refuses, as bad input, a name that promises a format which gsbench does not write. */
gs_status gs_check_graph_name(const char *path, gs_error *error);

/* Whether the format is an edge list, where only a self-loop can name an isolated node. */
bool gs_names_edge_list(const char *path);

/* A malloc'd flag for each node, set if it has an edge. NULL if there is no memory. */
bool *gs_mark_ends(const gs_listing *graph);

/* Isolated nodes are kept, and gsbench reads the file back as the same graph. */
gs_status gs_write_graph(const gs_listing *graph, const gs_destination *destination,
                         gs_error *error);

#endif
