// File descriptors that close themselves, and system calls that throw.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace notspot {

// Passes on a system call's result. Throws std::system_error, "cannot `what`", for a negative one.
template <class Result>
Result succeeded(Result result, std::string_view what) {
  if (result >= 0) return result;
  const int cause = errno;
  throw std::system_error{cause, std::generic_category(), "cannot " + std::string{what}};
}

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_{fd} {}
  // Takes what a system call returned. Throws std::system_error, with `failure`, if it failed.
  Descriptor(int fd, const std::string& failure) : fd_{fd} {
    if (fd < 0) throw std::system_error{errno, std::generic_category(), failure};
  }
  Descriptor(Descriptor&& other) noexcept : fd_{other.release()} {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    reset(other.release());
    return *this;
  }
  ~Descriptor() { reset(); }

  explicit operator bool() const { return fd_ >= 0; }
  int get() const { return fd_; }
  // Leads to the open file or folder, even one of another mount namespace.
  std::string path() const { return "/proc/self/fd/" + std::to_string(fd_); }
  int release() { return std::exchange(fd_, -1); }
  void reset(int fd = -1) {
    if (fd_ >= 0) close(fd_);
    fd_ = fd;
  }

  // On failure, errno says why.
  bool write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(fd_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) bytes.remove_prefix(written);
    }
    return true;
  }

 private:
  int fd_ = -1;
};

}  // namespace notspot
