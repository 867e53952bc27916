// Two ns-3 applications under test: a sensor that sends each reading over UDP until it is
// acknowledged, and a collector that stores it once.
#include <ns3/inet-socket-address.h>
#include <ns3/packet.h>
#include <ns3/random-variable-stream.h>
#include <ns3/simulator.h>
#include <ns3/socket.h>
#include <ns3/udp-socket-factory.h>
#include <ns3/uinteger.h>

#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "cli/command_line.h"
#include "emulator/application.h"

namespace {

using notspot::Field;

constexpr std::uint16_t collector_port = 5000;

// A reading and its acknowledgement are both just the reading's number.
ns3::Ptr<ns3::Packet> packet_of(std::uint32_t id) {
  return ns3::Create<ns3::Packet>(reinterpret_cast<const std::uint8_t*>(&id), sizeof id);
}

std::uint32_t id_in(const ns3::Packet& packet) {
  std::uint32_t id = 0;
  packet.CopyData(reinterpret_cast<std::uint8_t*>(&id), sizeof id);
  return id;
}

class Sensor : public ns3::Application {
 public:
  static ns3::TypeId GetTypeId() {
    static const ns3::TypeId type =
        ns3::TypeId{"Sensor"}
            .SetParent<ns3::Application>()
            .AddConstructor<Sensor>()
            .AddAttribute("Collector", "Where readings go", ns3::Ipv4AddressValue{},
                          ns3::MakeIpv4AddressAccessor(&Sensor::collector_),
                          ns3::MakeIpv4AddressChecker())
            .AddAttribute("Interval", "The time between readings", ns3::TimeValue{ns3::Seconds(1)},
                          ns3::MakeTimeAccessor(&Sensor::interval_),
                          ns3::MakeTimeChecker(ns3::MilliSeconds(1)))
            .AddAttribute("Cache", "How many readings it can hold", ns3::UintegerValue{1000},
                          ns3::MakeUintegerAccessor(&Sensor::capacity_),
                          ns3::MakeUintegerChecker<std::uint32_t>(1));
    return type;
  }

 private:
  void StartApplication() override {
    socket_ = ns3::Socket::CreateSocket(GetNode(), ns3::UdpSocketFactory::GetTypeId());
    socket_->Connect(ns3::InetSocketAddress{collector_, collector_port});
    socket_->SetRecvCallback(ns3::MakeCallback(&Sensor::receive, this));
    notspot::on_restart(*this, [this](const ns3::Time& down) { power_cycle(down); });
    sample_after(interval_ * ns3::CreateObject<ns3::UniformRandomVariable>()->GetValue());
  }

  void StopApplication() override { next_sample_.Cancel(); }

  // The cache is in memory, and so is lost.
  void power_cycle(const ns3::Time& down) {
    cache_.clear();
    next_sample_.Cancel();
    sample_after(down + interval_);
  }

  void sample_after(const ns3::Time& delay) {
    next_sample_ = ns3::Simulator::Schedule(delay, &Sensor::sample, this);
  }

  void sample() {
    notspot::record(*this, "produced", {Field::integer("id", ++made_)});
    if (cache_.size() < capacity_) cache_.push_back(made_);
    if (++unanswered_ == patience)
      notspot::record(*this, "told-user", {Field::text("state", "offline")});
    socket_->Send(packet_of(cache_.front()));
    sample_after(interval_);
  }

  void receive(ns3::Ptr<ns3::Socket> socket) {
    const std::uint32_t acknowledged = id_in(*socket->Recv());
    if (unanswered_ >= patience)
      notspot::record(*this, "told-user", {Field::text("state", "online")});
    unanswered_ = 0;
    if (cache_.empty() || cache_.front() != acknowledged) return;
    cache_.pop_front();
    if (!cache_.empty()) socket->Send(packet_of(cache_.front()));
  }

  static constexpr int patience = 5;  // In readings.

  ns3::Ipv4Address collector_;
  ns3::Time interval_;
  std::uint32_t capacity_ = 0;
  ns3::Ptr<ns3::Socket> socket_;
  ns3::EventId next_sample_;
  std::deque<std::uint32_t> cache_;
  std::uint32_t made_ = 0;
  int unanswered_ = 0;
};

class Collector : public ns3::Application {
 public:
  static ns3::TypeId GetTypeId() {
    static const ns3::TypeId type =
        ns3::TypeId{"Collector"}.SetParent<ns3::Application>().AddConstructor<Collector>();
    return type;
  }

 private:
  void StartApplication() override {
    socket_ = ns3::Socket::CreateSocket(GetNode(), ns3::UdpSocketFactory::GetTypeId());
    socket_->Bind(ns3::InetSocketAddress{ns3::Ipv4Address::GetAny(), collector_port});
    socket_->SetRecvCallback(ns3::MakeCallback(&Collector::receive, this));
  }

  void receive(ns3::Ptr<ns3::Socket> socket) {
    ns3::Address sender;
    const std::uint32_t id = id_in(*socket->RecvFrom(sender));
    const std::string source =
        notspot::device_at(ns3::InetSocketAddress::ConvertFrom(sender).GetIpv4());
    if (id > latest_[source]) {
      latest_[source] = id;
      notspot::record(*this, "stored", {Field::text("source", source), Field::integer("id", id)});
    }
    socket->SendTo(packet_of(id), 0, sender);
  }

  ns3::Ptr<ns3::Socket> socket_;
  std::map<std::string, std::uint32_t> latest_;
};

NS_OBJECT_ENSURE_REGISTERED(Sensor);
NS_OBJECT_ENSURE_REGISTERED(Collector);

}  // namespace

int main(int argc, char** argv) { return notspot::run_command_line(argc, argv); }
