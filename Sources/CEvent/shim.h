// This comes first because libevent defines _GNU_SOURCE, under which `fd_set` would differ from the one that Swift knows.
#include <sys/select.h>

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
