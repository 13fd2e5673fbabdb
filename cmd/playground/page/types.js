// The page's state, and the JSON of driver/internal/playground, whose Go types
// describe each field. A list or a text that is empty may be absent.

/**
 * @typedef {Record<"cmd" | "release" | "view" | "command" | "job" | "option" | "with" | "gpu" | "lesson", string>} State
 * @typedef {{cmd: string, file: string, release: string}} Line
 * @typedef {State & {file: string, older?: Line}} Question
 */

/**
 * @typedef {object} Answer
 * @property {Diagnostic[]} [diagnostics]
 * @property {{family: string, releases: Choice[]}[]} releases
 * @property {string} release
 * @property {Line} [planned]
 * @property {boolean} stale
 * @property {Graph} [graph]
 * @property {Choice[]} [tabs]
 * @property {JobDetails} [job]
 * @property {OptionDetails} [option]
 * @property {string} view
 * @property {string[]} [images]
 * @property {Story[]} [targets]
 * @property {Table} [table]
 * @property {Build} [build]
 * @property {Report} [report]
 */

/**
 * @typedef {{severity: string, text: string, notes?: string[]}} Diagnostic
 * @typedef {{value: string, text: string, chosen?: boolean}} Choice
 * @typedef {{text: string, style?: string}} Span
 */

/**
 * @typedef {{title: string, count: string, lanes: Lane[], jobs?: Job[], options?: Choice[]}} Graph
 * @typedef {{name: string, kind: string, detail?: string, tracks: number}} Lane
 * @typedef {object} Job
 * @property {number} id
 * @property {string} key
 * @property {number} lane
 * @property {number} track
 * @property {number} rank
 * @property {string} step
 * @property {string} tool
 * @property {string} [reads]
 * @property {string} writes
 * @property {boolean} [kept]
 * @property {number[]} [needs]
 */

/**
 * @typedef {{id: number, title: string, purpose: string, command: string, words: Words[], options?: string[]}} JobDetails
 * @typedef {{text: string, option?: string}} Words
 * @typedef {{key: string, text: string, jobs?: number[], uses?: Use[], outcomes?: Outcome[], notes?: string[]}} OptionDetails
 * @typedef {{words: string[], jobs: number[]}} Use
 * @typedef {{outcome: string, targets: string}} Outcome
 */

/**
 * @typedef {{name: string, kind: string, lines: string[]}} Story
 * @typedef {{targets: string[], rows?: Row[], cut?: string}} Table
 * @typedef {{option: Choice, outcomes: string[], notes?: string[]}} Row
 * @typedef {object} Report
 * @property {string} [title]
 * @property {string} [subject]
 * @property {Choice[]} [choices]
 * @property {Diagnostic[]} [diagnostics]
 * @property {boolean} [named]
 * @property {boolean} [copies]
 * @property {Matrix} [matrix]
 * @property {Size[]} [sizes]
 * @property {Spelling[]} [spellings]
 * @property {Span[]} [text]
 * @property {string} [cut]
 */

/**
 * @typedef {{failures?: Failure[], commands?: Command[], cut?: string}} Build
 * @typedef {{place: string, message: string, cause: string, fixes?: string[], command?: string}} Failure
 * @typedef {Choice & {place?: string, words: string, failed?: boolean}} Command
 * @typedef {{gpus: string[], rows?: {name: string, cells: Cell[]}[], cut?: string}} Matrix
 * @typedef {{verdict: string, jit?: boolean, reason: string}} Cell
 * @typedef {{target: string, kind: string, text: string, share: number}} Size
 * @typedef {{name: string, text: string, gaps?: string}} Spelling
 */

/**
 * What the views can do to the state.
 * @typedef {{job(id: number): void, option(key: string): void, command(value: string): void, nothing(): void}} Choose
 */

export {};
