// A UDP test port for lines of text. Titan fixes the names of the class and its functions.
#pragma once

#include "NameService.hh"

namespace NameService {

class NamePort : public NamePort_BASE {
 public:
  explicit NamePort(const char* name = nullptr) : NamePort_BASE{name} {}

 protected:
  void user_map(const char* system_port) override;
  void user_unmap(const char* system_port) override;
  void outgoing_send(const CHARSTRING& message) override;

 private:
  void Handle_Fd_Event_Readable(int fd) override;

  int socket_ = -1;
};

}  // namespace NameService
