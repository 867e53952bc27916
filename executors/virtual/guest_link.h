// What passes between a worker and the copy of this program that runs in its guest.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "base/system/descriptor.h"
#include "history/event.h"

namespace notspot {

// The descriptors with which the guest kernel starts. It offers the first three as character
// devices, and the others are reached through hostfs.
enum GuestDescriptor {
  guest_console = 2,
  guest_orders = 3,
  guest_reports = 4,
  guest_program = 5,
  guest_run_folder = 6,
  guest_files_folder = 7,
};

// In the environment of the guest's first process.
inline constexpr const char* guest_mark = "NOTSPOT_IN_GUEST";

// Messages are CBOR, since neither a secret nor an event need be UTF-8.
using GuestMessage = nlohmann::json;

void append_message(std::string& bytes, const GuestMessage& message);

class MessageReader {
 public:
  explicit MessageReader(const Descriptor& from) : from_{from} {}
  // Waits for it. Empty at the end of the stream.
  std::optional<GuestMessage> next();

 private:
  bool holds(std::size_t size);

  const Descriptor& from_;
  std::string bytes_;
  std::size_t taken_ = 0;
};

// Of the reports, events are arrays. The last report is an object, with `error` if it failed.
GuestMessage event_message(const Event& event);
Event event_in(const GuestMessage& message);

}  // namespace notspot
