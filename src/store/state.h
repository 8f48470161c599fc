/* The inside of a store, for the two ways of filling one: from a plan, and from other files. */
#ifndef GS_STORE_STATE_H
#define GS_STORE_STATE_H

#include "store/index.h"
#include "store/output.h"

struct gs_store {
    const gs_plan *plan; /* NULL in a merge */
    gs_path output;
    bool writer;
    bool has_news; /* other files gave trials or runs that the file lacks */
    gs_lock lock;
    gs_journal *journal;
    gs_reader *file;   /* NULL while there is none */
    gs_reader *lender; /* NULL unless trials were borrowed */
    gs_contents contents;
    gs_index index;
    const gs_entry **entries; /* by cell of the plan; NULL where the dataset is not present */
};

/* Once it has its contents: indexes the trials of the file and the journal. */
gs_status gs_store_index(gs_store *store, gs_error *error);

#endif
