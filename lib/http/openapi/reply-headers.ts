/** The headers of a successful reply that a route may name in `sends`, with their descriptions. */
export const REPLY_HEADERS = {
  Location: "The paste's page.",
  ETag: 'Send it as `If-None-Match` to get 304, or as `If-Range` to resume a download.',
  'X-Paste-Lines': 'With `lines`: the lines that were sent and the total, as in `10-20/1500`.',
  'X-Paste-Views-Left': 'For a view-limited paste: how many views remain after this one.',
  'X-Paste-Title': 'The title, percent-encoded, if the paste has one.',
  'X-Paste-File-Name': 'The file name, percent-encoded, if the paste has one.',
  'X-Paste-Syntax': 'The language, if the paste has one.',
};
