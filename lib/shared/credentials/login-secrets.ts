// Passwords and tokens in the places where commands and drivers take them.
import type { Secret } from './credentials';
import { isLiteralSecret } from './secret-values';

const { raw } = String;

const CHARACTER = raw`[!#-&(-[\]-_a-~]`;
const QUOTE = raw`\\?["']?`;
const ARGUMENT = raw`${QUOTE}(${CHARACTER}{8,500})(?<!;(?!\S))`;
const BEFORE_HOST = raw`([^\s:@"']{8,100})(?=@)`;
const TOKEN_AS_NAME = raw`([\w-]{20,200})(?=(?::|:x-oauth-basic)?@|:["'\s])`;
const MYSQL = raw`mysql\w{0,5}|mariadb`;

/** The flag is found first and its command looked for behind it, since flags are far rarer than words. */
const flagOf = (command: string, flag: string, dash = ' -') =>
  raw`${flag}(?=${QUOTE}${CHARACTER}{8})` +
  raw`(?<=\b(?:${command})\b(?:(?!${dash}${flag})[^\r\n|;]){0,200}${dash}${flag})`;

const FLAGS = [
  raw`(?:[sSLkvif]{0,5}[uU] ?|-(?:proxy-)?user[ =])${QUOTE}[\w.@+/-]{0,100}:`,
  flagOf(MYSQL, 'p'),
  flagOf(raw`sshpass|login|mongo\w{0,7}`, 'p '),
  flagOf('sqlcmd', 'P '),
  flagOf('redis-cli', 'a '),
  flagOf('gh secret set', '-body '),
].join('|');

/** Each starts with fixed text, which is found many times as fast as a choice of them. */
const PLACES: Record<string, string[]> = {
  'Password in a command': [
    raw` -(?:${FLAGS})${ARGUMENT}`,
    // In a list, as in a Compose file's health check.
    raw`"-${flagOf(MYSQL, 'p', '"-')}${ARGUMENT}`,
    raw`--password-stdin(?<=echo (?:-n )?${ARGUMENT}${QUOTE} ?\|[^\r\n|]{1,200})`,
    raw`vault login ${ARGUMENT}`,
    raw`::add-mask::${ARGUMENT}`,
  ],
  Password: [
    raw`jdbc:oracle:\w{3,4}:\w{1,100}/${BEFORE_HOST}`,
    // Base64 leaves slashes in a password, which a well-formed URL does not have.
    raw`://[\w.-]{0,100}:(?!\d{1,5}/)(?=[\w+=]{0,100}/)${BEFORE_HOST}`,
    // Go's driver for MySQL.
    raw`@tcp\((?<=:${BEFORE_HOST}@tcp\()`,
  ],
  'Token in a login': [raw`://${TOKEN_AS_NAME}`, raw` -u ["']?${TOKEN_AS_NAME}`],
};

function searchFor(kind: string, place: RegExp) {
  return function* (text: string): Generator<Secret> {
    for (const { 1: value = '', indices } of text.matchAll(place)) {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      if (isLiteralSecret(value)) yield { kind, likely: true, start, end };
    }
  };
}

const SEARCHES = Object.entries(PLACES).flatMap(([kind, places]) =>
  places.map((place) => searchFor(kind, new RegExp(place, 'dg'))),
);

/** Every place has one of these. It stops only at rare characters, so it costs about as much as one search. */
const CLUE =
  /[-:@v](?:(?<=[ "]-)[-a-zA-Z]|(?<=jdbc:)|:add-mask|tcp\(|ault login |\/\/[\w.-]{0,200}[:@])/;

export const loginSearchesFor = (text: string) => (CLUE.test(text) ? SEARCHES : []);
