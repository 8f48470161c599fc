/* Orders of uint32_t, for qsort and bsearch. */
#ifndef GS_BASE_ORDER_H
#define GS_BASE_ORDER_H

#include <stdint.h>

static inline int gs_rising(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static inline int gs_falling(const void *left, const void *right) {
    return -gs_rising(left, right);
}

#endif
