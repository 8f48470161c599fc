/* The journal: finished trials, appended as blocks that each stand alone.
 *
 * There is no file header to lose. After a damaged block, reading finds the next by its marker. */
#ifndef GS_STORE_JOURNAL_H
#define GS_STORE_JOURNAL_H

#include "base/files.h"
#include "base/hash.h"

#define GS_JOURNAL_VERSION 1

/* Trials `first` to `first + count - 1` of one key. */
typedef struct {
    gs_hash key;
    uint32_t first, count;
    uint64_t record_size;
} gs_block;

/* Precedes a block's records, in the machine's byte order. Every version must keep the size, the
 * marker, the version and the last checksum, so that older programs can refuse it. */
typedef struct {
    char marker[8];
    uint64_t version;
    gs_block block;
    uint64_t records_checksum;
    uint64_t checksum; /* of the members above */
} gs_block_header;

typedef struct gs_journal gs_journal;

/* The file need not exist: a writer creates it with the first block. */
gs_status gs_journal_open(const char *path, bool writer, gs_journal **journal, gs_error *error);

/* `offset` is where the block's records start in the file. */
typedef void (*gs_block_visitor)(const gs_block *block, uint64_t offset, void *context);

/* Visits each whole block. A writer must scan before it appends; that cuts off a torn tail. */
gs_status gs_journal_scan(gs_journal *journal, gs_block_visitor visit, void *context,
                          gs_error *error);

/* Buffers the records as one or more blocks, and visits each. */
gs_status gs_journal_append(gs_journal *journal, gs_block trials, const void *records,
                            gs_block_visitor visit, void *context, gs_error *error);

/* Writes out the buffer and waits for the disk. After a failure it can be tried again. */
gs_status gs_journal_sync(gs_journal *journal, gs_error *error);

/* Reads back bytes of a block that was visited, whether or not they have left the buffer. */
gs_status gs_journal_read(gs_journal *journal, uint64_t offset, size_t size, void *bytes,
                          gs_error *error);

/* Removes the file, or renames it if `keep_as` is not NULL, and drops the buffer. */
gs_status gs_journal_retire(gs_journal *journal, const char *keep_as, gs_error *error);

/* Writes out the buffer if it can. NULL is fine. */
void gs_journal_close(gs_journal *journal);

#endif
