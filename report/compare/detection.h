// When campaigns found their defects.
//
// Each fault that is switched on or scattered is a defect. With none switched on the causes of
// failures are unknown, and each check that fails counts as a defect.
#pragma once

#include <string>
#include <vector>

#include "report/compare/comparison.h"
#include "report/compare/statistics.h"

namespace notspot {

// One seed: a campaign for each set of faults.
struct Replicate {
  Campaigns campaigns;
  Sample first_found;  // By defect: the run's number, or infinity.
};

// One value of the factor that is compared.
struct Treatment {
  std::string name;
  std::vector<Replicate> replicates;  // Never empty.
};

struct Experiment {
  std::vector<std::string> defects;
  std::vector<Treatment> treatments;
  std::size_t longest = 0;  // The most runs of any campaign.
};

// Takes campaigns with runs that differ only in `factor`, their faults and their seed. A seed
// that lacks one of the sets of faults is left out.
Experiment experiment_on(const Campaigns& campaigns, const std::string& factor);

// "peers-not-told", or among several "leaky: peers-not-told".
std::string defect_name(const ComparedCampaign& campaign, const ComparedDefect& defect);

double defects_found(const Replicate& replicate, double within_runs);

// One value for each replicate.
template <class Measure>
Sample sample_of(const Treatment& treatment, const Measure& measure) {
  Sample sample;
  sample.reserve(treatment.replicates.size());
  for (const Replicate& replicate : treatment.replicates) sample.push_back(measure(replicate));
  return sample;
}

// Over a replicate's campaigns.
template <class Measure>
double mean_over(const Replicate& replicate, const Measure& measure) {
  Sample sample;
  sample.reserve(replicate.campaigns.size());
  for (const ComparedCampaign* campaign : replicate.campaigns) sample.push_back(measure(*campaign));
  return mean_of(sample);
}

}  // namespace notspot
