#include "emulator/programs/fast_clock.h"

#include <fmt/core.h>
#include <link.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "base/text/text.h"

namespace notspot {
namespace {

std::filesystem::path find_libfaketime() {
  std::vector<std::filesystem::path> folders{"/usr/local/lib", "/usr/lib", "/usr/lib64"};
  for (const auto& entry : std::filesystem::directory_iterator{"/usr/lib"})
    if (entry.path().string().ends_with("-linux-gnu")) folders.push_back(entry.path());
  for (const std::filesystem::path& folder : folders)
    if (auto file = folder / "faketime/libfaketimeMT.so.1"; exists(file)) return file;
  throw std::runtime_error{"'speed' needs libfaketime: install the package libfaketime"};
}

template <class Record>
Record record_at(std::ifstream& file, std::uint64_t offset) {
  Record record{};
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

bool has_loader(std::ifstream& file, const ElfW(Ehdr) & header) {
  for (std::size_t i = 0; i < header.e_phnum; ++i)
    if (record_at<ElfW(Phdr)>(file, header.e_phoff + i * header.e_phentsize).p_type == PT_INTERP)
      return true;
  return false;
}

bool has_go_section(std::ifstream& file, const ElfW(Ehdr) & header) {
  const auto section = [&](std::size_t i) {
    return record_at<ElfW(Shdr)>(file, header.e_shoff + i * header.e_shentsize);
  };
  const std::uint64_t names = section(header.e_shstrndx).sh_offset;
  for (std::size_t i = 0; i < header.e_shnum && file; ++i) {
    std::string name;
    std::getline(file.seekg(static_cast<std::streamoff>(names + section(i).sh_name)), name, '\0');
    if (name == ".go.buildinfo" || name == ".note.go.buildid" || name == ".gopclntab") return true;
  }
  return false;
}

std::optional<std::string> why_binary_ignores_clock(const std::filesystem::path& executable) {
  std::ifstream file{executable, std::ios::binary};
  const auto header = record_at<ElfW(Ehdr)>(file, 0);
  if (!file || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return std::nullopt;
  if (header.e_ident[EI_CLASS] != (sizeof(void*) == 8 ? ELFCLASS64 : ELFCLASS32))
    return "is built for another word size";
  const bool dynamic = has_loader(file, header);
  if (has_go_section(file, header)) return "is written in Go";
  if (!dynamic) return "is statically linked";
  return std::nullopt;
}

std::optional<std::string> why_process_ignores_clock(const ProcessInfo& process) {
  if (auto reason = why_binary_ignores_clock(process.folder / "exe")) return reason;
  std::ifstream maps{process.folder / "maps"};
  bool readable = false;
  for (std::string line; std::getline(maps, line); readable = true)
    if (line.find("libfaketime") != std::string::npos) return std::nullopt;
  return readable ? std::optional{"was started without libfaketime"} : std::nullopt;
}

}  // namespace

void add_fast_clock(Variables& variables, double speed) {
  std::string& preloaded = variables["LD_PRELOAD"];
  preloaded += (preloaded.empty() ? "" : ":") + find_libfaketime().string();
  variables["FAKETIME"] = fmt::format("+0 x{}", speed);
}

std::optional<std::string> why_clock_is_ignored(const std::filesystem::path& executable) {
  std::string start(256, '\0');
  std::ifstream{executable}.read(start.data(), static_cast<std::streamsize>(start.size()));
  if (!start.starts_with("#!")) return why_binary_ignores_clock(executable);
  std::string interpreter;
  std::istringstream{start.substr(2)} >> interpreter;
  const auto reason = why_binary_ignores_clock(interpreter);
  return reason ? std::optional{"is run by " + interpreter + ", which " + *reason} : std::nullopt;
}

// A process that has only just started has not loaded its libraries, so it must be seen twice.
std::optional<std::string> ClockInspector::inspect(const ProcessTable& processes) {
  std::set<int> suspects;
  for (const ProcessInfo& process : processes.list()) {
    const std::optional<std::string> reason = why_process_ignores_clock(process);
    if (!reason) continue;
    if (suspects_.contains(process.pid) && !process.busy)
      return fmt::format("'{}' {}", printable(process.name), *reason);
    suspects.insert(process.pid);
  }
  suspects_ = std::move(suspects);
  return std::nullopt;
}

}  // namespace notspot
