import { AFTER_ESCAPE, type PersonalValue, textBefore } from './personal-value';

const WORD_START = `(?:(?<![A-Za-z\\d])|${AFTER_ESCAPE})`;

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
/** Stopping only at a dot and looking back is several times as fast as trying every digit. */
const IPV4 = new RegExp(
  String.raw`\.(?<=${WORD_START}(?<!\d\.)(${OCTET})\.)${OCTET}\.${OCTET}\.${OCTET}(?![A-Za-z\d])`,
  'g',
);

/** Unspecified, loopback, multicast, netmasks and whole networks, which are nobody's. */
const NOBODYS = /^(?:0|127|22[4-9]|2[3-5]\d)\.|\.0\.0\.0$/;
const PRIVATE = /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\./;
const CALLED_A_VERSION =
  /(?:version(?:_?name)?|(?<![a-z])(?:ver|v8|rev|revision|firmware|section|oid))(?:[ \t\0"'=:>(.]|\\"){1,12}$/i;
/** As in a user agent. */
const AFTER_A_PRODUCT = /(?<![\w/.-])(?:[A-Z][a-z]+[A-Za-z]*|OPR)\/$/;
const AFTER_A_PACKAGE = /(?:[a-z][-_]|\.so\.|[=~<>]=|[~^]|\bv )$/i;
const BEFORE_A_RELEASE =
  /^(?:[-+~](?:[a-z]|\d{1,3}(?![\d.]))|\.(?:[a-z]{2,7}\d|jar|tar|zip|Final|RELEASE))/i;

/** Where it could be either, it is an address: a masked version does less harm. */
function isVersion(address: string, before: string, after: string): boolean {
  const hasOneDigitFirst = address[1] === '.';
  // tcpdump and BSD's netstat write a port as a fifth part.
  if (/^\.\d/.test(after)) return hasOneDigitFirst || !/^\.\d{2,5}(?!\d|\.\d)/.test(after);
  if (/^:\d/.test(after)) return false;
  if (CALLED_A_VERSION.test(before)) return true;
  if (PRIVATE.test(address)) return false;
  if (AFTER_A_PRODUCT.test(before)) return true;
  return hasOneDigitFirst && (AFTER_A_PACKAGE.test(before) || BEFORE_A_RELEASE.test(after));
}

export function* ipv4AddressesIn(text: string): Generator<PersonalValue> {
  for (const { 0: rest, 1: first = '', index } of text.matchAll(IPV4)) {
    const [identity, start, end] = [first + rest, index - first.length, index + rest.length];
    if (NOBODYS.test(identity)) continue;
    if (isVersion(identity, textBefore(text, start, 32), text.slice(end, end + 10))) continue;
    yield { category: 'ip', identity, start, end };
  }
}

/** Global, unique local and link-local. That leaves out `::1`, MAC addresses, times and `a::b` in code. */
const FIRST_GROUP = String.raw`[23][\da-f]{3}|f[cd][\da-f]{2}|fe[8c]0`;
/** An IPv4 address at its end is masked by itself. */
const GROUP = String.raw`[\da-f]{1,4}(?![a-z\d]|\.\d+\.\d)`;
const IPV6 = new RegExp(
  String.raw`:(?<=${WORD_START}(${FIRST_GROUP}):):?${GROUP}(?:::?${GROUP}){0,6}(?:::(?![a-z\d]))?`,
  'gi',
);

/** All eight groups, or null if it is not an address. */
function expanded(address: string): string | null {
  const [head = [], tail, extra] = address.split('::').map((half) => half.match(/\w+/g) ?? []);
  const missing = 8 - head.length - (tail?.length ?? 0);
  // `items[2000::2]` is a slice.
  if (extra || (!tail && missing > 0) || /^\d+::\d+$/.test(address)) return null;
  const groups = [...head, ...Array<string>(missing).fill('0'), ...(tail ?? [])];
  return groups.map((group) => parseInt(group, 16)).join(':');
}

export function* ipv6AddressesIn(text: string): Generator<PersonalValue> {
  const search = new RegExp(IPV6);
  for (let match = search.exec(text); match; match = search.exec(text)) {
    const { 0: rest, 1: first = '', index } = match;
    const identity = expanded(first + rest);
    if (identity === null) search.lastIndex = index + 1;
    else yield { category: 'ip', identity, start: index - first.length, end: search.lastIndex };
  }
}
