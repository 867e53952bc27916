// What happens when an allocation fails.
#pragma once

#include <new>

namespace notspot {

// Whoever reports an exception's text reports this one clearly.
struct OutOfMemory : std::bad_alloc {
  const char* what() const noexcept override {
    return "out of memory; allow the process more, or give it a smaller input";
  }
};

// From now on `new` throws OutOfMemory. Where that cannot be caught, as in a destructor or another
// thread, the process prints it and exits with `status`.
void report_running_out_of_memory(int status);

}  // namespace notspot
