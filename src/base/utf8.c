/* UTF-8, whatever the locale. */
#include "base/utf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t gs_utf8_length(const char *text, size_t size) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    const size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

size_t gs_utf8_mark(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

char *gs_utf8_copy(const char *text) {
    const char *from = text ? text : "";
    const size_t escape = strlen("\\xNN");
    char *copy = malloc(escape * strlen(from) + 1);
    if (!copy)
        return NULL;
    char *to = copy;
    while (*from) {
        const size_t length = gs_utf8_length(from, GS_UTF8_MAX);
        if (length)
            memcpy(to, from, length);
        else
            snprintf(to, escape + 1, "\\x%02x", (unsigned char)*from);
        to += length ? length : escape;
        from += length ? length : 1;
    }
    *to = '\0';
    return copy;
}

size_t gs_utf8_fit(const char *text, size_t size, size_t most) {
    size_t end = 0;
    while (end < size) {
        const size_t length = gs_utf8_length(text + end, size - end);
        const size_t next = end + (length ? length : 1);
        if (next > most)
            break;
        end = next;
    }
    return end;
}

gs_excerpt_text gs_excerpt(const char *text) {
    const size_t end = gs_utf8_fit(text, strlen(text), GS_EXCERPT_BYTES);
    gs_excerpt_text excerpt;
    snprintf(excerpt.text, sizeof excerpt.text, "%.*s%s", (int)end, text, text[end] ? "..." : "");
    return excerpt;
}

gs_quotation gs_quote(const char *text) {
    const gs_excerpt_text start = gs_excerpt(text);
    gs_quotation quoted = {""};
    char *end = quoted.text;
    for (const char *at = start.text; *at;) {
        const unsigned char byte = (unsigned char)*at;
        const size_t length = byte < ' ' || byte == 0x7f ? 0 : gs_utf8_length(at, GS_UTF8_MAX);
        memcpy(end, at, length);
        end += length ? length : (size_t)snprintf(end, 5, byte == '\t' ? "\\t" : "\\x%02x", byte);
        at += length ? length : 1;
    }
    return quoted;
}
