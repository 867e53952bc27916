#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/comparison_loader.h"
#include "cli/comparison_output.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "report/compare/compare_report.h"

namespace notspot {
namespace {

class CompareCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positionals("DIR", folders_,
                          "Folders that 'run' or 'batch' wrote; of two, the earlier first");
    arguments.option("-o,--output", "FILE", output_,
                     "The page to write (default: comparison.html, or none with --json)");
    arguments.repeated_option("--measure", "NAME", measures_,
                              "Show only this measurement, such as time-to-notice");
    arguments.option("--against", "KEY", against_, "The swept key to plot measurements against");
    arguments.flag("--json", json_, "Print the tables as one JSON document");
  }

  ExitStatus run() override {
    if (!output_ && !json_) output_ = "comparison.html";
    if (output_) check_output();
    ComparedResults comparison = load_comparison(folders_);
    comparison.measures = measures_;
    comparison.against = against_;
    for (const ComparedFolder& folder : comparison.folders) {
      for (const Diagnostic& caveat : folder.caveats.warnings())
        print_warning({{folder.name}, caveat.message, caveat.hint});
      if (folder.finished < folder.planned)
        print_warning({{folder.name},
                       fmt::format("only {} of {} finished", folder.finished,
                                   counted(folder.planned, "campaign"))});
    }
    const std::vector<ReportSection> sections = compare_sections(comparison);
    if (output_) write_comparison_page(comparison, sections, *output_);
    if (json_) {
      nlohmann::ordered_json document{{"tables", compare_tables_json(sections)},
                                      {"findings", compare_findings_json(sections)}};
      if (output_) document["report"] = *output_;
      print_json(document);
      return ExitStatus::fine;
    }
    print_findings(sections);
    print("Report: " + printable(*output_) + "\n");
    return ExitStatus::fine;
  }

 private:
  // Before the slow part, and so that a slip of the hand replaces no result.
  void check_output() const {
    const std::filesystem::path file = *output_;
    claim_output({"-o", *output_, {}, json_});
    for (const std::string extension : {".csv", ".json", ".jsonl", ".sqlite", ".yaml", ".yml"})
      if (file.extension() == extension)
        throw InputError{{*output_}, "the report is a web page", "end its name with .html"};
  }

  std::vector<std::string> folders_;
  std::optional<std::string> output_;
  std::vector<std::string> measures_;
  std::optional<std::string> against_;
  bool json_ = false;
};

}  // namespace

CommandInfo compare_command() {
  return {"compare", "Compare runs and batches in one report", std::make_unique<CompareCommand>()};
}

}  // namespace notspot
