// Builds a suite with Eclipse Titan.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace notspot {

struct TitanBuild {
  std::vector<std::filesystem::path> modules;
  std::vector<std::filesystem::path> sources;
  std::vector<std::string> flags;
  bool parallel = false;
  std::function<void(std::string_view)> say = [](std::string_view) {};  // That a build begins.
};

// Throws InputError, naming the package, where Titan or g++ is not installed.
void require_titan();

// Leaves the program at `executable`. The user's cache spares building the same files again.
// Throws InputError for what Titan or g++ refuses.
void build_suite(const TitanBuild& build, const std::filesystem::path& executable);

}  // namespace notspot
