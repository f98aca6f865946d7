// Rules that several calls share. They open both /docs and the OpenAPI document.
import { CHARSETS } from '@/lib/shared/charsets/names';
import {
  MAX_FILE_NAME_BYTES,
  MAX_FILES,
  MAX_PLACEHOLDERS,
  MAX_VERSIONS,
} from '@/lib/shared/limits';
import { bullets, codeList, paragraphs } from './prose';

export interface Topic {
  /** Its anchor on /docs. */
  id: string;
  title: string;
  text: string;
}

export const TOPICS: Topic[] = [
  {
    id: 'making-a-call',
    title: 'Making a call',
    text: bullets(
      'Send an [API token](#createToken) as `Authorization: Bearer TOKEN`. Scripts on other sites can call the API anonymously or with a token, but not with cookies.',
      'A JSON body is read as JSON whatever its `Content-Type` says, and can be up to 32 KiB unless it holds a paste. A query must be percent-encoded UTF-8, with no U+FFFD.',
      'An unknown field in a JSON body is refused. So is an unknown option of a paste, so that a misspelt `burn` cannot make a paste with no view limit.',
      'Any body may be sent with `Content-Encoding: gzip` or `deflate`, except to an `uploadUrl` on S3. Limits, sizes and offsets count the decoded bytes, and each decoded MiB also counts as a request toward the rate limit.',
      '`RateLimit-Policy` and `RateLimit` in a reply describe the rate limit that you are closest to: its quota and window, what remains, and the seconds until it resets.',
    ),
  },
  {
    id: 'visibility',
    title: 'Who can read a paste',
    text: paragraphs(
      bullets(
        "`public`: anyone. Search engines may index it, and it is in its owner's public list.",
        '`unlisted`: anyone with the link. Search engines are told not to index it.',
        '`members`: any account that has the link and is not banned. Everyone else gets 401.',
        '`private`: only its owner. Everyone else gets 403, admins included.',
      ),
      'The last two need an account to make. Read them with [reveal](#revealPaste) or a [signed link](#createRawLink), because `/raw/` ignores tokens. Once a paste has expired or been deleted, anyone gets 410.',
      'A public paste with no password, view limit or encryption has an id of 8 characters. Every other paste has one of 16, which cannot be guessed.',
      'On a members-only site, every read needs an account, and so do reports and public lists. A caller without one gets 401 whether or not the paste exists. A delete token still deletes a paste there, but cannot read it. A wrong token gets 403, again whether or not the paste exists.',
    ),
  },
  {
    id: 'several-files',
    title: 'Several files',
    text: paragraphs(
      `A paste can have up to ${MAX_FILES} [files](#createPasteFromJson), which together must fit the size limit. They are made, read and deleted as one. Each has its own encoding and language. A file may be empty, and a binary one needs an account.`,
      `A name is a relative path of up to ${MAX_FILE_NAME_BYTES} bytes, with \`/\` between folders. These get 400:`,
      bullets(
        'An absolute path, or a name with a backslash or a control character.',
        'A path with a part that is empty, `.` or `..`.',
        'Two names that differ only in case or Unicode form, or a name that is also the name of a folder.',
      ),
      'The bytes of such a paste are an uncompressed ZIP, whose size is what counts toward the quota. You can also [get one file](#getRawFile). `/ID#file=NAME&L10` opens the viewer at a line of a file.',
    ),
  },
  {
    id: 'versions',
    title: 'Versions',
    text: paragraphs(
      "To edit a paste, [make a new one](#createPasteFromJson) with `revises` set to its id, as its owner or with `X-Delete-Token`. A version is an ordinary paste with its own id and delete token, so the bytes at a raw link never change. Any version's delete token can edit or delete them all.",
      'A version keeps the owner, visibility, password, encryption key and expiry time of the paste. Send its content, title and language again. Each version is scanned and counts toward the quota. If the paste has no owner, the limits for anonymous pastes apply, whoever sends the version.',
      bullets(
        '409 `conflict`: `revises` is not the newest version. Nothing was saved, and `latestId` is the newest.',
        '403: the caller is not the owner and has no delete token, or the owner is banned.',
        `400: the paste has a view limit, is still live, or came through a request link; the version asks for another visibility, password, key or expiry; or the paste has had ${MAX_VERSIONS} versions, deleted ones included.`,
      ),
      '`/latest/ID` redirects to the page of the newest version, and [`/raw/ID?latest`](#getRaw) to its bytes. Both skip versions that are deleted, taken down or held for a scan. Wrong passwords count toward one limit for all versions.',
    ),
  },
  {
    id: 'encodings',
    title: 'Text encodings',
    text: paragraphs(
      "Bytes are stored as they were sent. Their encoding decides only how they are shown, and is named in the metadata's `charset` and the raw link's `Content-Type`. The first of these that applies decides it:",
      bullets(
        'A byte order mark, for UTF-8, UTF-16 or UTF-32.',
        'The `charset` option. It is ignored if it names UTF-16 or UTF-32 and the bytes are plain UTF-8.',
        'UTF-16, for ASCII text in that encoding.',
        'UTF-8, even with colour codes, NULs or some invalid bytes, which show as U+FFFD. Such damaged text is not taken for UTF-8 if it has no valid non-ASCII characters, or if its errors number over four and outnumber those characters.',
        'A guess from a 4 KiB sample, which also recognises other UTF-16 with no mark. Windows-1252 wins a close call.',
      ),
      `\`charset\` takes ${codeList(CHARSETS)}, and the other names that browsers have for them, such as \`latin1\`.`,
      'A binary file or an image has no encoding, and `charset` does not make it text.',
    ),
  },
  {
    id: 'redaction',
    title: 'Redaction',
    text: paragraphs(
      '`redact=secrets` replaces everything that looks like a credential with `[REDACTED]`. `redact=personal` masks the values below, and `redact=all` does both.',
      bullets(
        'An IP address becomes `<ip-1>`. Private addresses are masked too. Loopback, unspecified and multicast addresses stay, as do netmasks, networks such as `10.0.0.0`, and what is written as a version, such as `version 1.2.3.4`.',
        'An email becomes `<email-1>`. `git@host`, `pkg@1.2.3`, `icon@2x.png`, a login in a URL and a host with no dot stay.',
        'A home folder becomes `/home/<user-1>`, `/Users/<user-1>` or `C:\\Users\\<user-1>`. Common accounts such as `runner`, `ubuntu` and `admin` stay. A username is masked only inside such a path.',
      ),
      `A value gets the same placeholder in every file of the paste. If the text already has placeholders, numbering continues after them. Past ${MAX_PLACEHOLDERS.toLocaleString('en')} distinct values, new ones get no number. Every other byte stays as it was. Titles and file names are not masked.`,
      'The masked text must also fit the size limit, and `warnings` lists only the credentials left in it. An encrypted paste, a live paste, an upload or a binary file gets 400. Among several files, binary ones are stored unchanged.',
    ),
  },
];
