// The shapes of what Transit sends to the page. The files in TransitWeb/Views make them. This module has no code.

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {"choice" | "text" | "day" | "set" | "map" | "project" | "link" | "links"} kind
 * @property {string[]} choices
 * @property {boolean} required
 * @property {string | null} standard The value of a task that has no other.
 * @property {string} example
 * @property {string} addKey
 * @property {string} removeKey
 * @property {string | null} shortcut
 */

/**
 * @typedef {object} Schema
 * @property {"server" | "snapshot" | "app"} source
 * @property {boolean} [readOnly]
 * @property {{board: Board, details: Detail[], date: string}} [snapshot]
 * @property {string} version
 * @property {number} recentHours
 * @property {{name: string, short: string, status: string}[]} columns
 * @property {string[]} statuses
 * @property {Field[]} fields
 * @property {{key: string, name: string, query: string}[]} quickViews
 * @property {string[]} colors
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} label
 * @property {number | null} number
 * @property {string} name
 * @property {string | null} status
 * @property {number} column
 * @property {string | null} color
 * @property {string | null} changed When it got its status.
 * @property {Record<string, string[] | undefined>} values
 * @property {{tone: string, text: string}[]} badges
 * @property {string[]} actions
 */

/**
 * @typedef {object} DetailParts
 * @property {string} description
 * @property {string} html
 * @property {{text: string, checked: boolean}[]} checklist
 * @property {Record<string, Record<string, string>>} maps
 * @property {string} claim
 * @property {string} path
 * @property {string[]} problems
 * @property {{author: string | null, date: string | null, agent: boolean, html: string}[]} comments
 * @property {{title: string, items: {text: string, card: Card | null}[]}[]} related
 * @property {{branch: string, text: string}[]} versions
 * @property {{date: string, author: string | null, text: string}[]} history
 * @property {{date: string, hash: string, text: string}[]} commits
 *
 * @typedef {Card & DetailParts} Detail
 */

/**
 * @typedef {object} Project
 * @property {string} projectId
 * @property {string} name
 * @property {string} description
 * @property {string} hex
 * @property {string | null} gitRepo
 * @property {boolean} archived
 * @property {number} [activeTaskCount]
 */

/**
 * @typedef {object} Board
 * @property {Card[]} cards Column by column, and then the older ones if they were asked for.
 * @property {number[]} counts
 * @property {number} older
 * @property {number} total
 * @property {string | null} searchError
 * @property {Record<string, string[] | undefined>} implied The values with which a new task starts.
 * @property {Project[]} projects
 * @property {Record<string, string[] | undefined>} suggestions
 *
 * @typedef {{where: string, projects: string[], byPriority: boolean, older: boolean}} BoardRequest
 */

/**
 * @typedef {object} Tracker
 * @property {string} name
 * @property {string | null} usualProject
 * @property {boolean} isOn Whether sync is on.
 * @property {string | null} upstream
 * @property {number} uncommitted
 * @property {number} unpushed
 * @property {number} waiting
 * @property {number} hidden
 * @property {string | null} obstacle Why the last fetch did not reach the remote.
 */

/**
 * @typedef {{sections: {title: string, cards: Card[]}[], overwritten: number, pushFailure: string | null}} Inbox
 *
 * @typedef {{day: string, scope: number, done: number}} BurnUpSample
 * @typedef {{day: string, done: number, abandoned: number}} Week
 * @typedef {{cards: Card[], edges: {from: string, to: string}[], omitted: number}} Graph
 * @typedef {{milestones: Milestone[], graph: Graph, weeks: Week[]}} Plan
 */

/**
 * @typedef {object} Milestone
 * @property {string} name
 * @property {string} status
 * @property {string | null} due
 * @property {string | null} description
 * @property {number} open
 * @property {number} blocked
 * @property {number} done
 * @property {BurnUpSample[]} burnUp
 */

/**
 * What came of a write: either it was made, or the user has to say which version of a task it is for.
 * @typedef {{lines?: string[], subject?: string | null, offer?: string, allowsVersionHere?: boolean}} Outcome
 *
 * Where the page gets its tasks.
 * @typedef {object} Source
 * @property {(write: string) => boolean} allows
 * @property {(request: BoardRequest) => Promise<Board>} board
 * @property {(id: string) => Promise<Detail>} task
 * @property {(name: string, write: Record<string, unknown>, version?: string) => Promise<Outcome>} write
 *
 * A part of the page that draws itself from the state.
 * @typedef {object} View
 * @property {HTMLElement} node
 * @property {() => void} draw
 * @property {() => Promise<void>} [load] Reads what it needs besides the board.
 * @property {() => Card[][]} [lanes] The cards that the keys move through, side by side.
 * @property {(id: string) => void} [reveal] Scrolls to a card and gives it the focus.
 */

export {};
