// File descriptors that close themselves, and system calls that throw.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

namespace notspot {

// Passes on a system call's result. Throws std::system_error for a negative one.
template <class Result>
Result succeeded(Result result, std::string_view what) {
  if (result >= 0) return result;
  const int cause = errno;
  throw std::system_error{cause, std::generic_category(), "cannot " + std::string{what}};
}

class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_{fd} {}
  Fd(Fd&& other) noexcept : fd_{std::exchange(other.fd_, -1)} {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd() {
    if (fd_ >= 0) close(fd_);
  }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  // Leads to the open file or folder, even one of another mount namespace.
  std::filesystem::path path() const { return "/proc/self/fd/" + std::to_string(fd_); }

 private:
  int fd_ = -1;
};

}  // namespace notspot
