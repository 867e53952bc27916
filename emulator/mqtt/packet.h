// The MQTT 3.1.1 packets that the built-in software uses, and their bytes on the wire.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace notspot::mqtt {

inline constexpr std::uint16_t port = 1883;

using PacketId = std::uint16_t;

struct Message {
  std::string topic;
  std::string payload;
  int qos = 0;  // 0 or 1.
  bool retain = false;
};

struct Connect {
  std::string client_id;
  bool clean_session = false;
  std::uint16_t keep_alive_seconds = 0;
  std::optional<Message> will;
};

inline constexpr std::uint8_t server_unavailable = 3;  // A return code.

struct ConnAck {
  bool session_present = false;
  std::uint8_t return_code = 0;
};

struct Publish {
  Message message;
  PacketId id = 0;  // Only at QoS 1.
  bool duplicate = false;
};

struct PubAck {
  PacketId id = 0;
};

struct Subscription {
  std::string filter;
  int qos = 0;
};

struct Subscribe {
  PacketId id = 0;
  std::vector<Subscription> subscriptions;
};

struct SubAck {
  PacketId id = 0;
  std::vector<int> granted_qos;
};

struct PingReq {};
struct PingResp {};
struct Disconnect {};

using Packet = std::variant<Connect, ConnAck, Publish, PubAck, Subscribe, SubAck, PingReq, PingResp,
                            Disconnect>;

struct ProtocolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string encode(const Packet& packet);

// Cuts a byte stream into packets.
class Decoder {
 public:
  void feed(std::string_view bytes);
  // None until a whole packet has arrived. Throws ProtocolError.
  std::optional<Packet> next();

 private:
  std::string buffer_;
  std::size_t consumed_ = 0;
};

// With the wildcards "+" (one level) and "#" (all the rest, even none).
bool topic_matches(std::string_view filter, std::string_view topic);

}  // namespace notspot::mqtt
