import { DAY, HOUR, MINUTE } from './units/duration';

/** An upload must be completed within this. Until then it is a paste that expires, with no grace. */
export const RESERVATION_MS = 2 * HOUR;
/** A live paste is sealed after this long with no call from its maker, and at this age. */
export const STREAM_IDLE_MS = 10 * MINUTE;
export const STREAM_LONGEST_MS = DAY;
export const MAX_TITLE_CHARACTERS = 200;
export const MAX_FILES = 100;
export const MAX_FILE_NAME_BYTES = 255;
/** Deleted ones count too. */
export const MAX_VERSIONS = 100;
export const MAX_VIEWS = 1000;
export const MAX_NOTE_CHARACTERS = 2000;
export const MAX_REQUEST_USES = 10_000;
export const MAX_OPEN_REQUESTS = 100;
/** Of an account's request links that have ended, the newest. */
export const REQUESTS_KEPT = 1000;
export const MAX_SEARCH_CHARACTERS = 200;
export const MAX_SYNTAX_CHARACTERS = 64;
export const MAX_PASSWORD_BYTES = 1024;
export const MIN_IDEMPOTENCY_KEY_CHARACTERS = 16;
export const MAX_IDEMPOTENCY_KEY_CHARACTERS = 255;
export const MIN_ACCOUNT_PASSWORD_CHARACTERS = 8;
export const MAX_USERNAME_CHARACTERS = 39;
export const MAX_TOKEN_NAME_CHARACTERS = 100;
export const MAX_TOKENS_PER_ACCOUNT = 100;
/** In one page of a list, one bulk delete, or one claim. */
export const MAX_PASTES_PER_CALL = 100;
/** In one page of a list with first lines, each of which is a read from the body store. */
export const MAX_PREVIEWS_PER_CALL = 25;
export const MAX_REPORT_CHARACTERS = 2000;
export const MAX_REASON_CHARACTERS = 500;
/** The most that are named in one paste. */
export const MAX_CREDENTIALS = 100;
/** A queue item lists this many of its reports, the newest, and only counts the rest. */
export const REPORTS_SHOWN = 20;
/** Distinct personal values that get a number. Later ones share a placeholder with none. */
export const MAX_PLACEHOLDERS = 100_000;
