/* The files around a results file: its lock, its drafts and its numbered backups. */
#ifndef GS_STORE_OUTPUT_H
#define GS_STORE_OUTPUT_H

#include "base/files.h"

#define GS_JOURNAL_SUFFIX ".journal"

/* Follows a symbolic link, so that publishing replaces the file and not the link, and two names
 * for one file meet at one lock. Refuses a folder or a device. */
gs_status gs_output_resolve(const char *output, gs_path *path, gs_error *error);

/* NAME.TAG.h5 for NAME.h5. */
gs_status gs_output_tagged(const char *output, const char *tag, gs_path *path, gs_error *error);

/* The journal of an output whose link is already followed. */
gs_status gs_output_journal(const char *output, gs_path *journal, gs_error *error);

/* A byte-range lock on OUTPUT.lock. The file system's server holds it, so it works between hosts
 * and ends with the process, however that ends. Zeroed, it is not held. */
typedef struct {
    bool held;
    int fd;
    gs_path path;
} gs_lock;

/* Fails if another holds it. Then removes the drafts that dead writers left. */
gs_status gs_output_lock(const char *output, gs_lock *lock, gs_error *error);
void gs_output_unlock(gs_lock *lock);

typedef struct {
    char text[HOST_NAME_MAX + 32];
} gs_holder;

/* Whether a job holds the lock, and if so which. Never takes the lock, even for a moment. */
bool gs_output_is_held(const char *output, gs_holder *holder);

/* The first of NAME.1.h5, NAME.2.h5... that is free, and whose journal's name is too. */
gs_status gs_output_backup_name(const char *output, gs_path *backup, gs_error *error);

/* Renames the draft into place. Unless `backup` is NULL, the earlier file takes that name. */
gs_status gs_output_replace(gs_draft *draft, const char *backup, gs_error *error);

#endif
