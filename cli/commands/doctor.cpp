#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "base/text/units.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/requirements.h"
#include "cli/versions.h"

namespace notspot {
namespace {

bool is_unmet(const Requirement& requirement) { return !requirement.problem.empty(); }

nlohmann::ordered_json requirement_json(const Requirement& requirement) {
  nlohmann::ordered_json object{{"name", requirement.name},
                                {"ok", !is_unmet(requirement)},
                                {"essential", requirement.essential},
                                {"needed_for", requirement.needed_for}};
  if (is_unmet(requirement))
    object.update({{"problem", requirement.problem}, {"remedy", requirement.remedy}});
  return object;
}

std::string requirement_lines(const Requirement& requirement) {
  std::string text =
      fmt::format("  {:<8} {:<17} for {}\n", is_unmet(requirement) ? "MISSING" : "ok",
                  requirement.name, requirement.needed_for);
  if (!is_unmet(requirement)) return text;
  return text + fmt::format("{0:11}{1}\n{0:11}remedy: {2}\n", "", printable(requirement.problem),
                            requirement.remedy);
}

class DoctorCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const std::vector<Requirement> requirements = try_requirements();
    const auto unmet = static_cast<std::size_t>(std::ranges::count_if(requirements, is_unmet));
    const bool usable = std::ranges::none_of(requirements, [](const Requirement& requirement) {
      return requirement.essential && is_unmet(requirement);
    });
    const Versions versions = program_versions();
    if (json_) {
      nlohmann::ordered_json document{
          {"usable", usable}, {"missing", unmet}, {"versions", versions}};
      for (const Requirement& requirement : requirements)
        document["requirements"].push_back(requirement_json(requirement));
      print_json(document);
    } else {
      std::string text =
          fmt::format("notspot {}, on ns-{}\n\n", versions.at("notspot"), versions.at("ns-3"));
      for (const Requirement& requirement : requirements) text += requirement_lines(requirement);
      if (unmet == 0)
        text += "\nNothing is missing.\n";
      else
        text += fmt::format(
            "\n{} missing. {}\n", counted(unmet, "thing is", "things are"),
            usable ? "The rest of notspot works without." : "notspot cannot work here.");
      print(text);
    }
    return usable ? ExitStatus::fine : ExitStatus::no_verdict;
  }

 private:
  bool json_ = false;
};

}  // namespace

CommandInfo doctor_command() {
  return {"doctor", "Say what this machine lacks, and the remedy",
          std::make_unique<DoctorCommand>()};
}

}  // namespace notspot
