#include "controller/novelty.h"

namespace notspot {

void Novelty::admit(Record& record) {
  for (Sighting& sighting : std::exchange(record.novelties, {})) {
    std::vector<int>& degrees = degrees_[{sighting.kind, sighting.text}];
    if (!degrees.empty() && sighting.degree <= degrees.back()) continue;
    degrees.push_back(sighting.degree);
    record.novelties.push_back(std::move(sighting));
  }
}

void Novelty::forget(const Record& record) {
  for (const Sighting& sighting : record.novelties)
    degrees_.at({sighting.kind, sighting.text}).pop_back();
}

}  // namespace notspot
