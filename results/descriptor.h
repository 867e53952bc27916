#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace notspot {

// An open file, closed with the object.
class Descriptor {
 public:
  Descriptor() = default;
  // Takes what a system call returned. Throws std::system_error, with `failure`, if it failed.
  Descriptor(int number, const std::string& failure) : number_{number} {
    if (number < 0) throw std::system_error{errno, std::generic_category(), failure};
  }
  Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }

 private:
  int number_ = -1;
};

}  // namespace notspot
