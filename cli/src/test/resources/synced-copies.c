/*
 * A library to preload. Whenever a SQLite file is synced, it copies the file to NAME.synced, which so holds all that a disk
 * would have to keep through a loss of power, and nothing more.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int copy_as_synced(int file) {
  char link[64], name[PATH_MAX] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, name, sizeof name - sizeof ".synced") < 0 || !strstr(name, ".sqlite")) return syscall(SYS_fsync, file);

  struct stat status;
  int copy = open(strcat(name, ".synced"), O_WRONLY | O_CREAT, 0600);
  if (copy < 0 || fstat(file, &status) < 0) return -1;
  for (off_t done = 0; done < status.st_size;)
    if (copy_file_range(file, &done, copy, NULL, status.st_size - done, 0) <= 0) break;
  return ftruncate(copy, status.st_size) | close(copy);
}

int fsync(int file) { return copy_as_synced(file); }

int fdatasync(int file) { return copy_as_synced(file); }
