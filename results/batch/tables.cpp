#include "results/batch/tables.h"

#include <fmt/format.h>

#include <strings.h>
#include <algorithm>

#include "model/scenario_reader.h"
#include "results/batch/table_files.h"
#include "results/folder_layout.h"
#include "results/outcome.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

using TableRow = std::vector<std::string>;

std::string figure(double value) { return fmt::format("{}", value); }

// Every table begins with the swept keys and the seed, and ends with what was not swept.
class Tables {
 public:
  Tables(const Study& study, const BatchSurvey& survey, Database& database, const fs::path& folder)
      : study_{study},
        measured_{survey.measured},
        checks_{check_columns(survey.checks)},
        folder_{folder},
        runs_{database, "runs", folder / runs_table_file, columns(run_columns())},
        suites_{database, "suites", folder / suites_table_file,
                columns({{"tests", true},
                         {"total_steps", true},
                         {"lower_bound", true},
                         {"cost", true},
                         {"cost_unit"},
                         {"optimal", true},
                         {"goals", true},
                         {"planned", true},
                         {"executed", true},
                         {"trials", true},
                         {"runs", true},
                         {"failed", true},
                         {"verdict"},
                         {"ending"}})},
        times_{database, "times", folder / times_table_file,
               columns({{"runs", true},
                        {"generate_seconds", true},
                        {"run_seconds", true},
                        {"host"},
                        {"build"}})} {
    if (!study.scatter.counts.empty())
      defects_.emplace(
          database, "defects", folder / defects_table_file,
          columns({{"defect"}, {"place"}, {"met_in", true}, {"found_in", true}, {"check"}}));
  }

  void add_campaign(const Point& point, Seed seed) {
    const fs::path place = campaign_path(point, seed);
    SuiteFacts suite;
    std::set<std::size_t> executed;
    const auto add = [&](TableWriter& table, const TableRow& own) {
      table.add(whole_row(point, seed, suite, own));
    };
    // By defect: the first run that met it, and the one that found it, with the check.
    std::map<std::size_t, std::string> met;
    std::map<std::size_t, std::pair<std::string, std::string>> found;
    const auto add_run = [&](const RunFacts& run) {
      const DefectOutcome outcome = run.defects.value_or(DefectOutcome{});
      for (const std::size_t defect : outcome.met) met.emplace(defect, std::to_string(run.number));
      for (const auto& [defect, check] : outcome.found)
        found[defect] = {std::to_string(run.number), check};
      executed.insert(run.executed.begin(), run.executed.end());
      add(runs_, run_row(run, suite, executed.size(), place));
    };
    const auto add_end = [&](const JournalEnd& end) {
      for (std::size_t i = 0; defects_ && i < suite.scattered.size(); ++i)
        add(*defects_, {suite.scattered[i].yaml, std::string{to_string(suite.scattered[i].kind)},
                        met[i], found[i].first, found[i].second});
      add(suites_, suite_row(suite, executed.size(), end));
      add(times_, {std::to_string(end.runs), fmt::format("{:.6f}", end.generate_seconds),
                   fmt::format("{:.6f}", end.run_seconds), end.host, end.build});
    };
    read_journal(folder_ / place / journal_file,
                 {.suite = [&](SuiteFacts read) { suite = std::move(read); },
                  .run = add_run,
                  .end = add_end});
  }

  void publish() {
    if (defects_) defects_->publish();
    for (TableWriter* table : {&times_, &suites_, &runs_}) table->publish();
  }

 private:
  bool is_swept(const std::string& key) const {
    return std::ranges::any_of(study_.axes, [&](const Axis& axis) { return axis[0].key == key; });
  }

  std::vector<TableColumn> columns(const std::vector<TableColumn>& own) const {
    std::vector<TableColumn> all;
    for (const Axis& axis : study_.axes) {
      const auto is_number = [](const Setting& s) {
        const std::optional<double> number = parse_number(s.label);
        return number && figure(*number) == s.label;
      };
      all.push_back({axis[0].key == "name" ? "scenario.name" : axis[0].key,
                     std::ranges::all_of(axis, is_number)});
    }
    all.push_back({"seed", true});
    for (const TableColumn& column : own) {
      const bool taken = std::ranges::count(all, column.name, &TableColumn::name) > 0;
      all.push_back({taken ? "run." + column.name : column.name, column.numeric});
    }
    for (const std::string key : {"scenario", "threshold", "criterion", "algorithm", "strategy"})
      if (!is_swept(key)) all.push_back({key, key == "threshold"});
    all.push_back({"campaign"});
    return all;
  }

  TableRow whole_row(const Point& point, Seed seed, const SuiteFacts& suite,
                     const TableRow& own) const {
    TableRow row;
    for (const Setting& setting : point.swept) row.push_back(setting.label);
    row.push_back(std::to_string(seed));
    row.insert(row.end(), own.begin(), own.end());
    if (!is_swept("scenario")) row.push_back(point.scenario);
    if (!is_swept("threshold")) row.push_back(figure(suite.threshold));
    if (!is_swept("criterion")) row.push_back(suite.criterion);
    if (!is_swept("algorithm")) row.push_back(suite.algorithm);
    if (!is_swept("strategy")) row.push_back(point.strategy);
    row.push_back(campaign_path(point, seed));
    return row;
  }

  std::vector<TableColumn> run_columns() const {
    std::vector<TableColumn> own{{"number", true},
                                 {"name"},
                                 {"verdict"},
                                 {"test"},
                                 {"rule"},
                                 {"steps", true},
                                 {"simulated_seconds", true},
                                 {"down_seconds", true},
                                 {"coverage", true},
                                 {"failed_checks", true}};
    own.insert(own.end(), {{"error"}, {"history"}});
    // A property may have any name, so its columns give way to the others. SQL ignores case.
    std::vector<TableColumn> taken = columns(own);
    const auto add = [&](std::string name, bool numeric) {
      const auto clashes = [&](auto& other) {
        return strcasecmp(other.name.c_str(), name.c_str()) == 0;
      };
      while (std::ranges::any_of(taken, clashes)) name.insert(0, "run.");
      own.insert(own.end() - 2, taken.emplace_back(TableColumn{name, numeric}));
    };
    for (const std::string& name : checks_) add(name, false);
    for (const std::string& name : measured_) add(name, true);
    return own;
  }

  TableRow run_row(const RunFacts& run, const SuiteFacts& suite, std::size_t executed,
                   const fs::path& place) const {
    const TestCase& test = suite.tests.at(run.test);
    TableRow row{std::to_string(run.number),
                 run.name,
                 std::string{to_string(run.verdict)},
                 test.id,
                 run.rule,
                 std::to_string(test.path.steps.size()),
                 figure(run.simulated),
                 figure(run.down),
                 suite.goals == 0 ? ""
                                  : fmt::format("{:.6g}", static_cast<double>(executed) /
                                                              static_cast<double>(suite.goals)),
                 std::to_string(run.checks.failed().size())};
    const std::map<std::string, Verdict> verdicts = run.checks.by_name();
    for (const std::string& name : checks_)
      row.emplace_back(verdicts.contains(name) ? to_string(verdicts.at(name)) : "");
    for (const std::string& name : measured_) {
      const auto found = run.measurements.find(name);
      row.push_back(found == run.measurements.end() ? "" : figure(found->second));
    }
    row.push_back(run.error);
    row.push_back(keeps(study_.keep, run.verdict) ? place / history_path(run.number) : fs::path{});
    return row;
  }

  TableRow suite_row(const SuiteFacts& suite, std::size_t executed, const JournalEnd& end) const {
    const auto if_run = [&](std::string_view cell) {
      return std::string{study_.generate_only ? "" : cell};
    };
    return {std::to_string(suite.tests.size()),
            std::to_string(suite.total_steps),
            figure(suite.lower_bound),
            figure(suite.cost),
            suite.in_seconds ? "seconds" : "steps",
            suite.cost == suite.lower_bound ? "1" : "0",
            std::to_string(suite.goals),
            std::to_string(suite.planned),
            if_run(std::to_string(executed)),
            if_run(std::to_string(suite.trials)),
            if_run(std::to_string(end.runs)),
            if_run(std::to_string(end.failed)),
            if_run(to_string(end.verdict)),
            if_run(to_string(end.ending))};
  }

  const Study& study_;
  const std::set<std::string>& measured_;
  std::vector<std::string> checks_;
  fs::path folder_;
  TableWriter runs_;
  TableWriter suites_;
  TableWriter times_;
  std::optional<TableWriter> defects_;
};

// Builds each point once.
void for_each_campaign(const Study& study,
                       const std::function<void(std::size_t, const Point&, Seed)>& visit) {
  std::size_t campaign = 0;
  for (std::size_t index = 0; index < study.point_count(); ++index) {
    const Point point = point_at(study, index);
    for (const Seed seed : study.seeds) visit(campaign++, point, seed);
  }
}

// How a campaign stands by its records, for a journal whose end is missing or has no caveats.
JournalEnd reckon_end(const fs::path& file, const Point& point, std::optional<JournalEnd> stored) {
  JournalEnd end{.ending = stored ? stored->ending : Ending::unfinished, .caveats = Caveats{}};
  if (!exists(file)) return end;
  const auto tally = std::make_shared<OutcomeTally>();
  CampaignResults results{.scenario = parse_scenario(point.source),
                          .strategy = point.strategy,
                          .ending = end.ending,
                          .dropped = tally};
  read_journal(file, {.record = [&](const Record& record) {
                 tally->add(record.judgement, results.scenario.expect);
                 results.budget = ++end.runs;
                 end.failed += record.judgement.verdict == Verdict::fail;
                 end.errors += record.judgement.verdict == Verdict::error;
               }});
  end.verdict = outcome_of(results).verdict;
  if (stored) end = std::move(*stored);
  end.caveats = campaign_caveats(results);
  return end;
}

}  // namespace

BatchSurvey survey_batch(const Study& study, const fs::path& folder) {
  BatchSurvey survey;
  std::set<Verdict> verdicts;  // Points with no zone ran nothing, and do not count.
  for_each_campaign(study, [&](std::size_t campaign, const Point& point, Seed seed) {
    const fs::path file = folder / campaign_path(point, seed) / journal_file;
    std::optional<JournalEnd> end = journal_end(file);
    const bool finished = end && (end->keep >= study.keep || end->runs == 0);
    survey.finished.push_back(finished);
    if (!finished || end->errors > 0) survey.to_do.push_back(campaign);
    if (!end || (!end->caveats && end->runs > 0)) end = reckon_end(file, point, end);
    survey.runs += end->runs;
    survey.failed += end->failed;
    survey.errors += end->errors;
    if (end->caveats) survey.caveats.add(*end->caveats);
    if (end->runs > 0) verdicts.insert(end->verdict);
    if (!finished) return;
    ++survey.done;
    if (end->runs > 0) survey.verdicts.insert(end->verdict);
    if (end->runs == 0 && !study.generate_only) ++survey.without_tests;
    survey.measured.insert(end->measured.begin(), end->measured.end());
    survey.checks.insert(end->checks.begin(), end->checks.end());
    survey.builds.insert(end->build);
  });
  survey.verdict = verdict_of_campaigns(verdicts, survey.done < study.campaign_count());
  return survey;
}

void write_tables(const Study& study, const Versions& versions, const BatchSurvey& survey,
                  const fs::path& folder) {
  const DraftFile draft{folder / batch_database_file};
  {
    // Nobody else opens the draft, so it needs neither a journal nor locks that hold.
    Database database{draft.path(), Database::Access::create};
    database.run_script(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500; BEGIN;"
        "CREATE TABLE versions (name TEXT PRIMARY KEY, version TEXT NOT NULL)");
    for (const auto& [name, version] : versions)
      database.query("INSERT INTO versions VALUES (?1, ?2)", {name, version});
    Tables tables{study, survey, database, folder};
    for_each_campaign(study, [&](std::size_t campaign, const Point& point, Seed seed) {
      if (survey.finished[campaign]) tables.add_campaign(point, seed);
    });
    database.run_script("COMMIT");
    tables.publish();
  }
  draft.publish();
}

}  // namespace notspot
