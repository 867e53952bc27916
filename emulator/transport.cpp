#include "emulator/transport.h"

#include <ns3/inet-socket-address.h>
#include <ns3/node.h>
#include <ns3/packet.h>
#include <ns3/tcp-socket-base.h>
#include <ns3/tcp-socket-factory.h>

#include <map>

#include "emulator/clock.h"
#include "emulator/links/backbone.h"
#include "emulator/network.h"
#include "emulator/programs/addresses.h"

namespace notspot {
namespace {

using SocketPtr = ns3::Ptr<ns3::Socket>;
using SocketCallback = ns3::Callback<void, SocketPtr>;

// What ns-3 keeps to subclasses.
struct SocketAccess : ns3::TcpSocketBase {
  // A listener starts with its peer's window at 0. Where its first packet is a stray reset, ns-3
  // then probes that window, and crashes.
  static void open_peer_window(const SocketPtr& listener) {
    (*ns3::DynamicCast<ns3::TcpSocketBase>(listener)).*& SocketAccess::m_rWnd = UINT16_MAX;
  }

  // There is no SO_LINGER.
  static void reset(const SocketPtr& socket) {
    ((*ns3::DynamicCast<ns3::TcpSocketBase>(socket)).*&SocketAccess::SendRST)();
  }
};

class TcpConnection : public Connection {
 public:
  explicit TcpConnection(const SocketPtr& socket) : socket_{socket} {
    const SocketCallback closed = later([this] { notify(handlers_.closed); });
    socket_->SetConnectCallback(later([this] { notify(handlers_.opened); }), closed);
    socket_->SetCloseCallbacks(closed, closed);
    socket_->SetRecvCallback(later([this] { receive(); }));
    socket_->SetSendCallback(ns3::Callback<void, SocketPtr, std::uint32_t>{
        [room = later([this] { flush(); }), this](const SocketPtr& same, std::uint32_t) {
          if (!unsent_.empty()) room(same);
        }});
  }

  ~TcpConnection() override {
    *alive_ = false;
    socket_->SetSendCallback({});
    // Events that ns-3 has already queued for this moment hold the socket by a bare pointer.
    schedule_at(simulated_now(), [socket = socket_] { SocketAccess::reset(socket); });
  }

  void handle(ConnectionHandlers handlers) override { handlers_ = std::move(handlers); }

  void send(std::string_view bytes) override {
    unsent_ += bytes;
    flush();
  }

 private:
  // ns-3 calls back from the middle of its state machine, where a socket must not be reset.
  SocketCallback later(const std::function<void()>& action) const {
    return SocketCallback{[alive = alive_, action](const SocketPtr&) {
      schedule_at(simulated_now(), [alive, action] {
        if (*alive) action();
      });
    }};
  }

  // Calls a copy, since the handler may destroy us.
  template <class Handler, class... Arguments>
  static void notify(const Handler& handler, const Arguments&... arguments) {
    if (handler) Handler{handler}(arguments...);
  }

  void receive() {
    std::string bytes;
    while (const ns3::Ptr<ns3::Packet> packet = socket_->Recv()) {
      if (packet->GetSize() == 0) break;
      const std::size_t known = bytes.size();
      bytes.resize(known + packet->GetSize());
      packet->CopyData(reinterpret_cast<std::uint8_t*>(bytes.data() + known), packet->GetSize());
    }
    if (!bytes.empty()) notify(handlers_.received, bytes);
  }

  void flush() {
    const auto size = static_cast<std::uint32_t>(
        std::min<std::size_t>(unsent_.size(), socket_->GetTxAvailable()));
    if (size == 0) return;
    const int sent = socket_->Send(reinterpret_cast<const std::uint8_t*>(unsent_.data()), size, 0);
    if (sent > 0) unsent_.erase(0, sent);
  }

  SocketPtr socket_;
  ConnectionHandlers handlers_;
  std::string unsent_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>(true);
};

// An attempt that got no further than the first hop. It fails, or a portal accepts it and is mute.
class InterceptedConnection : public Connection {
 public:
  InterceptedConnection(Access& access, std::uint16_t port) {
    ++access.answered;
    if (access.dialled && access.state != Access::State::no_route) access.dialled(port);
    const bool accepted = access.state == Access::State::portal;
    answer_.start(access.state == Access::State::no_route ? Duration{1} : access.round_trip,
                  [this, accepted] {
                    if (const auto handler = accepted ? handlers_.opened : handlers_.closed)
                      handler();
                  });
  }

  void handle(ConnectionHandlers handlers) override { handlers_ = std::move(handlers); }
  void send(std::string_view /*bytes*/) override {}

 private:
  ConnectionHandlers handlers_;
  Timer answer_;
};

class TcpTransport : public Transport {
 public:
  TcpTransport(const Network& network, DeviceId device, Peers peers)
      : network_{network}, device_{device}, peers_{peers} {}

  std::unique_ptr<Connection> connect(DeviceId to, std::uint16_t port) override {
    if (to == device_ && peers_ == Peers::built_in) {
      auto [ours, theirs] = make_local_connection();
      listeners_.at(port)(std::move(theirs));
      return std::move(ours);
    }
    if (Access& access = network_.access(device_);
        access.state != Access::State::open && access.state != Access::State::gone)
      return std::make_unique<InterceptedConnection>(access, port);
    const SocketPtr socket = make_socket(network_.node(device_));
    auto connection = std::make_unique<TcpConnection>(socket);
    socket->Bind();
    const ns3::Ipv4Address address =
        peers_ == Peers::programs ? ns3::Ipv4Address{program_address(to)} : network_.address(to);
    socket->Connect(ns3::InetSocketAddress{address, port});
    return connection;
  }

  void listen(std::uint16_t port, Accept accept) override {
    const Accept& listener = listeners_[port] = std::move(accept);
    const auto nodes = device_ == network_.hub() ? network_.backbone().fronts()
                                                 : std::vector{network_.node(device_)};
    for (const ns3::Ptr<ns3::Node>& node : nodes) {
      const SocketPtr socket = make_socket(node);
      socket->Bind(ns3::InetSocketAddress{ns3::Ipv4Address::GetAny(), port});
      socket->Listen();
      SocketAccess::open_peer_window(socket);
      socket->SetAcceptCallback({},
                                ns3::Callback<void, SocketPtr, const ns3::Address&>{
                                    [&listener](const SocketPtr& accepted, const ns3::Address&) {
                                      listener(std::make_unique<TcpConnection>(accepted));
                                    }});
    }
  }

 private:
  static SocketPtr make_socket(const ns3::Ptr<ns3::Node>& node) {
    return ns3::Socket::CreateSocket(node, ns3::TcpSocketFactory::GetTypeId());
  }

  const Network& network_;
  DeviceId device_;
  Peers peers_;
  std::map<std::uint16_t, Accept> listeners_;
};

}  // namespace

std::unique_ptr<Transport> make_tcp_transport(const Network& network, DeviceId device,
                                              Peers peers) {
  return std::make_unique<TcpTransport>(network, device, peers);
}

}  // namespace notspot
