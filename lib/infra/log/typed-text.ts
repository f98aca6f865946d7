// A moderator's reason can quote anything: a link, a token, a visitor's IP address. The log gets a
// copy without them. Where a word could be either, it is masked, since the database has the original.
import { secretsIn } from '@/lib/shared/credentials/credentials';
import { emailsIn } from '@/lib/shared/redaction/emails';
import { maskIds } from './log-safety';

/** All of a URL but its host: a path holds ids, and a query or fragment holds keys. */
const URL_PARTS = /(https?:\/\/)(?:[^\s/?#]*@)?([^\s/?#]*)([/?#]\S+)?/gi;
const IPV4 = /\d{1,3}(?:\.\d{1,3}){3,}/g;
const COLONS = /[\da-f]*(?::[\da-f]*){2,}/gi;
/** As long as an unlisted paste's id, or with `-` and `_`, as the hash of an IP address. */
const LONG_RUN = /[\w-]{22,}|[A-Za-z\d]{16,}/g;
const PLAIN_WORDS = /^[A-Za-z][a-z_-]*$/;

function maskSpans(text: string, spans: Iterable<{ start: number; end: number }>, mask: string) {
  let [masked, from] = ['', 0];
  for (const { start, end } of [...spans].sort((a, b) => a.start - b.start)) {
    if (start >= from) masked += text.slice(from, start) + mask;
    from = Math.max(from, end);
  }
  return masked + text.slice(from);
}

/** Not an exact parse, since a label or a port may be part of the run. A time has too few groups. */
function holdsIpv6(run: string): boolean {
  return /\d/.test(run) && (run.includes('::') || run.split(':').length >= 8);
}

export function maskTypedText(typed: string): string {
  let text = typed.replace(
    URL_PARTS,
    (_, scheme: string, host: string, rest?: string) => scheme + host + (rest ? '/[path]' : ''),
  );
  text = maskSpans(text, secretsIn(text), '[secret]');
  text = maskSpans(text, emailsIn(text), '[email]');
  text = text.replace(IPV4, '[ip]').replace(COLONS, (run) => (holdsIpv6(run) ? '[ip]' : run));
  return maskIds(text.replace(LONG_RUN, (run) => (PLAIN_WORDS.test(run) ? run : '[id]')));
}
