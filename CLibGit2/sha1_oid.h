// SHA-1 hashes to and from git_oid, which must be declared first.
//
// Up to libgit2 1.9 a git_oid is the hash's 20 bytes. Where libgit2 knows SHA-256, it is a type and then 32 bytes, of
// which a SHA-1 hash fills the first 20. The functions that parse a hash differ between versions too.
#include <string.h>

#define TRANSIT_SHA1_SIZE 20

static inline git_oid transit_oid_from_sha1(const unsigned char *hash) {
  git_oid oid;
  memset(&oid, 0, sizeof oid);
#if defined(GIT_OID_MAX_SIZE) && GIT_OID_MAX_SIZE > TRANSIT_SHA1_SIZE
  oid.type = GIT_OID_SHA1;
#endif
  memcpy(oid.id, hash, TRANSIT_SHA1_SIZE);
  return oid;
}

static inline void transit_sha1_from_oid(unsigned char *hash, git_oid oid) { memcpy(hash, oid.id, TRANSIT_SHA1_SIZE); }
