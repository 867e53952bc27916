// A program that computed for so long that the guest kernel began to count its processor time.
#pragma once

#include <optional>
#include <string>

namespace notspot {

struct Spinner {
  std::string hostname;  // Of its sandbox.
  int job = 0;
};

// The first, if there was one. Only within a guest.
std::optional<Spinner> first_spinner();

}  // namespace notspot
