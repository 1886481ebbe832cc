// swift-tools-version: 6.2
import PackageDescription

// Only Homebrew needs pkg-config's search paths. On Linux they would make the linker prefer shared libraries to a release's
// archives, and link libgit2, which is loaded on first use.
func onMacOS(_ description: String) -> String? {
  #if os(macOS)
    description
  #else
    nil
  #endif
}

let hooks: [Resource] = ["pre-commit", "post-commit", "pre-push", "post-merge"].map {
  .embedInCode("../../hooks/\($0)")
}

// `PageFiles` puts these together.
let pageModules = [
  "actions", "add-form", "card", "charts", "dialogs", "dom", "drafts", "drag", "host", "keys", "main", "picker",
  "selection", "shell", "sources", "state", "task-fields", "task-texts", "view-board", "view-inbox", "view-list",
  "view-plan", "view-settings", "view-task", "virtual-list",
]
let pageFiles = ["board.html", "base.css", "task.css", "views.css"] + pageModules.map { "\($0).js" }

let systemLibraries: [Target] = [
  .systemLibrary(
    name: "CLibGit2", path: "CLibGit2", pkgConfig: onMacOS("libgit2"),
    providers: [.apt(["libgit2-dev"]), .brew(["libgit2"])]),
  .systemLibrary(
    name: "CYaml", pkgConfig: onMacOS("yaml-0.1"), providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
  .systemLibrary(
    name: "CUtf8proc", pkgConfig: onMacOS("libutf8proc"), providers: [.apt(["libutf8proc-dev"]), .brew(["utf8proc"])]),
  .systemLibrary(
    name: "CCmark", pkgConfig: onMacOS("libcmark-gfm"), providers: [.apt(["libcmark-gfm-dev"]), .brew(["cmark-gfm"])]),
  .systemLibrary(
    name: "CEvent", pkgConfig: onMacOS("libevent_extra"), providers: [.apt(["libevent-dev"]), .brew(["libevent"])]),
]

let modules: [Target] = [
  // These know nothing of tasks.
  .target(name: "Platform"),
  .target(name: "UnicodeText", dependencies: ["CUtf8proc"]),
  .target(name: "Markdown", dependencies: ["CCmark", "UnicodeText"]),
  .target(name: "JSONText", dependencies: ["UnicodeText"]),
  .target(name: "HTTP", dependencies: ["CEvent", "Platform"]),
  .target(name: "Terminal", dependencies: ["Platform", "UnicodeText"]),
  .target(
    name: "Git", dependencies: ["CLibGit2", "Platform", "UnicodeText"], resources: [.embedInCode("move-head.sh")]),

  .target(name: "TransitModel", dependencies: ["UnicodeText"]),
  .target(name: "TransitStore", dependencies: ["CYaml", "Platform", "TransitModel", "UnicodeText"]),
  .target(
    name: "TransitKit", dependencies: ["Git", "Markdown", "Platform", "TransitModel", "TransitStore", "UnicodeText"],
    resources: hooks + [.embedInCode("Setup/tracker-readme.md"), .embedInCode("TrackerBranch/pointer-readme.md")]),

  .target(
    name: "TransitOperations", dependencies: ["JSONText", "Platform", "TransitKit", "TransitStore", "UnicodeText"]),
  .target(
    name: "TransitPresentation",
    dependencies: ["Markdown", "Platform", "Terminal", "TransitKit", "TransitOperations", "UnicodeText"]),

  .target(
    name: "TransitWeb",
    dependencies: [
      "HTTP", "JSONText", "Markdown", "Platform", "Terminal", "TransitKit", "TransitOperations", "TransitPresentation",
      "UnicodeText",
    ],
    exclude: ["Page/types.js"], resources: pageFiles.map { .embedInCode("Page/\($0)") }),
  .target(
    name: "TransitMCP",
    dependencies: ["JSONText", "Platform", "TransitKit", "TransitOperations", "TransitWeb", "UnicodeText"]),
  .target(
    name: "TransitExchange",
    dependencies: [
      "JSONText", "Markdown", "Platform", "TransitKit", "TransitOperations", "TransitStore", "UnicodeText",
    ]),
  .target(
    name: "TransitBoard",
    dependencies: ["Platform", "Terminal", "TransitKit", "TransitOperations", "TransitPresentation", "UnicodeText"]),
  .executableTarget(
    name: "transit",
    dependencies: [
      "Markdown", "Platform", "Terminal", "TransitBoard", "TransitExchange", "TransitKit", "TransitMCP",
      "TransitOperations", "TransitPresentation", "TransitStore", "TransitWeb", "UnicodeText",
    ],
    resources: ["bash", "zsh", "fish"].map { .embedInCode("Completions/transit.\($0)") }),
]

let tests: [Target] = [
  .target(name: "TestSupport", dependencies: ["Platform", "UnicodeText"], path: "Tests/TestSupport"),
  .executableTarget(name: "Benchmarks", dependencies: ["Git", "Platform", "TestSupport"], path: "Tests/Benchmarks"),
  // It cannot see `package` symbols, and so uses TransitKit as another package would.
  .executableTarget(name: "LibraryUser", dependencies: ["TransitKit"], path: "Tests/LibraryUser", packageAccess: false),
  .testTarget(name: "TerminalTests", dependencies: ["Terminal"]),
  .testTarget(name: "TextFormatTests", dependencies: ["JSONText", "Markdown", "TestSupport"]),
  .testTarget(name: "GitTests", dependencies: ["Git", "TestSupport"]),
  .testTarget(name: "TransitModelTests", dependencies: ["TransitModel", "TestSupport"]),
  .testTarget(name: "TransitStoreTests", dependencies: ["TransitStore", "TestSupport"]),
  .testTarget(name: "TransitKitTests", dependencies: ["LibraryUser", "TransitKit", "TestSupport"]),
  .testTarget(name: "TransitExchangeTests", dependencies: ["TransitExchange", "TestSupport"]),
  .testTarget(name: "TransitBoardTests", dependencies: ["TransitBoard", "TestSupport"], exclude: ["Snapshots"]),
  .testTarget(name: "FieldTests", dependencies: ["transit", "TransitBoard", "TestSupport"]),
  .testTarget(name: "EndToEndTests", dependencies: ["transit", "JSONText", "TestSupport", "TransitKit"]),
  .testTarget(name: "ReleaseTests", dependencies: ["transit", "JSONText", "Platform", "TestSupport"]),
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
