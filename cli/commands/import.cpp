#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "cli/sketch_output.h"
#include "cli/ttcn3/import_testcases.h"
#include "importers/formats.h"
#include "importers/import_diagram.h"
#include "importers/ttcn/modules.h"
#include "report/quoting.h"

namespace notspot {
namespace {

class ImportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positionals("FILE", files_,
                          "A diagram, several that share states, or TTCN-3 modules");
    arguments.required_option("-o,--out", "OUT", out_, "The file to write");
    arguments.option("--start", "STEP", options_.endpoints.start, "Where test cases start");
    arguments.option("--ends", "STEP,...", options_.endpoints.ends, "Where test cases may end");
    arguments.repeated_option("--outage", "PATTERN=P", options_.outages,
                              "Set the outage of steps or lanes by name, as 'Freezer*=0.9'");
    arguments.option("--page", "PAGE", options_.page, "Import only this page, by name or number");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    claim_output({"-o", out_, files_, json_});
    const auto sources = mapped(files_, [&](auto& file) { return read_source(file, warnings_); });
    if (std::ranges::any_of(sources, is_ttcn3))
      import_modules(sources);
    else
      import_diagrams(sources);
    return ExitStatus::fine;
  }

 private:
  void import_modules(const std::vector<Source>& sources) const {
    if (options_.endpoints.start || options_.endpoints.ends || !options_.outages.empty() ||
        options_.page)
      throw InputError{{sources.front().file()},
                       "--start, --ends, --outage and --page are for diagrams",
                       "leave them out"};
    import_testcases(sources, out_, warnings_, json_);
  }

  void import_diagrams(const std::vector<Source>& sources) {
    Diagram diagram{.warnings = warnings_};
    for (const Source& source : sources) {
      const ImportFormat& format = format_of(source);
      if (!format.read_diagram)
        throw InputError{{source.file()}, fmt::format("{} is not a diagram", format.name)};
      diagram.absorb(format.read_diagram(source));
    }
    const ImportFormat& format = format_of(sources.front());
    nlohmann::ordered_json document{
        {"format", format.key},
        {"read", {{"nodes", count_nodes(diagram)}, {"edges", diagram.edges.size()}}}};
    const ImportedDiagram imported = import_diagram(std::move(diagram), options_, files_.front());
    const Sketch& sketch = imported.sketch;
    const Scenario scenario = save_scenario(out_, scenario_yaml(sketch));

    for (const Diagnostic& warning : imported.warnings) print_warning(warning);
    if (json_) {
      add_scenario_json(document, scenario, imported.candidates, imported.warnings);
      return print_json(document);
    }
    print(fmt::format(
        "Read {}{}.\n{}", format.name,
        imported.warnings.empty() ? "" : ", with " + counted(imported.warnings.size(), "warning"),
        scenario_summary(scenario)));
    if (!has_outage(scenario))
      print("Nothing has an outage yet: set some in the file, or with --outage 'PATTERN=P'.\n");
    else
      print(fmt::format("Next: {} zones {}\n", program_name(), shell_path(out_)));
  }

  static std::size_t count_nodes(const Diagram& diagram) {
    return std::count_if(diagram.nodes.begin(), diagram.nodes.end(), [](const DiagramNode& node) {
      return node.role != NodeRole::lane && node.role != NodeRole::group;
    });
  }

  static bool has_outage(const Scenario& scenario) {
    const auto any = [](const auto& parts) {
      return std::any_of(parts.begin(), parts.end(), [](auto& part) { return part.outage > 0; });
    };
    return any(scenario.process.steps) || any(scenario.process.transitions);
  }

  std::vector<std::string> files_;
  std::string out_;
  ImportOptions options_;
  std::vector<Diagnostic> warnings_;
  bool json_ = false;
};

}  // namespace

CommandInfo import_command() {
  return {"import", "Make a scenario of a diagram, or trees of TTCN-3 testcases",
          std::make_unique<ImportCommand>()};
}

}  // namespace notspot
