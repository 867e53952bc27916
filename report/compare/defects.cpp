#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text/text.h"
#include "base/text/units.h"
#include "report/compare/detection.h"
#include "report/compare/sections.h"

namespace notspot {
namespace {

ReportTable defects_by_check(const Campaigns& campaigns) {
  using enum ReportColumn::Format;
  FactorKeys keys = without(varying_factors(campaigns),
                            {"threshold", "criterion", "algorithm", "strategy", "defect"});
  keys.emplace_back("defect");
  ReportTable table{"defects-by-check", "By check",
                    "The runs in which each check failed, by the faults that were switched on.",
                    factor_columns(keys, {{"runs", "runs"}, {"failed", "failed"}})};
  std::set<std::string> seen;
  for (const ComparedCampaign* campaign : campaigns)
    for (const ComparedRun& run : campaign->runs)
      for (const auto& [name, verdict] : run.checks.by_name()) seen.insert(name);
  const std::vector<std::string> checks = check_columns(seen);
  for (const std::string& check : checks) {
    const bool taken = std::ranges::count(table.columns, check, &ReportColumn::key) > 0;
    table.columns.push_back({taken ? "check." + check : check, check, tally});
  }
  for (const CampaignGroup& group : group_by(campaigns, keys)) {
    std::size_t runs = 0;
    std::size_t failed = 0;
    std::map<std::string, std::size_t> failed_by_check;
    for (const ComparedCampaign* campaign : group.campaigns) {
      for (const ComparedRun& run : campaign->runs) {
        ++runs;
        failed += run.verdict == Verdict::fail;
        for (const std::string& check : run.checks.failed()) ++failed_by_check[check];
      }
    }
    ReportRow& row = table.rows.emplace_back(group.labels).count(runs).count(failed);
    for (const std::string& check : checks) row.count(failed_by_check[check]);
  }
  return table;
}

ReportTable credits_table(const Campaigns& campaigns) {
  using enum ReportColumn::Format;
  const FactorKeys keys = without(varying_factors(campaigns), {"defect"});
  ReportTable table{
      "credits", "What each fault is credited with",
      "A campaign finds a fault where a trial meets its place, and fails a check that it passes "
      "without the fault. Runs that fail anyway are counted until it is found.",
      factor_columns(keys, {{"defect", "defect", text},
                            {"campaigns", "campaigns"},
                            {"met", "met its place"},
                            {"found", "found it"},
                            {"fail_anyway", "runs that fail anyway"},
                            {"untried", "runs not tried without it"}})};
  for (const CampaignGroup& group : group_by(campaigns, keys)) {
    for (const CampaignGroup& variant : group_by(group.campaigns, {"defect"})) {
      const ComparedCampaign& first = *variant.campaigns.front();
      const auto sum = [&](const auto& of) {
        std::size_t count = 0;
        for (const ComparedCampaign* campaign : variant.campaigns) count += of(*campaign);
        return count;
      };
      for (std::size_t i = 0; i < first.defects.size(); ++i) {
        const auto met = [&](auto& c) { return i < c.defects.size() && c.defects[i].met; };
        ReportRow& row = table.rows.emplace_back(group.labels);
        row.text(defect_name(first, first.defects[i])).count(variant.campaigns.size());
        if (first.defects[i].kind == DefectKind::anywhere)
          row.number({});
        else
          row.count(sum(met));
        row.count(sum([&](auto& c) { return met(c) && std::isfinite(c.defects[i].found_in); }))
            .count(sum([](auto& c) { return c.failing_anyway; }))
            .count(sum([](auto& c) { return c.untried; }));
      }
    }
  }
  return table;
}

double share_that_found(const Treatment& treatment, std::size_t defect) {
  return mean_of(sample_of(treatment, [&](const Replicate& replicate) {
    return std::isfinite(replicate.first_found[defect]) ? 1.0 : 0.0;
  }));
}

struct CriterionMeasure {
  std::string_view name;
  double (*of)(const Replicate&);
};

double steps_per_suite(const Replicate& replicate) {
  return mean_over(replicate, [](auto& c) { return static_cast<double>(c.suite.total_steps); });
}

double runs_per_campaign(const Replicate& replicate) {
  return mean_over(replicate, [](auto& c) { return static_cast<double>(c.runs.size()); });
}

double minutes_per_campaign(const Replicate& replicate) {
  return mean_over(replicate, [](const ComparedCampaign& campaign) {
    double seconds = 0;
    for (const ComparedRun& run : campaign.runs) seconds += run.simulated;
    return seconds / 60;
  });
}

// In the order of the table's columns.
constexpr std::array<CriterionMeasure, 4> criterion_measures{{
    {"defects found",
     [](const Replicate& r) { return defects_found(r, std::numeric_limits<double>::max()); }},
    {"steps", steps_per_suite},
    {"runs", runs_per_campaign},
    {"simulated minutes", minutes_per_campaign},
}};

// What `a` finds that `b` does not, and at what cost.
std::string criterion_finding(const Experiment& experiment, const Treatment& a,
                              const Treatment& b) {
  std::vector<std::string> only;
  std::vector<std::string> more_often;
  std::vector<std::string> less_often;
  for (std::size_t defect = 0; defect < experiment.defects.size(); ++defect) {
    const double by_a = share_that_found(a, defect);
    const double by_b = share_that_found(b, defect);
    if (by_a == by_b) continue;
    (by_a < by_b ? less_often
     : by_b == 0 ? only
                 : more_often)
        .push_back(experiment.defects[defect]);
  }
  const auto times = [&](double (*measure)(const Replicate&)) {
    const double base = mean_of(sample_of(b, measure));
    return base > 0 ? fmt::format("{:.2f}", mean_of(sample_of(a, measure)) / base) : "many";
  };
  std::string sentence = fmt::format(
      "{} finds {} that {} misses, for {} times the steps and {} times the simulated time.", a.name,
      only.empty() ? "no defect"
                   : fmt::format("{} ({})", counted(only.size(), "defect"), abridged(only, 6)),
      b.name, times(steps_per_suite), times(minutes_per_campaign));
  if (!more_often.empty()) sentence += " It finds " + abridged(more_often, 6) + " with more seeds.";
  if (!less_often.empty()) sentence += " It finds " + abridged(less_often, 6) + " with fewer.";
  return sentence;
}

void add_criteria(ReportSection& section, const Campaigns& campaigns) {
  using enum ReportColumn::Format;
  const FactorKeys keys = without(varying_factors(campaigns), {"criterion", "defect"});
  const std::vector<CampaignGroup> criteria = group_by(campaigns, {"criterion"});
  ReportTable found{"defects-by-criterion", "By criterion",
                    "The share of the seeds with which each criterion found the defect.",
                    factor_columns(keys, {{"defect", "defect", text}})};
  for (const CampaignGroup& criterion : criteria)
    found.columns.push_back({criterion.labels[0], criterion.labels[0], percent});
  ReportTable costs{
      "criterion-costs", "What each criterion costs",
      "Means over the seeds. A seed has a campaign for each set of faults: the defects are those "
      "that all of its campaigns find together, and the costs are those of one.",
      factor_columns(keys, {{"criterion", "criterion", text},
                            {"seeds", "seeds"},
                            {"campaigns", "campaigns a seed"},
                            {"found", "defects found in all"},
                            {"total_steps", "steps of one"},
                            {"runs", "runs of one"},
                            {"simulated_minutes", "simulated minutes of one"},
                            {"all_runs", "runs in all"},
                            {"all_simulated_minutes", "simulated minutes in all"}})};
  ReportTable differences =
      differences_table("criterion-differences", "Differences between criteria", keys);

  for (const CampaignGroup& group : group_by(campaigns, keys)) {
    Experiment experiment = experiment_on(group.campaigns, "criterion");
    std::vector<Treatment>& treatments = experiment.treatments;
    if (treatments.size() < 2) continue;
    std::ranges::sort(treatments, {}, &Treatment::name);  // all-border-pairs, the dearest, first.
    for (std::size_t defect = 0; defect < experiment.defects.size(); ++defect) {
      ReportRow& row = found.rows.emplace_back(group.labels).text(experiment.defects[defect]);
      for (const CampaignGroup& criterion : criteria) {
        const auto own = std::ranges::find(treatments, criterion.labels[0], &Treatment::name);
        row.number(own == treatments.end() ? std::nullopt
                                           : std::optional{share_that_found(*own, defect)});
      }
    }
    const Treatment& first = treatments.front();
    for (const Treatment& treatment : treatments) {
      ReportRow& row = costs.rows.emplace_back(group.labels).text(treatment.name);
      const std::size_t each_seed = treatment.replicates.front().campaigns.size();
      row.count(treatment.replicates.size()).count(each_seed);
      for (const auto& [name, measure] : criterion_measures) {
        const NamedSample sample{treatment.name, sample_of(treatment, measure)};
        row.number(mean_of(sample.values));
        if (&treatment != &first)
          add_difference(differences, group.labels, name, {first.name, sample_of(first, measure)},
                         sample);
      }
      for (const auto measure : {runs_per_campaign, minutes_per_campaign})
        row.number(mean_of(sample_of(treatment, measure)) * static_cast<double>(each_seed));
      if (&treatment != &first)
        section.findings.push_back(describe_group(keys, group.labels) + ": " +
                                   criterion_finding(experiment, first, treatment));
    }
  }
  section.tables.insert(section.tables.end(), {found, costs, differences});
}

}  // namespace

ReportSection defects_section(const Campaigns& campaigns) {
  ReportSection section{
      .id = "defects", .title = "Defects", .tables = {defects_by_check(campaigns)}};
  std::size_t failing_anyway = 0;
  std::size_t untried = 0;
  for (const ComparedCampaign* campaign : campaigns) {
    failing_anyway += campaign->failing_anyway;
    untried += campaign->untried;
  }
  if (failing_anyway > 0)
    section.findings.push_back(
        counted(failing_anyway, "failing run is", "failing runs are") +
        " credited to no fault, since the same checks do not pass without it.");
  if (untried > 0)
    section.findings.push_back(counted(untried, "run") +
                               " could not be simulated again, so no defect is credited there.");
  Campaigns chosen = campaigns;  // Scattered defects have a section of their own.
  std::erase_if(chosen, [](auto* campaign) { return campaign->has_scattered_defects(); });
  section.tables.push_back(credits_table(chosen));
  add_criteria(section, chosen);
  return section;
}

}  // namespace notspot
