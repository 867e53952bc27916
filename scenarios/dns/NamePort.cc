// The test port, and the ledger's external functions.
#include "NamePort.hh"

#include <netdb.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

namespace NameService {

// Each mapping has a new socket, so a late answer to an earlier request cannot reach it.
void NamePort::user_map(const char*) {
  addrinfo wanted{};
  wanted.ai_family = AF_INET;
  wanted.ai_socktype = SOCK_DGRAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(server__host, int2str(server__port), &wanted, &found) != 0)
    TTCN_error("unknown host %s", static_cast<const char*>(server__host));
  socket_ = socket(AF_INET, SOCK_DGRAM, 0);
  const int status = ::connect(socket_, found->ai_addr, found->ai_addrlen);
  freeaddrinfo(found);
  if (status != 0) TTCN_error("cannot reach the server");
  Handler_Add_Fd_Read(socket_);
}

void NamePort::user_unmap(const char*) {
  Handler_Remove_Fd_Read(socket_);
  close(socket_);
}

// A datagram that cannot be sent is lost like any other.
void NamePort::outgoing_send(const CHARSTRING& message) {
  ::send(socket_, static_cast<const char*>(message), message.lengthof(), 0);
}

void NamePort::Handle_Fd_Event_Readable(int) {
  char text[2048];
  const ssize_t size = recv(socket_, text, sizeof text, 0);
  if (size >= 0) incoming_message(CHARSTRING{static_cast<int>(size), text});
}

// The ledger is a list of changes, "name =address" on each line. A name's latest line counts.
template <class Visit>
static void read_ledger(Visit visit) {
  FILE* ledger = fopen("ledger", "r");
  if (!ledger) return;
  char name[64];
  char address[64];
  while (fscanf(ledger, "%63s %63s", name, address) == 2) visit(name, address + 1);
  fclose(ledger);
}

CHARSTRING address__of(const CHARSTRING& wanted) {
  CHARSTRING found = "";
  read_ledger([&](const char* name, const char* address) {
    if (wanted == name) found = address;
  });
  return found;
}

CHARSTRING owner__of(const CHARSTRING& wanted) {
  CHARSTRING found = "";
  read_ledger([&](const char* name, const char* address) {
    if (found == name) found = "";
    if (wanted == address) found = name;
  });
  return found;
}

void enter(const CHARSTRING& name, const CHARSTRING& address) {
  FILE* ledger = fopen("ledger", "a");
  if (!ledger) TTCN_error("cannot write the ledger");
  fprintf(ledger, "%s =%s\n", static_cast<const char*>(name), static_cast<const char*>(address));
  fclose(ledger);
}

}  // namespace NameService
