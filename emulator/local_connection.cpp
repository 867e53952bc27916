#include <string>

#include "emulator/clock.h"
#include "emulator/transport.h"

namespace notspot {
namespace {

// Everything happens at the same simulated moment, but never inside the other end's call.
class LocalConnection : public Connection {
 public:
  struct End {
    ConnectionHandlers handlers;
    std::string unread;
  };

  LocalConnection(std::shared_ptr<End> own, const std::shared_ptr<End>& other)
      : own_{std::move(own)}, other_{other} {
    tell(own_, &ConnectionHandlers::opened);
  }

  ~LocalConnection() override {
    own_->handlers = {};
    tell(other_, &ConnectionHandlers::closed);
  }

  void handle(ConnectionHandlers handlers) override { own_->handlers = std::move(handlers); }

  void send(std::string_view bytes) override {
    const std::shared_ptr<End> other = other_.lock();
    if (!other) return;
    if (other->unread.empty()) {
      schedule_at(simulated_now(), [other] {
        const std::string all = std::exchange(other->unread, {});
        if (const auto received = other->handlers.received) received(all);
      });
    }
    other->unread += bytes;
  }

 private:
  static void tell(std::weak_ptr<End> whom, std::function<void()> ConnectionHandlers::*what) {
    schedule_at(simulated_now(), [whom = std::move(whom), what] {
      const std::shared_ptr<End> end = whom.lock();
      if (const auto handler = end ? end->handlers.*what : nullptr) handler();
    });
  }

  std::shared_ptr<End> own_;
  std::weak_ptr<End> other_;
};

}  // namespace

std::pair<std::unique_ptr<Connection>, std::unique_ptr<Connection>> make_local_connection() {
  const auto a = std::make_shared<LocalConnection::End>();
  const auto b = std::make_shared<LocalConnection::End>();
  auto first = std::make_unique<LocalConnection>(a, b);
  return {std::move(first), std::make_unique<LocalConnection>(b, a)};
}

}  // namespace notspot
