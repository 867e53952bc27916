#include "model/titan_config.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>

#include "base/system/files.h"
#include "base/text/text.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_config_files = 500;
constexpr std::size_t most_config_bytes = std::size_t{64} << 20;

// Titan reads a file of [ORDERED_INCLUDE] in its place, and one of [INCLUDE] once, after the rest.
enum class ConfigSection { kept, of_harness, include, ordered_include };

constexpr std::array<std::pair<std::string_view, ConfigSection>, 12> config_sections{{
    {"INCLUDE", ConfigSection::include},
    {"ORDERED_INCLUDE", ConfigSection::ordered_include},
    {"EXECUTE", ConfigSection::of_harness},
    {"LOGGING", ConfigSection::of_harness},
    {"MAIN_CONTROLLER", ConfigSection::of_harness},
    {"COMPONENTS", ConfigSection::kept},
    {"DEFINE", ConfigSection::kept},
    {"EXTERNAL_COMMANDS", ConfigSection::kept},
    {"GROUPS", ConfigSection::kept},
    {"MODULE_PARAMETERS", ConfigSection::kept},
    {"PROFILER", ConfigSection::kept},
    {"TESTPORT_PARAMETERS", ConfigSection::kept},
}};

// Cuts the text where that decides on sections: a heading counts in no comment and in no string.
class ConfigScanner {
 public:
  enum class Kind { blank, heading, string, unclosed, other };

  explicit ConfigScanner(std::string_view text) : text_{text} {}

  bool next() {
    offset += piece.size();
    const std::string_view rest = text_.substr(offset);
    if (rest.empty()) return false;
    const std::size_t length = measure(rest);
    if (length == std::string_view::npos) kind = Kind::unclosed;
    piece = rest.substr(0, length);
    return true;
  }

  std::string only_line_ends() const {
    std::string ends{piece};
    std::erase_if(ends, [](char c) { return c != '\n'; });
    return ends;
  }

  ConfigSection section = ConfigSection::kept;
  Kind kind = Kind::blank;
  std::string_view piece;
  std::size_t offset = 0;

 private:
  std::size_t measure(std::string_view rest) {
    constexpr std::size_t none = std::string_view::npos;
    kind = Kind::blank;
    if (std::isspace(static_cast<unsigned char>(rest[0]))) return 1;
    if (rest[0] == '#' || rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
    if (rest.starts_with("/*")) return rest.find("*/", 2) == none ? none : rest.find("*/", 2) + 2;
    kind = Kind::string;
    if (rest[0] == '"') {
      for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == '\\' || rest.substr(at).starts_with("\"\""))
          ++at;
        else if (rest[at] == '"')
          return at + 1;
      }
      return none;
    }
    kind = Kind::other;
    // Between a macro's braces, \" opens no string.
    if (rest[0] != '[') return rest.starts_with("\\\"") ? 2 : 1;
    const std::size_t close = rest.find_first_of("[]\n", 1);
    if (close == none || rest[close] != ']') return 1;
    const auto* known = std::ranges::find(config_sections, trimmed(rest.substr(1, close - 1)),
                                          &std::pair<std::string_view, ConfigSection>::first);
    if (known == config_sections.end()) return 1;
    kind = Kind::heading;
    section = known->second;
    return close + 1;
  }

  std::string_view text_;
};

std::string name_in_quotes(std::string_view quoted) {
  std::string name;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    const std::string_view pair = quoted.substr(at, 2);
    if (pair == "\"\"" || pair == "\\\"" || pair == "\\\\" || pair == "\\'") ++at;
    name += quoted[at];
  }
  return name;
}

// Titan's messages show it, so it keeps what it can of the original's.
std::string name_of_copy(std::size_t number, const fs::path& original) {
  std::string name = original.filename().string().substr(0, 100);
  std::ranges::replace_if(
      name, [](unsigned char c) { return !std::isalnum(c) && c != '.' && c != '-'; }, '_');
  return fmt::format("notspot-{}-{}", number, name);
}

class ConfigReader {
 public:
  using Place = std::function<fs::path(const fs::path&)>;

  explicit ConfigReader(const Place& place) : place_{place} {}

  TitanConfig read(const Located<std::string>& name) {
    // All on one line, since Titan counts an included file's lines on from there.
    config_.text = "[ORDERED_INCLUDE]";
    wait_in_line(fs::path{name.value}.lexically_normal(), name.where);
    // The line grows as its files are read.
    for (std::size_t turn = 0; turn != line_.size();) {
      const Located<fs::path> file = line_[turn++];
      config_.text += fmt::format(" \"{}\"", copy_of(file.value, file.where));
    }
    return std::move(config_);
  }

 private:
  void wait_in_line(const fs::path& name, const Location& where) {
    if (in_line_.insert(name).second) line_.push_back({name, where});
    if (line_.size() > most_config_files) refuse_size(where);
  }

  [[noreturn]] static void refuse_size(const Location& where) {
    throw InputError{where, fmt::format("the configuration is over the limit of {} files or {} MiB",
                                        most_config_files, most_config_bytes >> 20)};
  }

  std::string copy_of(const fs::path& name, const Location& where) {
    const std::string shown = printable(name.string());
    if (open_.contains(name))
      throw InputError{where, fmt::format("'{}' includes itself", shown),
                       "under [INCLUDE] a file is read only once"};
    if (const auto known = copies_.find(name); known != copies_.end()) return known->second;
    const fs::path file = place_(name);
    if (std::error_code unknown; !is_regular_file(file, unknown))
      throw InputError{where, fmt::format("there is no file '{}'", shown),
                       "an included file is relative to the one that names it"};
    const std::string text = read_text_file(file);
    bytes_ += text.size();
    const std::size_t index = config_.files.size();
    if (index == most_config_files || bytes_ > most_config_bytes) refuse_size(where);

    config_.files.push_back({name, copies_[name] = name_of_copy(index + 1, name)});
    open_.insert(name);
    std::string copied = rewritten(text, name, file);
    open_.erase(name);
    config_.files[index].text = std::move(copied);
    return copies_[name];
  }

  std::string rewritten(const std::string& text, const fs::path& name, const fs::path& file) {
    using Kind = ConfigScanner::Kind;
    std::string out;
    Location where{file, 1, 1};
    for (ConfigScanner scanner{text}; scanner.next(); move_past(where, scanner.piece)) {
      if (scanner.kind == Kind::unclosed)
        throw InputError{where, scanner.piece[0] == '"' ? "this string is never closed"
                                                        : "this comment is never closed"};
      const bool ordered = scanner.section == ConfigSection::ordered_include;
      const bool includes = ordered || scanner.section == ConfigSection::include;
      if (includes && scanner.kind == Kind::other)
        throw InputError{where, "only the names of files can stand in this section",
                         "put each in straight double quotes; Titan expands no macro there"};
      if (includes && scanner.kind == Kind::string) {
        const fs::path included =
            (name.parent_path() / name_in_quotes(scanner.piece)).lexically_normal();
        if (ordered)
          out += fmt::format("\"{}\" ", copy_of(included, where));
        else
          wait_in_line(included, where);
        out += scanner.only_line_ends();
      } else if (ordered || scanner.section == ConfigSection::kept) {
        out += scanner.piece;
      } else {
        out += scanner.only_line_ends();
      }
    }
    return out + "\n";  // Titan knows no comment that ends with the file.
  }

  static void move_past(Location& where, std::string_view piece) {
    for (const char c : piece) {
      where.line += c == '\n';
      where.column = c == '\n' ? 1 : where.column + ((c & 0xc0) != 0x80);
    }
  }

  const Place& place_;
  TitanConfig config_;
  std::vector<Located<fs::path>> line_;  // The given file, and those of [INCLUDE].
  std::set<fs::path> in_line_;
  std::set<fs::path> open_;
  std::map<fs::path, std::string> copies_;
  std::size_t bytes_ = 0;
};

}  // namespace

TitanConfig read_titan_config(const Located<std::string>& name,
                              const std::function<fs::path(const fs::path&)>& place) {
  return ConfigReader{place}.read(name);
}

std::vector<std::string> included_by_titan_config(const fs::path& folder, const std::string& name) {
  try {
    const TitanConfig config =
        read_titan_config({name}, [&](const fs::path& file) { return folder / file; });
    std::vector<std::string> names;
    for (std::size_t i = 1; i < config.files.size(); ++i) names.push_back(config.files[i].name);
    return names;
  } catch (const InputError&) {
    return {};
  }
}

std::string without_harness_sections(std::string_view text) {
  std::string out;
  for (ConfigScanner scanner{text}; scanner.next();)
    if (scanner.section == ConfigSection::of_harness)
      out += scanner.only_line_ends();
    else
      out += scanner.piece;
  return out + "\n";
}

}  // namespace notspot
