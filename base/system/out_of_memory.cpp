#include "base/system/out_of_memory.h"

#include <cstdio>
#include <cstdlib>
#include <exception>

namespace notspot {

void report_running_out_of_memory(int status) {
  static const int exit_status = status;
  static const std::terminate_handler usual = std::get_terminate();
  std::set_new_handler([] { throw OutOfMemory{}; });
  std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::bad_alloc&) {
      std::fprintf(stderr, "notspot: error: %s\n", OutOfMemory{}.what());
      std::_Exit(exit_status);
    } catch (...) {
      usual();
    }
    usual();
  });
}

}  // namespace notspot
