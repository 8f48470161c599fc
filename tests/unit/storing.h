/* A store fed with made-up records whose every value names its key, trial and position. Files are
 * checked through plain HDF5 calls, not through the store's own reader. Use it in a scratch folder.
 */
#ifndef GS_TESTS_STORING_H
#define GS_TESTS_STORING_H

#include "scratch.h"
#include "support.h"

#include "store/store.h"

#define OUTPUT "out/r.h5"

extern gs_plan plan;
extern gs_store *store;

/* Closes the store and makes a new plan, in which the datasets named in `absent` are missing. */
void plan_with(const char *absent, const char *const *overrides);

#define PLAN(absent, ...) plan_with(absent, (const char *const[]){__VA_ARGS__, NULL})
#define OPEN(absent, ...) \
    (PLAN(absent, __VA_ARGS__), assert_ok(gs_store_open(&plan, OUTPUT, true, &store, &test_error)))

double made_up(size_t cell, size_t trial, size_t position);

/* Adds each missing trial below `limit`, the last cell first, and returns how many there were. */
size_t fill(uint32_t limit);

gs_status try_publish(void);
void publish(bool written, const char *backup);

/* The array must have `count` values. The caller frees them. */
double *read_array(const char *path, const char *name, size_t count);

/* The file holds the plan's trials below `limit`, and the rest are pending. */
void check_file(const char *path, uint32_t limit);

/* The names in the output's folder, in order and joined by spaces. */
void assert_files(const char *expected);

int clear_store(void **state);
#define STORE_TEST(name) cmocka_unit_test_teardown(name, clear_store)

#endif
