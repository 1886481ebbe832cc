/// What agents are told about working with Transit. The MCP server, `prime` and `agents install` all go by this.
package enum AgentGuide {
  package static let statuses =
    "A task goes from idea through planning and spec to in-progress and done, or is abandoned. Two statuses hand it to a "
    + "person, so stop there: ready-for-implementation (a spec awaits approval) and ready-for-review (work awaits "
    + "review). An approved task is free to claim."

  package static let forMCP =
    "Transit keeps this repository's tasks as Markdown files in .transit/. The loop: call claim_task without a task to "
    + "get the best one, which is then yours alone. Read it with get_task; earlierWork names a branch that has work to "
    + "build on. Note progress with add_comment, which also keeps the claim alive. Hand it over with update_task_status, "
    + "or give it back with release_task. TASK_CLAIMED means that it is someone else's now. get_status shows your claims "
    + "and everyone's. " + statuses + " A commit that says \"Closes T-42\" moves task 42 to done."

  /// The same loop for the command line, in Markdown.
  package static let loop = """
    1. `transit next --claim` claims the best task and starts it. It is then yours alone. `transit next` only looks.
    2. `transit show T-42` has its description and comments.
    3. `transit comment T-42 "TEXT"` notes progress. Your writes and commits keep the claim alive.
    4. `transit move T-42 ready-for-review` hands it over. `transit release T-42` gives it back unfinished.

    To write a spec, use `transit claim T-42 --status spec`, and hand it over as ready-for-implementation. \
    `transit add "NAME"` files a new task. Every command takes `--json`. TASK_CLAIMED means that a task is someone else's.
    """

  /// What `agents install` keeps in `AGENTS.md`.
  package static let forAgentsFile = """
    ## Tasks

    This repository tracks its tasks with Transit, as Markdown files in `.transit/`. Before you start, run
    `transit prime --as YOUR-NAME`. It explains how to claim a task and hand it over, and lists what is ready. If you have
    the `transit` MCP server, its tools do the same: start with `claim_task`.
    """
}
