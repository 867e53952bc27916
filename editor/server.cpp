#include "editor/server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/random.h>

#include <array>
#include <atomic>
#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "editor/assets.h"
#include "editor/workspace.h"

namespace notspot::editor {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t largest_request = std::size_t{64} << 20;
constexpr int deepest_request = 16;
constexpr std::size_t server_threads = 16;

std::string make_secret() {
  std::array<unsigned char, 16> bytes{};
  succeeded(getentropy(bytes.data(), bytes.size()), "get random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// Takes the same time wherever they differ.
bool same_secret(const std::string& given, const std::string& secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

// Through a provider, since httplib would otherwise compress, which is slow and saves nothing here.
void answer(httplib::Response& response, int status, std::string content, const std::string& type) {
  response.status = status;
  const auto kept = std::make_shared<std::string>(std::move(content));
  response.set_content_provider(
      kept->size(), type + "; charset=utf-8",
      [kept](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset <= kept->size() &&
               sink.write(kept->data() + offset, std::min(length, kept->size() - offset));
      });
}

void answer_json(httplib::Response& response, int status, const Json& content) {
  answer(response, status, content.dump(-1, ' ', false, Json::error_handler_t::replace),
         "application/json");
}

void answer_exception(httplib::Response& response, const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    answer_json(response, 422, problem_json(error.diagnostic()));
  } catch (const Json::exception& error) {
    answer_json(response, 400, problem_json({.message = error.what()}));
  } catch (const std::exception& error) {
    answer_json(response, 500, problem_json({.message = error.what()}));
  }
}

Json parse_request(const std::string& body) {
  return Json::parse(body, [](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest_request) throw InputError{{}, "the request is nested too deeply"};
    return true;
  });
}

}  // namespace

class Server::Listener {
 public:
  Listener(Workspace& workspace, int port) : workspace_{workspace} {
    configure();
    route();
    port_ = port == 0                            ? http_.bind_to_any_port(loopback)
            : http_.bind_to_port(loopback, port) ? port
                                                 : -1;
    if (port_ < 0) {
      throw InputError{{"--port"},
                       fmt::format("cannot listen on port {}: {}", port, std::strerror(errno)),
                       "choose another, or leave --port out to take any free one"};
    }
    thread_ = std::thread{[this] { http_.listen_after_bind(); }};
    // httplib ignores a stop that comes before this.
    while (!http_.is_running()) std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }

  ~Listener() {
    workspace_.close();
    http_.stop();
    thread_.join();
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  std::string url() const { return fmt::format("http://{}:{}/?token={}", loopback, port_, token_); }
  std::string launch_url() const {
    return fmt::format("http://{}:{}/?launch={}", loopback, port_, launch_code_);
  }

 private:
  void configure() {
    http_.new_task_queue = [] { return new httplib::ThreadPool{server_threads}; };
    // httplib's default, SO_REUSEPORT, would let a second server share the port.
    http_.set_socket_options([](int socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    // The body of a refused request is not read, and must not pass for the next request.
    http_.set_keep_alive_max_count(1);
    http_.set_keep_alive_timeout(1);
    http_.set_tcp_nodelay(true);
    http_.set_payload_max_length(largest_request);
    http_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; script-src 'self'; worker-src 'self'; connect-src 'self'; "
          "style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
          "frame-ancestors 'none'"},
         {"Cache-Control", "no-store"},
         {"Referrer-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"}});
    http_.set_exception_handler([](const auto&, auto& response, const std::exception_ptr& thrown) {
      answer_exception(response, thrown);
    });
    http_.set_pre_routing_handler([this](const auto& request, auto& response) {
      using Result = httplib::Server::HandlerResponse;
      return admit(request, response) ? Result::Unhandled : Result::Handled;
    });
  }

  bool is_own_host(const std::string& host) const {
    constexpr int implied_port = 80;
    const std::string suffix = port_ == implied_port ? "" : fmt::format(":{}", port_);
    return host == loopback + suffix || host == "localhost" + suffix;
  }

  // Otherwise answers the request.
  bool admit(const httplib::Request& request, httplib::Response& response) {
    const auto refuse = [&](const std::string& reason) {
      answer(response, 403, reason + "\n", "text/plain");
      return false;
    };
    const std::string host = request.get_header_value("Host");
    if (request.get_header_value_count("Host") != 1 || !is_own_host(host))
      return refuse("The editor answers only under the address that it printed.");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
      return refuse("The editor answers only its own page.");
    if (same_secret(request.get_param_value("launch"), launch_code_) && !launched_.exchange(true)) {
      response.set_redirect("/?token=" + token_);
      return false;
    }
    if (!same_secret(request.get_param_value("token"), token_))
      return refuse("Open the address that 'notspot edit' printed, with its token.");
    return true;
  }

  void serve(const std::string& pattern, std::string_view content, const std::string& type) {
    http_.Get(pattern, [content, type](const auto&, auto& response) {
      answer(response, 200, std::string{content}, type);
    });
  }

  void route() {
    const std::string_view blank = "{token}";
    for (std::size_t at = 0; (at = markup_.find(blank, at)) != std::string::npos;)
      markup_.replace(at, blank.size(), token_);
    serve("/", markup_, "text/html");
    serve("/style.css", editor_style(), "text/css");
    serve("/main.js", editor_script(), "text/javascript");
    serve("/layout.js", editor_layout_script(), "text/javascript");
    http_.Get("/report", [this](const httplib::Request& request, httplib::Response& response) {
      answer(response, 200, workspace_.report(request.get_param_value("folder")), "text/html");
    });
    http_.Post("/call/([a-z-]{1,32})", [this](const httplib::Request& request,
                                              httplib::Response& response) {
      answer_json(response, 200, workspace_.call(request.matches[1], parse_request(request.body)));
    });
  }

  Workspace& workspace_;
  std::string token_ = make_secret();
  std::string launch_code_ = make_secret();
  std::atomic<bool> launched_ = false;
  std::string markup_{editor_markup()};
  int port_ = 0;
  httplib::Server http_;
  std::thread thread_;
};

Server::Server(Workspace& workspace, int port)
    : listener_{std::make_unique<Listener>(workspace, port)} {}
Server::~Server() = default;

std::string Server::url() const { return listener_->url(); }
std::string Server::launch_url() const { return listener_->launch_url(); }

}  // namespace notspot::editor
