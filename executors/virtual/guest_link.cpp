#include "executors/virtual/guest_link.h"

#include <array>
#include <cstdint>
#include <cstring>

namespace notspot {

void append_message(std::string& bytes, const GuestMessage& message) {
  std::string body;
  GuestMessage::to_cbor(message, body);
  const auto size = static_cast<std::uint32_t>(body.size());
  bytes.append(reinterpret_cast<const char*>(&size), sizeof size).append(body);
}

bool MessageReader::holds(std::size_t size) {
  while (bytes_.size() - taken_ < size) {
    bytes_.erase(0, std::exchange(taken_, 0));
    std::array<char, 1 << 16> buffer;
    const ssize_t got = TEMP_FAILURE_RETRY(read(from_.get(), buffer.data(), buffer.size()));
    if (got <= 0) return false;
    bytes_.append(buffer.data(), got);
  }
  return true;
}

std::optional<GuestMessage> MessageReader::next() {
  std::uint32_t size = 0;
  if (!holds(sizeof size)) return std::nullopt;
  std::memcpy(&size, bytes_.data() + taken_, sizeof size);
  if (!holds(sizeof size + size)) return std::nullopt;
  const char* body = bytes_.data() + taken_ + sizeof size;
  taken_ += sizeof size + size;
  return GuestMessage::from_cbor(body, body + size);
}

GuestMessage event_message(const Event& event) {
  GuestMessage message = GuestMessage::array({event.t.count(), event.device, event.kind});
  for (const Field& field : event.fields)
    message.push_back(GuestMessage::array({field.name, field.value, field.is_text}));
  return message;
}

Event event_in(const GuestMessage& message) {
  const auto text = [](const GuestMessage& list, std::size_t at) {
    return list.at(at).get<std::string>();
  };
  Event event{Duration{message.at(0).get<std::int64_t>()}, text(message, 1), text(message, 2), {}};
  for (std::size_t at = 3; at < message.size(); ++at) {
    const GuestMessage& field = message[at];
    event.fields.push_back({text(field, 0), text(field, 1), field.at(2).get<bool>()});
  }
  return event;
}

}  // namespace notspot
