// swift-tools-version: 6.2
import PackageDescription

// Debian's description of utf8proc has a flag that SwiftPM warns of, and only Homebrew needs the search paths.
#if os(macOS)
  let utf8procDescription: String? = "libutf8proc"
#else
  let utf8procDescription: String? = nil
#endif

let hooks: [Resource] = ["pre-commit", "post-commit", "pre-push", "post-merge"].map {
  .embedInCode("../../hooks/\($0)")
}

let systemLibraries: [Target] = [
  .systemLibrary(
    name: "CLibGit2", path: "CLibGit2", pkgConfig: "libgit2", providers: [.apt(["libgit2-dev"]), .brew(["libgit2"])]),
  .systemLibrary(name: "CYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
  .systemLibrary(
    name: "CUtf8proc", pkgConfig: utf8procDescription, providers: [.apt(["libutf8proc-dev"]), .brew(["utf8proc"])]),
  .systemLibrary(
    name: "CCmark", pkgConfig: "libcmark-gfm", providers: [.apt(["libcmark-gfm-dev"]), .brew(["cmark-gfm"])]),
]

let modules: [Target] = [
  // These know nothing of tasks.
  .target(name: "Platform"),
  .target(name: "UnicodeText", dependencies: ["CUtf8proc"]),
  .target(name: "Markdown", dependencies: ["CCmark", "UnicodeText"]),
  .target(name: "JSONText", dependencies: ["UnicodeText"]),
  .target(name: "Terminal", dependencies: ["UnicodeText"]),
  .target(name: "Git", dependencies: ["CLibGit2", "Platform"]),

  .target(name: "TransitModel", dependencies: ["UnicodeText"]),
  .target(name: "TransitStore", dependencies: ["CYaml", "Platform", "TransitModel", "UnicodeText"]),
  .target(
    name: "TransitKit", dependencies: ["Git", "Markdown", "Platform", "TransitModel", "TransitStore", "UnicodeText"],
    resources: hooks + [.embedInCode("Setup/tracker-readme.md")]),

  .target(
    name: "TransitAPI", dependencies: ["JSONText", "Markdown", "Platform", "TransitKit", "UnicodeText"],
    resources: ["board.html", "board.css", "board.js", "host.js"].map { .embedInCode("HTML/\($0)") }),
  .target(
    name: "TransitExchange",
    dependencies: ["JSONText", "Markdown", "Platform", "TransitAPI", "TransitKit", "TransitStore", "UnicodeText"]),
  .target(name: "TransitBoard", dependencies: ["Markdown", "Platform", "Terminal", "TransitKit", "UnicodeText"]),
  .executableTarget(
    name: "transit",
    dependencies: [
      "Markdown", "Platform", "Terminal", "TransitAPI", "TransitBoard", "TransitExchange", "TransitKit", "UnicodeText",
    ],
    resources: ["bash", "zsh", "fish"].map { .embedInCode("Completions/transit.\($0)") }),
]

let tests: [Target] = [
  .target(name: "TestSupport", dependencies: ["Platform", "UnicodeText"], path: "Tests/TestSupport"),
  .testTarget(name: "TerminalTests", dependencies: ["Terminal"]),
  .testTarget(name: "TextFormatTests", dependencies: ["JSONText", "Markdown", "TestSupport"]),
  .testTarget(name: "GitTests", dependencies: ["Git", "TestSupport"]),
  .testTarget(name: "TransitModelTests", dependencies: ["TransitModel", "TestSupport"]),
  .testTarget(name: "TransitStoreTests", dependencies: ["TransitStore", "TestSupport"]),
  .testTarget(name: "TransitKitTests", dependencies: ["TransitKit", "TestSupport"]),
  .testTarget(name: "TransitExchangeTests", dependencies: ["TransitExchange", "TestSupport"]),
  .testTarget(name: "TransitBoardTests", dependencies: ["TransitBoard", "TestSupport"], exclude: ["Snapshots"]),
  .testTarget(name: "EndToEndTests", dependencies: ["transit", "JSONText", "TestSupport"]),
]

for target in modules + tests {
  target.swiftSettings = [.treatAllWarnings(as: .error), .enableUpcomingFeature("ExistentialAny")]
}

let package = Package(
  name: "Transit",
  platforms: [.macOS(.v15)],
  products: [
    .executable(name: "transit", targets: ["transit"]),
    .library(name: "TransitKit", targets: ["TransitKit"]),
  ],
  targets: systemLibraries + modules + tests,
  swiftLanguageModes: [.v6]
)
