export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  fileBytes: 5 * MEGABYTE,
  /** A rejected lesson is stored up to three times, and a JSON character can take six bytes. */
  rejectedBytes: 100 * MEGABYTE,
  /** For logs and marks, which grow with the store. */
  sharedFileBytes: 256 * MEGABYTE,
  /** The most files scanned in a folder outside git. */
  walkedFiles: 200_000,
  /** One record of a conversation, which may hold images. */
  conversationLineBytes: 16 * MEGABYTE,
  commits: 50_000,
  jsonDepth: 100,
  yamlAliases: 100,
  frontMatterCharacters: 64 * 1024,
  /** `ao` refuses longer notes and reasons. */
  noteBytes: 1000,
  journalRecords: 1000,
  journalBytes: 256 * MEGABYTE,
} as const;

/** The version of every format that assay owns. */
export const SCHEMA_VERSION = 1;
