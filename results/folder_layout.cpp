#include "results/folder_layout.h"

#include <fmt/core.h>

namespace notspot {

std::string history_path(std::size_t number) {
  return fmt::format("{}/{:04}.jsonl", runs_folder, number);
}

}  // namespace notspot
