#include "emulator/mqtt/packet.h"

namespace notspot::mqtt {
namespace {

enum Type : unsigned {
  connect = 1,
  connack = 2,
  publish = 3,
  puback = 4,
  subscribe = 8,
  suback = 9,
  pingreq = 12,
  pingresp = 13,
  disconnect = 14,
};

constexpr std::string_view protocol_name = "MQTT";
constexpr unsigned protocol_level = 4;

// Flags of CONNECT, and of PUBLISH. A quality of service is two bits, at the shift given.
constexpr unsigned clean_session_flag = 0x02, will_flag = 0x04, will_retain_flag = 0x20;
constexpr unsigned retain_flag = 0x01, duplicate_flag = 0x08;
constexpr int will_qos_shift = 3, qos_shift = 1;

class Writer {
 public:
  Writer& byte(unsigned value) {
    body_ += static_cast<char>(value);
    return *this;
  }
  Writer& word(unsigned value) { return byte(value >> 8).byte(value & 0xff); }
  Writer& text(std::string_view value) { return word(value.size()).bytes(value); }
  Writer& bytes(std::string_view value) {
    body_ += value;
    return *this;
  }

  std::string packet(Type type, unsigned flags = 0) const {
    Writer whole;
    whole.byte(type << 4 | flags);
    std::size_t length = body_.size();
    for (; length >= 128; length /= 128) whole.byte(length % 128 | 128);
    return whole.byte(length).bytes(body_).body_;
  }

 private:
  std::string body_;
};

struct Encoder {
  std::string operator()(const Connect& p) const {
    unsigned flags = p.clean_session ? clean_session_flag : 0;
    if (p.will)
      flags |= will_flag | p.will->qos << will_qos_shift | (p.will->retain ? will_retain_flag : 0);
    Writer out;
    out.text(protocol_name)
        .byte(protocol_level)
        .byte(flags)
        .word(p.keep_alive_seconds)
        .text(p.client_id);
    if (p.will) out.text(p.will->topic).text(p.will->payload);
    return out.packet(connect);
  }
  std::string operator()(const ConnAck& p) const {
    return Writer{}.byte(p.session_present ? 1 : 0).byte(p.return_code).packet(connack);
  }
  std::string operator()(const Publish& p) const {
    Writer out;
    out.text(p.message.topic);
    if (p.message.qos > 0) out.word(p.id);
    return out.bytes(p.message.payload)
        .packet(publish, (p.duplicate ? duplicate_flag : 0) | p.message.qos << qos_shift |
                             (p.message.retain ? retain_flag : 0));
  }
  std::string operator()(const PubAck& p) const { return Writer{}.word(p.id).packet(puback); }
  std::string operator()(const Subscribe& p) const {
    constexpr unsigned reserved_flags = 0x02;
    Writer out;
    out.word(p.id);
    for (const Subscription& wanted : p.subscriptions) out.text(wanted.filter).byte(wanted.qos);
    return out.packet(subscribe, reserved_flags);
  }
  std::string operator()(const SubAck& p) const {
    Writer out;
    out.word(p.id);
    for (const int qos : p.granted_qos) out.byte(qos);
    return out.packet(suback);
  }
  std::string operator()(PingReq) const { return Writer{}.packet(pingreq); }
  std::string operator()(PingResp) const { return Writer{}.packet(pingresp); }
  std::string operator()(Disconnect) const { return Writer{}.packet(disconnect); }
};

class Reader {
 public:
  explicit Reader(std::string_view body) : rest_{body} {}

  bool done() const { return rest_.empty(); }
  std::uint8_t byte() { return take(1)[0]; }
  std::uint16_t word() {
    const unsigned high = byte();
    return high << 8 | byte();
  }
  std::string text() { return std::string{take(word())}; }
  std::string rest() { return std::string{take(rest_.size())}; }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw ProtocolError{"an MQTT packet ends early"};
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

int qos_in(unsigned flags, int shift) {
  const int qos = static_cast<int>(flags >> shift & 3);
  if (qos > 1) throw ProtocolError{"MQTT beyond QoS 1 is not spoken here"};
  return qos;
}

Connect decode_connect(Reader in) {
  if (in.text() != protocol_name || in.byte() != protocol_level)
    throw ProtocolError{"not MQTT 3.1.1"};
  const unsigned flags = in.byte();
  Connect packet{.clean_session = (flags & clean_session_flag) != 0,
                 .keep_alive_seconds = in.word()};
  packet.client_id = in.text();
  if ((flags & will_flag) != 0)
    packet.will = Message{in.text(), in.text(), qos_in(flags, will_qos_shift),
                          (flags & will_retain_flag) != 0};
  return packet;
}

Publish decode_publish(unsigned flags, Reader in) {
  Publish packet{
      {.topic = in.text(), .qos = qos_in(flags, qos_shift), .retain = (flags & retain_flag) != 0}};
  packet.duplicate = (flags & duplicate_flag) != 0;
  if (packet.message.qos > 0) packet.id = in.word();
  packet.message.payload = in.rest();
  return packet;
}

Packet decode(unsigned first_byte, Reader in) {
  switch (first_byte >> 4) {
    case connect: return decode_connect(in);
    case connack: return ConnAck{(in.byte() & 1) != 0, in.byte()};
    case publish: return decode_publish(first_byte & 0x0f, in);
    case puback: return PubAck{in.word()};
    case subscribe: {
      Subscribe packet{in.word()};
      while (!in.done()) packet.subscriptions.push_back({in.text(), in.byte()});
      return packet;
    }
    case suback: {
      SubAck packet{in.word()};
      while (!in.done()) packet.granted_qos.push_back(in.byte());
      return packet;
    }
    case pingreq: return PingReq{};
    case pingresp: return PingResp{};
    case disconnect: return Disconnect{};
    default: throw ProtocolError{"an unexpected kind of MQTT packet"};
  }
}

}  // namespace

std::string encode(const Packet& packet) { return std::visit(Encoder{}, packet); }

void Decoder::feed(std::string_view bytes) {
  buffer_.erase(0, consumed_);
  consumed_ = 0;
  buffer_ += bytes;
}

std::optional<Packet> Decoder::next() {
  constexpr std::size_t longest_header = 5;
  const std::string_view bytes = std::string_view{buffer_}.substr(consumed_);
  std::size_t header = 1;
  std::size_t length = 0;
  for (bool more = true; more; ++header) {
    if (header == longest_header) throw ProtocolError{"an MQTT packet's length is malformed"};
    if (header >= bytes.size()) return std::nullopt;
    length |= static_cast<std::size_t>(bytes[header] & 127) << 7 * (header - 1);
    more = (bytes[header] & 128) != 0;
  }
  if (bytes.size() < header + length) return std::nullopt;
  consumed_ += header + length;
  return decode(static_cast<std::uint8_t>(bytes[0]), Reader{bytes.substr(header, length)});
}

bool topic_matches(std::string_view filter, std::string_view topic) {
  while (filter != "#") {
    const std::size_t filter_end = filter.find('/');
    const std::size_t topic_end = topic.find('/');
    const std::string_view level = filter.substr(0, filter_end);
    if (level != "+" && level != topic.substr(0, topic_end)) return false;
    if (filter_end == std::string_view::npos) return topic_end == std::string_view::npos;
    filter.remove_prefix(filter_end + 1);
    if (topic_end == std::string_view::npos) return filter == "#";
    topic.remove_prefix(topic_end + 1);
  }
  return true;
}

}  // namespace notspot::mqtt
