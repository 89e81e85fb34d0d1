/* Preloaded into a process, this makes its Nth change to the disk go wrong. See faults.py. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OFF, FAIL_ONCE, FILL_UP, DIE };
int fault, fault_at, changes;

static int strikes(int needs_space) {
    if (fault == OFF || ++changes < fault_at) return 0;
    if (fault == DIE) raise(SIGKILL);
    if (fault == FILL_UP ? !needs_space : changes > fault_at) return 0;
    errno = fault == FILL_UP ? ENOSPC : EIO;
    return 1;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define WRAP(type, name, needs_space, parameters, arguments) \
    type name parameters { return strikes(needs_space) ? -1 : REAL(name) arguments; }

/* The write that goes wrong gets half of its bytes out first. */
#define WRAP_TORN(name, offset_type) \
    ssize_t name(int file, const void *bytes, size_t count, offset_type at) { \
        if (fault != OFF && changes + 1 == fault_at) REAL(name)(file, bytes, count / 2, at); \
        return strikes(1) ? -1 : REAL(name)(file, bytes, count, at); \
    }

WRAP_TORN(pwrite, off_t)
WRAP_TORN(pwrite64, off64_t)
WRAP(ssize_t, write, 1, (int file, const void *bytes, size_t count), (file, bytes, count))
WRAP(int, fsync, 1, (int file), (file))
WRAP(int, fdatasync, 1, (int file), (file))
WRAP(int, mkdir, 1, (const char *path, mode_t mode), (path, mode))
WRAP(int, link, 1, (const char *from, const char *to), (from, to))
WRAP(int, rename, 0, (const char *from, const char *to), (from, to))
WRAP(int, unlink, 0, (const char *path), (path))
WRAP(int, ftruncate, 0, (int file, off_t size), (file, size))
WRAP(int, ftruncate64, 0, (int file, off64_t size), (file, size))
