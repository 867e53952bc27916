// What every kind of executor is told, beside its scenario.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "base/diagnostic.h"

namespace notspot {

struct ExecutorOptions {
  bool pcap = false;
  std::filesystem::path out;       // Where the results will go, if that is known.
  std::filesystem::path replayed;  // An earlier result folder, whose files are then used.
  std::function<void(const Diagnostic&)> warn = [](const Diagnostic&) {};
  std::function<void(std::string_view)> say = [](std::string_view) {};  // Of work that takes long.
};

}  // namespace notspot
