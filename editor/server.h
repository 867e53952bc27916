// Serves the page and its calls. A scenario can run programs, so the server listens on loopback
// only, and answers only requests that carry its token, its own Host and no foreign Origin.
#pragma once

#include <memory>
#include <string>

namespace notspot::editor {

class Workspace;

class Server {
 public:
  // Listens until it is destroyed. Port 0 is any free one. Throws InputError.
  Server(Workspace& workspace, int port);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  std::string url() const;
  // Leads to url(), once. It is for a browser's command line, which other users can read.
  std::string launch_url() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace notspot::editor
