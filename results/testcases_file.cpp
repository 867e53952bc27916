#include "results/testcases_file.h"

#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "model/ttcn3.h"
#include "results/folder_layout.h"

namespace notspot {
namespace {

// [label, text, children...]
nlohmann::json encode_tree(const Tree& tree) {
  nlohmann::json node = nlohmann::json::array({tree.label, tree.text});
  for (const Tree& child : tree.children) node.push_back(encode_tree(child));
  return node;
}

Tree decode_tree(const nlohmann::json& node, int levels_left = 1000) {
  if (levels_left == 0) throw std::runtime_error{"a testcase is nested too deeply"};
  Tree tree{node.at(0), node.at(1)};
  for (std::size_t i = 2; i < node.size(); ++i)
    tree.children.push_back(decode_tree(node[i], levels_left - 1));
  return tree;
}

}  // namespace

void write_testcases(const Scenario& scenario, const std::filesystem::path& folder) {
  if (!scenario.ttcn3) return;
  nlohmann::json all = nlohmann::json::array();
  for (const Testcase& testcase : scenario.ttcn3->testcases)
    all.push_back({{"id", testcase.id},
                   {"module", testcase.module},
                   {"name", testcase.name},
                   {"tree", encode_tree(testcase.tree)}});
  write_file_atomically(folder / testcases_file,
                        all.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

void read_testcases(Scenario& scenario, const std::filesystem::path& folder) {
  if (!scenario.ttcn3) return;
  const auto suite = std::make_shared<Ttcn3Suite>(*scenario.ttcn3);
  for (const auto& one : nlohmann::json::parse(read_bytes(folder / testcases_file, 1U << 30)))
    suite->testcases.push_back(
        {one.at("id"), one.at("module"), one.at("name"), decode_tree(one.at("tree"))});
  scenario.ttcn3 = suite;
}

}  // namespace notspot
