#include "model/tables/table_options.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text/text.h"

namespace notspot {
namespace {

std::string quoted_for_typing(std::string_view value, bool for_shell) {
  static const RE2 bare{R"([\pL\pN_][-\pL\pN_.:=]*)"};
  std::string text = valid_utf8(value.substr(0, 80));
  if (RE2::FullMatch(text, bare)) return text;
  RE2::GlobalReplace(&text, "'", for_shell ? R"('\\'')" : "''");
  return "'" + text + "'";
}

}  // namespace

bool TableOptions::empty() const {
  return columns.empty() && unit.empty() && units.empty() && time_format == TimeFormat{} &&
         !device && offline_when.empty();
}

std::string TableOptions::spelt(std::string_view key, std::string_view value) const {
  const std::string word = quoted_for_typing(value, on_command_line);
  return on_command_line ? fmt::format("--{} {}", key, word) : fmt::format("\"{}: {}\"", key, word);
}

std::string TableOptions::spelt(std::string_view key, ColumnRole role,
                                std::string_view value) const {
  const std::string& name = column_roles[static_cast<std::size_t>(role)];
  if (on_command_line) return spelt(key, fmt::format("{}={}", name, value));
  return fmt::format("\"{}: {{{}: {}}}\"", key == "column" ? "columns" : key, name,
                     quoted_for_typing(value, false));
}

}  // namespace notspot
