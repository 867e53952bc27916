#include "emulator/ip/portal.h"

#include <fmt/core.h>

#include "base/random.h"
#include "base/text/patterns.h"
#include "emulator/ip/dns.h"
#include "emulator/programs/addresses.h"

namespace notspot {
namespace {

constexpr std::uint32_t longest_portal_page = 1024;

// Empty unless the data begins a request.
std::string portal_page(std::string_view data, std::uint32_t asked, std::uint32_t own) {
  static const RE2 request{R"(^[A-Z]+ (\S+) HTTP/1\.\d\r?\n)", RE2::Latin1};
  std::string target;
  if (!RE2::PartialMatch(piece_of(data), request, &target)) return {};
  const bool signing_in = asked == own && target == "/portal";
  const std::string_view body = signing_in ? "<html><body>Please sign in.</body></html>\n" : "";
  return fmt::format(
      "HTTP/1.1 {}\r\nContent-Type: text/html\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{}",
      signing_in ? "200 OK" : fmt::format("302 Found\r\nLocation: http://{}/portal", dotted(own)),
      body.size(), body);
}

}  // namespace

// It keeps no state. As with a SYN cookie, what a segment acknowledges shows whose it is.
std::optional<IpPacket> answer_as_portal(const IpPacket& packet, std::uint32_t own) {
  const std::optional<TcpSegment> heard = packet.tcp();
  if (!heard) return answer_look_up(packet, [own](const std::string&) { return own; }, {});
  const IpPacket::Flow flow = packet.flow().value();
  const auto cookie =
      static_cast<std::uint32_t>(derive_seed(flow.destination.address, "portal", flow.source.port));
  if (heard->opens())
    return packet.tcp_reply({cookie, heard->sequence + 1, TcpSegment::syn | TcpSegment::ack});

  const std::uint32_t said = heard->acknowledged - cookie - 1;
  const bool wants_answer = heard->next() != heard->sequence && !(heard->flags & TcpSegment::rst);
  if (said > longest_portal_page || !wants_answer) return std::nullopt;
  const std::string page = said > 0 ? "" : portal_page(heard->data, flow.destination.address, own);
  TcpSegment answer{heard->acknowledged, heard->next(), TcpSegment::ack, page};
  if (!page.empty() || (said == 0 && (heard->flags & TcpSegment::fin)))
    answer.flags |= TcpSegment::fin;
  return packet.tcp_reply(answer);
}

}  // namespace notspot
