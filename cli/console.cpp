#include "cli/console.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <system_error>

namespace notspot {
namespace {

std::string called_as;

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot write to standard output"};
}

void print_json(const nlohmann::ordered_json& document) {
  print(document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

void print_error(const Diagnostic& diagnostic) { print_note(to_string(diagnostic)); }

void print_warning(const Diagnostic& diagnostic) { print_note(to_string(diagnostic, "warning")); }

void print_note(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stderr);
  std::fputc('\n', stderr);
}

bool use_colour() {
  const char* refused = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) && !(refused && *refused) &&
         !(terminal && std::string_view{terminal} == "dumb");
}

const std::string& program_name() { return called_as; }

void set_program_name(const std::string& name) { called_as = name; }

}  // namespace notspot
