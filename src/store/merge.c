/* A merge is a store whose contents, and further trials, come from other files. */
#include "store/merge.h"

#include "base/number.h"
#include "store/slabs.h"
#include "store/state.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    gs_store *store;
    size_t count;
    gs_reader **readers;
    gs_named_contents *files;
} merging;

static gs_status journal_path(const char *input, gs_path *journal, gs_error *error) {
    gs_path file;
    GS_TRY(gs_output_resolve(input, &file, error));
    return gs_output_journal(file.text, journal, error);
}

static gs_status open_input(merging *merge, size_t i, const char *input, gs_error *error) {
    const gs_status status = gs_reader_open(input, GS_ALL_METRICS, &merge->readers[i], error);
    if (status == GS_OK) {
        gs_reader_economise(merge->readers[i]);
        merge->files[i] = (gs_named_contents){input, gs_reader_contents(merge->readers[i])};
    }
    if (status != GS_MISSING)
        return status;
    gs_path journal;
    if (journal_path(input, &journal, &(gs_error){0}) == GS_OK && access(journal.text, F_OK) == 0)
        return gs_fail(error, GS_BAD_INPUT,
                       "%s has only a journal so far; let its run finish, or run it again", input);
    return error->status = GS_BAD_INPUT;
}

static gs_status refuse_clash(const merging *merge, size_t input, const gs_clash *clash,
                              gs_error *error) {
    const char *holder = merge->store->output.text;
    for (size_t i = 0; i < merge->count; i++)
        if (merge->readers[i] == clash->holder)
            holder = merge->files[i].name;
    const gs_stored_study *study = clash->study;
    const size_t cell = clash->row / study->trials;
    const gs_difference *difference = &clash->difference;
    return gs_fail(
        error, GS_BAD_INPUT,
        "the files conflict: trial %zu of '%s' on '%s' in study '%s' differs in %s at "
        "checkpoint %zu: %s in %s%s, but %s in %s",
        clash->row % study->trials, study->algorithms[cell % study->algorithm_count].label,
        study->datasets[cell / study->algorithm_count].label, study->name, difference->array,
        difference->checkpoint, gs_format_real(difference->first).text, holder,
        clash->holder ? "" : GS_JOURNAL_SUFFIX, gs_format_real(difference->second).text,
        merge->files[input].name);
}

static gs_status take_trials(merging *merge, gs_error *error) {
    gs_store *store = merge->store;
    const gs_contents *earlier = store->file ? gs_reader_contents(store->file) : &(gs_contents){0};
    GS_TRY(gs_contents_unite(merge->files, merge->count, earlier, &store->contents, error));
    GS_TRY(gs_store_index(store, error));
    const uint64_t held = store->index.in_files;
    for (size_t i = 0; i < merge->count; i++) {
        gs_clash clash = {0};
        GS_TRY(gs_index_add_file(&store->index, merge->readers[i], &clash, error));
        if (clash.study)
            return refuse_clash(merge, i, &clash, error);
    }
    store->has_news =
        store->index.in_files > held || store->contents.run_count > earlier->run_count;
    return GS_OK;
}

typedef struct {
    const gs_index *index;
    uint64_t absent;
} tally;

static void count_absent(const gs_block *block, uint64_t offset, void *context) {
    (void)offset;
    tally *counted = context;
    for (uint64_t i = 0; i < block->count; i++)
        counted->absent += !gs_index_has(counted->index, block->key, block->first + i);
}

static gs_status count_unpublished(const gs_index *index, const char *input, uint64_t *count,
                                   gs_error *error) {
    gs_path path;
    GS_TRY(journal_path(input, &path, error));
    gs_journal *journal = NULL;
    tally counted = {index, 0};
    gs_status status = gs_journal_open(path.text, false, &journal, error);
    if (status == GS_OK)
        status = gs_journal_scan(journal, count_absent, &counted, error);
    gs_journal_close(journal);
    *count = counted.absent;
    return status;
}

static void count_trials(const gs_store *store, gs_merger *merger) {
    tally counted = {&store->index, 0};
    merger->trials = 0;
    for (size_t s = 0; s < store->contents.study_count; s++) {
        const gs_stored_study *study = &store->contents.studies[s];
        merger->trials += gs_stored_rows(study);
        for (size_t cell = 0; cell < gs_stored_cells(study); cell++)
            count_absent(&(gs_block){.key = study->keys[cell], .count = study->trials}, 0,
                         &counted);
    }
    merger->pending = counted.absent;
}

static gs_status gather(merging *merge, const char *const *inputs, gs_merger *merger,
                        gs_error *error) {
    for (size_t i = 0; i < merge->count; i++)
        GS_TRY(open_input(merge, i, inputs[i], error));
    GS_TRY(take_trials(merge, error));
    for (size_t i = 0; i < merge->count; i++)
        GS_TRY(count_unpublished(&merge->store->index, inputs[i], &merger->unpublished[i], error));
    count_trials(merge->store, merger);
    return GS_OK;
}

gs_status gs_merge(const char *const *inputs, size_t count, const char *output,
                   const gs_provenance *provenance, gs_merger *merger, gs_error *error) {
    merging merge = {.count = count,
                     .readers = (gs_reader **)calloc(count, sizeof(gs_reader *)),
                     .files = calloc(count, sizeof *merge.files)};
    /* The lock comes first, in case the output is an input that a run is about to replace. */
    gs_status status = GS_OK;
    if (merge.readers && merge.files)
        status = gs_store_begin(output, true, &merge.store, error);
    else
        status = gs_no_memory(error);
    if (status == GS_OK)
        status = gather(&merge, inputs, merger, error);
    if (status == GS_OK)
        status = gs_store_publish(merge.store, provenance, &merger->publication, error);
    gs_store_close(merge.store);
    for (size_t i = 0; merge.readers && i < count; i++)
        gs_reader_close(merge.readers[i]);
    free((void *)merge.readers);
    free(merge.files);
    return status;
}
