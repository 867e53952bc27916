#include <arpa/inet.h>
#include <fcntl.h>
#include <libmnl/libmnl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>

#include <linux/ethtool.h>
#include <linux/rtnetlink.h>
#include <linux/sockios.h>
#include <linux/veth.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "emulator/programs/sandbox/furnish.h"

namespace notspot {
namespace {

constexpr const char* near_end = "eth0";

// One request to the kernel about the current network namespace.
class RoutingRequest {
 public:
  explicit RoutingRequest(std::uint16_t type) {
    header_->nlmsg_type = type;
    header_->nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK | NLM_F_CREATE | NLM_F_EXCL;
  }

  nlmsghdr* header() { return header_; }

  template <class Body>
  void append(const Body& body) {
    std::memcpy(mnl_nlmsg_put_extra_header(header_, sizeof body), &body, sizeof body);
  }

  void submit(std::string_view what) {
    const std::unique_ptr<mnl_socket, int (*)(mnl_socket*)> kernel{mnl_socket_open(NETLINK_ROUTE),
                                                                   mnl_socket_close};
    succeeded(kernel ? mnl_socket_sendto(kernel.get(), header_, header_->nlmsg_len) : -1, what);
    const ssize_t size =
        succeeded(mnl_socket_recvfrom(kernel.get(), buffer_.data(), buffer_.size()), what);
    succeeded(mnl_cb_run(buffer_.data(), size, 0, 0, nullptr, nullptr), what);
  }

 private:
  alignas(nlmsghdr) std::array<char, 4096> buffer_{};
  nlmsghdr* header_ = mnl_nlmsg_put_header(buffer_.data());
};

void add_veth(const Descriptor& far_namespace) {
  RoutingRequest request{RTM_NEWLINK};
  nlmsghdr* header = request.header();
  // With one neighbour there is nothing to resolve, and no entry to go stale in an outage.
  request.append(ifinfomsg{.ifi_flags = IFF_NOARP, .ifi_change = IFF_NOARP});
  mnl_attr_put_strz(header, IFLA_IFNAME, near_end);
  mnl_attr_put(header, IFLA_ADDRESS, sandbox_hardware_address.size(),
               sandbox_hardware_address.data());
  nlattr* info = mnl_attr_nest_start(header, IFLA_LINKINFO);
  mnl_attr_put_strz(header, IFLA_INFO_KIND, "veth");
  nlattr* data = mnl_attr_nest_start(header, IFLA_INFO_DATA);
  nlattr* peer = mnl_attr_nest_start(header, VETH_INFO_PEER);
  request.append(ifinfomsg{});
  mnl_attr_put_strz(header, IFLA_IFNAME, sandbox_far_end);
  mnl_attr_put_u32(header, IFLA_NET_NS_FD, far_namespace.get());
  for (nlattr* nest : {peer, data, info}) mnl_attr_nest_end(header, nest);
  request.submit("make a veth pair (is the kernel's veth module there?)");
}

void add_address(std::uint32_t address) {
  RoutingRequest request{RTM_NEWADDR};
  request.append(
      ifaddrmsg{.ifa_family = AF_INET, .ifa_prefixlen = 30, .ifa_index = if_nametoindex(near_end)});
  mnl_attr_put_u32(request.header(), IFA_LOCAL, htonl(address));
  request.submit("give eth0 its address");
}

unsigned scaled(double value, double speed) {
  return std::max(1U, static_cast<unsigned>(value / speed));
}

void add_default_route(const SandboxPlan& plan) {
  RoutingRequest request{RTM_NEWROUTE};
  nlmsghdr* header = request.header();
  request.append(rtmsg{.rtm_family = AF_INET,
                       .rtm_table = RT_TABLE_MAIN,
                       .rtm_protocol = RTPROT_BOOT,
                       .rtm_type = RTN_UNICAST});
  mnl_attr_put_u32(header, RTA_GATEWAY, htonl(plan.gateway));
  if (plan.speed > 1) {
    nlattr* metrics = mnl_attr_nest_start(header, RTA_METRICS);
    mnl_attr_put_u32(header, RTAX_LOCK, 1U << RTAX_RTO_MIN);
    mnl_attr_put_u32(header, RTAX_RTO_MIN, scaled(200, plan.speed));
    mnl_attr_put_u32(header, RTAX_QUICKACK, 1);
    mnl_attr_nest_end(header, metrics);
  }
  request.submit("add the default route");
}

// Acts on the network namespace in which `socket` was opened.
void control(const Descriptor& socket, const char* interface, unsigned long command,
             ifreq& request) {
  std::strncpy(request.ifr_name, interface, IFNAMSIZ - 1);
  succeeded(ioctl(socket.get(), command, &request), std::string{"set up "} + interface);
}

void bring_up(const Descriptor& socket, const char* interface) {
  ifreq request{};
  control(socket, interface, SIOCGIFFLAGS, request);
  request.ifr_flags |= IFF_UP;
  control(socket, interface, SIOCSIFFLAGS, request);
}

// Otherwise frames leave with no checksum, and many segments long.
void stop_offloading(const Descriptor& socket) {
  ethtool_value off{.cmd = ETHTOOL_STXCSUM, .data = 0};
  ifreq request{};
  request.ifr_data = reinterpret_cast<char*>(&off);
  control(socket, near_end, SIOCETHTOOL, request);
}

// These belong to the current network namespace. Not every kernel has them all.
void tune(const std::string& setting, unsigned value) {
  write_setting("/proc/sys/net/" + setting, std::to_string(value));
}

void scale_timers(double speed) {
  tune("ipv4/tcp_keepalive_time", scaled(7200, speed));
  tune("ipv4/tcp_keepalive_intvl", scaled(75, speed));
  tune("ipv4/tcp_fin_timeout", scaled(60, speed));
  tune("ipv4/tcp_rto_max_ms", scaled(120'000, speed));
}

}  // namespace

// The far end gets a namespace of its own, which only the packet socket keeps alive. So programs
// see one interface, and no veth ever exists in the host's namespace.
Descriptor furnish_network(const SandboxPlan& plan) {
  tune("ipv6/conf/default/disable_ipv6", 1);
  const Descriptor far_namespace{
      succeeded(open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC), "open a network namespace")};
  Descriptor wire{
      succeeded(socket(AF_PACKET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "open a packet socket")};

  succeeded(unshare(CLONE_NEWNET), "make a network namespace");
  tune("ipv6/conf/default/disable_ipv6", 1);
  tune("ipv4/ip_unprivileged_port_start", 0);
  // Many a device asks ping whether it is online.
  const std::string group = std::to_string(getegid());
  write_setting("/proc/sys/net/ipv4/ping_group_range", group + " " + group);
  if (plan.speed > 1) scale_timers(plan.speed);
  const Descriptor near{succeeded(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "open a socket")};
  add_veth(far_namespace);
  stop_offloading(near);
  bring_up(wire, sandbox_far_end);
  bring_up(near, "lo");
  bring_up(near, near_end);
  add_address(plan.address);
  add_default_route(plan);
  return wire;
}

}  // namespace notspot
