/* Stands in for NFS, with locks that succeed and keep nobody out, as between two hosts. */
#include <linux/magic.h>
#include <sys/vfs.h>

int flock(int file, int operation) { return 0; }

int fstatfs(int file, struct statfs* system) {
  *system = (struct statfs){.f_type = NFS_SUPER_MAGIC};
  return 0;
}
