#include "cli/ttcn3/import_testcases.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/text/text.h"
#include "cli/console.h"
#include "controller/rules/tree_file.h"
#include "importers/ttcn/modules.h"
#include "report/quoting.h"

namespace notspot {
namespace {

void append_indented(std::string& xml, const Tree& tree, std::size_t depth) {
  const std::string margin(std::min<std::size_t>(depth, 40), ' ');
  const auto is_leaf = [](const Tree& child) { return child.children.empty(); };
  if (std::ranges::all_of(tree.children, is_leaf)) {
    xml += margin + tree_xml(tree) + "\n";
    return;
  }
  xml += fmt::format("{}<{}>\n", margin, tree.label);
  for (const Tree& child : tree.children) append_indented(xml, child, depth + 1);
  xml += fmt::format("{}</{}>\n", margin, tree.label);
}

}  // namespace

void import_testcases(const std::vector<Source>& sources, const std::string& out,
                      std::vector<Diagnostic> warnings, bool json) {
  for (const Source& source : sources)
    if (!is_ttcn3(source))
      throw InputError{
          {source.file()}, "this is not TTCN-3, as another of the files is", "import it by itself"};
  const Ttcn3Modules modules = read_ttcn3_modules(sources);
  warnings.insert(warnings.end(), modules.warnings.begin(), modules.warnings.end());
  if (modules.testcases.empty())
    warnings.push_back({{sources.front().file()}, "there is no testcase"});

  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tests>\n";
  for (const Testcase& testcase : modules.testcases) append_indented(xml, testcase.tree, 1);
  write_file_atomically(out, xml + "</tests>\n");

  std::vector<std::string> said;
  for (const Diagnostic& warning : warnings) {
    print_warning(warning);
    said.push_back(to_string(warning, "warning"));
  }
  if (json)
    return print_json({{"format", "ttcn3"},
                       {"out", out},
                       {"testcases", modules.testcases.size()},
                       {"warnings", said}});
  print(fmt::format("Read TTCN-3.\nWrote {}: {}.\nNext: {} select 'tc//receive' --tests {}\n",
                    printable(out), counted(modules.testcases.size(), "testcase"), program_name(),
                    shell_path(out)));
}

}  // namespace notspot
