#include "storing.h"

#include "store/h5.h"

#include <ftw.h>
#include <glob.h>
#include <hdf5_hl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char config_text[] = "[run]\ntrials = 4\n"
                                  "[dataset a]\ngenerator = barabasi-albert\nnodes = 50\n"
                                  "[dataset b]\ngenerator = barabasi-albert\nnodes = 60\n"
                                  "[algorithm fire]\nsampler = forest-fire\n"
                                  "[algorithm twin]\nsampler = bfs\n"
                                  "[study s]\ndatasets = a, b\nalgorithms = bfs, fire\n"
                                  "budget = 50%\ncheckpoints = 3\nmetrics = clustering\n";

static gs_config config = {"test.ini", config_text, sizeof config_text - 1, NULL, 0};
gs_plan plan;
gs_store *store;
static gs_publication publication;

void plan_with(const char *absent, const char *const *overrides) {
    gs_store_close(store);
    store = NULL;
    gs_plan_free(&plan);
    config.overrides = overrides;
    for (config.override_count = 0; overrides[config.override_count];)
        config.override_count++;
    assert_ok(gs_plan_parse(&config, &plan, &test_error));
    config.override_count = 0;
    for (gs_dataset *dataset = plan.datasets; dataset < plan.datasets + plan.dataset_count;
         dataset++)
        if (!strstr(absent, dataset->label))
            assert_ok(gs_dataset_open(dataset, true, &dataset->facts, &test_error));
    assert_ok(gs_plan_bind(&plan, &test_error));
}

double made_up(size_t cell, size_t trial, size_t position) {
    return (double)(plan.cells[cell].key.low % 1000003) * 1e9 + (double)position * 1e5 +
           (double)trial;
}

size_t fill(uint32_t limit) {
    size_t added = 0;
    for (size_t cell = plan.cell_count; cell-- > 0;) {
        const gs_study *study = plan.cells[cell].study;
        gs_record *record = calloc(1, gs_record_size(study->shape));
        assert_non_null(record);
        for (uint32_t trial = 0; trial < limit && trial < study->trials; trial++) {
            if (!plan.cells[cell].dataset->facts.present || gs_store_has(store, cell, trial))
                continue;
            record->seconds = trial;
            for (size_t i = 0; i < gs_record_index(study->shape, GS_METRIC_COUNT); i++)
                record->values[i] = made_up(cell, trial, i);
            memset(gs_record_outcomes(study->shape, record), 1 + (int)(trial % 4),
                   study->shape.checkpoints);
            assert_ok(gs_store_add(store, cell, trial, 1, record, &test_error));
            added++;
        }
        free(record);
    }
    return added;
}

gs_status try_publish(void) {
    return gs_store_publish(store, &(gs_provenance){.config = &config}, &publication, &test_error);
}

void publish(bool written, const char *backup) {
    assert_ok(try_publish());
    assert_int_equal(publication.written, written);
    assert_string_equal(publication.backup.text, backup);
}

double *read_array(const char *path, const char *name, size_t count) {
    /* One process cannot have a file open both with and without locking. */
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    assert_true(H5Pset_file_locking(access, false, true) >= 0);
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, access);
    assert_true(file >= 0 && H5Pclose(access) >= 0);
    hsize_t shape[GS_H5_MAX_RANK] = {1, 1, 1, 1, 1};
    assert_true(H5LTget_dataset_info(file, name, shape, NULL, NULL) >= 0);
    assert_int_equal(shape[0] * shape[1] * shape[2] * shape[3] * shape[4], count);
    double *values = calloc(count + 1, sizeof *values);
    assert_true(H5LTread_dataset_double(file, name, values) >= 0);
    assert_true(H5Fclose(file) >= 0);
    return values;
}

void check_file(const char *path, uint32_t limit) {
    const gs_study *study = plan.studies;
    const size_t rows = plan.cell_count * study->trials;
    const size_t checkpoints = study->shape.checkpoints;
    for (gs_metric_id id = 0; id < GS_METRIC_COUNT; id++) {
        if (!(study->shape.metrics & GS_METRIC_BIT(id)))
            continue;
        char name[64];
        snprintf(name, sizeof name, "studies/s/%s", gs_metrics[id].name);
        const size_t width = checkpoints * gs_metrics[id].width;
        const size_t base = gs_record_index(study->shape, id);
        double *values = read_array(path, name, rows * width);
        for (size_t i = 0; i < rows * width; i++) {
            const size_t trial = i / width % study->trials;
            const double stored = made_up(i / width / study->trials, trial, base + i % width);
            assert_close(values[i], trial < limit ? stored : NAN, 0);
        }
        free(values);
    }
    double *status = read_array(path, "studies/s/status", rows * checkpoints);
    double *seconds = read_array(path, "studies/s/seconds", rows);
    for (size_t i = 0; i < rows * checkpoints; i++) {
        const size_t trial = i / checkpoints % study->trials;
        assert_close(status[i], trial < limit ? (double)(1 + trial % 4) : 0, 0);
        assert_close(seconds[i / checkpoints], trial < limit ? (double)trial : NAN, 0);
    }
    free(status);
    free(seconds);
}

void assert_files(const char *expected) {
    glob_t found = {0};
    char names[512] = "";
    glob("out/*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? " " : "",
                 found.gl_pathv[i] + strlen("out/"));
    globfree(&found);
    assert_string_equal(names, expected);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

int clear_store(void **state) {
    (void)state;
    gs_store_close(store);
    store = NULL;
    gs_plan_free(&plan);
    nftw("out", remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return 0;
}
