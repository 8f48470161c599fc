/* A place is an offset in the journal, or (1 + source) << SOURCE_SHIFT | row in a results file. */
#include "store/index.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SOURCE_SHIFT 44
#define MAX_SOURCES (((size_t)1 << (64 - SOURCE_SHIFT)) - 1)
#define POSITION_MASK (((uint64_t)1 << SOURCE_SHIFT) - 1)

static int compare_keys(const void *a, const void *b) {
    return memcmp(&((const gs_entry *)a)->key, &((const gs_entry *)b)->key, sizeof(gs_hash));
}

static void merge_equal_keys(gs_index *index, size_t count) {
    qsort(index->entries, count, sizeof *index->entries, compare_keys);
    for (size_t i = 0; i < count; i++) {
        const gs_entry entry = index->entries[i];
        gs_entry *last = index->entry_count ? &index->entries[index->entry_count - 1] : NULL;
        if (!last || !gs_hash_equal(last->key, entry.key))
            index->entries[index->entry_count++] = entry;
        else if (last->trials < entry.trials)
            last->trials = entry.trials;
    }
}

gs_status gs_index_init(gs_index *index, const gs_contents *contents, gs_error *error) {
    size_t cells = 0;
    for (size_t s = 0; s < contents->study_count; s++)
        cells += gs_stored_cells(&contents->studies[s]);
    *index = (gs_index){.entries = calloc(cells + 1, sizeof *index->entries)};
    if (!index->entries)
        return gs_no_memory(error);
    gs_entry *next = index->entries;
    for (size_t s = 0; s < contents->study_count; s++) {
        const gs_stored_study *study = &contents->studies[s];
        const size_t record_size = gs_record_size(study->shape);
        for (size_t cell = 0; cell < gs_stored_cells(study); cell++)
            *next++ = (gs_entry){study->keys[cell], record_size, study->trials, NULL};
    }
    merge_equal_keys(index, cells);
    size_t trials = 0;
    for (size_t i = 0; i < index->entry_count; i++)
        trials += index->entries[i].trials;
    index->places = calloc(trials + 1, sizeof *index->places);
    if (!index->places)
        return gs_no_memory(error);
    uint64_t *places = index->places;
    for (size_t i = 0; i < index->entry_count; i++) {
        index->entries[i].places = places;
        places += index->entries[i].trials;
    }
    return GS_OK;
}

void gs_index_free(gs_index *index) {
    free(index->entries);
    free(index->places);
    free(index->sources);
    *index = (gs_index){0};
}

gs_entry *gs_index_find(const gs_index *index, gs_hash key) {
    return bsearch(&(gs_entry){.key = key}, index->entries, index->entry_count,
                   sizeof *index->entries, compare_keys);
}

/* NULL for a trial that the contents do not call for. */
static uint64_t *place_of(gs_entry *entry, size_t record_size, uint64_t trial) {
    return entry && entry->record_size == record_size && trial < entry->trials
               ? &entry->places[trial]
               : NULL;
}

bool gs_index_has(const gs_index *index, gs_hash key, uint64_t trial) {
    const gs_entry *entry = gs_index_find(index, key);
    return entry && trial < entry->trials && entry->places[trial] != 0;
}

static const gs_source *source_at(const gs_index *index, uint64_t place) {
    return place > POSITION_MASK ? &index->sources[(place >> SOURCE_SHIFT) - 1] : NULL;
}

static gs_status read_place(const gs_index *index, uint64_t place, size_t size, gs_record *record,
                            gs_error *error) {
    const gs_source *source = source_at(index, place);
    if (!source)
        return gs_journal_read(index->journal, place, size, record, error);
    gs_record *stored = NULL;
    GS_TRY(gs_reader_record(source->reader, source->study, place & POSITION_MASK, &stored, error));
    memcpy(record, stored, size);
    return GS_OK;
}

static gs_status compare_row(const gs_index *index, uint64_t place, const gs_source *source,
                             size_t row, gs_clash *clash, gs_error *error) {
    const gs_record_shape shape = source->study->shape;
    gs_record *indexed = malloc(gs_record_size(shape));
    if (!indexed)
        return gs_no_memory(error);
    gs_record *record = NULL;
    gs_status status = read_place(index, place, gs_record_size(shape), indexed, error);
    if (status == GS_OK)
        status = gs_reader_record(source->reader, source->study, row, &record, error);
    if (status == GS_OK &&
        gs_records_differ(shape, indexed, shape.checkpoints, record, &clash->difference)) {
        const gs_source *holder = source_at(index, place);
        clash->study = source->study;
        clash->row = row;
        clash->holder = holder ? holder->reader : NULL;
    }
    free(indexed);
    return status;
}

static gs_status add_study(gs_index *index, gs_reader *reader, const gs_stored_study *study,
                           const gs_trial_set *only, gs_clash *clash, gs_error *error) {
    const size_t sources = index->source_count + 1;
    if (sources > MAX_SOURCES ||
        !gs_reserve(&index->sources, &index->source_capacity, sources, sizeof *index->sources))
        return gs_no_memory(error);
    index->sources[index->source_count++] = (gs_source){reader, study};
    const uint64_t base = (uint64_t)sources << SOURCE_SHIFT;
    const size_t record_size = gs_record_size(study->shape);
    const size_t values = gs_record_index(study->shape, GS_METRIC_COUNT);
    for (size_t cell = 0, row = 0; cell < gs_stored_cells(study); cell++) {
        gs_entry *entry = gs_index_find(index, study->keys[cell]);
        for (uint32_t trial = 0; trial < study->trials; trial++, row++) {
            if (only && !only->has(only->context, study->keys[cell], trial))
                continue;
            gs_record *record = NULL;
            GS_TRY(gs_reader_record(reader, study, row, &record, error));
            if (*(const uint8_t *)(record->values + values) == GS_PENDING)
                continue;
            uint64_t *place = place_of(entry, record_size, trial);
            if (!place) {
                index->files_have_others |= !only;
            } else if (!*place) {
                *place = base + row;
                index->in_files++;
            } else if (clash && !clash->study) {
                GS_TRY(compare_row(index, *place, &(gs_source){reader, study}, row, clash, error));
            }
        }
    }
    return GS_OK;
}

static gs_status add_studies(gs_index *index, gs_reader *reader, const gs_trial_set *only,
                             gs_clash *clash, gs_error *error) {
    const gs_contents *contents = gs_reader_contents(reader);
    for (size_t s = 0; s < contents->study_count; s++)
        GS_TRY(add_study(index, reader, &contents->studies[s], only, clash, error));
    return GS_OK;
}

gs_status gs_index_add_file(gs_index *index, gs_reader *reader, gs_clash *clash, gs_error *error) {
    return add_studies(index, reader, NULL, clash, error);
}

gs_status gs_index_add_some(gs_index *index, gs_reader *reader, gs_trial_set wanted,
                            gs_error *error) {
    return add_studies(index, reader, &wanted, NULL, error);
}

bool gs_index_lacks_any(const gs_index *index, gs_trial_set wanted) {
    for (size_t i = 0; i < index->entry_count; i++) {
        const gs_entry *entry = &index->entries[i];
        for (uint32_t trial = 0; trial < entry->trials; trial++)
            if (!entry->places[trial] && wanted.has(wanted.context, entry->key, trial))
                return true;
    }
    return false;
}

static void note_block(const gs_block *block, uint64_t offset, void *context) {
    gs_index *index = context;
    gs_entry *entry = gs_index_find(index, block->key);
    for (uint64_t i = 0; i < block->count; i++) {
        uint64_t *place = place_of(entry, block->record_size, block->first + i);
        if (!place) {
            index->journal_has_others = true;
        } else if (!*place) {
            *place = offset + i * block->record_size;
            index->in_journal++;
        }
    }
}

gs_status gs_index_add_journal(gs_index *index, gs_journal *journal, gs_error *error) {
    index->journal = journal;
    return gs_journal_scan(journal, note_block, index, error);
}

gs_status gs_index_append(gs_index *index, gs_block trials, const void *records, gs_error *error) {
    return gs_journal_append(index->journal, trials, records, note_block, index, error);
}

static void make_pending(gs_record_shape shape, gs_record *record) {
    const size_t values = gs_record_index(shape, GS_METRIC_COUNT);
    record->seconds = NAN;
    for (size_t i = 0; i < values; i++)
        record->values[i] = NAN;
    memset(record->values + values, GS_PENDING, shape.checkpoints);
}

gs_status gs_index_read(const gs_index *index, gs_hash key, gs_record_shape shape, size_t first,
                        size_t count, char *records, gs_error *error) {
    gs_entry *entry = gs_index_find(index, key);
    const size_t size = gs_record_size(shape);
    for (size_t i = 0; i < count; i++) {
        gs_record *record = (gs_record *)(records + i * size);
        const uint64_t *place = place_of(entry, size, first + i);
        if (place && *place)
            GS_TRY(read_place(index, *place, size, record, error));
        else
            make_pending(shape, record);
    }
    return GS_OK;
}
