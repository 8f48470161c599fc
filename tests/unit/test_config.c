/* A config's syntax: however it was saved or typed, it gives the same document or a clear error. */
#include "support.h"

#include "gsbench/random.h"
#include "plan/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gs_document document;

static gs_status read_bytes(const char *text, size_t size) {
    gs_document_free(&document);
    document.path = "c.ini";
    return gs_document_read(&document, text, size, &test_error);
}

static gs_status read_text(const char *text) {
    return read_bytes(text, strlen(text));
}

/* The document as "[kind name] key=<a><b> ...". */
static void assert_document(const char *expected) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    for (size_t i = 0; i < document.section_count; i++) {
        const gs_section *section = &document.sections[i];
        fprintf(out, "[%s %s]", gs_section_kinds[section->kind], section->name);
        for (size_t j = 0; j < section->entry_count; j++) {
            fprintf(out, " %s=", section->entries[j].key);
            for (size_t k = 0; k < section->entries[j].count; k++)
                fprintf(out, "<%s>", section->entries[j].values[k].text);
        }
    }
    assert_int_equal(fclose(out), 0);
    assert_string_equal(text, expected);
    free(text);
}

static void spellings_give_one_document(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "[study s]\nk = a, b\nn = 1\n",
        "[study s]\r\nk = a, b\r\nn = 1",
        "[study s]\rk = a, b\rn = 1\r",
        "\xEF\xBB\xBF[study s]\nk=a,b\nn=1\n",
        "  [ STUDY\ts ]  \n\tk\t=\ta ,b,\n\t\tn : 1  \n\n",
        "# x\n; y = [\n[study.s]; z\nk = a, b # it's \"c\nn = 1\t; 2\n",
        "[study \"s\"]\nk = \"a\", 'b'\nn = \"1\" ; one\n",
        "[study:s]\nk = \"a, b\"\nn = 1\n",
        "[study s]\nk = a,\nb\nn = 1\n",
        "[study s]\nk =\n  a\n  ; c\n\n  b\nn = 1\n",
        "[study s]\nk = a\n, b\nn = 1\n",
        "[study s]\nk = a, \\\nb\nn = 1\n",
        "[study\xC2\xA0s]\n\xC2\xA0k\xC2\xA0= a,\xC2\xA0 b\nn = 1\xC2\xA0\n",
    };
    for (size_t i = 0; i < GS_COUNT(spellings); i++) {
        assert_ok(read_text(spellings[i]));
        assert_document("[study s] k=<a><b> n=<1>");
    }
}

static void paths_stay_as_typed(void **state) {
    (void)state;
    assert_ok(read_text("[dataset a]\npath = my graphs/it's#1;=:\xC3\xA9.txt ; c\n"
                        "[dataset b]\npath = \" a, b ; c #d\" # e\n[run]\n"));
    assert_document("[dataset a] path=<my graphs/it's#1;=:\xC3\xA9.txt>"
                    "[dataset b] path=< a, b ; c #d>[run ]");
}

static void quotes_keep_names_and_separators_whole(void **state) {
    (void)state;
    assert_ok(read_text("[algorithm a]\nplugin = \"a, b.so\"\n"
                        "[dataset b]\nmember = 'c,d.txt'\nseparator = \",\"\n"
                        "[dataset c]\nseparator = ' '\ncolumns = \"u, v\"\n"));
    assert_document("[algorithm a] plugin=<a, b.so>[dataset b] member=<c,d.txt> separator=<,>"
                    "[dataset c] separator=< > columns=<u><v>");
}

/* Long lines and section names are read whole. */
static void long_lines_are_whole(void **state) {
    (void)state;
    char word[451] = "", text[2048], expected[1024];
    for (int length = 1; length < 450; length++) {
        word[length - 1] = (char)('a' + length % 26);
        snprintf(text, sizeof text, "[study %.200s]\n; %s x = 1\nk = %s   z, y ; %s x = 1\n", word,
                 word, word, word);
        snprintf(expected, sizeof expected, "[study %.200s] k=<%s   z><y>", word, word);
        assert_ok(read_text(text));
        assert_document(expected);
    }
}

static void faults_give_line_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"seed = 1\n", "c.ini:1: 'seed' comes before any section"},
        {"[run]\r\n\r\ntrials 3\r\n", "c.ini:3: expected KEY = VALUE or [SECTION], not 'trials 3'"},
        {"[run]\rseed = 1\rtrials\rx = 1", "c.ini:3: expected KEY = VALUE"},
        {"[run]\n= 3\n", "c.ini:2: the key is missing"},
        {"[run]\nseed = 1\n  SEED = 2\n", "c.ini:3: 'SEED' is already set on line 2"},
        {"[study a]\n[Study A]\n", "c.ini:2: [study A] is already defined on line 1"},
        {"[run]\n[run]\n", "c.ini:2: [run] is already defined on line 1"},
        {"[stduy a]\n", "c.ini:1: unknown section 'stduy'; did you mean 'study'?"},
        {"[study a\n", "no closing ']'"},
        {"[run] seed = 1\n", "'seed = 1' must be on a line of its own"},
        {"[run fast]\n", "[run] takes no name"},
        {"[study]\n", "needs a name"},
        {"[study a/b]\n", "cannot hold '/'"},
        {"[study ..]\n", "must start with a letter"},
        {"[dataset a(b)]\n", "cannot hold '('"},
        {"[study s]\nk = a,, b\n", "c.ini:2: k: a value is missing"},
        {"[study s]\nk = \"a\n", "c.ini:2: the quote in \"a is not closed"},
        {"[study s]\nk = \"a\" b\n", "'b' follows a closing quote"},
        {"[dataset d]\npath = \xE2\x80\x9Cx\xE2\x80\x9D\n", "straight quotes"},
        {"[run]\n[study caf\xE9]\n", "c.ini:2: the byte 0xE9 is not UTF-8"},
        {"[study \xED\xA0\x80]\n", "is not UTF-8"},
        {"[study \xC0\xAF]\n", "is not UTF-8"},
        {"\x1F\x8B\x08", "c.ini:1: this is binary data"},
    };
    for (size_t i = 0; i < GS_COUNT(cases); i++)
        assert_fails(read_text(cases[i][0]), GS_BAD_INPUT, cases[i][1]);
    assert_fails(read_bytes("\xFF\xFE[\0r\0", 6), GS_BAD_INPUT, "UTF-16");
    assert_fails(read_bytes("\0[\0r\0u", 6), GS_BAD_INPUT, "UTF-16");
    assert_fails(read_bytes("[run]\nseed = 1\0002\n", 17), GS_BAD_INPUT, "c.ini:2: this is binary");
}

static gs_status check_commas(const char *values, bool real) {
    char text[100];
    snprintf(text, sizeof text, "[study s]\nk = %s\n", values);
    assert_ok(read_text(text));
    return gs_check_commas(&document.sections[0].entries[0], real, &test_error);
}

static void commas_inside_numbers_are_refused(void **state) {
    (void)state;
    static const char *const ambiguous[] = {"10,000",  "1,500", "1,000,000", "\"2,500\"",
                                            "5, 2,5%", "1,5M",  "0,05"};
    static const char *const lists[] = {"1, 500",  "10,20,50,100", "1,2,3",  "1%,2%",
                                        "1k,100k", "0.5,0.7",      "0,0.5,1"};
    for (size_t i = 0; i < GS_COUNT(ambiguous); i++)
        assert_fails(check_commas(ambiguous[i], false), GS_BAD_INPUT, "one number or two");
    for (size_t i = 0; i < GS_COUNT(lists); i++)
        assert_ok(check_commas(lists[i], true));
    assert_ok(check_commas("500,1000", false));
    assert_fails(check_commas("0,5", true), GS_BAD_INPUT, "c.ini:2: k: '0,5'");
    assert_fails(check_commas("-1,5, 2", true), GS_BAD_INPUT, "'-1,5'");
}

/* Reads `head` and `count` copies of `unit`, each with its number and `numbered` if that is set. */
static gs_status read_repeated(const char *head, const char *unit, const char *numbered,
                               size_t count) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    fputs(head, out);
    for (size_t i = 0; i < count; i++) {
        fputs(unit, out);
        if (numbered)
            fprintf(out, "%zu%s", i, numbered);
    }
    assert_int_equal(fclose(out), 0);
    const gs_status status = read_bytes(text, size);
    free(text);
    return status;
}

static void limits_are_stated(void **state) {
    (void)state;
    assert_ok(read_repeated("[run]\nk=", "x", NULL, GS_MAX_CONFIG_LINE - 2));
    assert_fails(read_repeated("[run]\nk=", "x", NULL, GS_MAX_CONFIG_LINE - 1), GS_BAD_INPUT,
                 "c.ini:2: a line can have at most");
    assert_fails(read_repeated("[run]\n", "k", "=1\n", GS_MAX_SECTION_KEYS + 1), GS_BAD_INPUT,
                 "at most 100 keys");
    assert_fails(read_repeated("[run]\nk=", "1,1,1,1,1,1,1,1,1,1,\n", NULL, 100001), GS_BAD_INPUT,
                 "at most 1000000 values");
    assert_fails(read_repeated("", "[study ", "]\n", GS_MAX_SECTIONS + 1), GS_BAD_INPUT,
                 "at most 10000 sections");
}

static void any_text_is_read_or_located(void **state) {
    (void)state;
    static const char *const pieces[] = {
        "[",  "]", "run", "study ", "k", "path", "=",  ":",    ",",        " ",           "\n",
        "\r", ";", "#",   "\"",     "'", "\\",   "\t", "\nk=", "\xC2\xA0", "\xEF\xBB\xBF"};
    gs_rng rng;
    gs_rng_seed(&rng, 1, 2);
    for (int round = 0; round < 20000; round++) {
        char text[256] = "[run]\nx=";
        char *end = text + strlen(text);
        for (uint64_t count = gs_rng_below(&rng, 16); count; count--)
            end = stpcpy(end, pieces[gs_rng_below(&rng, GS_COUNT(pieces))]);
        const gs_status status = read_text(text);
        if (status == GS_OK)
            assert_string_equal(document.sections[0].entries[0].key, "x");
        else
            assert_fails(status, GS_BAD_INPUT, "c.ini:");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_give_one_document),
        cmocka_unit_test(paths_stay_as_typed),
        cmocka_unit_test(quotes_keep_names_and_separators_whole),
        cmocka_unit_test(long_lines_are_whole),
        cmocka_unit_test(faults_give_line_and_cause),
        cmocka_unit_test(commas_inside_numbers_are_refused),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(any_text_is_read_or_located),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    gs_document_free(&document);
    return failed;
}
