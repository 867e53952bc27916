// Defects that few outages trigger, on which bench/rare_defects.py compares ways to explore.
#pragma once

#include <span>
#include <string_view>

#include "emulator/builtin/behaviour.h"

namespace notspot::builtin {

struct RareFault {
  std::string_view name;
  void (*inject)(Behaviour&);
};

std::span<const RareFault> rare_faults();

}  // namespace notspot::builtin
