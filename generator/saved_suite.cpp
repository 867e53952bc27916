#include "generator/saved_suite.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/formats/json.h"
#include "base/system/files.h"
#include "base/text/text.h"

namespace notspot {
namespace {

using Json = nlohmann::json;

constexpr std::size_t largest_suite_file = std::size_t{256} << 20;
constexpr const char* suite_hint = "a suite is what 'generate SCENARIO -o SUITE.json' writes";
constexpr std::size_t longest_test_id = 64;

std::string_view key_of(std::string_view assignment) {
  return trimmed(assignment.substr(0, assignment.find('=')));
}

bool is_remembered(std::string_view assignment) {
  const std::string_view key = key_of(assignment);
  return key == "criterion" || key == "threshold" || key == "generator.max-length" ||
         key == "generator.cost" || key == "generator.walk-steps";
}

// An id names trials, folders and rules' constants, so it is plain and never looks like a number.
bool is_test_id(const std::string& id) {
  const auto plain = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; };
  return !id.empty() && id.size() <= longest_test_id &&
         std::isalpha(static_cast<unsigned char>(id.front())) && std::ranges::all_of(id, plain);
}

class SuiteReader {
 public:
  explicit SuiteReader(const std::filesystem::path& file) : file_{file.string()} {}

  SavedSuite read() {
    const Json root = parse_json(read_text_file(file_, largest_suite_file), file_, suite_hint);
    if (!root.is_object() || !root.contains("tests") || !root["tests"].is_array())
      refuse("this is no suite: it has no list of 'tests'");
    if (const Json format = root.value("format", Json(suite_format)); format != suite_format) {
      if (!format.is_number()) refuse("the suite's 'format' must be a number, with no quotes");
      throw InputError{{file_},
                       fmt::format("the suite is in format {}, and this notspot reads format {}",
                                   printable(format.dump()), suite_format),
                       "upgrade notspot"};
    }
    SavedSuite suite{.overrides = texts(root, "overrides", "the suite")};
    for (const std::string& assignment : suite.overrides)
      if (!is_remembered(assignment))
        refuse(
            "a suite may override only the criterion, threshold, cost, max-length and walk-steps");
    for (const Json& test : root["tests"])
      suite.tests.push_back(read_test(test, suite.tests.size() + 1));
    return suite;
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const {
    throw InputError{{file_}, message, suite_hint};
  }

  std::vector<std::string> texts(const Json& object, const char* key,
                                 const std::string& owner) const {
    const auto list = object.find(key);
    if (list == object.end()) return {};
    if (!list->is_array() ||
        !std::all_of(list->begin(), list->end(), [](const Json& item) { return item.is_string(); }))
      refuse(fmt::format("the '{}' of {} must be a list of strings", key, owner));
    return list->get<std::vector<std::string>>();
  }

  std::vector<std::pair<std::size_t, std::size_t>> crossings(const Json& test,
                                                             const std::string& id) const {
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    const auto number = [&](const Json& crossing, const char* key) {
      const auto found = crossing.find(key);
      // Some tools write 2 as 2.0.
      const double value =
          found != crossing.end() && found->is_number() ? found->get<double>() : -1;
      if (value < 0 || value > 1e15 || value != std::floor(value))
        refuse(fmt::format("each of the 'crossings' of {} needs a step's number as '{}'", id, key));
      return static_cast<std::size_t>(value);
    };
    for (const Json& crossing : test.value("crossings", Json::array())) {
      const std::size_t first = number(crossing, "link_goes_down");
      spans.emplace_back(first, number(crossing, "link_comes_back"));
    }
    return spans;
  }

  SavedTest read_test(const Json& test, std::size_t number) {
    if (!test.is_object() || !test.contains("id") || !test["id"].is_string())
      refuse(fmt::format("test case number {} has no 'id'", number));
    const auto id = test["id"].get<std::string>();
    if (!is_test_id(id)) {
      throw InputError{
          {file_},
          fmt::format("test case number {} cannot have the id '{}'", number, printable(id)),
          fmt::format("an id is a letter, then letters, digits, - and _: {} at most",
                      longest_test_id)};
    }
    if (!ids_.insert(id).second) refuse(fmt::format("two test cases have the id '{}'", id));
    SavedTest saved{id, texts(test, "steps", id), texts(test, "transitions", id),
                    crossings(test, id)};
    if (saved.steps.empty()) refuse(fmt::format("{} has no 'steps'", id));
    if (!saved.transitions.empty() && saved.transitions.size() + 1 != saved.steps.size()) {
      refuse(fmt::format("{} has {} but {}", id, counted(saved.steps.size(), "step"),
                         counted(saved.transitions.size(), "transition")));
    }
    return saved;
  }

  std::string file_;
  std::set<std::string> ids_;
};

}  // namespace

std::vector<std::string> remembered_overrides(const Scenario& scenario) {
  std::vector<std::string> overrides;
  for (const std::string& assignment : scenario.source.overrides) {
    if (!is_remembered(assignment)) continue;
    std::erase_if(overrides, [&](const std::string& earlier) {
      return key_of(earlier) == key_of(assignment);
    });
    overrides.push_back(assignment);
  }
  return overrides;
}

SavedSuite read_saved_suite(const std::filesystem::path& file) { return SuiteReader{file}.read(); }

}  // namespace notspot
