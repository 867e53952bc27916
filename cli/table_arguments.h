// The options that say how to read a table of times.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "model/tables/table_options.h"

namespace notspot {

class TableArguments {
 public:
  void declare(Arguments& arguments);
  // Throws InputError.
  TableOptions options() const;

 private:
  std::vector<std::string> columns_;
  std::vector<std::string> units_;
  std::vector<std::string> time_formats_;
  std::vector<std::string> offline_when_;
  std::optional<std::string> device_;
};

}  // namespace notspot
