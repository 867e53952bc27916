#include "emulator/links/routing.h"

#include <ns3/ipv4-route.h>
#include <ns3/ipv4-static-routing.h>

#include <unordered_map>
#include <utility>

#include "emulator/links/ns3_versions.h"

namespace notspot {
namespace {

class FilteredRouting : public ns3::Ipv4StaticRouting {
 public:
  FilteredRouting(PacketTest admits, RoutingOptions options)
      : admits_{std::move(admits)}, options_{options} {}

  bool RouteInput(ns3::Ptr<const ns3::Packet> payload, const ns3::Ipv4Header& header,
                  ns3::Ptr<const ns3::NetDevice> port,
                  RoutingCallback<UnicastForwardCallback> forward,
                  RoutingCallback<MulticastForwardCallback> spread,
                  RoutingCallback<LocalDeliverCallback> deliver,
                  RoutingCallback<ErrorCallback> refuse) override {
    return !admits_(header, *payload, *port) ||
           Ipv4StaticRouting::RouteInput(payload, header, port, forward, spread, deliver, refuse);
  }

  ns3::Ptr<ns3::Ipv4Route> RouteOutput(ns3::Ptr<ns3::Packet> packet, const ns3::Ipv4Header& header,
                                       ns3::Ptr<ns3::NetDevice> port,
                                       ns3::Socket::SocketErrno& error) override {
    if (port || !options_.remembers)
      return Ipv4StaticRouting::RouteOutput(packet, header, port, error);
    if (const std::uint32_t routes = GetNRoutes(); std::exchange(routes_, routes) != routes)
      found_.clear();
    ns3::Ptr<ns3::Ipv4Route>& route = found_[header.GetDestination().Get()];
    error = ns3::Socket::ERROR_NOTERROR;
    if (!route) route = Ipv4StaticRouting::RouteOutput(packet, header, port, error);
    return route;
  }

  void NotifyRemoveAddress(std::uint32_t interface, ns3::Ipv4InterfaceAddress address) override {
    found_.clear();
    Ipv4StaticRouting::NotifyRemoveAddress(interface, address);
  }

 private:
  void DoDispose() override {
    found_.clear();
    Ipv4StaticRouting::DoDispose();
  }

  PacketTest admits_;
  RoutingOptions options_;
  std::uint32_t routes_ = 0;
  std::unordered_map<std::uint32_t, ns3::Ptr<ns3::Ipv4Route>> found_;  // By destination.
};

class FilteredRoutingHelper : public ns3::Ipv4RoutingHelper {
 public:
  FilteredRoutingHelper(PacketTest admits, RoutingOptions options)
      : admits_{std::move(admits)}, options_{options} {}

  FilteredRoutingHelper* Copy() const override { return new FilteredRoutingHelper{*this}; }
  ns3::Ptr<ns3::Ipv4RoutingProtocol> Create(ns3::Ptr<ns3::Node>) const override {
    return ns3::CreateObject<FilteredRouting>(admits_, options_);
  }

 private:
  PacketTest admits_;
  RoutingOptions options_;
};

}  // namespace

std::unique_ptr<ns3::Ipv4RoutingHelper> make_routing(PacketTest admits, RoutingOptions options) {
  return std::make_unique<FilteredRoutingHelper>(std::move(admits), options);
}

}  // namespace notspot
