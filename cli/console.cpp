#include "cli/console.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <system_error>

namespace notspot {
namespace {

std::string called_as;
bool output_is_taken = false;

}  // namespace

void prepare_console() {
  // Or the next file that we open would get what is printed. Writing to these fails.
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(number, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  // The write then fails, and is reported. Unlike SIG_IGN, a handler is not passed on to programs.
  struct sigaction carry_on {};
  carry_on.sa_handler = [](int) {};
  carry_on.sa_flags = SA_RESTART;
  for (const int number : {SIGPIPE, SIGXFSZ}) sigaction(number, &carry_on, nullptr);
}

void leave_standard_output() { output_is_taken = true; }

void print(std::string_view text) {
  if (output_is_taken)
    std::fwrite(text.data(), 1, text.size(), stderr);
  else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
           std::fflush(stdout) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot write to standard output"};
}

void print_json(const nlohmann::ordered_json& document) {
  print(document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

Diagnostic diagnostic_of(const std::exception& failure) {
  const auto* of_file = dynamic_cast<const std::filesystem::filesystem_error*>(&failure);
  if (!of_file || of_file->path1().empty()) {
    constexpr std::string_view hint_mark = "\n  hint: ";
    const std::string message = failure.what();
    const std::size_t hint = message.find(hint_mark);
    if (hint == std::string::npos) return {{}, message};
    return {{}, message.substr(0, hint), message.substr(hint + hint_mark.size())};
  }
  const std::filesystem::path& file =
      of_file->path2().empty() ? of_file->path1() : of_file->path2();
  return {{}, "cannot use " + file.string() + ": " + of_file->code().message()};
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
  return isatty(output_is_taken ? STDERR_FILENO : STDOUT_FILENO) && !(refused && *refused) &&
         !(terminal && std::string_view{terminal} == "dumb");
}

const std::string& program_name() { return called_as; }

void set_program_name(const std::string& name) { called_as = name; }

}  // namespace notspot
