// A folder with a small scenario and a study of it.
#pragma once

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/system/files.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {

// s.yaml has one zone with the entries A and B and the exits C and D, so four pairs.
class BatchPlace {
 public:
  explicit BatchPlace(const std::string& study) {
    write("s.yaml", scenario);
    write_study(study);
  }

  static inline const std::string scenario =
      "app: {sample: 20s}\n" + sketch("S->A*->M*->C*->E, S->B*->M*->D*->E");

  void write(const std::string& name, const std::string& text) const { folder_.write(name, text); }
  void write_study(const std::string& text) const {
    write("study.yaml", "scenario: s.yaml\n" + text);
  }
  std::filesystem::path operator/(const std::string& name) const { return folder_.path() / name; }
  std::string read(const std::string& name) const { return read_bytes(*this / name); }

  SubprocessResult notspot(const std::vector<std::string>& arguments) const {
    return run_notspot(arguments, folder_.path());
  }
  // The program is "$0".
  SubprocessResult shell(const std::string& script) const {
    return run_subprocess({"bash", "-c", script, notspot_program()}, {.folder = folder_.path()});
  }
  SubprocessResult batch(const std::string& out, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"batch", "study.yaml", "--out", out});
    return notspot(options);
  }
  nlohmann::json batch_json(const std::string& out, std::vector<std::string> options = {}) const {
    options.emplace_back("--json");
    const SubprocessResult result = batch(out, options);
    INFO(result.err);
    REQUIRE(result.status < 2);
    return nlohmann::json::parse(result.out);
  }

  // Of a CSV file with no quoted cell.
  std::vector<std::string> column(const std::string& file, const std::string& name) const {
    std::istringstream lines{read(file)};
    std::vector<std::string> values;
    std::optional<std::size_t> place;
    for (std::string line; std::getline(lines, line);) {
      std::istringstream row{line + ","};
      std::vector<std::string> cells;
      for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
      if (place)
        values.push_back(cells.at(*place));
      else
        place = std::ranges::find(cells, name) - cells.begin();
    }
    return values;
  }

 private:
  TempDir folder_;
};

}  // namespace notspot::testing
