// What notspot needs of the machine that it runs on. Each need is tried as a run would use it.
#pragma once

#include <string>
#include <vector>

namespace notspot {

struct Requirement {
  std::string name;
  std::string needed_for;
  bool essential = false;  // Without it, no scenario runs.
  std::string problem;     // Empty where it is met.
  std::string remedy;
};

std::vector<Requirement> try_requirements();

}  // namespace notspot
