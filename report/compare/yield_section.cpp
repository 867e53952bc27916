#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/lists.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "report/compare/border_answer.h"
#include "report/compare/charts.h"

namespace notspot {
namespace {

const NamedMeasure defects_placed{
    "defects", "defects", [](const Yield& y) { return static_cast<double>(y.defects.size()); }};
const NamedMeasure count_found{"found", "found", [](const Yield& y) { return y.found(); }};

std::vector<NamedMeasure> yield_measures() {
  return {steps_run,        hours_simulated, count_found,
          share_of_defects, found_per_steps, found_per_hour};
}

void add_estimate_columns(ReportTable& table, const NamedMeasure& measure) {
  const auto format =
      measure.percent ? ReportColumn::Format::percent : ReportColumn::Format::number;
  table.columns.insert(table.columns.end(), {{measure.key, measure.title, format},
                                             {measure.key + "_low", "95% from", format},
                                             {measure.key + "_high", "to", format}});
}

void add_estimate(ReportRow& row, const Sample& sample) {
  if (sample.empty())
    row.number({}).interval({});
  else
    row.number(mean_of(sample)).interval(mean_interval(sample));
}

class YieldReport {
 public:
  explicit YieldReport(const Campaigns& campaigns)
      : campaigns_{campaigns},
        models_{group_by(campaigns, {"model"}).size()},
        others_{without(varying_factors(campaigns), {"model", "criterion", "algorithm", "defect"})},
        keys_{others_} {
    keys_.emplace_back("criterion");
    for (const CampaignGroup& group : group_by(campaigns, keys_)) add_contender(group);
    for (std::size_t kind = 0; kind < defect_kind_names.size(); ++kind)
      if (std::ranges::any_of(contenders_, [&](const Contender& c) {
            return !c.yields.sample(share_of_kind(static_cast<DefectKind>(kind)).of).empty();
          }))
        kinds_.push_back(static_cast<DefectKind>(kind));
  }

  ReportSection section() const {
    ReportSection section{"yield", "Defects found for their cost"};
    section.tables = {by_criterion(), differences(), by_place(), by_family(), by_algorithm()};
    if (contenders_.empty()) return section;
    answer_for_borders(contenders_, section);
    section.figures = {
        figure("What each criterion costs and finds",
               {steps_run, share_of_defects, found_per_steps, found_per_hour}),
        figure("The share found, by where the defects are", mapped(kinds_, share_of_kind))};
    if (!section.answer.empty()) section.findings.push_back(note_on_the_mix());
    return section;
  }

 private:
  using enum ReportColumn::Format;

  bool by_model() const { return models_ > 1; }

  void add_contender(const CampaignGroup& group) {
    const std::vector<CampaignGroup> algorithms = group_by(group.campaigns, {"algorithm"});
    const CampaignGroup& best = *std::ranges::min_element(algorithms, {}, [](const auto& own) {
      return mean_of(
          mapped(own.campaigns, [](auto* c) { return static_cast<double>(c->suite.total_steps); }));
    });
    const std::string context = describe_group(others_, group.labels);
    contenders_.push_back({group.labels, describe_group(keys_, group.labels),
                           best.campaigns.front()->suite.criterion, context, best.labels[0],
                           best.campaigns, Yields{best.campaigns, by_model()}});
  }

  std::string method() const {
    return by_model() ? fmt::format("mean of {}, with its 95% interval", counted(models_, "model"))
                      : "mean over the seeds, with its 95% interval";
  }

  std::string note_on_the_mix() const {
    std::vector<std::string> parts;
    for (const DefectKind kind : kinds_) {
      const Sample counts = contenders_.front().yields.sample([&](const Yield& y) {
        return static_cast<double>(std::ranges::count(y.defects, kind, &ComparedDefect::kind));
      });
      parts.push_back(fmt::format("{:.1f} {}", mean_of(counts), share_of_kind(kind).title));
    }
    return fmt::format(
        "The answer holds for this mix of planted defects: on average {}. Those on pairs favour a "
        "criterion that asks for pairs, and any ratio favours a short suite.",
        joined(parts));
  }

  std::string figure(const std::string& title, const std::vector<NamedMeasure>& measures) const {
    constexpr std::size_t most_rows = 40;
    Chart chart{
        .title = title,
        .subtitle = method() + "; each criterion with the algorithm that gave its shortest suites",
        .series = {{"goes by the zones", 0}, {"ordinary coverage", 1}}};
    if (contenders_.size() > most_rows) chart.subtitle += fmt::format("; the first {}", most_rows);
    std::vector<std::string> rows;
    std::vector<std::size_t> styles;
    auto panels = mapped(measures, [](auto& m) { return BarPanel{m.title, m.percent}; });
    for (const Contender& contender : contenders_) {
      if (rows.size() == most_rows) break;
      rows.push_back(contender.name);
      styles.push_back(contender.knows_zones() ? 0 : 1);
      for (std::size_t i = 0; i < measures.size(); ++i) {
        std::optional<ChartPoint>& bar = panels[i].bars.emplace_back();
        if (const Sample sample = contender.yields.sample(measures[i].of); !sample.empty())
          bar = {mean_of(sample), 0, mean_interval(sample), measures[i].briefly(mean_of(sample))};
      }
    }
    return bar_chart(chart, rows, styles, panels);
  }

  ReportTable yield_table(std::string id, std::string title, const std::string& note,
                          const std::vector<ReportColumn>& more) const {
    ReportTable table{std::move(id), std::move(title), note, factor_columns(keys_, more)};
    table.columns.insert(table.columns.end(),
                         {{"models", "models"}, {"suites", "campaigns"}, {"defects", "defects"}});
    for (const NamedMeasure& measure : yield_measures()) add_estimate_columns(table, measure);
    return table;
  }

  void add_yields(ReportRow& row, const Campaigns& campaigns) const {
    const std::size_t models = group_by(campaigns, {"model"}).size();
    const Yields yields{campaigns, models > 1};
    row.count(models).count(campaigns.size()).number(mean_of(yields.sample(defects_placed.of)));
    for (const NamedMeasure& measure : yield_measures())
      add_estimate(row, yields.sample(measure.of));
  }

  ReportTable by_criterion() const {
    ReportTable table =
        yield_table("yields", "By criterion",
                    "Each figure is the " + method() +
                        ". A ratio is taken for each model and seed, and then averaged.",
                    {});
    table.columns.push_back({"algorithm", "algorithm", text});
    for (const Contender& contender : contenders_) {
      add_yields(table.rows.emplace_back(contender.labels), contender.campaigns);
      table.rows.back().text(contender.algorithm);
    }
    return table;
  }

  ReportTable by_algorithm() const {
    ReportTable table = yield_table("yields-by-algorithm", "By criterion and algorithm", "",
                                    {{"algorithm", "algorithm", text}});
    if (group_by(campaigns_, {"algorithm"}).size() < 2) return table;
    for (const CampaignGroup& group : group_by(campaigns_, keys_))
      for (const CampaignGroup& own : group_by(group.campaigns, {"algorithm"}))
        add_yields(table.rows.emplace_back(group.labels).text(own.labels[0]), own.campaigns);
    return table;
  }

  ReportTable by_family() const {
    ReportTable table = yield_table("yields-by-family", "By family of models",
                                    "Models are of one family if their files are in one folder.",
                                    {{"family", "family", text}});
    for (const Contender& contender : contenders_) {
      std::map<std::string, Campaigns> families;
      for (const ComparedCampaign* campaign : contender.campaigns)
        families[std::filesystem::path{campaign->point->source.file}.parent_path().filename()]
            .push_back(campaign);
      if (families.size() < 2) continue;
      for (const auto& [family, campaigns] : families)
        add_yields(table.rows.emplace_back(contender.labels).text(family), campaigns);
    }
    return table;
  }

  ReportTable by_place() const {
    ReportTable table{
        "yields-by-place", "By the defects' places",
        "A suite meets a defect if a run has an outage at its place. One that is met "
        "and not found did no harm that a check saw.",
        factor_columns(keys_, {{"place", "place", text}, {"met", "share met", percent}})};
    add_estimate_columns(table, share_of_defects);
    for (const Contender& contender : contenders_) {
      for (const DefectKind kind : kinds_) {
        const Sample met =
            contender.yields.sample([&](const Yield& y) { return y.share_met(kind); });
        if (met.empty()) continue;
        add_estimate(
            table.rows.emplace_back(contender.labels).text(to_string(kind)).number(mean_of(met)),
            contender.yields.sample(share_of_kind(kind).of));
      }
    }
    return table;
  }

  ReportTable differences() const {
    ReportTable table{
        "yield-differences", "Border coverage against each other criterion",
        fmt::format("Both meet the same defects, so the difference is taken for each {} and then "
                    "averaged. The last three columns count those.",
                    by_model() ? "model" : "seed"),
        factor_columns(others_, {{"measure", "measure", text},
                                 {"a", "A", text},
                                 {"b", "B", text},
                                 {"difference", "A - B"},
                                 {"low", "95% from"},
                                 {"high", "to"},
                                 {"more", "A is more"},
                                 {"same", "the same"},
                                 {"less", "A is less"}})};
    for (const NamedMeasure& measure : {found_per_steps, found_per_hour, count_found, steps_run}) {
      for (const Contender& other : contenders_) {
        const Contender* own = border_contender(contenders_, other.context);
        const Sample values =
            own && own != &other ? own->yields.differences(other.yields, measure.of) : Sample{};
        if (values.empty()) continue;
        ReportRow& row =
            table.rows.emplace_back(std::vector(other.labels.begin(), other.labels.end() - 1));
        add_estimate(row.text(measure.title).text(own->labels.back()).text(other.labels.back()),
                     values);
        row.count(std::ranges::count_if(values, [](double value) { return value > 0; }))
            .count(std::ranges::count(values, 0))
            .count(std::ranges::count_if(values, [](double value) { return value < 0; }));
      }
    }
    return table;
  }

  const Campaigns& campaigns_;
  std::size_t models_;
  FactorKeys others_;
  FactorKeys keys_;  // Those, and then the criterion.
  std::vector<Contender> contenders_;
  std::vector<DefectKind> kinds_;
};

}  // namespace

ReportSection yield_section(const Campaigns& campaigns) {
  Campaigns seeded = campaigns;
  std::erase_if(seeded, [](const ComparedCampaign* campaign) { return campaign->defects.empty(); });
  // Defects that act anywhere are found by any suite, and so tell no criterion from another.
  const auto has_placed = [](const ComparedCampaign* campaign) {
    return std::ranges::any_of(campaign->defects,
                               [](auto& defect) { return defect.kind != DefectKind::anywhere; });
  };
  if (std::ranges::none_of(seeded, has_placed)) seeded.clear();
  return YieldReport{seeded}.section();
}

}  // namespace notspot
