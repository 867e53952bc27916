#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/places.h"

namespace notspot::testing {
namespace {

// An input's name gives the right answer: it begins with "bad-" if it must be refused.
TEST_CASE("each parser accepts or refuses its seeds, and what fuzzing found") {
  for (const auto& [name, target] : fuzz::targets()) {
    std::size_t accepted = 0;
    for (const auto& input :
         std::filesystem::directory_iterator{source_dir() / "tests/fuzz/inputs" / name}) {
      INFO(input.path());
      const bool good = !input.path().filename().string().starts_with("bad-");
      CHECK(fuzz::feed(target, read_bytes(input.path())) == good);
      accepted += good ? 1 : 0;
    }
    INFO(name);
    CHECK(accepted > 0);
  }
}

}  // namespace
}  // namespace notspot::testing
