#include "report/compare/detection.h"

#include <algorithm>
#include <cmath>

namespace notspot {
namespace {

using Detections = std::map<std::string, double>;

void add_detections(const ComparedCampaign& campaign, Detections& found) {
  for (const ComparedDefect& defect : campaign.defects)
    found.emplace(defect_name(campaign, defect), defect.found_in);
  for (std::size_t i = 0; campaign.point->faults == 0 && i < campaign.runs.size(); ++i) {
    const ComparedRun& run = campaign.runs[i];
    if (run.verdict != Verdict::fail) continue;
    const auto number = static_cast<double>(i + 1);
    const std::vector<std::string> failed = run.checks.failed();
    for (const std::string& check : failed) found.emplace(check + " fails", number);
    if (failed.empty())
      found.emplace(
          campaign.point->process->steps.empty() ? run.name + " fails" : "a program crashes",
          number);
  }
}

}  // namespace

std::string defect_name(const ComparedCampaign& campaign, const ComparedDefect& defect) {
  if (campaign.has_scattered_defects()) return defect.name;
  return campaign.factor("defect") + (defect.name.empty() ? "" : ": " + defect.name);
}

Experiment experiment_on(const Campaigns& campaigns, const std::string& factor) {
  Experiment experiment;
  std::vector<std::string>& defects = experiment.defects;
  const std::vector<CampaignGroup> variants = group_by(campaigns, {"defect"});
  for (const CampaignGroup& variant : variants) {
    Detections anywhere;
    for (const ComparedCampaign* campaign : variant.campaigns) {
      add_detections(*campaign, anywhere);
      experiment.longest = std::max(experiment.longest, campaign->runs.size());
    }
    for (const auto& [defect, number] : anywhere) defects.push_back(defect);
  }

  for (const CampaignGroup& group : group_by(campaigns, {factor})) {
    Treatment treatment{group.labels[0]};
    for (CampaignGroup& seed : group_by(group.campaigns, {"seed"})) {
      if (seed.campaigns.size() < variants.size()) continue;
      Detections found;
      for (const ComparedCampaign* campaign : seed.campaigns) add_detections(*campaign, found);
      Replicate replicate{std::move(seed.campaigns)};
      for (const std::string& defect : defects)
        replicate.first_found.push_back(found.try_emplace(defect, HUGE_VAL).first->second);
      treatment.replicates.push_back(std::move(replicate));
    }
    if (!treatment.replicates.empty()) experiment.treatments.push_back(std::move(treatment));
  }
  return experiment;
}

double defects_found(const Replicate& replicate, double within_runs) {
  return static_cast<double>(std::ranges::count_if(
      replicate.first_found, [&](double number) { return number <= within_runs; }));
}

}  // namespace notspot
