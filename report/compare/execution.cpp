#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/units.h"
#include "report/compare/charts.h"
#include "report/compare/sections.h"

namespace notspot {
namespace {

// In the order of the enumeration.
constexpr std::array link_plan_titles{"left up", "sampled", "cut in a crossing"};

void add_planned_and_executed(ReportSection& section, const Campaigns& campaigns) {
  const FactorKeys keys = without(varying_factors(campaigns), {"defect"});
  ReportTable table{
      "coverage", "Planned and executed coverage",
      "A goal is executed where a history shows the steps of its crossing, and a link down during "
      "them. Limited parts that no path reaches are not among the goals.",
      factor_columns(keys, {{"campaigns", "campaigns"},
                            {"goals", "goals"},
                            {"planned", "planned"},
                            {"executed", "executed"},
                            {"least", "least"},
                            {"short", "campaigns short of their plan"},
                            {"unreachable", "unreachable parts"}})};
  std::size_t all_short = 0;
  for (const CampaignGroup& group : group_by(campaigns, keys)) {
    Sample planned;
    Sample executed;
    std::size_t fell_short = 0;
    for (const ComparedCampaign* campaign : group.campaigns) {
      planned.push_back(static_cast<double>(campaign->suite.planned));
      executed.push_back(static_cast<double>(campaign->runs.back().covered));
      fell_short += executed.back() < planned.back();
    }
    all_short += fell_short;
    const ComparedCampaign& first = *group.campaigns.front();
    table.rows.emplace_back(group.labels)
        .count(group.campaigns.size())
        .count(first.suite.goals)
        .number(mean_of(planned))
        .number(mean_of(executed))
        .number(std::ranges::min(executed))
        .count(fell_short)
        .count(first.point->unreachable);
  }
  section.findings.push_back(all_short == 0
                                 ? "Every campaign executed all that its suite planned."
                                 : fmt::format("{} of {} executed less than planned.", all_short,
                                               counted(campaigns.size(), "campaign")));
  section.tables.push_back(std::move(table));
}

// By step, with its name, and by plan.
auto outage_sums(const Campaigns& campaigns) {
  std::map<std::tuple<StepId, std::string, LinkPlan>, Exposure> sums;
  std::set<const ComparedPoint*> seen;
  for (const ComparedCampaign* campaign : campaigns) {
    const ComparedPoint& point = *campaign->point;
    if (!seen.insert(&point).second) continue;
    for (const auto& [key, part] : point.exposures)
      sums[{part.step, point.process->steps.at(part.step).name, part.plan}].add(part);
  }
  std::erase_if(sums, [](const auto& sum) { return sum.second.time <= 0; });
  return sums;
}

void add_modelled_and_measured(ReportSection& section, const Campaigns& campaigns) {
  using enum ReportColumn::Format;
  constexpr std::size_t most_markers = 1500;
  const FactorKeys keys =
      without(varying_factors(campaigns),
              {"threshold", "criterion", "algorithm", "strategy", "defect", "budget"});
  ReportTable table{"outages", "Modelled and measured outage",
                    "Measured is the share of the step's time for which the histories have its "
                    "link down. It should near the model where the link is sampled; a crossing "
                    "cuts it throughout.",
                    factor_columns(keys, {{"step", "step", text},
                                          {"link", "the link was", text},
                                          {"visits", "visits"},
                                          {"seconds", "seconds"},
                                          {"modelled", "modelled", percent},
                                          {"measured", "measured", percent}})};
  table.folded = true;
  for (const CampaignGroup& group : group_by(campaigns, keys)) {
    Chart chart{.title = "Measured against modelled outage, by step",
                .subtitle = describe_group(keys, group.labels),
                .x = {"modelled outage", 1, true},
                .y = {"measured time down", 1, true}};
    std::map<std::size_t, std::vector<ChartPoint>> by_plan;
    for (const auto& [key, sum] : outage_sums(group.campaigns)) {
      const auto& step = std::get<std::string>(key);
      const auto plan = static_cast<std::size_t>(sum.plan);
      const ChartPoint point{sum.modelled / sum.time, sum.down / sum.time, {}, step};
      table.rows.emplace_back(group.labels)
          .text(step)
          .text(link_plan_titles.at(plan))
          .count(sum.visits)
          .number(sum.time)
          .number(point.x)
          .number(point.y);
      if (by_plan[plan].size() < most_markers) by_plan[plan].push_back(point);
    }
    for (auto& [plan, points] : by_plan)
      chart.series.push_back({link_plan_titles.at(plan), 2 - plan, std::move(points)});
    if (!by_plan.empty() && section.figures.size() < most_figures)
      section.figures.push_back(scatter_chart(chart));
  }
  section.tables.push_back(std::move(table));
}

}  // namespace

ReportSection execution_section(const Campaigns& campaigns) {
  ReportSection section{"execution", "The plan against what happened"};
  add_planned_and_executed(section, campaigns);
  add_modelled_and_measured(section, campaigns);
  return section;
}

}  // namespace notspot
