#include "editor/server.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <catch2/catch.hpp>

#include "base/system/descriptor.h"
#include "base/system/files.h"
#include "editor/workspace.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

// A server of the test's own, and a client that sends just what it is told to.
struct Served {
  TempDir folder;
  editor::Workspace workspace{folder.path() / "new.yaml", {}};
  editor::Server server{workspace, 0};
  std::string url = server.url();
  int port = std::stoi(url.substr(url.rfind(':') + 1));
  std::string query = url.substr(url.find('?'));
  std::string host = fmt::format("Host: 127.0.0.1:{}\r\n", port);

  std::string ask(const std::string& line, const std::string& headers,
                  const std::string& body = "") const {
    const Descriptor connection{socket(AF_INET, SOCK_STREAM, 0), "socket"};
    sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    REQUIRE(connect(connection.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0);
    REQUIRE(connection.write_all(fmt::format("{} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", line,
                                             headers, body.size(), body)));
    std::string answer;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(connection.get(), buffer.data(), buffer.size())) > 0;)
      answer.append(buffer.data(), count);
    return answer;
  }

  int status(const std::string& line, const std::string& headers,
             const std::string& body = "") const {
    return std::stoi(ask(line, headers, body).substr(std::string{"HTTP/1.1 "}.size()));
  }
};

TEST_CASE_METHOD(Served, "the server answers nothing without its token") {
  CHECK_THAT(ask("GET /" + query, host), Catch::Contains("/main.js" + query));
  for (const std::string path :
       {"/", "/main.js", "/layout.js", "/style.css", "/report", "/nothing"}) {
    CHECK(status("GET " + path, host) == 403);
    CHECK(status("GET " + path + "?token=" + std::string(32, '0'), host) == 403);
    CHECK(status("GET " + path + query.substr(0, query.size() - 1), host) == 403);
  }
}

TEST_CASE_METHOD(Served, "a foreign Host or Origin cannot save, even with the token") {
  const std::string save = "POST /call/save" + query;
  const std::string body = R"({"overwrite": true})";
  CHECK(status(save, "", body) == 403);
  CHECK(status(save, fmt::format("Host: other.test:{}\r\n", port), body) == 403);
  CHECK(status(save, host + "Origin: http://other.test\r\n", body) == 403);
  CHECK(status(save, host + "Origin: http://127.0.0.1\r\n", body) == 403);
  CHECK(status(save, host + "Origin: null\r\n", body) == 403);
  CHECK(status("POST /call/save", host, body) == 403);
  CHECK_FALSE(std::filesystem::exists(folder.path() / "new.yaml"));
  CHECK(status(save, host + fmt::format("Origin: http://127.0.0.1:{}\r\n", port), body) == 200);
  CHECK(std::filesystem::exists(folder.path() / "new.yaml"));
}

TEST_CASE_METHOD(Served, "the address for the browser's command line works once") {
  const std::string launch = server.launch_url();
  const std::string request = "GET " + launch.substr(launch.rfind('/'));
  CHECK_THAT(ask(request, host), Catch::Contains("Location: /" + query));
  CHECK(status(request, host) == 403);
}

TEST_CASE_METHOD(Served, "a malformed call is refused, and the server carries on") {
  CHECK(status("POST /call/edit" + query, host, "{") == 400);
  CHECK(status("POST /call/edit" + query, host, R"({"edits": [{"kind": 1}]})") == 400);
  CHECK(status("POST /call/edit" + query, host, std::string(5000, '[')) == 422);
  CHECK(status("POST /call/unheard-of" + query, host, "{}") == 422);
  folder.write("report.html", "not a run of this editor");
  CHECK(status("GET /report" + query + "&folder=" + folder.path().string(), host) == 422);
  CHECK(status("POST /call/state" + query, host, "{}") == 200);
}

TEST_CASE_METHOD(Served, "the server is bound to loopback, and shares its port with nobody") {
  // The kernel lists a listener as its address and port, no peer, and the state 0A.
  CHECK_THAT(
      read_bytes("/proc/self/net/tcp"),
      Catch::Contains(fmt::format("{:08X}:{:04X} 00000000:0000 0A", htonl(INADDR_LOOPBACK), port)));
  const SubprocessResult second =
      run_notspot({"edit", "m.yaml", "--port", std::to_string(port)}, folder.path());
  CHECK(second.status == 2);
  CHECK_THAT(second.err, Catch::Contains("Address already in use"));
}

TEST_CASE("edit refuses what it could not save") {
  const TempDir folder;
  CHECK_THAT(run_notspot({"edit", "."}, folder.path()).err, Catch::Contains("not a regular file"));
  CHECK_THAT(run_notspot({"edit", "no/m.yaml"}, folder.path()).err,
             Catch::Contains("no folder 'no'"));
}

}  // namespace
}  // namespace notspot::testing
