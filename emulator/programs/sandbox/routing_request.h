// One request to the kernel about a network namespace.
#pragma once

#include <libmnl/libmnl.h>
#include <sys/socket.h>

#include <linux/rtnetlink.h>

#include <array>
#include <cstring>
#include <string_view>

#include "base/system/descriptor.h"

namespace notspot {

class RoutingRequest {
 public:
  explicit RoutingRequest(std::uint16_t type) {
    const bool removes = type == RTM_DELADDR || type == RTM_DELROUTE;
    header_->nlmsg_type = type;
    header_->nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK | (removes ? 0 : NLM_F_CREATE | NLM_F_EXCL);
  }

  nlmsghdr* header() { return header_; }

  template <class Body>
  void append(const Body& body) {
    std::memcpy(mnl_nlmsg_put_extra_header(header_, sizeof body), &body, sizeof body);
  }

  void submit(const Descriptor& kernel, std::string_view what) {
    succeeded(send(kernel.get(), header_, header_->nlmsg_len, 0), what);
    const ssize_t size =
        succeeded(TEMP_FAILURE_RETRY(recv(kernel.get(), buffer_.data(), buffer_.size(), 0)), what);
    succeeded(mnl_cb_run(buffer_.data(), size, 0, 0, nullptr, nullptr), what);
  }

 private:
  alignas(nlmsghdr) std::array<char, 4096> buffer_{};
  nlmsghdr* header_ = mnl_nlmsg_put_header(buffer_.data());
};

}  // namespace notspot
