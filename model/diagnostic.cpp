#include "model/diagnostic.h"

#include <fmt/core.h>

#include "model/text.h"

namespace notspot {

std::string to_string(const Diagnostic& diagnostic, std::string_view severity) {
  const Location& where = diagnostic.where;
  std::string text = where.file.empty() ? "notspot" : printable(where.file);
  if (where.line > 0) text += fmt::format(":{}", where.line);
  if (where.line > 0 && where.column > 0) text += fmt::format(":{}", where.column);
  text += fmt::format(": {}: {}", severity, printable(diagnostic.message));
  if (!diagnostic.hint.empty()) text += "\n  hint: " + printable(diagnostic.hint);
  return text;
}

InputError::InputError(Diagnostic diagnostic)
    : std::runtime_error{to_string(diagnostic)}, diagnostic_{std::move(diagnostic)} {}

InputError::InputError(Location where, std::string message, std::string hint)
    : InputError{Diagnostic{std::move(where), std::move(message), std::move(hint)}} {}

}  // namespace notspot
