// run --resume: the earlier part of a campaign.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "results/output_folder.h"
#include "results/record.h"

namespace notspot {

class Resumption {
 public:
  // What the command line says. Whatever it leaves out is as it was.
  struct Given {
    Scenario scenario;
    std::optional<Seed> seed;
    std::optional<std::string> strategy;
    std::optional<std::string> junit;  // It changes with every run, and may lie among the `files`.
    std::vector<Scenario> further;
  };

  // Nothing where no run was ever finished in the folder. Throws InputError where the campaign in
  // it is another one.
  static std::optional<Resumption> of(const std::filesystem::path& folder, Given given);

  OutputFolder folder;
  CampaignResults earlier;
};

}  // namespace notspot
