#include "emulator/ip/dns.h"

#include <arpa/nameser.h>

namespace notspot {
namespace {

struct DnsQuestion {
  std::string name;
  std::string_view bytes;  // With its type and class.
};

std::optional<DnsQuestion> question_in(std::string_view query) {
  constexpr std::string_view one{"\0\1", 2};
  constexpr int answer_bit_and_opcode = 0xf8;
  if (query.size() < NS_HFIXEDSZ || (query[2] & answer_bit_and_opcode) || query.substr(4, 2) != one)
    return std::nullopt;
  const std::string_view rest = query.substr(NS_HFIXEDSZ);
  std::string name;
  std::size_t at = 0;
  while (at < rest.size() && rest[at] != 0) {
    const std::size_t length = static_cast<unsigned char>(rest[at]);
    if (length > NS_MAXLABEL) return std::nullopt;
    name.append(rest.substr(at + 1, length)) += '.';
    at += length + 1;
  }
  if (at >= NS_MAXCDNAME || at + 1 + NS_QFIXEDSZ > rest.size()) return std::nullopt;
  return {{canonical_name(std::move(name)), rest.substr(0, at + 1 + NS_QFIXEDSZ)}};
}

}  // namespace

std::string canonical_name(std::string name) {
  if (name.ends_with('.')) name.pop_back();
  for (char& c : name)
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  return name;
}

std::optional<IpPacket> answer_look_up(const IpPacket& packet, const AddressOfName& address_of,
                                       Duration time_to_live) {
  const std::optional<std::string_view> query = packet.udp();
  if (!query || packet.flow().value().destination.port != dns_port) return std::nullopt;
  const std::optional<DnsQuestion> question = question_in(*query);
  if (!question) return std::nullopt;
  constexpr std::string_view type_a_class_in{"\0\1\0\1", 4};
  const std::optional<std::uint32_t> address = address_of(question->name);
  const bool has_record = address && question->bytes.ends_with(type_a_class_in);

  constexpr std::uint32_t recursive_answer = 0x8080;
  const std::uint32_t recursion_desired = ((*query)[2] & 1U) << 8;
  std::string answer{query->substr(0, 2)};
  for (const std::uint32_t word :
       {recursive_answer | recursion_desired | (address ? ns_r_noerror : ns_r_nxdomain), 1U,
        has_record ? 1U : 0U, 0U, 0U})
    append_big_endian(answer, word, 2);
  answer += question->bytes;
  if (has_record) {
    append_big_endian(answer, 0xc000 + NS_HFIXEDSZ, 2);  // Points to the question's name.
    answer += type_a_class_in;
    append_big_endian(answer, static_cast<std::uint32_t>(time_to_live / std::chrono::seconds{1}),
                      4);
    append_big_endian(answer, NS_INADDRSZ, 2);
    append_big_endian(answer, *address, NS_INADDRSZ);
  }
  return packet.udp_reply(answer);
}

}  // namespace notspot
