/* The statistics that benchmarks need. NaN stands for "no figure", in and out. */
#ifndef WFC_HOST_STATS_H
#define WFC_HOST_STATS_H

#include "support/pool.h"

typedef struct wfc_series {
    double *values;
    size_t count;
    size_t capacity;
} wfc_series;

/* An estimate with its confidence interval. The bounds are NaN if the data are too few for one. */
typedef struct wfc_interval {
    double estimate;
    double low;
    double high;
    double variance; /* of the estimate's logarithm, */
    double freedom;  /* and the degrees of freedom behind that */
} wfc_interval;

/* Leaves out a NaN. */
void wfc_series_add(wfc_pool *pool, wfc_series *series, double value);
void wfc_series_sort(wfc_series series);

double wfc_sum(wfc_series series);
double wfc_mean(wfc_series series);

typedef struct wfc_spread {
    double mean;
    double deviation; /* the sample standard deviation */
    size_t count;
} wfc_spread;

wfc_spread wfc_spread_of(wfc_series series);

/* How far apart the true means of independent samples lie at the least, but for `risk`, by Welch's
 * method. It is below 0 if they may be equal. */
double wfc_sure_gap(wfc_spread first, wfc_spread second, double risk);

/* The least value that is no smaller than `share` of the series. Sorts it. */
double wfc_quantile(wfc_series series, double share);

/* The t within which Student's distribution lies, either side of 0, with probability 1 - risk. */
double wfc_student_bound(size_t freedom, double risk);

/* Costs are skewed, so these four work on logarithms, and take positive values. Each interval
 * misses the truth with probability `risk`. */
wfc_interval wfc_geometric_mean(wfc_series series, double risk);
/* The ratio of geometric means of independent samples, by Welch's method. */
wfc_interval wfc_ratio(wfc_series top, wfc_series bottom, double risk);
/* The geometric mean of top[i] / bottom[i], over the pairs that there are. */
wfc_interval wfc_paired_ratio(wfc_pool *pool, wfc_series top, wfc_series bottom, double risk);
/* The k for which y = c x^k fits best. */
double wfc_exponent(wfc_series x, wfc_series y);

/* The ratio of totals over pairs (top[i], bottom[i]), by the delta method. A rare slow seed counts
 * for all that it costs here, as it does not in a geometric mean. */
wfc_interval wfc_total_ratio(wfc_series top, wfc_series bottom, double risk);

/* The geometric mean of independent ratios. One with no interval is taken to be as uncertain as the
 * others are on average. */
wfc_interval wfc_mean_ratio(const wfc_interval *ratios, size_t count, double risk);

/* A ratio that is known exactly; or, from NaN, not at all. */
wfc_interval wfc_exact_ratio(double ratio);

/* The chance of so few later successes, were both rates the same: Fisher's one-sided test. */
double wfc_decline_chance(size_t successes, size_t tries, size_t later_successes,
                          size_t later_tries);

#endif
