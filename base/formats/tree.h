// What rules look at: trials and log records are labelled trees.
#pragma once

#include <string>
#include <vector>

namespace notspot {

struct Tree {
  std::string label;
  std::string text;  // Only a leaf has a value: this, trimmed.
  std::vector<Tree> children;

  // The reference lasts until the next child is added.
  Tree& add(std::string child_label, std::string child_text = {}) {
    return children.emplace_back(Tree{std::move(child_label), std::move(child_text), {}});
  }
};

}  // namespace notspot
