#include "base/number.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BILLION 1000000000U

/* Reads a leading decimal number and returns what follows it past any blanks, or NULL. strtod
 * alone would also take hexadecimal, "nan" and "inf". */
static const char *leading_real(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || !isfinite(*value) || (size_t)(end - text) > strspn(text, "0123456789+-.eE"))
        return NULL;
    *value += 0.0; /* -0 and 0 must be one parameter value */
    return end + strspn(end, " \t");
}

gs_status gs_parse_real(const char *text, double *value, gs_error *error) {
    const char *rest = leading_real(text, value);
    if (!rest || *rest)
        return gs_fail(error, GS_BAD_INPUT, "'%s' is not a number", gs_excerpt(text).text);
    return GS_OK;
}

static double suffix_scale(const char *suffix) {
    if (!*suffix)
        return 1;
    if (suffix[1])
        return NAN;
    return strchr("kK", *suffix)   ? 1e3
           : strchr("mM", *suffix) ? 1e6
           : strchr("gG", *suffix) ? 1e9
                                   : NAN;
}

gs_status gs_parse_count(const char *text, uint64_t *value, gs_error *error) {
    const size_t digits = strspn(text, "0123456789");
    if (digits && !text[digits]) {
        errno = 0;
        *value = strtoull(text, NULL, 10);
        return errno ? gs_fail(error, GS_BAD_INPUT, "'%s' is too large", gs_excerpt(text).text)
                     : GS_OK;
    }
    if (digits && strlen(text) == digits + 4 && strcmp(text + digits, ".000") == 0)
        return gs_fail(error, GS_BAD_INPUT,
                       "'%s' could be thousands or units; write it without the point",
                       gs_excerpt(text).text);
    double number = 0;
    const char *suffix = leading_real(text, &number);
    number *= suffix ? suffix_scale(suffix) : NAN;
    if (!(number >= 0 && fabs(number - round(number)) <= 1e-15 * number))
        return gs_fail(error, GS_BAD_INPUT, "'%s' is not a whole number, such as 500, 100k or 1M",
                       gs_excerpt(text).text);
    if (number > 0x1p53)
        return gs_fail(error, GS_BAD_INPUT, "'%s' is too large", gs_excerpt(text).text);
    *value = (uint64_t)round(number);
    return GS_OK;
}

gs_status gs_parse_amount(const char *text, gs_amount *amount, gs_error *error) {
    double number = 0;
    const char *rest = leading_real(text, &number);
    amount->is_share = rest && strcmp(rest, "%") == 0;
    if (amount->is_share) {
        if (!(number >= 1e-7 && number <= 100))
            return gs_fail(error, GS_BAD_INPUT, "'%s' must be above 0%% and at most 100%%",
                           gs_excerpt(text).text);
        amount->value = (uint64_t)round(number * (BILLION / 100.0));
        return GS_OK;
    }
    if (gs_parse_count(text, &amount->value, error) != GS_OK)
        return rest && !*rest && number > 0 && number < 1
                   ? gs_fail(error, GS_BAD_INPUT, "'%s' is not a count; for a share write %g%%",
                             gs_excerpt(text).text, 100 * number)
                   : GS_BAD_INPUT;
    if (amount->value < 1 || amount->value > (uint64_t)1 << 40)
        return gs_fail(error, GS_BAD_INPUT, "'%s' must be from 1 to 2^40", gs_excerpt(text).text);
    return GS_OK;
}

uint64_t gs_amount_of(gs_amount amount, uint64_t nodes) {
    return amount.is_share ? (amount.value * nodes + BILLION - 1) / BILLION : amount.value;
}

static double unit_seconds(const char *unit) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
    for (size_t i = 0; i < GS_COUNT(units); i++)
        if (strcasecmp(unit, units[i].name) == 0)
            return units[i].seconds;
    return NAN;
}

/* An optional number and a unit; otherwise NaN. */
static double seconds_in(const char *period) {
    double length = 0;
    const char *unit = leading_real(period, &length);
    return unit ? length * unit_seconds(unit) : unit_seconds(period);
}

gs_status gs_parse_duration(const char *text, double *seconds, gs_error *error) {
    if (gs_parse_real(text, seconds, error) != GS_OK)
        *seconds = seconds_in(text);
    if (*seconds > 0)
        return GS_OK;
    return gs_fail(error, GS_BAD_INPUT, "'%s' is not a time such as 30s, 5m or 1h",
                   gs_excerpt(text).text);
}

gs_status gs_parse_rate(const char *text, gs_rate *rate, gs_error *error) {
    const char *slash = leading_real(text, &rate->count);
    rate->seconds = slash && *slash == '/' ? seconds_in(slash + 1 + strspn(slash + 1, " \t")) : NAN;
    if (rate->count > 0 && rate->seconds > 0)
        return GS_OK;
    return gs_fail(error, GS_BAD_INPUT, "'%s' is not a rate such as 15/15m, 100/h or 5/s",
                   gs_excerpt(text).text);
}

gs_number_text gs_format_real(double value) {
    gs_number_text number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}
