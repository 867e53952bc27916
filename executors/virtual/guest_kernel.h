// Where the guest kernel is.
#pragma once

#include <filesystem>

namespace notspot {

// Throws std::runtime_error, with a hint, if there is none.
std::filesystem::path find_guest_kernel();

}  // namespace notspot
