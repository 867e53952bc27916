#include "generator/exact/choice_search.h"
#include "generator/exact/postman.h"

namespace notspot::generator {

Answer exact_search(const Task& task, Budget& budget) {
  if (task.graph) return search_with_choices(task, budget);
  const Network network{task};
  return Postman{task, network}.run(budget);
}

Cost quick_lower_bound(const Task& task) {
  if (task.graph) return quick_bound_with_choices(task);
  const Network network{task};
  if (network.required().empty()) return 0;
  return bound_with_limit(task, network, balance_bound(network));
}

}  // namespace notspot::generator
