// The least that a trial can cost: ns-3 alone sends the same packets over the same outages, with
// no scenario, no events, no checks and no log. bench/speed.py sets notspot against it.
//
// Usage: bare_trial plain|wifi|fading RUNS END [DOWN UP]...      Times are in seconds.
// Prints the readings that were delivered and the packets on the server's wire, in the last run.
#include <ns3/config.h>
#include <ns3/constant-position-mobility-model.h>
#include <ns3/error-model.h>
#include <ns3/internet-stack-helper.h>
#include <ns3/ipv4-static-routing-helper.h>
#include <ns3/point-to-point-helper.h>
#include <ns3/pointer.h>
#include <ns3/propagation-delay-model.h>
#include <ns3/propagation-loss-model.h>
#include <ns3/simulator.h>
#include <ns3/ssid.h>
#include <ns3/string.h>
#include <ns3/tcp-socket-factory.h>
#include <ns3/yans-wifi-channel.h>
#include <ns3/yans-wifi-helper.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace {

using ns3::Ptr;
using ns3::Seconds;
using ns3::Simulator;
using ns3::Socket;
using SocketHandler = ns3::Callback<void, Ptr<Socket>>;

// As the built-in software has them.
constexpr double warm_up = 10;
constexpr double keep_alive = 15;
constexpr double connect_timeout = 5;
constexpr double work_per_message = 0.0005;
constexpr std::uint32_t window = 20;
constexpr std::uint32_t message_size = 32;
constexpr std::uint32_t answer_size = 4;
constexpr std::uint32_t greetings = 2;  // CONNECT, and the status.
constexpr std::uint16_t port = 1883;

void send(const Ptr<Socket>& socket, std::uint32_t size) {
  socket->Send(ns3::Create<ns3::Packet>(size));
}

// Takes whole pieces off the socket, and returns how many.
std::uint32_t take(const Ptr<Socket>& socket, std::uint32_t piece) {
  const std::uint32_t count = socket->GetRxAvailable() / piece;
  if (count > 0) socket->Recv(count * piece, 0);
  return count;
}

Ptr<Socket> tcp_socket(const Ptr<ns3::Node>& node) {
  return Socket::CreateSocket(node, ns3::TcpSocketFactory::GetTypeId());
}

void serve(const Ptr<ns3::Node>& node) {
  const SocketHandler answer{[busy_until = ns3::Time{}](const Ptr<Socket>& socket) mutable {
    for (std::uint32_t n = take(socket, message_size); n > 0; --n) {
      if (const ns3::Time wait = busy_until - Simulator::Now(); wait.IsStrictlyPositive())
        Simulator::Schedule(wait, send, socket, answer_size);
      else
        send(socket, answer_size);
      busy_until = std::max(busy_until, Simulator::Now()) + Seconds(work_per_message);
    }
  }};
  const Ptr<Socket> listener = tcp_socket(node);
  listener->Bind(ns3::InetSocketAddress{ns3::Ipv4Address::GetAny(), port});
  listener->Listen();
  listener->SetAcceptCallback({}, ns3::Callback<void, Ptr<Socket>, const ns3::Address&>{
                                      [answer](const Ptr<Socket>& socket, const ns3::Address&) {
                                        socket->SetRecvCallback(answer);
                                      }});
}

// A reading a second, each acknowledged. It reconnects when the answers stop, and sends the rest.
class Sensor {
 public:
  Sensor(const Ptr<ns3::Node>& node, ns3::Ipv4Address server) : node_{node}, server_{server} {
    Simulator::ScheduleNow(&Sensor::connect, this);
    Simulator::Schedule(Seconds(warm_up + 0.5), &Sensor::sample, this);
    Simulator::Schedule(Seconds(keep_alive + 0.55), &Sensor::ping, this);
  }

  std::uint32_t delivered = 0;

 private:
  void sample() {
    Simulator::Schedule(Seconds(1), &Sensor::sample, this);
    ++made_;
    send_pending();
    if (connected_ && Simulator::Now() - heard_ > Seconds(2 * keep_alive)) give_up();
  }

  void ping() {
    Simulator::Schedule(Seconds(keep_alive), &Sensor::ping, this);
    if (!connected_) return;
    ++unanswered_;
    send(socket_, message_size);
  }

  void connect() {
    socket_ = tcp_socket(node_);
    socket_->SetConnectCallback(SocketHandler{[this](const Ptr<Socket>&) { greet(); }}, {});
    socket_->SetRecvCallback(SocketHandler{[this](const Ptr<Socket>&) { receive(); }});
    socket_->Connect(ns3::InetSocketAddress{server_, port});
    timeout_ = Simulator::Schedule(Seconds(connect_timeout), &Sensor::give_up, this);
  }

  void greet() {
    timeout_.Cancel();
    connected_ = true;
    pause_ = 1;
    heard_ = Simulator::Now();
    for (unanswered_ = 0; unanswered_ < greetings; ++unanswered_) send(socket_, message_size);
  }

  void receive() {
    heard_ = Simulator::Now();
    for (std::uint32_t n = take(socket_, answer_size); n > 0; --n) {
      if (unanswered_ > 0)
        --unanswered_;
      else
        ++delivered;
      send_pending();
    }
  }

  void send_pending() {
    for (; connected_ && sent_ < std::min(made_, delivered + window); ++sent_)
      send(socket_, message_size);
  }

  void give_up() {
    socket_->SetConnectCallback({}, {});
    socket_->SetRecvCallback({});
    socket_->Close();
    if (!std::exchange(connected_, false)) pause_ = std::min(2 * pause_, 8.0);
    sent_ = delivered;
    Simulator::Schedule(Seconds(pause_), &Sensor::connect, this);
  }

  Ptr<ns3::Node> node_;
  ns3::Ipv4Address server_;
  Ptr<Socket> socket_;
  ns3::EventId timeout_;
  ns3::Time heard_;
  bool connected_ = false;
  double pause_ = 1;
  std::uint32_t made_ = 0;
  std::uint32_t sent_ = 0;
  std::uint32_t unanswered_ = 0;
};

Ptr<ns3::Node> add_node() {
  const auto node = ns3::CreateObject<ns3::Node>();
  node->AggregateObject(ns3::CreateObject<ns3::ConstantPositionMobilityModel>());
  ns3::InternetStackHelper stack;
  stack.SetIpv6StackInstall(false);
  stack.SetRoutingHelper(ns3::Ipv4StaticRoutingHelper{});
  stack.Install(node);
  return node;
}

void add_address(const Ptr<ns3::NetDevice>& device, const char* address, const char* gateway) {
  const auto ipv4 = device->GetNode()->GetObject<ns3::Ipv4>();
  const std::uint32_t interface = ipv4->AddInterface(device);
  ipv4->AddAddress(interface, {address, "/24"});
  ipv4->SetUp(interface);
  if (gateway)
    ns3::Ipv4StaticRoutingHelper{}.GetStaticRouting(ipv4)->SetDefaultRoute(gateway, interface);
}

using LinkSwitch = std::function<void(bool up)>;

LinkSwitch cut_wire(const ns3::NetDeviceContainer& wire) {
  struct LoseAll : ns3::ErrorModel {
    bool DoCorrupt(Ptr<ns3::Packet>) override { return IsEnabled(); }
    void DoReset() override {}
  };
  const auto cut = ns3::CreateObject<LoseAll>();
  cut->Disable();
  for (const int end : {0, 1})
    wire.Get(end)->SetAttribute("ReceiveErrorModel", ns3::PointerValue{cut});
  return [cut](bool up) { up ? cut->Disable() : cut->Enable(); };
}

LinkSwitch add_wifi(const Ptr<ns3::Node>& access_point, const Ptr<ns3::Node>& station,
                    bool fading) {
  const auto loss = ns3::CreateObject<ns3::FixedRssLossModel>();
  loss->SetRss(-20);
  if (fading) {
    const auto rayleigh = ns3::CreateObject<ns3::NakagamiPropagationLossModel>();
    rayleigh->SetAttribute("m0", ns3::StringValue{"1"});
    loss->SetNext(rayleigh);
  }
  const auto channel = ns3::CreateObject<ns3::YansWifiChannel>();
  channel->SetPropagationLossModel(loss);
  channel->SetPropagationDelayModel(ns3::CreateObject<ns3::ConstantSpeedPropagationDelayModel>());
  ns3::YansWifiPhyHelper phy;
  phy.SetChannel(channel);
  ns3::WifiHelper wifi;
  wifi.SetStandard(ns3::WIFI_STANDARD_80211g);
  wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager", "DataMode",
                               ns3::StringValue{"ErpOfdmRate12Mbps"}, "ControlMode",
                               ns3::StringValue{"ErpOfdmRate6Mbps"});
  ns3::WifiMacHelper mac;
  mac.SetType("ns3::ApWifiMac", "Ssid", ns3::SsidValue{ns3::Ssid{"notspot"}});
  add_address(wifi.Install(phy, mac, access_point).Get(0), "10.0.2.1", nullptr);
  mac.SetType("ns3::StaWifiMac", "Ssid", ns3::SsidValue{ns3::Ssid{"notspot"}});
  add_address(wifi.Install(phy, mac, station).Get(0), "10.0.2.2", "10.0.2.1");
  return [loss](bool up) { loss->SetRss(up ? -20 : -270); };
}

// `times` holds the end, and then each change of the link.
void run(const std::string& link, const std::vector<double>& times, bool report) {
  const bool wifi = link != "plain";
  const Ptr<ns3::Node> server = add_node();
  const Ptr<ns3::Node> near = add_node();
  const Ptr<ns3::Node> device = wifi ? add_node() : near;
  ns3::PointToPointHelper helper;
  helper.SetDeviceAttribute("DataRate", ns3::StringValue{"10Mbps"});
  helper.SetChannelAttribute("Delay", ns3::StringValue{"10ms"});
  const ns3::NetDeviceContainer wire = helper.Install(server, near);
  add_address(wire.Get(0), "10.0.1.1", "10.0.1.2");
  add_address(wire.Get(1), "10.0.1.2", nullptr);
  const LinkSwitch set_link = wifi ? add_wifi(near, device, link == "fading") : cut_wire(wire);

  std::size_t packets = 0;
  const ns3::Callback<void, Ptr<const ns3::Packet>> count_packet{
      [&](const Ptr<const ns3::Packet>&) { ++packets; }};
  NS_ABORT_IF(report && !wire.Get(0)->TraceConnectWithoutContext("PromiscSniffer", count_packet));
  serve(server);
  Sensor sensor{device, "10.0.1.1"};
  for (std::size_t i = 1; i < times.size(); ++i)
    Simulator::Schedule(Seconds(warm_up + times[i]), [&set_link, i] { set_link(i % 2 == 0); });
  Simulator::Stop(Seconds(warm_up + times[0]));
  Simulator::Run();
  if (report) std::printf("%u %zu\n", sensor.delivered, packets);
  Simulator::Destroy();
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  if (arguments.size() < 3) {
    std::fputs("Usage: bare_trial plain|wifi|fading RUNS END [DOWN UP]...\n", stderr);
    return 2;
  }
  for (const auto& [name, value] : {std::pair{"ns3::TcpSocket::SegmentSize", "1448"},
                                    {"ns3::TcpSocket::ConnTimeout", "1s"},
                                    {"ns3::TcpSocket::DataRetries", "15"},
                                    {"ns3::TcpSocket::DelAckTimeout", "40ms"},
                                    {"ns3::TcpSocketBase::MinRto", "200ms"},
                                    {"ns3::ArpCache::DeadTimeout", "1s"},
                                    {"ns3::ArpCache::PendingQueueSize", "100"}})
    ns3::Config::SetDefault(name, ns3::StringValue{value});
  std::vector<double> times;
  for (std::size_t i = 2; i < arguments.size(); ++i) times.push_back(std::stod(arguments[i]));
  for (int left = std::stoi(arguments[1]); left > 0; --left) run(arguments[0], times, left == 1);
}
