#include "model/scenario.h"

namespace notspot {

Criteria criteria_of(const Scenario& scenario) {
  Criteria criteria = scenario.more_criteria;
  criteria.insert(criteria.begin(), scenario.criterion);
  return criteria;
}

void set_criteria(Scenario& scenario, const Criteria& criteria) {
  scenario.criterion = criteria.front();
  scenario.more_criteria.assign(criteria.begin() + 1, criteria.end());
}

}  // namespace notspot
