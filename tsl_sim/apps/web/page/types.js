// The shapes that the modules share. Those of outlines and answers are made by the Python beside this folder.

/**
 * @typedef {"scene" | "move" | "hack" | "dice"} Kind
 * @typedef {(string | number)[]} Place
 * @typedef {Record<string, string>} Titles by id
 *
 * @typedef {object} Edit a change in a form, until Python has made it in her text
 * @property {"set" | "add" | "remove" | "patch"} verb
 * @property {Place} place in the outline
 * @property {unknown} [value]
 * @property {string} [mistake] why it was refused
 *
 * @typedef {object} Draft what undo puts back
 * @property {string} name
 * @property {string} text
 * @property {Edit[]} pending
 * @property {unknown} outline the text as the forms show it, when it was last read
 * @property {boolean} isRead whether that outline is of this text
 *
 * @typedef {Partial<Record<"question" | "feel" | "scene" | "foe" | "luck" | "seed" | "earlier" | "tiers", string>>} Options
 * @typedef {{kind: Kind, name: string, text: string, is_english: boolean, options?: Options, outline?: unknown}} Start
 *
 * @typedef {object} Header
 * @property {string} id
 * @property {Kind} kind
 * @property {boolean} [isDeleted] and waiting to be brought back or thrown away
 * @property {boolean} isEnglish
 * @property {Options} options
 * @property {Draft[]} past
 * @property {Draft[]} future
 * @property {number} changed when she last did; 0 for one that she has only looked at, which is not saved
 * @typedef {Header & Draft} Work
 */

/**
 * @typedef {object} PC
 * @property {string} name
 * @property {string} playbook
 * @property {Record<string, number>} stats
 * @property {string[]} conditions
 * @property {boolean} out
 * @property {Record<string, number>} strings_on
 * @property {string[]} moves
 * @property {Titles} offered
 *
 * @typedef {object} Foe
 * @property {string} name
 * @property {number} threshold
 * @property {number} conditions
 * @property {boolean} daunting
 * @property {boolean} lashes_out
 * @property {Record<string, number>} strings_on
 *
 * @typedef {object} Words
 * @property {Titles} stats
 * @property {Titles} conditions
 * @property {number[]} legal_stats
 * @property {number} most_strings
 * @property {string} string
 * @property {string} condition
 *
 * @typedef {object} SceneOutline
 * @property {PC[]} party
 * @property {{name: string, foes: Foe[]}[]} scenes
 * @property {string} players
 * @property {string} gm
 * @property {boolean} is_campaign
 * @property {boolean} has_scenes
 * @property {boolean} has_homebrew
 * @property {Titles} playbooks the file's own
 * @property {Words} words
 *
 * @typedef {object} MoveOutline
 * @property {Section[]} said
 * @property {string[]} pieces of the text, of which every second one was not read
 * @property {{text: string, why: string, instead: string}[]} unread
 * @property {string[]} story
 * @property {string[]} readings
 * @property {boolean} has_playbook
 *
 * @typedef {{name: string, penalises: string[], penalty: number | null}} Condition
 * @typedef {object} HackOutline
 * @property {string[]} changes
 * @property {string} dice
 * @property {string} tiers
 * @property {{at: number, xp: number}} string_advance
 * @property {number} xp_for_a_miss
 * @property {number} xp_per_advance
 * @property {number} penalty
 * @property {Condition[]} conditions
 * @property {string[]} without
 * @property {{id: string, name: string, text: string, said: string[], unread: string[]}[]} rules
 * @property {Titles} rename
 * @property {Titles} books_words
 * @property {Titles} rolls
 * @property {Titles} penalised
 */

/**
 * @typedef {{title: string, items: string[]}} Bullets
 * @typedef {{title: string, columns: string[], rows: string[][], note: string, labels: number}} Table
 * @typedef {Bullets | Table} Section
 * @typedef {{kind: "advice" | "harder" | "easier" | "mend", label: string, patch?: unknown, text?: string}} Offer
 *
 * @typedef {object} Shown
 * @property {string} headline
 * @property {string[]} lead
 * @property {string[]} more
 * @property {Section[]} sections
 * @property {{narrow: string, wide: string} | null} charts
 * @property {Offer[]} offers
 * @property {string} [sheet] a page to print
 * @property {boolean} [has_report]
 *
 * @typedef {{message: string, line?: number | null}} Mistake
 * @typedef {{do: string} & Record<string, unknown>} Message
 *
 * @typedef {object} Catalogue
 * @property {string} version
 * @property {"server" | "worker"} replies
 * @property {Start | null} opening the file that `lab` was started with
 * @property {{file: number, upload: number}} limits in bytes
 * @property {Titles} feels
 * @property {string} usual_feel
 * @property {{players: Titles, gm: Titles}} styles
 * @property {Titles} playbooks
 * @property {Record<Kind, Start>} starters
 * @property {(Start & {about: string})[]} examples
 * @property {{name: string, works: {name: string, text: string}[]}[]} official
 */

export {};
