/* Where each trial that some contents call for is stored: in the journal, or in one of any number
 * of results files. Eight bytes a trial, whatever a record holds. Cells that share a key share
 * their entry, and the first place found for a trial is the one that counts. */
#ifndef GS_STORE_INDEX_H
#define GS_STORE_INDEX_H

#include "store/difference.h"
#include "store/journal.h"
#include "store/reader.h"
#include "store/store.h"

typedef struct {
    gs_hash key;
    size_t record_size;
    uint32_t trials;
    uint64_t *places; /* 0 for a trial that is not stored */
} gs_entry;

/* A study in a results file. */
typedef struct {
    gs_reader *reader;
    const gs_stored_study *study;
} gs_source;

/* Borrows its journal and its readers. */
typedef struct {
    gs_entry *entries; /* in order of key */
    size_t entry_count;
    uint64_t *places;
    gs_journal *journal;
    gs_source *sources;
    size_t source_count, source_capacity;
    uint64_t in_files, in_journal; /* trials whose place is there */
    /* Whether the files, or the journal, hold trials that the contents do not call for. */
    bool files_have_others, journal_has_others;
} gs_index;

/* Starts with no trial stored. Free the index whatever this returns. */
gs_status gs_index_init(gs_index *index, const gs_contents *contents, gs_error *error);
void gs_index_free(gs_index *index);

/* In O(log entries). NULL if the contents have no such key. */
gs_entry *gs_index_find(const gs_index *index, gs_hash key);
bool gs_index_has(const gs_index *index, gs_hash key, uint64_t trial);

/* A trial that a file holds with other values than those already indexed. */
typedef struct {
    const gs_stored_study *study; /* NULL if there is none */
    size_t row;
    const gs_reader *holder; /* of the indexed values; NULL for the journal */
    gs_difference difference;
} gs_clash;

/* Reads every trial in the file, and so finds any damage to what the reader wants. Unless `clash`
 * is NULL, it compares the trials that are already indexed, and notes the first that differs. */
gs_status gs_index_add_file(gs_index *index, gs_reader *reader, gs_clash *clash, gs_error *error);
gs_status gs_index_add_journal(gs_index *index, gs_journal *journal, gs_error *error);

/* Adds only the `wanted` trials of a file that is not to be replaced. */
gs_status gs_index_add_some(gs_index *index, gs_reader *reader, gs_trial_set wanted,
                            gs_error *error);
bool gs_index_lacks_any(const gs_index *index, gs_trial_set wanted);

/* Appends trials to the journal that was added. */
gs_status gs_index_append(gs_index *index, gs_block trials, const void *records, gs_error *error);

/* Copies `count` records end to end. A trial that is not stored is all NaN and pending. */
gs_status gs_index_read(const gs_index *index, gs_hash key, gs_record_shape shape, size_t first,
                        size_t count, char *records, gs_error *error);

#endif
