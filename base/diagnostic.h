// What is wrong with a user's input. Diagnostics travel as values; only the front ends print them.
#pragma once

#include <stdexcept>
#include <string>

namespace notspot {

struct Location {
  std::string file;  // Or the argument that the text came from, such as "--set threshold".
  int line = 0;      // From 1; 0 where there is none.
  int column = 0;    // From 1, in characters.
};

struct Diagnostic {
  Location where;
  std::string message;
  std::string hint;
};

template <class T>
struct Located {
  T value;
  Location where;
};

// "file:line:column: error: message", then the hint on a line of its own. No final newline.
std::string to_string(const Diagnostic& diagnostic, std::string_view severity = "error");

// Bad input or usage: exit status 2. Any other exception is a failure of the harness: status 3.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostic diagnostic);
  InputError(Location where, std::string message, std::string hint = {});

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

}  // namespace notspot
