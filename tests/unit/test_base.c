/* Numbers, names, parameters, UTF-8, hashes and random streams. */
#include "support.h"

#include "base/hash.h"
#include "base/names.h"
#include "base/params.h"
#include "base/utf8.h"
#include "gsbench/random.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>
#include <string.h>

static void counts_are_read_as_typed(void **state) {
    (void)state;
    const struct {
        const char *text;
        uint64_t value;
    } good[] = {{"0", 0},        {"1.1k", 1100},   {"100 K", 100000},
                {"2M", 2000000}, {"1e6", 1000000}, {"18446744073709551615", UINT64_MAX}};
    uint64_t value = 0;
    for (size_t i = 0; i < GS_COUNT(good); i++) {
        assert_ok(gs_parse_count(good[i].text, &value, &test_error));
        assert_int_equal(value, good[i].value);
    }
    const char *bad[] = {"",    "-1",    "1.5",   "0x10", "nan",
                         "1kk", "1.000", "1 000", "1e30", "18446744073709551616"};
    for (size_t i = 0; i < GS_COUNT(bad); i++)
        assert_fails(gs_parse_count(bad[i], &value, &test_error), GS_BAD_INPUT, bad[i]);
}

static void shares_round_up_exactly(void **state) {
    (void)state;
    gs_amount amount;
    assert_ok(gs_parse_amount("7%", &amount, &test_error));
    assert_int_equal(gs_amount_of(amount, 100), 7); /* 0.07 * 100 is above 7 in doubles */
    assert_int_equal(gs_amount_of(amount, 101), 8);
    assert_fails(gs_parse_amount("0.05", &amount, &test_error), GS_BAD_INPUT, "5%");
    assert_fails(gs_parse_amount("101%", &amount, &test_error), GS_BAD_INPUT, "100%");
    assert_fails(gs_parse_amount("0", &amount, &test_error), GS_BAD_INPUT, "from 1");
}

static void a_typo_gets_the_nearest_name(void **state) {
    (void)state;
    const char *names[] = {"bfs", "forest-fire", "maxnode"};
    size_t index = 0;
    assert_ok(gs_find_name("sampler", "Forest_Fire", names, 3, &index, &test_error));
    assert_int_equal(index, 1);
    assert_fails(gs_find_name("sampler", "bsf", names, 3, &index, &test_error), GS_BAD_INPUT,
                 "did you mean 'bfs'");
    assert_fails(gs_find_name("sampler", "zzz", names, 3, &index, &test_error), GS_BAD_INPUT,
                 "bfs, forest-fire, maxnode");
}

static void parameters_read_back_what_they_print(void **state) {
    (void)state;
    static const char *const ways[] = {"left", "right", NULL};
    const gs_param table[] = {{.name = "p", .type = GS_REAL, .preset = 0.7, .max = 1},
                              {.name = "way", .type = GS_CHOICE, .choices = ways},
                              {0}};
    double values[GS_MAX_PARAMS];
    gs_params_preset(table, values);
    assert_ok(gs_params_assign(table, "way = Right, p=.1", values, &test_error));
    assert_string_equal(gs_params_format(table, values).text, "p=0.1,way=right");
    assert_fails(gs_params_assign(table, "p=2", values, &test_error), GS_BAD_INPUT, "0 to 1");
}

static void hashes_see_field_boundaries(void **state) {
    (void)state;
    gs_hash a = {0}, b = {0}, parsed = {0};
    gs_hash_string(&a, "ab");
    gs_hash_string(&a, "c");
    gs_hash_string(&b, "a");
    gs_hash_string(&b, "bc");
    assert_false(gs_hash_equal(a, b));
    assert_true(gs_hash_parse(gs_hash_format(a).text, &parsed));
    assert_true(gs_hash_equal(a, parsed));
}

static void the_generator_is_xoshiro_and_feeds_gsl(void **state) {
    (void)state;
    gs_rng rng = {{1, 2, 3, 4}};
    assert_int_equal(gs_rng_bits(&rng), 41943041);
    assert_int_equal(gs_rng_bits(&rng), 58720359);
    gs_rng_seed(&rng, 1, 2);
    const gsl_rng gsl = gs_rng_gsl(&rng);
    double sum = 0;
    for (int i = 0; i < 100000; i++)
        sum += gsl_ran_geometric(&gsl, 0.25);
    assert_close(sum / 100000, 4, 0.05);
}

static void only_well_formed_characters_have_a_length(void **state) {
    (void)state;
    const char *good[] = {"a", "\xc2\x80", "\xe0\xa0\x80", "\xf4\x8f\xbf\xbf"};
    for (size_t i = 0; i < GS_COUNT(good); i++)
        assert_int_equal(gs_utf8_length(good[i], GS_UTF8_MAX), i + 1);
    const char *bad[] = {"\x80",     "\xc1\xbf",         "\xe0\x9f\xbf", "\xed\xa0\x80",
                         "\xe6\x97", "\xf4\x90\x80\x80", "\xff"};
    for (size_t i = 0; i < GS_COUNT(bad); i++)
        assert_int_equal(gs_utf8_length(bad[i], GS_UTF8_MAX), 0);
    assert_int_equal(gs_utf8_length("\xc2\x80", 1), 0);
}

static void a_copy_escapes_what_is_not_utf8(void **state) {
    (void)state;
    char *text = gs_utf8_copy("\xc3\xa9\xf0\x9f\x98\x80 caf\xe9 \xed\xa0\x80 \xc0\x80 \xe2\x82");
    assert_string_equal(text,
                        "\xc3\xa9\xf0\x9f\x98\x80 caf\\xe9 \\xed\\xa0\\x80 \\xc0\\x80 \\xe2\\x82");
    free(text);
}

static void a_message_cuts_long_text_between_characters(void **state) {
    (void)state;
    char text[301] = "";
    for (size_t i = 0; i < 300; i++)
        text[i] = "日"[i % 3];
    assert_int_equal(strlen(gs_excerpt(text).text), 198 + strlen("..."));
    uint64_t value = 0;
    assert_fails(gs_parse_count(text, &value, &test_error), GS_BAD_INPUT, "日...' is not");
    assert_string_equal(gs_excerpt(text + 102).text, text + 102);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_read_as_typed),
        cmocka_unit_test(shares_round_up_exactly),
        cmocka_unit_test(a_typo_gets_the_nearest_name),
        cmocka_unit_test(parameters_read_back_what_they_print),
        cmocka_unit_test(only_well_formed_characters_have_a_length),
        cmocka_unit_test(a_copy_escapes_what_is_not_utf8),
        cmocka_unit_test(a_message_cuts_long_text_between_characters),
        cmocka_unit_test(hashes_see_field_boundaries),
        cmocka_unit_test(the_generator_is_xoshiro_and_feeds_gsl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
