#include "emulator/programs/sandbox/account.h"

#include <fmt/core.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <optional>
#include <utility>

#include "base/text/text.h"
#include "emulator/programs/sandbox/plan.h"

namespace notspot {
namespace {

constexpr const char* unknown_account = "notspot";

std::optional<DeviceAccount> assumed_account;

// A directory may hold what would break a line of the file.
std::string account_field(const char* text, const char* otherwise) {
  const std::string field = valid_utf8(text ? text : "");
  return field.empty() || field.find_first_of(":\n") != std::string::npos ? otherwise : field;
}

DeviceAccount look_up_account() {
  const uid_t user_id = id_in_device(geteuid());
  const gid_t group_id = id_in_device(getegid());
  const passwd* user = getpwuid(user_id);
  DeviceAccount account{account_field(user ? user->pw_name : nullptr, unknown_account)};
  account.passwd_entry =
      fmt::format("{}:x:{}:{}::{}:{}", account.user, user_id, group_id,
                  account_field(user ? user->pw_dir : nullptr, sandbox_working_directory),
                  account_field(user ? user->pw_shell : nullptr, "/bin/sh"));
  const group* own = getgrgid(group_id);
  account.group_entry = fmt::format(
      "{}:x:{}:", account_field(own ? own->gr_name : nullptr, unknown_account), group_id);
  return account;
}

}  // namespace

const DeviceAccount& device_account() {
  static const DeviceAccount account = assumed_account ? *assumed_account : look_up_account();
  return account;
}

void assume_device_account(DeviceAccount account) { assumed_account = std::move(account); }

}  // namespace notspot
