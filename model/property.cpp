#include "model/property.h"

#include <algorithm>

#include "base/system/files.h"

namespace notspot {

const FieldTest* Selector::test_of(std::string_view field) const {
  const auto found = std::ranges::find(tests, field, &FieldTest::name);
  return found == tests.end() ? nullptr : &*found;
}

bool Selector::names_kind(std::string_view kind) const {
  const FieldTest* test = test_of("event");
  return test && (test->equals == kind || (test->matches && test->matches(kind)));
}

void write_judge_files(const JudgeCommand& command, const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  for (const auto& [name, text] : command.files) {
    fs::create_directories((folder / name).parent_path());
    write_file_atomically(folder / name, text);
    fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
  }
}

std::vector<const Property*> properties_of(const Expectations& expect) {
  std::vector<const Property*> properties;
  for (const auto& property : expect.properties)
    if (!expect.off.contains(check_called(property->name))) properties.push_back(property.get());
  return properties;
}

bool is_selected_kind(const Expectations& expect, std::string_view kind) {
  return std::ranges::any_of(properties_of(expect), [&](const Property* property) {
    return property->subject.names_kind(kind) || property->then.names_kind(kind);
  });
}

}  // namespace notspot
