#include "model/keys/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot {
namespace {

// The text of a scalar. `wanted` describes the value, for the message where there is none.
const std::string& scalar_of(const YamlEntry& entry, std::string_view wanted) {
  const YamlNode& node = entry.value;
  if (node.kind == YamlNode::Kind::scalar) return node.text;
  if (node.kind == YamlNode::Kind::empty) {
    if (!node.text.empty()) return node.text;
    reject(entry, fmt::format("'{}' has no value", entry.key), fmt::format("give it {}", wanted));
  }
  reject(entry,
         fmt::format("'{}' takes {}, not a {}", entry.key, wanted,
                     node.kind == YamlNode::Kind::list ? "list" : "map"),
         wanted == "text" ? "text that begins with { or [ needs quotes around it" : "");
}

[[noreturn]] void reject_as(const YamlEntry& entry, std::string_view wanted,
                            std::string hint = {}) {
  const std::string& text = entry.value.text;
  if (text.find(',') != std::string::npos) hint = "write decimals with a point, not a comma";
  reject(entry, fmt::format("'{}' takes {}, not '{}'", entry.key, wanted, text), hint);
}

}  // namespace

void reject(const YamlEntry& entry, const std::string& message, const std::string& hint) {
  throw InputError{entry.value.where, message, hint};
}

std::string read_text(const YamlEntry& entry) { return scalar_of(entry, "text"); }

std::string read_name(const YamlEntry& entry) {
  const std::string& name = scalar_of(entry, "a name");
  if (trimmed(name).empty() || printable(name) != name)
    reject(entry, fmt::format("'{}' cannot be a name", name), "a name is one line of text");
  return name;
}

bool read_switch(const YamlEntry& entry) {
  const std::string& text = scalar_of(entry, "on or off");
  for (const char* yes : {"on", "true", "yes", "On", "True", "Yes", "ON", "TRUE", "YES"})
    if (text == yes) return true;
  for (const char* no : {"off", "false", "no", "Off", "False", "No", "OFF", "FALSE", "NO"})
    if (text == no) return false;
  reject_as(entry, "on or off");
}

double read_number(const YamlEntry& entry, double least, double most) {
  const std::optional<double> number = parse_number(scalar_of(entry, "a number"));
  if (!number || *number < least || *number > most)
    reject_as(entry, fmt::format("a number from {} to {}", least, most));
  return *number;
}

std::int64_t read_integer(const YamlEntry& entry, std::int64_t least, std::int64_t most) {
  const std::string& text = scalar_of(entry, "a whole number");
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size() || number < least ||
      number > most) {
    reject(entry, fmt::format("'{}' takes a whole number from {} to {}, not '{}'", entry.key, least,
                              most, text));
  }
  return number;
}

double read_probability(const YamlEntry& entry) {
  const std::string_view text = trimmed(scalar_of(entry, "a probability"));
  // Shifting the exponent, unlike dividing, makes 57% the very same number as 0.57.
  const auto percent = [](std::string_view digits) {
    return parse_number(fmt::format("{}e-2", trimmed(digits)));
  };
  const bool is_percent = text.ends_with('%');
  const auto value = is_percent ? percent(text.substr(0, text.size() - 1)) : parse_number(text);
  if (!value || *value < 0 || *value > 1) {
    reject_as(entry, "a probability from 0 to 1",
              !is_percent && value && *value > 1 && *value <= 100
                  ? fmt::format("for a percentage, write {}%", text)
                  : "write it as 0.5 or as 50%");
  }
  return *value + 0.0;  // Never -0.
}

Duration read_duration(const YamlEntry& entry, Duration least) {
  const std::string& text = scalar_of(entry, "a duration");
  const std::optional<Duration> duration = parse_duration(text);
  if (!duration && parse_number(text).value_or(-1) >= 0) {
    reject(entry, fmt::format("the duration '{}' has no unit", text),
           fmt::format("write {}s for seconds; the units are ms, s, min, h and d", text));
  }
  if (!duration) {
    reject_as(entry, "a duration of up to ten years",
              "write it as 30s or 1.5min; the units are ms, s, min, h and d");
  }
  if (*duration < least) reject_as(entry, "at least " + duration_token(least));
  return *duration;
}

Bandwidth read_bandwidth(const YamlEntry& entry) {
  const std::optional<Bandwidth> rate = parse_bandwidth(scalar_of(entry, "a data rate"));
  if (!rate)
    reject_as(entry, "a data rate", "write it as 1Mbps; the units are bps, kbps, Mbps and Gbps");
  return *rate;
}

std::uint64_t read_size(const YamlEntry& entry) {
  const std::optional<std::uint64_t> size = parse_size(scalar_of(entry, "a size"));
  if (!size)
    reject_as(entry, "a size", "write it as 64kB; the units are B, kB, MB, GB, KiB, MiB and GiB");
  return *size;
}

Position read_position(const YamlEntry& entry) {
  constexpr double farthest = 1e8;
  const std::size_t size = entry.value.items.size();
  if (size != 2 && size != 3) {
    reject(entry, fmt::format("'{}' takes a position", entry.key),
           "write it in metres, as [x, y] or [x, y, z]");
  }
  const std::vector<YamlEntry> parts = read_list(entry);
  const auto part = [&](std::size_t i) { return read_number(parts[i], -farthest, farthest); };
  return {part(0), part(1), size == 3 ? part(2) : 0};
}

std::vector<YamlEntry> read_list(const YamlEntry& entry) {
  const YamlNode& node = entry.value;
  if (node.kind == YamlNode::Kind::map) {
    reject(entry, fmt::format("'{}' takes a list, not a map", entry.key),
           "begin each item with '- ', or write [a, b]");
  }
  if (node.kind == YamlNode::Kind::scalar) return {entry};
  return mapped(node.items, [&](const YamlNode& item) {
    return YamlEntry{entry.key, item.where, item};
  });
}

const std::vector<YamlEntry>& read_named(const YamlEntry& entry) {
  const YamlNode& node = entry.value;
  if (node.kind != YamlNode::Kind::map && node.kind != YamlNode::Kind::empty) {
    reject(entry, fmt::format("'{}' takes a map of names", entry.key),
           "write each on a line of its own, as 'name: {}'");
  }
  for (const YamlEntry& named : node.entries)
    read_name({entry.key,
               named.where,
               {.kind = YamlNode::Kind::scalar, .text = named.key, .where = named.where}});
  return node.entries;
}

std::size_t read_one_of(const YamlEntry& entry, const std::vector<std::string>& names) {
  const std::string& text = scalar_of(entry, "one of " + joined(names));
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end())
    reject(entry, fmt::format("'{}' cannot be '{}'", entry.key, text), suggestion(text, names));
  return found - names.begin();
}

YamlEntry option_entry(const std::string& option, const std::string& value) {
  return {option, {}, {.kind = YamlNode::Kind::scalar, .text = value, .where = {option}}};
}

}  // namespace notspot
