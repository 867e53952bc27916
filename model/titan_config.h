// A Titan configuration file, with the files that it includes.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

// As copies for one folder, which Titan reads in the order of the originals. The sections that the
// harness writes itself are gone from each, and all lines keep their numbers.
struct TitanConfig {
  struct File {
    std::filesystem::path name;  // Relative to the scenario, unless it was given as absolute.
    std::string copy;            // The copy's name.
    std::string text;
  };
  std::vector<File> files;  // The given one is the first.
  std::string text;         // It includes them all, so what follows it has the last word.
};

// `place` says where the file of such a name is. Throws InputError.
TitanConfig read_titan_config(
    const Located<std::string>& name,
    const std::function<std::filesystem::path(const std::filesystem::path&)>& place);

// The names of the files that it includes, at any depth, for a scenario in `folder`. None where it
// cannot be read: stored results outlast their files, and a run gives the reason.
std::vector<std::string> included_by_titan_config(const std::filesystem::path& folder,
                                                  const std::string& name);

// Without [EXECUTE], [LOGGING] and [MAIN_CONTROLLER], and with one more line end.
std::string without_harness_sections(std::string_view text);

}  // namespace notspot
