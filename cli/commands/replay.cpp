#include "cli/commands.h"
#include "cli/replaying.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

class ReplayCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("DIR", folder_, "A result folder that 'run' wrote");
    arguments.positional("NUMBER", number_, "The run's number in it");
    arguments.flag("--pcap", options_.pcap, "Write packet captures");
    arguments.option("--out", "DIR", options_.out,
                     "Keep the new history and captures here (with --pcap, by default in a new "
                     "folder under notspot-out/)");
    arguments.flag("--json", options_.json, "Print one JSON document");
  }

  ExitStatus run() override {
    const CampaignResults results = part_with_run(load_results(folder_), number_);
    return replay_and_present(results, record_numbered(results, number_), options_);
  }

 private:
  std::string folder_;
  std::string number_;
  ReplayOptions options_;
};

}  // namespace

CommandInfo replay_command() {
  return {"replay", "Run a logged trial again, and compare its history",
          std::make_unique<ReplayCommand>()};
}

}  // namespace notspot
