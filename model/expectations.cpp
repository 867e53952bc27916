#include "model/expectations.h"

#include <deque>
#include <map>
#include <mutex>
#include <string>

#include "model/property.h"

namespace notspot {
namespace {

// The names of checks that are not built in. It only grows, so views of them stay valid.
struct CheckSymbols {
  std::mutex mutex;
  std::deque<std::string> names;
  std::map<std::string_view, Check> by_name;
};

CheckSymbols& check_symbols() {
  static CheckSymbols symbols;
  return symbols;
}

}  // namespace

std::string_view to_string(Check check) {
  const auto number = static_cast<std::size_t>(check);
  if (number < all_checks.size()) return all_checks[number].name;
  const std::scoped_lock lock{check_symbols().mutex};
  return check_symbols().names.at(number - all_checks.size());
}

std::optional<Check> check_named(std::string_view name) {
  for (const CheckInfo& info : all_checks)
    if (info.name == name) return info.check;
  return std::nullopt;
}

Check check_called(std::string_view name) {
  if (const auto built_in = check_named(name)) return *built_in;
  auto& [mutex, names, by_name] = check_symbols();
  const std::scoped_lock lock{mutex};
  if (const auto known = by_name.find(name); known != by_name.end()) return known->second;
  const auto check = static_cast<Check>(all_checks.size() + names.size());
  return by_name[names.emplace_back(name)] = check;
}

std::vector<CheckInfo> checks_of(const Expectations& expect) {
  std::vector<CheckInfo> checks;
  for (const CheckInfo& info : all_checks)
    if (!expect.off.contains(info.check)) checks.push_back(info);
  for (const Property* property : properties_of(expect))
    checks.push_back({check_called(property->name), property->name, property->question});
  return checks;
}

}  // namespace notspot
