#include "results/folder_layout.h"

#include <fmt/core.h>

#include <vector>

namespace notspot {

std::string history_path(std::size_t number) {
  return fmt::format("{}/{:04}.jsonl", runs_folder, number);
}

bool is_draft(const std::filesystem::path& entry) {
  return entry.filename().string().starts_with(".notspot-") && entry.extension() == ".tmp";
}

void remove_drafts(const std::filesystem::path& folder) {
  const std::vector<std::filesystem::path> entries{std::filesystem::directory_iterator{folder}, {}};
  for (const std::filesystem::path& entry : entries)
    if (is_draft(entry)) std::filesystem::remove(entry);
}

}  // namespace notspot
