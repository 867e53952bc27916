#include "cli/explanations.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "cli/console.h"
#include "report/terminal.h"

namespace notspot {

std::string explanations_text(const std::vector<Explanation>& explanations) {
  const Terminal terminal{use_colour()};
  std::string text;
  for (const auto& [record, reasons] : explanations) {
    text += terminal.bold(record ? fmt::format("Run {} ({}): {}", record->number,
                                               printable(record->name),
                                               to_string(record->judgement.verdict))
                                 : "The end") +
            "\n";
    for (const Reason& reason : reasons)
      text += "  - " + wrapped(fmt::format("\"{}\" {}", reason.rule, reason.text), 4);
    text += "\n";
  }
  return text;
}

void add_explanations(nlohmann::ordered_json& document,
                      const std::vector<Explanation>& explanations) {
  std::map<std::size_t, nlohmann::ordered_json*> runs;
  for (auto& run : document["runs"]) runs[run["number"]] = &run;
  for (const auto& [record, reasons] : explanations) {
    auto list = nlohmann::ordered_json::array();
    for (const Reason& reason : reasons)
      list.push_back({{"rule", reason.rule}, {"reason", reason.text}});
    (record ? (*runs.at(record->number))["explanation"] : document["ending_explanation"]) =
        std::move(list);
  }
}

}  // namespace notspot
