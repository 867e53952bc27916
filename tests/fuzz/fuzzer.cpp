// libFuzzer's way in. `--target=NAME` picks the parser; libFuzzer ignores options with two dashes.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "tests/fuzz/targets.h"

namespace {

notspot::fuzz::Target chosen_target = nullptr;

}  // namespace

// NOLINTBEGIN: libFuzzer fixes these names and signatures.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (const char* argument : std::span{*argv, static_cast<std::size_t>(*argc)})
    for (const auto& [name, target] : notspot::fuzz::targets())
      if (argument == "--target=" + name) chosen_target = target;
  if (chosen_target) return 0;
  std::fputs("give --target=NAME, the name of a folder in tests/fuzz/inputs\n", stderr);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  notspot::fuzz::feed(chosen_target, {data, data + size});
  return 0;
}
// NOLINTEND
