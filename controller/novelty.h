// Remembers what the runs of a campaign have done, to tell what the next one is the first to do.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "results/record.h"

namespace notspot {

class Novelty {
 public:
  // Removes from the record's novelties those that an earlier record had. What is left is all that
  // needs to be stored: admitting the stored records again gives the same memory.
  void admit(Record& record);
  // Takes back a record that was admitted after all those that stay.
  void forget(const Record& record);

 private:
  // By kind and text, rising.
  std::map<std::pair<std::string, std::string>, std::vector<int>> degrees_;
};

}  // namespace notspot
