#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "base/text/decoding.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/table_arguments.h"
#include "model/field/recorded_link.h"
#include "model/keys/values.h"
#include "report/recording_facts.h"

namespace notspot {
namespace {

class TraceCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", file_,
                         "A Mahimahi trace, a table, a GPX file or an ns-2 movement file");
    arguments.option("--gap", "TIME", gap_,
                     "The longest silence of a Mahimahi trace that is no gap (default: 1s)");
    table_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const Duration gap =
        gap_ ? read_duration(option_entry("--gap", *gap_), std::chrono::milliseconds{1})
             : default_trace_gap;
    std::vector<Diagnostic> warnings;
    const std::string text = read_legacy_text(file_, warnings);
    nlohmann::ordered_json facts = recording_facts(text, file_, gap, table_.options(), warnings);
    for (const Diagnostic& warning : warnings) print_warning(warning);
    if (json_) {
      facts["warnings"] =
          mapped(warnings, [](const Diagnostic& warning) { return valid_utf8(warning.message); });
      print_json(facts);
    } else {
      print(recording_listing(facts));
    }
    return ExitStatus::fine;
  }

 private:
  std::string file_;
  std::optional<std::string> gap_;
  TableArguments table_;
  bool json_ = false;
};

}  // namespace

CommandInfo trace_command() {
  return {"trace", "Show what a recorded link or route holds", std::make_unique<TraceCommand>()};
}

}  // namespace notspot
