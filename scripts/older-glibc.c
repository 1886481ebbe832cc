// Stand-ins for the few functions that glibc gained after 2.34 and that the linked-in libraries call. With them, a program
// that is built on a newer system still starts on Ubuntu 22.04 and RHEL 9. `make test-install` checks that none is missed.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

void arc4random_buf(void *buffer, size_t size) {
  for (size_t filled = 0; filled < size;) {
    ssize_t count = getrandom((char *)buffer + filled, size - filled, 0);
    if (count < 0 && errno != EINTR) abort();
    if (count > 0) filled += (size_t)count;
  }
}

uint32_t arc4random(void) {
  uint32_t value;
  arc4random_buf(&value, sizeof value);
  return value;
}

// A double holds the square of any float, so nothing overflows.
float hypotf(float x, float y) {
  if (isinf(x) || isinf(y)) return INFINITY;
  return (float)sqrt((double)x * x + (double)y * y);
}

// Only the unwinder of C++ exceptions calls this, and Transit catches none. Without it, one ends the program all the same.
struct dl_find_object;
int _dl_find_object(void *address, struct dl_find_object *result) {
  int (*find)(void *, struct dl_find_object *) = dlsym(RTLD_NEXT, "_dl_find_object");
  return find ? find(address, result) : -1;
}
