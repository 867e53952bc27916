// What a smoke test shows of how programs, patterns and devices fit together.
#pragma once

#include <string>
#include <vector>

#include "results/folder_layout.h"
#include "results/outcome.h"

namespace notspot {

// The lines of a program's output that were taken in one way.
struct MatchedLines {
  std::size_t lines = 0;
  std::vector<std::string> examples;
};

struct PatternMatches {
  std::string match;
  std::string event;
  MatchedLines matched;
};

struct ProgramMatches {
  std::string device;
  std::string program;
  std::vector<PatternMatches> patterns;
  MatchedLines json;
  MatchedLines unmatched;
};

struct ReadingsSeen {
  std::string device;
  std::size_t produced = 0;
  std::size_t stored = 0;
};

struct Wiring {
  Outcome outcome;  // `fail` for a crash, and `error` for any other problem.
  std::vector<ProgramMatches> programs;
  std::vector<ReadingsSeen> readings;
  std::vector<std::string> problems;  // Each would spoil the verdict of a full run.
  std::vector<std::string> notes;
};

// Reads the history and the matches that the run left in `files`.
Wiring examine_wiring(const Scenario& scenario, const Record& record, const RunFiles& files);

std::string wiring_summary(const Wiring& wiring, const RunFiles& files, bool colour);

}  // namespace notspot
