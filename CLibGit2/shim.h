#include <dlfcn.h>
#include <git2.h>
#include <stdbool.h>

#include "sha1_oid.h"

// Loading libgit2, with the TLS, ssh and Kerberos libraries that it needs, takes longer than most commands do, and few
// commands use it. So it is loaded on first use, into this table of functions.
#define TRANSIT_GIT_FUNCTIONS(each) \
  each(libgit2_init) each(error_last) each(repository_open_ext) each(repository_odb) each(repository_free) \
  each(odb_read) each(odb_write) each(odb_free) each(odb_object_data) each(odb_object_size) each(odb_object_type) \
  each(odb_object_free) each(object_type2string) each(object_string2type) \
  each(reference_name_to_id) each(reference_create_matching) each(reference_free)

#define TRANSIT_GIT_MEMBER(name) __typeof__(git_##name) *name;
typedef struct {
  TRANSIT_GIT_FUNCTIONS(TRANSIT_GIT_MEMBER)
} LibGit2;

// Only the version that these headers describe will do. After an upgrade to another, git's plumbing stands in.
static inline void *transit_open_libgit2(void) {
  const int mode = RTLD_LAZY | RTLD_LOCAL;
#ifdef __APPLE__
  // Homebrew's folders are not searched by themselves.
  void *library = dlopen("/opt/homebrew/lib/libgit2." LIBGIT2_SOVERSION ".dylib", mode);
  return library ? library : dlopen("/usr/local/lib/libgit2." LIBGIT2_SOVERSION ".dylib", mode);
#else
  return dlopen("libgit2.so." LIBGIT2_SOVERSION, mode);
#endif
}

// False if that version is not installed.
static inline bool transit_load_libgit2(LibGit2 *functions) {
  void *library = transit_open_libgit2();
  if (!library) return false;
#define TRANSIT_GIT_BIND(name) if (!(functions->name = dlsym(library, "git_" #name))) return false;
  TRANSIT_GIT_FUNCTIONS(TRANSIT_GIT_BIND)
  return true;
}
