/* How a call reports failure: a status to act on and a message to show. */
#ifndef GSBENCH_ERROR_H
#define GSBENCH_ERROR_H

typedef enum {
    GS_OK = 0,
    GS_FAILED,    /* the system or a sampler let us down: I/O, memory, a broken rule */
    GS_BAD_INPUT, /* the user can mend it: usage, a config, a graph file */
    GS_MISSING,   /* a dataset cannot be had here; bad input unless the dataset is optional */
    GS_STOPPED    /* the caller asked for it */
} gs_status;

typedef struct {
    gs_status status;
    char message[2048]; /* "FILE:LINE: cause" where a file is at fault; no final newline */
} gs_error;

#endif
