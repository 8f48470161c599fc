/* The store keeps and reuses trials as plans change, and sums them up. */
#include "storing.h"

#include "store/summary.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static void resumes_from_the_journal_and_from_the_file(void **state) {
    (void)state;
    OPEN("", NULL);
    assert_int_equal(fill(1), 4);
    OPEN("", NULL);
    assert_int_equal(fill(2), 4);
    publish(true, "");
    check_file(OUTPUT, 2);
    OPEN("", NULL);
    assert_int_equal(fill(3), 4);
    publish(true, "");
    check_file(OUTPUT, 3);
    OPEN("", NULL);
    assert_int_equal(fill(4), 4);
    publish(true, "");
    OPEN("", NULL);
    assert_int_equal(fill(4), 0);
    publish(false, "");
    PLAN("", NULL);
    check_file(OUTPUT, 4);
    free(read_array(OUTPUT, "runs/run", 3));
    assert_files("r.h5");
}

static void extending_and_reordering_reuse_trials(void **state) {
    (void)state;
    OPEN("", NULL);
    fill(4);
    publish(true, "");
    OPEN("", "run.trials=6", "study s.datasets=b,a", "study s.algorithms=dfs,fire,twin,bfs");
    assert_int_equal(fill(6), 2 * (6 + 2 + 2));
    publish(true, "");
    check_file(OUTPUT, 6);
}

/* Slabs that split the trials, the algorithms, the datasets, and that hold one record. */
static void every_shape_of_slab_round_trips(void **state) {
    (void)state;
    static const char *const shapes[][2] = {{"run.trials=131", "study s.checkpoints=25"},
                                            {"run.trials=21", "study s.checkpoints=25"},
                                            {"run.trials=11", "study s.checkpoints=25"},
                                            {"run.trials=2", "study s.checkpoints=1400"}};
    for (size_t i = 0; i < GS_COUNT(shapes); i++) {
        for (uint32_t limit = 1; limit <= 1000; limit *= 1000) {
            OPEN("", shapes[i][0], shapes[i][1], "study s.metrics=degree_ccdf",
                 "study s.algorithms=bfs,dfs,fire");
            fill(limit == 1 ? plan.studies->trials - 1 : limit);
            publish(true, "");
        }
        check_file(OUTPUT, 1000);
        assert_int_equal(unlink(OUTPUT), 0);
    }
}

static void dropped_trials_are_kept_under_numbered_names(void **state) {
    (void)state;
    OPEN("", NULL);
    fill(3);
    publish(true, "");
    OPEN("", "run.trials=3"); /* drops only pending ones */
    publish(true, "");
    OPEN("", "run.trials=2");
    publish(true, "out/r.1.h5");
    check_file(OUTPUT, 2);
    OPEN("", "run.trials=2", "algorithm fire.p=0.3");
    assert_int_equal(fill(2), 4);
    publish(true, "out/r.2.h5");
    PLAN("", "run.trials=3");
    check_file("out/r.1.h5", 3);
    assert_files("r.1.h5 r.2.h5 r.h5");
}

static void unpublished_trials_of_another_plan_are_kept(void **state) {
    (void)state;
    OPEN("", NULL);
    fill(4);
    OPEN("", "run.seed=2");
    assert_int_equal(fill(4), 16);
    publish(true, "out/r.1.h5.journal");
    PLAN("", NULL);
    assert_ok(gs_store_open(&plan, "out/r.1.h5", true, &store, &test_error));
    assert_int_equal(fill(4), 0);
    assert_ok(try_publish());
    check_file("out/r.1.h5", 4);
}

static void a_missing_dataset_keeps_its_trials(void **state) {
    (void)state;
    OPEN("a b", NULL);
    publish(true, "");
    OPEN("b", NULL);
    assert_int_equal(fill(4), 8);
    publish(true, "");
    free(read_array(OUTPUT, "studies/s/true_nodes", 1));
    OPEN("", NULL);
    assert_int_equal(fill(4), 8);
    publish(true, "");
    OPEN("a b", NULL);
    publish(false, "");
    OPEN("a", "run.trials=5");
    assert_int_equal(fill(4), 0);
    publish(true, "");
    PLAN("", "run.trials=5");
    check_file(OUTPUT, 4);
    double *truth = read_array(OUTPUT, "studies/s/true_clustering", 2);
    assert_close(truth[0], plan.datasets[0].facts.truth.properties.clustering, 0);
    free(truth);
    OPEN("a", "run.seed=2"); /* its trials are stale now */
    publish(true, "out/r.1.h5");
    free(read_array(OUTPUT, "studies/s/true_nodes", 1));
}

static gs_status check_row(const gs_summary_row *row, void *context, gs_error *error) {
    (void)error;
    const size_t cell = (*(size_t *)context)++;
    const gs_dataset *dataset = plan.cells[cell].dataset;
    assert_string_equal(row->dataset, dataset->label);
    assert_string_equal(row->algorithm, plan.cells[cell].algorithm->label);
    assert_int_equal(row->budget, dataset->facts.nodes / 2);
    assert_memory_equal(row->outcomes, ((uint32_t[]){1, 1, 1, 1, 0}), sizeof row->outcomes);
    const gs_statistic clustering = row->values[GS_METRIC_CLUSTERING];
    assert_int_equal(clustering.count, 3);
    assert_close(clustering.mean, made_up(cell, 1, 2 * 3 + 2), 1e-3);
    assert_close(clustering.deviation, 1, 1e-3);
    assert_close(row->truth[GS_METRIC_CLUSTERING], dataset->facts.truth.properties.clustering, 0);
    assert_close(row->truth[GS_METRIC_QUERIES], NAN, 0);
    return GS_OK;
}

static void the_summary_is_of_the_last_checkpoint(void **state) {
    (void)state;
    OPEN("", NULL);
    fill(3);
    publish(true, "");
    size_t rows = 0;
    assert_ok(gs_summarise(OUTPUT, check_row, &rows, &test_error));
    assert_int_equal(rows, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(resumes_from_the_journal_and_from_the_file),
        STORE_TEST(extending_and_reordering_reuse_trials),
        STORE_TEST(every_shape_of_slab_round_trips),
        STORE_TEST(dropped_trials_are_kept_under_numbered_names),
        STORE_TEST(unpublished_trials_of_another_plan_are_kept),
        STORE_TEST(a_missing_dataset_keeps_its_trials),
        STORE_TEST(the_summary_is_of_the_last_checkpoint),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
