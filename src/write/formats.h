/* The formats that a graph is written in, one to a file. The content is a gs_listing. */
#ifndef GS_WRITE_FORMATS_H
#define GS_WRITE_FORMATS_H

#include "gsbench/gsbench.h"
#include "write/page.h"

gs_drafter gs_draft_edge_list;

#endif
