// The kinds of value that keys have. Each function throws an InputError that names the key.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text/units.h"
#include "base/yaml/yaml.h"

namespace notspot {

// An error at the entry's value.
[[noreturn]] void reject(const YamlEntry& entry, const std::string& message,
                         const std::string& hint = {});

std::string read_text(const YamlEntry& entry);
// Text of one line, not empty.
std::string read_name(const YamlEntry& entry);
bool read_switch(const YamlEntry& entry);
// Leave the range out where the key's shape has it.
double read_number(const YamlEntry& entry, double least = std::numeric_limits<double>::lowest(),
                   double most = std::numeric_limits<double>::max());
std::int64_t read_integer(const YamlEntry& entry,
                          std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                          std::int64_t most = std::numeric_limits<std::int64_t>::max());
double read_probability(const YamlEntry& entry);
Duration read_duration(const YamlEntry& entry, Duration least = Duration::zero());
Bandwidth read_bandwidth(const YamlEntry& entry);
std::uint64_t read_size(const YamlEntry& entry);
Position read_position(const YamlEntry& entry);

// The items of a list, each under the list's key. A lone scalar is a list of one.
std::vector<YamlEntry> read_list(const YamlEntry& entry);
// The entries of a map whose keys are the user's own names.
const std::vector<YamlEntry>& read_named(const YamlEntry& entry);

// The position of the value among `names`.
std::size_t read_one_of(const YamlEntry& entry, const std::vector<std::string>& names);

template <class T>
using Choices = std::vector<std::pair<std::string_view, T>>;

template <class T>
std::vector<std::string> names_of(const Choices<T>& choices) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.emplace_back(choice.first);
  return names;
}
inline std::vector<std::string> names_of(const std::vector<std::string>& names) { return names; }

template <class T>
T read_choice(const YamlEntry& entry, const Choices<T>& choices) {
  return choices[read_one_of(entry, names_of(choices))].second;
}

// For a command-line option, so that it is read and refused just as a key is.
YamlEntry option_entry(const std::string& option, const std::string& value);

}  // namespace notspot
