// What most translation units include, compiled once for the build with sanitizers.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cmath>
#include <compare>
#include <concepts>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

// Never called. The templates that it uses are compiled with this header, and so only once.
template <class Json>
std::string use_json(const std::string& text) {
  Json object = Json::parse(text);
  object["text"] = text;
  object["texts"] = std::vector<std::string>{text};
  object["numbers"] = {1, 1.5, std::size_t{1}, std::int64_t{1}, true};
  Json list = Json::array();
  list.push_back(Json::parse(std::string_view{text}, nullptr, false));
  for (const auto& item : object.items()) list.push_back(item.value());
  for (const Json& item : object) list.push_back(item == list || item.contains("text"));
  list.push_back(object.at("text").template get<double>());
  list.push_back(object.at("text").template get<std::size_t>());
  list.push_back(object.find("text")->template get<std::vector<std::string>>());
  return list.dump() + object.value("text", text);
}

inline std::string use_library(const std::string& text) {
  std::map<std::string, std::string> texts{{text, text}};
  std::map<std::string, std::size_t> counts;
  std::set<std::string> names;
  std::set<std::size_t> numbers;
  names.insert(texts[text]);
  numbers.insert(counts[text]);
  std::vector<std::string> list{text};
  list.push_back(text);
  list.push_back(std::filesystem::path{text} / text / "name");
  list.insert(list.end(), names.begin(), names.end());
  std::sort(list.begin(), list.end());
  std::vector<std::size_t>(1).push_back(1);
  std::vector<double>(1).push_back(1);
  std::vector<bool>(1).push_back(true);
  return fmt::format("{}{}", use_json<nlohmann::json>(text),
                     use_json<nlohmann::ordered_json>(text));
}
