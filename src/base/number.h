/* Numbers as people type them in configs and on command lines. */
#ifndef GS_BASE_NUMBER_H
#define GS_BASE_NUMBER_H

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

/* A finite decimal number, and nothing else. */
gs_status gs_parse_real(const char *text, double *value, gs_error *error);

/* A whole number from 0 to 2^64 - 1: 1500, 1.5k, 2M, 1G or 1e6. */
gs_status gs_parse_count(const char *text, uint64_t *value, gs_error *error);

/* A budget: a count, or a share of a graph's nodes held exactly, in parts per billion. */
typedef struct {
    uint64_t value;
    bool is_share;
} gs_amount;

/* A count from 1 to 2^40, or a percentage above 0 and up to 100. */
gs_status gs_parse_amount(const char *text, gs_amount *amount, gs_error *error);

/* The amount on a graph of `nodes` nodes, rounded up. */
uint64_t gs_amount_of(gs_amount amount, uint64_t nodes);

/* So many events in so many seconds. */
typedef struct {
    double count, seconds;
} gs_rate;

/* COUNT/TIME, where TIME is an optional number and s, m, min, h or d: 15/15m, 100/h. */
gs_status gs_parse_rate(const char *text, gs_rate *rate, gs_error *error);

/* Such a TIME, or a number of seconds. */
gs_status gs_parse_duration(const char *text, double *seconds, gs_error *error);

typedef struct {
    char text[32];
} gs_number_text;

/* Text that reads back as the same double. Whole numbers below 10^15 have no exponent. */
gs_number_text gs_format_real(double value);

#endif
