#include "host/stats.h"

#include <math.h>
#include <stdlib.h>

enum {
    BISECTIONS = 60,
};

static const double HALF_PI = 1.57079632679489661923;

typedef struct moments {
    double mean;
    double variance; /* of the mean */
} moments;

void wfc_series_add(wfc_pool *pool, wfc_series *series, double value) {
    if (!isnan(value) && wfc_pool_reserve(pool, &series->values, &series->capacity,
                                          series->count + 1, sizeof value)) {
        series->values[series->count++] = value;
    }
}

static int rising(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

void wfc_series_sort(wfc_series series) {
    if (series.count > 1) {
        qsort(series.values, series.count, sizeof *series.values, rising);
    }
}

double wfc_sum(wfc_series series) {
    double sum = 0;
    for (size_t i = 0; i < series.count; i++) {
        sum += series.values[i];
    }
    return sum;
}

double wfc_mean(wfc_series series) {
    return series.count > 0 ? wfc_sum(series) / (double)series.count : NAN;
}

wfc_spread wfc_spread_of(wfc_series series) {
    const double mean = wfc_mean(series);
    double squares = 0;
    for (size_t i = 0; i < series.count; i++) {
        squares += pow(series.values[i] - mean, 2);
    }
    const double deviation = series.count > 1 ? sqrt(squares / (double)(series.count - 1)) : NAN;
    return (wfc_spread){mean, deviation, series.count};
}

double wfc_quantile(wfc_series series, double share) {
    if (series.count == 0) {
        return NAN;
    }
    wfc_series_sort(series);
    return series.values[(size_t)fmax(ceil(share * (double)series.count), 1) - 1];
}

/* The probability that |t| < sqrt(freedom) tan(angle): a finite series, for whole freedoms. */
static double student_within(size_t freedom, double angle) {
    const bool odd = freedom % 2 == 1;
    double term = odd ? cos(angle) : 1;
    double sum = 0;
    for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / HALF_PI : sin(angle) * sum;
}

double wfc_student_bound(size_t freedom, double risk) {
    const size_t near_normal = 1000;
    if (freedom == 0) {
        return NAN;
    }
    freedom = freedom < near_normal ? freedom : near_normal;
    double low = 0;
    double high = HALF_PI;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(student_within(freedom, middle) < 1 - risk ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

static moments log_moments(wfc_series series) {
    const double count = (double)series.count;
    double sum = 0;
    for (size_t i = 0; i < series.count; i++) {
        sum += log(series.values[i]);
    }
    const double mean = series.count > 0 ? sum / count : NAN;
    double squares = 0;
    for (size_t i = 0; i < series.count; i++) {
        squares += pow(log(series.values[i]) - mean, 2);
    }
    return (moments){mean, series.count > 1 ? squares / (count - 1) / count : NAN};
}

static wfc_interval from_logs(moments logs, double freedom, double risk) {
    const double margin =
        freedom >= 1 ? wfc_student_bound((size_t)freedom, risk) * sqrt(logs.variance) : NAN;
    return (wfc_interval){exp(logs.mean), exp(logs.mean - margin), exp(logs.mean + margin),
                          logs.variance, freedom};
}

wfc_interval wfc_geometric_mean(wfc_series series, double risk) {
    return from_logs(log_moments(series), (double)series.count - 1, risk);
}

/* The freedom of a sum of variances. `spread` sums their squares, each over its own freedom. */
static double welch_freedom(double sum, double spread) {
    return spread > 0 ? fmax(round(sum * sum / spread), 1) : 1;
}

wfc_interval wfc_ratio(wfc_series top, wfc_series bottom, double risk) {
    const moments a = log_moments(top);
    const moments b = log_moments(bottom);
    const moments both = {a.mean - b.mean, a.variance + b.variance};
    const double spread = pow(a.variance, 2) / ((double)top.count - 1) +
                          pow(b.variance, 2) / ((double)bottom.count - 1);
    return from_logs(both, welch_freedom(both.variance, spread), risk);
}

double wfc_sure_gap(wfc_spread first, wfc_spread second, double risk) {
    if (first.count < 2 || second.count < 2) {
        return NAN;
    }
    const double a = pow(first.deviation, 2) / (double)first.count;
    const double b = pow(second.deviation, 2) / (double)second.count;
    const double spread = a * a / (double)(first.count - 1) + b * b / (double)(second.count - 1);
    return fabs(first.mean - second.mean) -
           wfc_student_bound((size_t)welch_freedom(a + b, spread), risk) * sqrt(a + b);
}

wfc_interval wfc_paired_ratio(wfc_pool *pool, wfc_series top, wfc_series bottom, double risk) {
    wfc_series ratios = {0};
    for (size_t i = 0; i < top.count && i < bottom.count; i++) {
        wfc_series_add(pool, &ratios, top.values[i] / bottom.values[i]);
    }
    return wfc_geometric_mean(ratios, risk);
}

double wfc_exponent(wfc_series x, wfc_series y) {
    const double x_mean = log_moments(x).mean;
    double covariance = 0;
    double variance = 0;
    for (size_t i = 0; i < x.count; i++) {
        const double offset = log(x.values[i]) - x_mean;
        covariance += offset * log(y.values[i]);
        variance += offset * offset;
    }
    const double one_size = 1e-9;
    return variance > one_size ? covariance / variance : NAN;
}

wfc_interval wfc_total_ratio(wfc_series top, wfc_series bottom, double risk) {
    const double count = (double)top.count;
    const double top_mean = wfc_mean(top);
    const double bottom_mean = wfc_mean(bottom);
    double squares = 0;
    for (size_t i = 0; i < top.count; i++) {
        squares += pow(top.values[i] / top_mean - bottom.values[i] / bottom_mean, 2);
    }
    const moments logs = {log(top_mean / bottom_mean), squares / (count - 1) / count};
    return from_logs(logs, count - 1, risk);
}

wfc_interval wfc_mean_ratio(const wfc_interval *ratios, size_t count, double risk) {
    double logs = 0;
    double variances = 0;
    double spread = 0;
    double known = 0;
    for (const wfc_interval *ratio = ratios; ratio < ratios + count; ratio++) {
        logs += log(ratio->estimate);
        if (!isnan(ratio->low)) {
            variances += ratio->variance;
            spread += pow(ratio->variance, 2) / ratio->freedom;
            known++;
        }
    }
    const moments mean = {logs / (double)count, variances / known / (double)count};
    return from_logs(mean, welch_freedom(variances, spread), risk);
}

wfc_interval wfc_exact_ratio(double ratio) {
    return (wfc_interval){ratio, ratio, ratio, 0, 1};
}

static double log_choices(size_t from, size_t taken) {
    return lgamma((double)from + 1) - lgamma((double)taken + 1) -
           lgamma((double)(from - taken) + 1);
}

double wfc_decline_chance(size_t successes, size_t tries, size_t later_successes,
                          size_t later_tries) {
    const size_t total = successes + later_successes;
    double chance = 0;
    for (size_t later = total > tries ? total - tries : 0; later <= later_successes; later++) {
        chance += exp(log_choices(later_tries, later) + log_choices(tries, total - later) -
                      log_choices(tries + later_tries, total));
    }
    return chance;
}
