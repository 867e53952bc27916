// What a run did, in terms coarse enough that most runs do nothing new.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "history/event.h"
#include "results/record.h"

namespace notspot {

class Sightings {
 public:
  // Each event of the history, and each that the executor gave beside it.
  void note(const Event& event);
  void note_aside(const Event& event);

  // Fills in the record's packets, and its novelties as if no run had come before. `folder` is the
  // run's own.
  void add_to(Record& record, const Expectations& expect,
              const std::filesystem::path& folder) const;

 private:
  using Happening = std::pair<std::string, std::string>;  // A kind, and its state.
  std::unordered_map<std::string, Happening> latest_;     // By the device that it is about.
  std::set<std::pair<Happening, Happening>> sequences_;
  RunPackets packets_;
};

// With "#" for each word that has a digit or could be hexadecimal, and cut to a readable length.
std::string kind_of_line(std::string_view line);

}  // namespace notspot
