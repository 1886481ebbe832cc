import Platform
import TestSupport
import Testing

/// Only one libgit2 is installed, so the conversions are compiled here against each layout that `git_oid` has had.
@Suite(.enabled(if: Machine.has("clang"), "needs clang")) struct OIDLayoutTests {
  private static let header = FilePath(#filePath).parent.parent.parent.appending("CLibGit2/sha1_oid.h")
  private static let hash = "abcdefghijklmnopqrst"

  private static let plain = "typedef struct { unsigned char id[20]; } git_oid;"
  private static let sized = """
    #define GIT_OID_MAX_SIZE 20
    typedef struct { unsigned char id[GIT_OID_MAX_SIZE]; } git_oid;
    """
  private static let typed = """
    #define GIT_OID_MAX_SIZE 32
    enum { GIT_OID_SHA1 = 1, GIT_OID_SHA256 = 2 };
    typedef struct { unsigned char type; unsigned char id[GIT_OID_MAX_SIZE]; } git_oid;
    """

  /// The type that stands for SHA-1, the hash, and zeros up to the size of a SHA-256 hash.
  private static let typedBytes = "\u{1}" + hash + String(repeating: "\0", count: 12)

  @Test(arguments: [(plain, hash), (sized, hash), (typed, typedBytes)])
  func aHashGoesInAndComesOut(declaration: String, expectedBytes: String) throws {
    let folder = try Sandbox().top
    try folder.write(
      "main.c",
      """
      #include <stdio.h>
      \(declaration)
      #include "\(Self.header)"

      int main(void) {
        git_oid oid = transit_oid_from_sha1((const unsigned char *)"\(Self.hash)");
        unsigned char back[TRANSIT_SHA1_SIZE];
        transit_sha1_from_oid(back, oid);
        fwrite(&oid, sizeof oid, 1, stdout);
        fwrite(back, sizeof back, 1, stdout);
      }
      """)
    try folder.shell("clang -Wall -Werror main.c -o main")
    #expect(try folder.shell("./main").text == expectedBytes + Self.hash)
  }
}
