// Expected bytes are worked out by hand from the MQTT 3.1.1 standard.
#include <catch2/catch.hpp>

#include "emulator/mqtt/packet.h"

namespace notspot::mqtt {
namespace {

using namespace std::string_literals;

const std::vector<std::pair<Packet, std::string>> samples{
    {Connect{"id", false, 10, Message{"w", "x", 1, true}},
     "\x10\x14\0\4MQTT\4\x2c\0\x0a\0\2id\0\1w\0\1x"s},
    {Connect{"", true, 300}, "\x10\x0c\0\4MQTT\4\2\1\x2c\0\0"s},
    {ConnAck{true, 0}, "\x20\2\1\0"s},
    {Publish{{"a/b", "hi", 1}, 10, true}, "\x3a\x09\0\3a/b\0\x0ahi"s},
    {Publish{{"t", std::string(318, 'x'), 0, true}}, "\x31\xc1\2\0\1t"s + std::string(318, 'x')},
    {PubAck{258}, "\x40\2\1\2"s},
    {Subscribe{10, {{"a/b", 1}}}, "\x82\x08\0\x0a\0\3a/b\1"s},
    {SubAck{10, {1}}, "\x90\3\0\x0a\1"s},
    {PingReq{}, "\xc0\0"s},
    {PingResp{}, "\xd0\0"s},
    {Disconnect{}, "\xe0\0"s}};

TEST_CASE("MQTT packets have the standard's bytes") {
  for (const auto& [packet, bytes] : samples) CHECK(encode(packet) == bytes);
}

TEST_CASE("MQTT packets are read however the stream is cut") {
  std::string stream;
  for (const auto& sample : samples) stream += sample.second;
  const std::size_t piece = GENERATE(1, 2, 7, 1000);
  Decoder decoder;
  std::string again;
  for (std::size_t at = 0; at < stream.size(); at += piece) {
    decoder.feed(std::string_view{stream}.substr(at, piece));
    while (const std::optional<Packet> packet = decoder.next()) again += encode(*packet);
  }
  CHECK(again == stream);
}

TEST_CASE("bytes that are not MQTT are refused") {
  Decoder decoder;
  decoder.feed(GENERATE("\x30\xff\xff\xff\xff\1"s, "\x40\1\0"s, "\xf0\0"s, "\x30\2\0\x09"s));
  CHECK_THROWS_AS(decoder.next(), ProtocolError);
}

TEST_CASE("topic filters match as the standard says") {
  CHECK(topic_matches("sport/#", "sport"));
  CHECK(topic_matches("sport/#", "sport/tennis/player1"));
  CHECK(topic_matches("sport/+", "sport/"));
  CHECK(topic_matches("+/+", "/finance"));
  CHECK_FALSE(topic_matches("sport/+", "sport"));
  CHECK_FALSE(topic_matches("sport/+", "sport/tennis/player1"));
  CHECK_FALSE(topic_matches("+", "/finance"));
  CHECK_FALSE(topic_matches("sport", "sports"));
}

}  // namespace
}  // namespace notspot::mqtt
