#include "emulator/programs/sandbox/wire.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <linux/if_ether.h>
#include <linux/if_packet.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "emulator/programs/sandbox/plan.h"

namespace notspot {
namespace {

// A ring, because an ordinary user's socket buffer is too small for a backlog sent in one burst.
constexpr unsigned slot_size = 2048;
constexpr unsigned slots = 2048;
constexpr unsigned block_size = 1 << 16;
constexpr unsigned ring_size = slot_size * slots;

sockaddr_ll ipv4_on(int interface) {
  sockaddr_ll address{.sll_family = AF_PACKET,
                      .sll_protocol = htons(ETH_P_IP),
                      .sll_ifindex = interface,
                      .sll_halen = ETH_ALEN};
  std::ranges::copy(sandbox_hardware_address, address.sll_addr);
  return address;
}

}  // namespace

Wire::Wire(Descriptor socket) : socket_{std::move(socket)} {
  constexpr std::string_view what = "set up a packet socket";
  const int fd = socket_.get();
  ifreq request{};
  std::strncpy(request.ifr_name, sandbox_far_end, IFNAMSIZ - 1);
  succeeded(ioctl(fd, SIOCGIFINDEX, &request), what);
  interface_ = request.ifr_ifindex;

  const int version = TPACKET_V2;
  succeeded(setsockopt(fd, SOL_PACKET, PACKET_VERSION, &version, sizeof version), what);
  const tpacket_req ring{block_size, ring_size / block_size, slot_size, slots};
  succeeded(setsockopt(fd, SOL_PACKET, PACKET_RX_RING, &ring, sizeof ring), what);
  const sockaddr_ll address = ipv4_on(interface_);
  succeeded(bind(fd, reinterpret_cast<const sockaddr*>(&address), sizeof address), what);
  void* memory = mmap(nullptr, ring_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  succeeded(memory == MAP_FAILED ? -1 : 0, what);
  // The next sandbox must not inherit this one's.
  madvise(memory, ring_size, MADV_DONTFORK);
  ring_ = static_cast<std::uint8_t*>(memory);
}

Wire::~Wire() { munmap(ring_, ring_size); }

void Wire::receive(const std::function<void(PacketBytes)>& take) {
  for (unsigned taken = 0; taken < slots; ++taken) {
    std::uint8_t* slot = ring_ + next_slot_ * slot_size;
    auto* header = reinterpret_cast<tpacket2_hdr*>(slot);
    const std::atomic_ref status{header->tp_status};
    if (!(status.load(std::memory_order_acquire) & TP_STATUS_USER)) return;
    take({slot + header->tp_net, header->tp_snaplen});
    status.store(TP_STATUS_KERNEL, std::memory_order_release);
    next_slot_ = (next_slot_ + 1) % slots;
  }
}

void Wire::set_carrier(bool on) {
  if (std::exchange(carrier_, on) == on) return;
  constexpr std::string_view what = "change the carrier of eth0";
  ifreq request{};
  std::strncpy(request.ifr_name, sandbox_far_end, IFNAMSIZ - 1);
  succeeded(ioctl(socket_.get(), SIOCGIFFLAGS, &request), what);
  request.ifr_flags =
      static_cast<short>(on ? request.ifr_flags | IFF_UP : request.ifr_flags & ~IFF_UP);
  succeeded(ioctl(socket_.get(), SIOCSIFFLAGS, &request), what);
  // Until it is read, the socket's ENETDOWN would end every wait.
  int error = 0;
  socklen_t size = sizeof error;
  succeeded(getsockopt(socket_.get(), SOL_SOCKET, SO_ERROR, &error, &size), what);
}

void Wire::send(PacketBytes packet) {
  if (!carrier_) return;
  const sockaddr_ll address = ipv4_on(interface_);
  if (sendto(socket_.get(), packet.data(), packet.size(), 0,
             reinterpret_cast<const sockaddr*>(&address), sizeof address) < 0)
    ++dropped_;
}

std::size_t Wire::dropped() {
  tpacket_stats since_last_asked{};
  socklen_t size = sizeof since_last_asked;
  succeeded(getsockopt(socket_.get(), SOL_PACKET, PACKET_STATISTICS, &since_last_asked, &size),
            "count dropped packets");
  return dropped_ += since_last_asked.tp_drops;
}

}  // namespace notspot
