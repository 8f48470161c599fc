/* UTF-8 as RFC 3629 defines it: telling it from other bytes, mending it and shortening it. */
#ifndef GS_BASE_UTF8_H
#define GS_BASE_UTF8_H

#include <stddef.h>

#define GS_UTF8_MAX 4 /* bytes in a character */

/* The length of the character at `text`, or 0 if it is not valid or is longer than `size`. Nothing
 * past a NUL is read, so GS_UTF8_MAX serves as the size of any C string. */
size_t gs_utf8_length(const char *text, size_t size);

/* The length of the byte-order mark that a string starts with, or 0. */
size_t gs_utf8_mark(const char *text);

/* How many of the `size` bytes to keep, so that they are at most `most` and split no character. */
size_t gs_utf8_fit(const char *text, size_t size, size_t most);

/* A malloc'd copy in which each byte that is not part of valid UTF-8 has become \xNN. One such
 * byte, as in a Latin-1 comment, would stop Python from opening a results file's group. NULL
 * counts as "". */
char *gs_utf8_copy(const char *text);

/* The user's text, to quote in a message. Past GS_EXCERPT_BYTES it is cut between characters and
 * ends with "...". */
#define GS_EXCERPT_BYTES 200
typedef struct {
    char text[GS_EXCERPT_BYTES + sizeof "..."];
} gs_excerpt_text;
gs_excerpt_text gs_excerpt(const char *text);

/* An excerpt with escapes for the bytes that a terminal would hide or obey. */
typedef struct {
    char text[4 * sizeof(gs_excerpt_text)];
} gs_quotation;
gs_quotation gs_quote(const char *text);

#endif
