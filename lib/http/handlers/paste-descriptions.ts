// The descriptions of the calls on pastes that are too long to stand beside their handlers.
import { MAX_PREVIEWS_PER_CALL } from '@/lib/shared/limits';
import { bullets, paragraphs } from '../openapi/prose';

const SHARED_RULES =
  'See also [who can read a paste](#visibility), [versions](#versions), [text encodings](#encodings) and [redaction](#redaction).';

export const CREATE_FROM_JSON = paragraphs(
  'Give one of `content`, `contentBase64` and [`files`](#several-files). A null field counts as left out.',
  'The size limit applies to the decoded bytes. The request itself may be three times that limit plus 256 KiB, with at most 32 KiB outside strings.',
  SHARED_RULES,
);

export const CREATE_FROM_BYTES = paragraphs(
  'The body is the paste, whatever its `Content-Type` says, and is stored unchanged unless you set `redact`. A client that sends every body as JSON would store its quotes too, and should [send JSON](#createPasteFromJson) instead. A binary file or an image needs an account.',
  SHARED_RULES,
);

export const METADATA = paragraphs(
  'Returns the metadata, and never uses a view. The nine fields from `title` to `forkOf` are null for a view-limited paste, and for a password paste without its password.',
  'A version that was deleted by itself answers 410 with `superseded` and `latestId`.',
);

export const REVEAL = paragraphs(
  'Returns the bytes of any paste that the caller may read, or a ZIP of its files.',
  'This is the only call that uses a view of a view-limited paste, and the last view erases the paste. A wrong password or a server error uses no view, but a connection that breaks during the reply does. A read-only token cannot use a view.',
);

export const DELETE = paragraphs(
  "Deletes every version, and cannot be undone. Call it as the owner, or with any version's delete token. For a person, `/delete#ID.TOKEN` is a page that shows the paste and offers to delete it.",
  'A paste that is already gone answers 410, or 451 after a legal takedown. The call still has an effect: an expired paste is erased at the next sweep, and one that was taken down can no longer be restored.',
);

export const LIST = paragraphs(
  'Lists your pastes that have not expired or been deleted, newest first. A paste with several versions is listed once, as its newest. Password-protected and view-limited pastes show their titles here.',
  `With \`q\` it is a search, which returns up to ${MAX_PREVIEWS_PER_CALL} pastes at a time:`,
  bullets(
    "It covers the title, the file names and the first 256 KiB of text of each paste's newest version. It skips password-protected, view-limited and encrypted pastes, which `title` still finds.",
    'It matches whole words in any case, split at punctuation: `order` finds `shop.order_items`, but not `orders` or `orderId`. Accents count.',
    'Chinese, Japanese, Korean, Thai, Lao, Khmer and Burmese are not split into words, so you can search for any run of their characters. A run is matched as pairs of characters, which may be in different places in the paste. Each pair counts as a word.',
    'A query has up to 32 words, with no operators or phrases. It gets 400 on a site that has turned search off.',
    'A new paste is found within seconds, and a live one once it is sealed.',
    'A page can be short and still have a `nextCursor`. This happens once the search has skipped 20,000 matches that are expired, deleted or excluded by `title`.',
  ),
);

export const RAW = paragraphs(
  'Returns the bytes of a public or unlisted paste with no password or view limit, or a ZIP of its files. The bytes never change. Tokens and cookies are ignored, any origin may make the call, and an error is one sentence of plain text.',
  bullets(
    'Text is sent as `text/plain`, HTML and SVG included. PNG, JPEG, GIF and WebP images get their own type. Anything but text is sent as an attachment.',
    'It takes one `Range`, with `If-Range`, counted in the uncompressed bytes. A range past the end gets 416. Several ranges, or a malformed one, get the whole paste.',
    'Stored bytes are checked as they are sent. Damage at the start gives 503, and damage further on closes the connection short of `Content-Length`.',
  ),
  "curl, Wget, HTTPie and PowerShell get the same bytes from `/ID` and `/raw/ID` on the site. So does any request for `/ID` whose `Accept` takes `text/plain` and not HTML. With an API token, `/ID` also returns a members-only paste. Other clients get the paste's page at `/ID`, and a redirect from the site's `/raw/ID`.",
);
