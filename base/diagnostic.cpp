#include "base/diagnostic.h"

#include <fmt/core.h>

#include "base/text/text.h"

namespace notspot {
namespace {

// A message may quote a value of any length. Its cause stands at one end or the other.
std::string shown_in_brief(std::string_view text) {
  constexpr std::size_t each_end = 2000;
  if (text.size() <= 2 * each_end) return printable(text);
  return printable(text.substr(0, each_end)) + " ... " +
         printable(text.substr(text.size() - each_end));
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic, std::string_view severity) {
  const Location& where = diagnostic.where;
  std::string text = where.file.empty() ? "notspot" : printable(where.file);
  if (where.line > 0) text += fmt::format(":{}", where.line);
  if (where.line > 0 && where.column > 0) text += fmt::format(":{}", where.column);
  text += fmt::format(": {}: {}", severity, shown_in_brief(diagnostic.message));
  if (!diagnostic.hint.empty()) text += "\n  hint: " + shown_in_brief(diagnostic.hint);
  return text;
}

InputError::InputError(Diagnostic diagnostic)
    : std::runtime_error{to_string(diagnostic)}, diagnostic_{std::move(diagnostic)} {}

InputError::InputError(Location where, std::string message, std::string hint)
    : InputError{Diagnostic{std::move(where), std::move(message), std::move(hint)}} {}

}  // namespace notspot
