// What the standard library of C++20 has no single call for.
#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>
#include <vector>

namespace notspot {

// What a function or a member gives for each item, in order.
template <class Items, class Function>
auto mapped(const Items& items, const Function& function) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(function, *items.begin()))>> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

template <class T>
std::vector<const T*> pointers_to(const std::vector<T>& items) {
  return mapped(items, [](const T& item) { return &item; });
}

template <class T>
void sort_uniquely(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace notspot
