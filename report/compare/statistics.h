// Summaries of samples. Resampling is seeded, so the same sample gives the same interval.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace notspot {

// Never empty. Infinity stands for "never", which a median can bear and a mean cannot.
using Sample = std::vector<double>;

double mean_of(const Sample& sample);
double median_of(Sample sample);

// The middle 95% of a percentile bootstrap. There is none for a sample of one.
struct Confidence {
  double low = 0;
  double high = 0;
};

std::optional<Confidence> mean_interval(const Sample& sample);
std::optional<Confidence> median_interval(const Sample& sample);
// Of mean(a) - mean(b), each resampled by itself.
std::optional<Confidence> difference_interval(const Sample& a, const Sample& b);

// Vargha and Delaney's A: the chance that a value of `a` exceeds one of `b`, with ties halved.
double vargha_delaney(const Sample& a, Sample b);
// "negligible", "small", "medium" or "large".
std::string_view effect_size_name(double a);

// The average percentage of faults detected, in its normalised form, which allows for faults that
// are never found. Takes the trial, from 1, that first found each fault.
double apfd(const Sample& first_found, double trials);

}  // namespace notspot
