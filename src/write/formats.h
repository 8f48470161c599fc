/* The formats that a graph is written in, one to a file. The content is a gs_listing. */
#ifndef GS_WRITE_FORMATS_H
#define GS_WRITE_FORMATS_H

#include "gsbench/gsbench.h"
#include "write/page.h"

gs_drafter gs_draft_edge_list, gs_draft_graphml, gs_draft_matrix_market;

/* Fails as bad input: "`name` was not written: the id '`id`' has `fault`, which `reason`". */
gs_status gs_refuse_id(const char *name, const char *id, const char *fault, const char *reason,
                       gs_error *error);

#endif
