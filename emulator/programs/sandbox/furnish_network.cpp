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

#include "emulator/programs/sandbox/furnish.h"
#include "emulator/programs/sandbox/interface.h"
#include "emulator/programs/sandbox/routing_request.h"

namespace notspot {
namespace {

void add_veth(const Descriptor& far_namespace) {
  RoutingRequest request{RTM_NEWLINK};
  nlmsghdr* header = request.header();
  // With one neighbour there is nothing to resolve, and no entry to go stale in an outage.
  request.append(ifinfomsg{.ifi_flags = IFF_NOARP, .ifi_change = IFF_NOARP});
  mnl_attr_put_strz(header, IFLA_IFNAME, sandbox_near_end);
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
  request.submit(open_routing_socket(), "make a veth pair (is the kernel's veth module there?)");
}

unsigned scaled(double value, double speed) {
  return std::max(1U, static_cast<unsigned>(value / speed));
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
  control(socket, sandbox_near_end, SIOCETHTOOL, request);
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
  bring_up(near, sandbox_near_end);
  SandboxInterface{open_routing_socket(), plan.speed}.configure(plan.address, plan.gateway);
  return wire;
}

}  // namespace notspot
