#include "cli/commands.h"

int main(int argc, char** argv) {
  std::vector<notspot::CommandInfo> commands;
  commands.push_back(notspot::import_command());
  commands.push_back(notspot::learn_command());
  commands.push_back(notspot::init_command());
  commands.push_back(notspot::edit_command());
  commands.push_back(notspot::survey_command());
  commands.push_back(notspot::trace_command());
  commands.push_back(notspot::zones_command());
  commands.push_back(notspot::generate_command());
  commands.push_back(notspot::verify_command());
  commands.push_back(notspot::check_command());
  commands.push_back(notspot::run_command());
  commands.push_back(notspot::replay_command());
  commands.push_back(notspot::log_command());
  commands.push_back(notspot::shrink_command());
  commands.push_back(notspot::limit_command());
  commands.push_back(notspot::select_command());
  commands.push_back(notspot::batch_command());
  commands.push_back(notspot::compare_command());
  return static_cast<int>(notspot::dispatch(std::move(commands), argc, argv));
}
