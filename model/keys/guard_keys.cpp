#include "model/keys/guard_keys.h"

#include <fmt/core.h>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "model/guards/parser.h"
#include "model/guards/tokens.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

guards::Value read_first_value(const YamlEntry& entry) {
  constexpr std::int64_t largest_exact = std::int64_t{1} << 53;
  std::string text = read_text(entry);
  if (entry.value.quoted) return text;
  if (const std::string word = lower_case(text); word == "true" || word == "false")
    return word == "true";
  if (!parse_number(text)) return text;
  return static_cast<double>(read_integer(entry, -largest_exact, largest_exact));
}

std::string read_code(const YamlEntry& entry) {
  if (entry.value.tagged)
    reject(entry, "YAML takes a value that begins with ! for a tag",
           "put the expression in quotes");
  if (trimmed(read_text(entry)).empty()) reject(entry, fmt::format("'{}' has no value", entry.key));
  return std::string{trimmed(entry.value.text)};
}

}  // namespace

std::vector<guards::Variable> read_variables(const YamlEntry& entry) {
  std::vector<guards::Variable> variables;
  for (const YamlEntry& named : read_named(entry)) {
    if (!guards::is_variable_name(named.key)) {
      throw InputError{named.where, fmt::format("a variable cannot be called '{}'", named.key),
                       "use letters, digits and _, and begin with a letter"};
    }
    if (variables.size() == guards::most_variables) {
      throw InputError{named.where, fmt::format("the variables are over the limit of {}",
                                                guards::most_variables)};
    }
    variables.push_back({named.key, read_first_value(named), named.where});
  }
  return variables;
}

std::shared_ptr<const guards::Guard> read_guard(const YamlEntry& entry, const Process& process) {
  return std::make_shared<const guards::Guard>(
      guards::parse_guard(read_code(entry), process.variables, entry.value.where));
}

std::shared_ptr<const guards::Action> read_action(const YamlEntry& entry, const Process& process) {
  return std::make_shared<const guards::Action>(
      guards::parse_action(read_code(entry), process.variables, entry.value.where));
}

}  // namespace notspot
