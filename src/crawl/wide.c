#include "crawl/wide.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WIDE __attribute__((target("avx512f,avx512cd,popcnt,bmi2")))

bool gs_can_go_wide(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("bmi2");
}

WIDE static inline __mmask16 first_lanes(uint32_t left) {
    return (__mmask16)_bzhi_u32(0xffff, left < GS_WIDE_LANES ? left : GS_WIDE_LANES);
}

WIDE static inline __m512i counting_from(uint32_t first) {
    return _mm512_add_epi32(_mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                            _mm512_set1_epi32((int)first));
}

WIDE static inline uint32_t count_of(__mmask16 lanes) {
    return (uint32_t)__builtin_popcount(lanes);
}

/* Writes the chosen lanes together, and returns how many they are. */
WIDE static inline uint32_t append(uint32_t *list, __mmask16 chosen, __m512i lanes) {
    _mm512_storeu_si512(list, _mm512_mask_compress_epi32(lanes, chosen, lanes));
    return count_of(chosen);
}

WIDE static inline __m128i gather_four(const int32_t *array, const uint32_t *at) {
    return _mm_setr_epi32(array[at[0]], array[at[1]], array[at[2]], array[at[3]]);
}

/* By single loads, which measure faster than the gather instruction. */
WIDE static inline __m512i gather(const int32_t *array, const uint32_t *at) {
    const __m256i low = _mm256_setr_m128i(gather_four(array, at), gather_four(array, at + 4));
    const __m256i high = _mm256_setr_m128i(gather_four(array, at + 8), gather_four(array, at + 12));
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

/* GCC's own scatter gives this warning in a build without optimisation. */
#pragma GCC diagnostic ignored "-Wsign-conversion"

WIDE uint32_t gs_wide_translate(uint32_t *array, const uint32_t *nodes, uint32_t count,
                                uint32_t *reply, uint32_t *node_of, uint32_t *seen) {
    const __m512i zero = _mm512_setzero_si512(), one = _mm512_set1_epi32(1);
    /* A scatter is slow however few lanes it stores, but spares the end of another loop. */
    const bool scatters = count <= 4 * GS_WIDE_LANES;
    uint32_t next = *seen, closed = 0;
    for (uint32_t i = 0; i < count; i += GS_WIDE_LANES) {
        const __mmask16 lanes = first_lanes(count - i);
        const __m512i node = _mm512_loadu_si512(nodes + i);
        const __m512i entry = gather((const int32_t *)array, nodes + i);
        const __mmask16 unseen = _mm512_mask_cmpeq_epi32_mask(lanes, entry, zero);
        closed += count_of(_mm512_mask_cmplt_epi32_mask(lanes, entry, zero));
        const __m512i filled = _mm512_mask_expand_epi32(
            _mm512_and_epi32(entry, _mm512_set1_epi32(INT32_MAX)), unseen, counting_from(next + 1));
        _mm512_mask_storeu_epi32(reply + i, lanes, _mm512_sub_epi32(filled, one));
        next += append(node_of + next, unseen, node);
        if (scatters)
            _mm512_mask_i32scatter_epi32(array, unseen, node, filled, 4);
    }
    if (!scatters)
        for (uint32_t handle = *seen; handle < next; handle++)
            array[node_of[handle]] = handle + 1;
    *seen = next;
    return closed;
}

WIDE uint32_t gs_wide_raise(gs_raise *raise, const uint32_t *nodes, uint32_t count) {
    gs_raise now = *raise;
    const __m512i zero = _mm512_set1_epi32(now.zero), one = _mm512_set1_epi32(1);
    const __m512i low = _mm512_set1_epi32(now.floor), high = _mm512_add_epi32(low, one);
    uint32_t done = 0;
    for (; done < count; done += GS_WIDE_LANES) {
        const __mmask16 lanes = first_lanes(count - done);
        const __m512i node = _mm512_maskz_loadu_epi32(lanes, nodes + done);
        const __m512i repeats = _mm512_conflict_epi32(node);
        if (_mm512_mask_test_epi32_mask(lanes, repeats, repeats) |
            _mm512_mask_cmpge_epu32_mask(lanes, node, _mm512_set1_epi32((int)now.seen)))
            break;
        uint32_t at[GS_WIDE_LANES] __attribute__((aligned(64)));
        _mm512_store_si512(at, node);
        __asm__("" : "+m"(at)); /* loads are quicker than taking the vector apart */
        const __m512i old = gather(now.marks, at);
        const __mmask16 open = _mm512_mask_cmpge_epi32_mask(lanes, old, _mm512_setzero_si512());
        const __m512i mark = _mm512_add_epi32(_mm512_max_epi32(old, zero), one);
        now.raised += count_of(open);
        now.entered += count_of(_mm512_mask_cmple_epi32_mask(open, old, zero));
        now.ends[0] += append(now.ends[0], _mm512_mask_cmpeq_epi32_mask(open, mark, low), node);
        now.ends[1] += append(now.ends[1], _mm512_mask_cmpeq_epi32_mask(open, mark, high), node);
        now.ends[2] += append(now.ends[2], _mm512_mask_cmpgt_epi32_mask(open, mark, high), node);
        _mm512_mask_i32scatter_epi32(now.marks, open, node, mark, 4);
    }
    raise->raised = now.raised;
    raise->entered = now.entered;
    raise->ends[0] = now.ends[0];
    raise->ends[1] = now.ends[1];
    raise->ends[2] = now.ends[2];
    return done < count ? done : count;
}

WIDE uint32_t gs_wide_at_least(const int32_t *marks, uint32_t first, uint32_t end, int32_t least,
                               uint32_t *found) {
    uint32_t count = 0;
    for (uint32_t i = first; i < end; i += GS_WIDE_LANES) {
        const __m512i mark = _mm512_maskz_loadu_epi32(first_lanes(end - i), marks + i);
        count += append(found + count, _mm512_cmpge_epi32_mask(mark, _mm512_set1_epi32(least)),
                        counting_from(i));
    }
    return count;
}

#else

bool gs_can_go_wide(void) {
    return false;
}

#endif
