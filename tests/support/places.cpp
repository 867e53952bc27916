#include "tests/support/places.h"

#include <cstdlib>
#include <stdexcept>

#include "base/system/files.h"

namespace notspot::testing {

std::filesystem::path source_dir() { return SOURCE_DIR; }

std::filesystem::path notspot_program() { return std::filesystem::path{BINARY_DIR} / "notspot"; }

TempDir::TempDir() {
  std::string name = std::filesystem::temp_directory_path() / "notspot-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error{"cannot make " + name};
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::write(const std::string& name, const std::string& content) const {
  const std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  write_file_atomically(file, content);
  return file;
}

}  // namespace notspot::testing
