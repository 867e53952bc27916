// One run of the guest kernel, with a copy of this program as its first process.
#pragma once

#include <cstdint>
#include <filesystem>

#include "base/random.h"
#include "executors/virtual/guest_link.h"
#include "model/program.h"

namespace notspot {

struct GuestPlan {
  std::filesystem::path kernel;
  std::filesystem::path program = "/proc/self/exe";
  std::uint64_t memory = std::uint64_t{256} << 20;
  Duration date{};  // From 1970 UTC.
  Duration patience = GuestSettings{}.patience;
  Seed seed = 0;
  std::filesystem::path folder;  // The only one that it can write to. It may be left out.
  std::filesystem::path files;   // As gather_files laid them out. So may this.
};

// Returns when the guest has carried out `orders` and has gone. Throws std::runtime_error for what
// went wrong in it or with it. If this process is killed, the guest ends too.
void run_guest(const GuestPlan& plan, GuestMessage orders, const EventSink& sink);

// Starts a guest, and a device in it. Throws std::runtime_error, with a hint, if that fails.
void try_guest();
// The same for the kernel alone, which takes a tenth of the time.
void try_guest_kernel();

}  // namespace notspot
