/* The blanks that people leave around what they type. */
#ifndef GS_BASE_BLANKS_H
#define GS_BASE_BLANKS_H

#include <string.h>

#define GS_TYPED_BLANKS " \t\f"

/* Cuts the blanks off both ends, in place. */
static inline char *gs_trim(char *text) {
    for (size_t end = strlen(text); end && strchr(GS_TYPED_BLANKS, text[end - 1]); end--)
        text[end - 1] = '\0';
    return text + strspn(text, GS_TYPED_BLANKS);
}

#endif
