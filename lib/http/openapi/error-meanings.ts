import type { ErrorCode } from '@/lib/shared/errors';

export const ERROR_MEANINGS: Record<ErrorCode, string> = {
  invalid_request: 'Something in the request is wrong. `field` names it.',
  empty_paste: 'The paste has no bytes.',
  unauthenticated:
    'The call needs an account, or the token is wrong, expired or revoked, or the session has expired.',
  password_required: "The call needs the paste's password, or the account's current one.",
  wrong_password: "The paste's password, or the account's current one, is wrong.",
  forbidden:
    "The caller may not do this. For example, the paste is someone else's, the token is read-only or create-only, the call needs a role, a cookie came from another origin, or a one-time link no longer works.",
  reveal_required: 'The paste has a view limit, so only [reveal](#revealPaste) returns its bytes.',
  blocked: 'The account or IP address is banned, or the content is on the blocklist.',
  not_found:
    'There is no such paste, request link, user, token or call. An expired or deleted paste answers 410 until 90 days after its bytes are erased, or for as long as another of its versions is active, and then this.',
  method_not_allowed: 'The path does not take this method. `Allow` lists those that it takes.',
  upload_timeout: 'The body stopped arriving, and nothing was saved.',
  pending:
    'Try again after `Retry-After`. The same work is still running, an upload is not complete, or the paste is `live` or is `held` for its scan. The owner, or a caller with the delete token, can still [read](#revealPaste) a held paste.',
  conflict:
    'A new version did not start from the newest one, which is `latestId`. Or an offset does not fit a live paste, which has `size` bytes and may be `sealed`.',
  username_taken: 'Another account has that name.',
  gone: 'The paste expired, was deleted, used its last view (`burned`) or was taken down, and `reason` says which. Its owner, or a caller with the delete token, also gets `takedownReason`. A request link that is no longer open gets this with no `reason`.',
  too_large: 'The body is too large. `limit` is the most bytes allowed.',
  quota_exceeded: "The account's storage is full. `limit` is its quota in bytes.",
  not_text: 'The paste is binary, which needs an account.',
  unsupported_encoding: '`Content-Encoding` is not `gzip` or `deflate`.',
  idempotency_mismatch: 'The `Idempotency-Key` was used for a different request.',
  secret_detected:
    'A public paste seems to hold a credential, and `warnings` says where. Remove it, or send `allowSecrets=true`.',
  rate_limited:
    'Try again after `Retry-After`. `policy`, `limit` and `window` describe the limit. They are absent if the IP address has too many requests open at once.',
  legal_takedown: 'The paste was taken down on a legal demand. This never turns into a 404.',
  not_implemented: 'oEmbed was asked for in a format other than JSON.',
  unavailable:
    'A temporary error or overload. Try again after `Retry-After`. It says nothing about whether the paste exists.',
};
