/* Stands in for LDAP: it knows a user and a group that no file has. Devices do not get it. */
#include <grp.h>
#include <pwd.h>

struct passwd* getpwuid(uid_t id) {
  static struct passwd user = {"ada", "*", 54321, 54322, "Ada: L.", "/home/staff/ada", "/bin/bash"};
  return id == user.pw_uid ? &user : 0;
}

struct group* getgrgid(gid_t id) {
  static struct group group = {"domain users", "*", 54322};
  return id == group.gr_gid ? &group : 0;
}
