#include "report/compare/comparison.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot {
namespace {

const FactorKeys leading_factors{"folder",    "model",    "threshold", "criterion",
                                 "algorithm", "strategy", "defect"};

// Whether something has the same name as another, but is not the same.
template <class Name, class Thing>
bool clashes(std::map<Name, Thing>& seen, const Name& name, const Thing& thing) {
  return seen.emplace(name, thing).first->second != thing;
}

void name_alike_models_by_file(std::vector<ComparedCampaign>& campaigns) {
  using Name = std::pair<std::size_t, std::string>;
  std::map<Name, std::string> files;
  std::set<Name> ambiguous;
  const auto name_of = [](const ComparedCampaign& c) {
    return Name{c.point->folder, c.factor("model")};
  };
  for (const ComparedCampaign& campaign : campaigns)
    if (clashes(files, name_of(campaign), campaign.point->source.file))
      ambiguous.insert(name_of(campaign));
  for (ComparedCampaign& campaign : campaigns)
    if (ambiguous.contains(name_of(campaign)))
      campaign.point->factors["model"] = campaign.point->source.file;
}

bool folders_overlap(const std::vector<ComparedCampaign>& campaigns) {
  std::map<std::string, std::string_view> texts;
  std::map<std::pair<Factors, Seed>, std::size_t> folders;
  return std::ranges::any_of(campaigns, [&](const ComparedCampaign& campaign) {
    const ComparedPoint& point = *campaign.point;
    return clashes(texts, campaign.factor("model"), std::string_view{point.texts->text}) ||
           clashes(folders, {point.factors, campaign.seed}, point.folder);
  });
}

}  // namespace

const std::string& ComparedCampaign::factor(const std::string& key) const {
  static const std::string unset = "(unchanged)";
  const auto found = point->factors.find(key);
  return found == point->factors.end() ? unset : found->second;
}

void settle_factors(ComparedResults& comparison) {
  std::vector<ComparedCampaign>& campaigns = comparison.campaigns;
  name_alike_models_by_file(campaigns);
  if (comparison.folders.size() > 1 && folders_overlap(campaigns))
    for (ComparedCampaign& campaign : campaigns)
      campaign.point->factors["folder"] = comparison.folders[campaign.point->folder].name;

  // Where both strategy and rules are swept, `random` has run once for each set of rules.
  std::map<Factors, const ComparedPoint*> first;
  std::set<const ComparedPoint*> copies;
  for (const ComparedCampaign& campaign : campaigns) {
    const ComparedPoint* point = campaign.point.get();
    const ComparedPoint* earlier = first.emplace(point->factors, point).first->second;
    if (earlier != point && earlier->folder == point->folder) copies.insert(point);
  }
  if (copies.empty()) return;
  for (ComparedCampaign& campaign : std::exchange(campaigns, {}))
    (copies.contains(campaign.point.get()) ? comparison.copies : campaigns)
        .push_back(std::move(campaign));
}

Campaigns all_campaigns(const ComparedResults& comparison) {
  return pointers_to(comparison.campaigns);
}

Campaigns with_runs(const Campaigns& campaigns) {
  Campaigns found = campaigns;
  std::erase_if(found, [](const ComparedCampaign* campaign) { return campaign->runs.empty(); });
  return found;
}

FactorKeys varying_factors(const Campaigns& campaigns) {
  std::set<std::string> varying{"model"};
  const ComparedPoint* previous = nullptr;
  for (const ComparedCampaign* campaign : campaigns) {
    if (std::exchange(previous, campaign->point.get()) == campaign->point.get()) continue;
    for (const ComparedCampaign* side : {campaign, campaigns.front()})
      for (const auto& [key, value] : side->point->factors)
        if (campaign->factor(key) != campaigns.front()->factor(key)) varying.insert(key);
  }
  FactorKeys keys;
  for (const std::string& key : leading_factors)
    if (varying.erase(key) > 0) keys.push_back(key);
  keys.insert(keys.end(), varying.begin(), varying.end());
  return keys;
}

FactorKeys differing_factors(const Campaigns& campaigns) {
  const FactorKeys keys = varying_factors(campaigns);
  return group_by(campaigns, {"model"}).size() > 1 ? keys : without(keys, {"model"});
}

FactorKeys without(FactorKeys keys, const FactorKeys& unwanted) {
  std::erase_if(keys, [&](const std::string& key) { return std::ranges::count(unwanted, key); });
  return keys;
}

std::vector<CampaignGroup> group_by(const Campaigns& campaigns, const FactorKeys& keys) {
  std::vector<CampaignGroup> groups;
  std::map<std::vector<std::string>, std::size_t> positions;
  for (const ComparedCampaign* campaign : campaigns) {
    std::vector<std::string> labels = mapped(keys, [&](const std::string& key) {
      return key == "seed" ? std::to_string(campaign->seed) : campaign->factor(key);
    });
    const auto [entry, is_new] = positions.try_emplace(labels, groups.size());
    if (is_new) groups.push_back({std::move(labels)});
    groups[entry->second].campaigns.push_back(campaign);
  }
  return groups;
}

std::string describe_group(const FactorKeys& keys, const std::vector<std::string>& labels) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const bool speaks_for_itself =
        keys[i] != "threshold" && std::ranges::count(leading_factors, keys[i]) > 0;
    parts.push_back(speaks_for_itself ? labels[i] : keys[i] + " " + labels[i]);
  }
  return joined(parts);
}

}  // namespace notspot
