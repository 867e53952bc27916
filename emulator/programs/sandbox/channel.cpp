#include "emulator/programs/sandbox/channel.h"

#include <sys/socket.h>

#include <array>
#include <cassert>
#include <cstring>

namespace notspot {
namespace {

constexpr std::size_t most_descriptors = 4;

// The parts of a message as sendmsg and recvmsg want them.
struct Envelope {
  std::array<int, 3> numbers{};
  std::string text;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(most_descriptors * sizeof(int))> control{};
  std::array<iovec, 2> parts{};

  msghdr header(std::size_t descriptors) {
    parts = {{{numbers.data(), sizeof numbers}, {text.data(), text.size()}}};
    return {.msg_iov = parts.data(),
            .msg_iovlen = parts.size(),
            .msg_control = control.data(),
            .msg_controllen = descriptors == 0 ? 0 : CMSG_SPACE(descriptors * sizeof(int))};
  }
};

}  // namespace

void send_message(const Descriptor& socket, const SandboxMessage& message) {
  assert(message.descriptors.size() <= most_descriptors);
  Envelope envelope{.numbers = {static_cast<int>(message.kind), message.job, message.number}};
  for (const std::string& word : message.words) envelope.text += word + '\0';
  msghdr header = envelope.header(message.descriptors.size());
  if (cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(message.descriptors.size() * sizeof(int));
    for (std::size_t i = 0; i < message.descriptors.size(); ++i) {
      const int fd = message.descriptors[i].get();
      std::memcpy(CMSG_DATA(rights) + i * sizeof fd, &fd, sizeof fd);
    }
  }
  succeeded(TEMP_FAILURE_RETRY(sendmsg(socket.get(), &header, MSG_NOSIGNAL)), "reach a sandbox");
}

std::optional<SandboxMessage> receive_message(const Descriptor& socket) {
  Envelope envelope;
  const ssize_t size = TEMP_FAILURE_RETRY(recv(socket.get(), nullptr, 0, MSG_PEEK | MSG_TRUNC));
  if (size < static_cast<ssize_t>(sizeof envelope.numbers)) return std::nullopt;
  envelope.text.resize(size - sizeof envelope.numbers);
  msghdr header = envelope.header(most_descriptors);
  succeeded(TEMP_FAILURE_RETRY(recvmsg(socket.get(), &header, MSG_CMSG_CLOEXEC)), "hear a sandbox");

  SandboxMessage message{.kind = static_cast<SandboxMessage::Kind>(envelope.numbers[0]),
                         .job = envelope.numbers[1],
                         .number = envelope.numbers[2]};
  for (std::size_t at = 0; at < envelope.text.size(); at += message.words.back().size() + 1)
    message.words.emplace_back(&envelope.text[at]);
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
    for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
      int fd = -1;
      std::memcpy(&fd, CMSG_DATA(rights) + at, sizeof fd);
      message.descriptors.emplace_back(fd);
    }
  }
  if (header.msg_flags & MSG_CTRUNC)
    throw std::system_error{EMFILE, std::generic_category(), "cannot hear a sandbox"};
  return message;
}

}  // namespace notspot
