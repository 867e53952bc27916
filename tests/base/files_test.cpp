#include "base/system/files.h"

#include <catch2/catch.hpp>

#include "base/system/subprocess.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;

TEST_CASE("a text file reads the same however it was saved") {
  const std::string saved = GENERATE("a\n冷\n"s,
                                     "\xef\xbb\xbf"
                                     "a\r\n冷\r\n"s,
                                     "a\r冷\r"s,
                                     "\xff\xfe"
                                     "a\0\r\0\n\0\xb7\x51\n\0"s,
                                     "\xfe\xff\0a\0\n\x51\xb7\0\n"s, "a\0\n\0\xb7\x51\n\0"s);
  const TempDir folder;
  CHECK(read_text_file(folder.write("f", saved)) == "a\n冷\n");
}

TEST_CASE("a file that cannot be read says why") {
  const TempDir folder;
  const auto error_of = [](const fs::path& file, std::size_t limit = default_file_limit) {
    return error_from([&] { read_text_file(file, limit); });
  };
  CHECK_THAT(error_of(folder.write("f", "a\n冷caf\xe9\n")),
             Catch::Contains("f:2:5: error: the byte 0xE9 is not UTF-8"));
  CHECK_THAT(error_of(folder.write("f", "PK\3\4\0\0"s)), Catch::Contains("not text"));
  CHECK_THAT(error_of(folder.write("f",
                                   "\xff\xfe"
                                   "a")),
             Catch::Contains("damaged"));
  CHECK_THAT(error_of(folder.path() / "missing"), Catch::Contains("No such file"));
  CHECK_THAT(error_of(folder.path()), Catch::Contains("Is a directory"));
  CHECK_THAT(error_of(folder.write("f", std::string((1 << 20) + 1, 'x')), 1 << 20),
             Catch::Contains("over the limit of 1 MiB"));
}

TEST_CASE("writing keeps a file's mode and links, and leaves no draft") {
  const TempDir folder;
  const fs::path file = folder.write("file", "old");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("file", folder.path() / "link");
  write_file_atomically(folder.path() / "link", "new");
  CHECK(read_bytes(file) == "new");
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(std::distance(fs::directory_iterator{folder.path()}, {}) == 2);
  CHECK_THROWS_WITH(write_file_atomically(folder.path() / "no/file", ""),
                    Catch::Contains("no/file"));
}

TEST_CASE("a tool gets its words as they are, and is stopped at its limit") {
  CHECK(run_subprocess({"printf", "%s", "$HOME; *"}).out == "$HOME; *");
  const std::string much(1 << 20, 'x');
  CHECK((run_subprocess({"cat"}, {.input = much}).out == much));
  CHECK(run_subprocess({"false"}).status == 1);
  CHECK(run_subprocess({"sleep", "60"}, {.time_limit = std::chrono::milliseconds{20}}).timed_out);
  CHECK_THROWS_AS(run_subprocess({"no-such-tool-anywhere"}), std::system_error);
}

}  // namespace
}  // namespace notspot::testing
