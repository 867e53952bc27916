#include "emulator/programs/sandbox/interface.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <sys/ioctl.h>

#include <linux/ethtool.h>
#include <linux/sockios.h>

#include <algorithm>
#include <cstring>

#include "emulator/programs/sandbox/plan.h"
#include "emulator/programs/sandbox/routing_request.h"

namespace notspot {
namespace {

ifreq request_about_near_end() {
  ifreq request{};
  std::strncpy(request.ifr_name, sandbox_near_end, IFNAMSIZ - 1);
  return request;
}

}  // namespace

Descriptor open_routing_socket() {
  return Descriptor{succeeded(socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE),
                              "open a routing socket")};
}

SandboxInterface::SandboxInterface(Descriptor routing_socket, double speed, std::uint32_t address)
    : socket_{std::move(routing_socket)}, speed_{speed}, address_{address} {}

void SandboxInterface::configure(std::uint32_t address, std::uint32_t gateway) {
  unconfigure();
  address_ = address;
  change_address(RTM_NEWADDR);
  change_default_route(RTM_NEWROUTE, gateway);
}

// The route would go with the address, but the kernel would not announce that.
void SandboxInterface::unconfigure() {
  if (address_ == 0) return;
  change_default_route(RTM_DELROUTE, 0);
  change_address(RTM_DELADDR);
  address_ = 0;
}

// Asking is enough.
void SandboxInterface::settle() {
  ethtool_value carrier{.cmd = ETHTOOL_GLINK, .data = 0};
  ifreq request = request_about_near_end();
  request.ifr_data = reinterpret_cast<char*>(&carrier);
  succeeded(ioctl(socket_.get(), SIOCETHTOOL, &request), "ask for the carrier of eth0");
}

void SandboxInterface::change_address(std::uint16_t type) const {
  ifreq found = request_about_near_end();
  succeeded(ioctl(socket_.get(), SIOCGIFINDEX, &found), "find eth0");
  RoutingRequest request{type};
  request.append(ifaddrmsg{.ifa_family = AF_INET,
                           .ifa_prefixlen = 30,
                           .ifa_index = static_cast<unsigned>(found.ifr_ifindex)});
  mnl_attr_put_u32(request.header(), IFA_LOCAL, htonl(address_));
  request.submit(socket_, "change the address of eth0");
}

void SandboxInterface::change_default_route(std::uint16_t type, std::uint32_t gateway) const {
  RoutingRequest request{type};
  nlmsghdr* header = request.header();
  request.append(rtmsg{.rtm_family = AF_INET,
                       .rtm_table = RT_TABLE_MAIN,
                       .rtm_protocol = RTPROT_BOOT,
                       .rtm_type = RTN_UNICAST});
  if (type == RTM_NEWROUTE) mnl_attr_put_u32(header, RTA_GATEWAY, htonl(gateway));
  if (type == RTM_NEWROUTE && speed_ > 1) {
    nlattr* metrics = mnl_attr_nest_start(header, RTA_METRICS);
    mnl_attr_put_u32(header, RTAX_LOCK, 1U << RTAX_RTO_MIN);
    mnl_attr_put_u32(header, RTAX_RTO_MIN, std::max(1U, static_cast<unsigned>(200 / speed_)));
    mnl_attr_put_u32(header, RTAX_QUICKACK, 1);
    mnl_attr_nest_end(header, metrics);
  }
  request.submit(socket_, "change the default route");
}

}  // namespace notspot
