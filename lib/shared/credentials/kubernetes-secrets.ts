// The values of a Kubernetes Secret, whatever their names.
import type { Secret } from './credentials';
import { isPlaceholder } from './credentials-placeholders';
import { looksGenerated } from './generated';
import { nearness } from './placed-secrets';

const { raw } = String;

const SECRET_KIND = /\bkind\\?"?: ?\\?["']?Secret\b/g;
const DATA = /\b(?:data|stringData)(?::[ \t]{0,8}(?=[\r\n])|\\?": ?\{)/g;

const BREAK = raw`[\r\n]{1,8}`;
/** A block of base64, a string, or the rest of the line up to its comment. */
const YAML_VALUE = [
  raw`[|>][+-]?${BREAK}\1[ \t]{1,40}((?:[\w+/=]+${BREAK}\1[ \t]{1,40}){0,500}[\w+/=]+)(?![^\r\n])`,
  raw`"((?:[^"\\\r\n]|\\.){0,32768})"`,
  raw`'((?:[^'\r\n]|''){0,32768})'`,
  raw`["']?([^\s#]\S*(?: [^\s#]\S*){0,20})?`,
].join('|');
/** With the lines of any other block under it, which the other searches read. */
const YAML_ENTRY = new RegExp(
  raw`${BREAK}([ \t]{1,40})(?:#|["']?([\w.-]{1,253})["']?:[ \t]{0,40}(?:${YAML_VALUE}))[^\r\n]{0,500}` +
    raw`(?:${BREAK}\1[ \t][^\r\n]*){0,500}`,
  'y',
);
const JSON_ENTRY =
  /,?(\s{0,80})\\?"([\w.-]{1,253})\\?": ?\\?"((?:[^\r\n"\\]|\\[nrt/]){0,32768})\\?"/y;
/** What a tool fills in later, or the sign that starts a block. */
const NOT_A_VALUE = /^(?:[$<|>]|\{\{|ENC\[)/;

function isEncodedText(value: string): boolean {
  const isBase64 = value.length % 4 === 0 && /^[A-Za-z0-9+/]+={0,2}$/.test(value);
  return isBase64 && /^[ -~\t\r\n]+$/.test(atob(value.slice(0, 200)));
}

/** The entries of the map that starts at `from`. */
function* entriesAt(text: string, from: number, isJson: boolean) {
  const entry = isJson ? JSON_ENTRY : YAML_ENTRY;
  for (let margin: string | undefined; ;) {
    entry.lastIndex = from;
    const match = entry.exec(text);
    if (!match) return;
    const [whole, indent, name = '', ...values] = match;
    if (!isJson && indent !== (margin ??= indent)) return;
    const value = values.find(Boolean) ?? '';
    const start = from + whole.indexOf(value, whole.indexOf(':') + 1);
    from += whole.length;
    yield { name, value, start, end: start + value.length };
  }
}

/** kubectl prints `kind` after the values, so base64 of text is enough in YAML. */
export function* kubernetesSecrets(text: string): Generator<Secret> {
  const isInSecret = nearness(text, SECRET_KIND, 2000);
  const maps = new RegExp(DATA);
  for (let map = maps.exec(text); map; map = maps.exec(text)) {
    const [isJson, isPlain] = [map[0].endsWith('{'), map[0].startsWith('stringData')];
    for (const { name, value, start, end } of entriesAt(text, maps.lastIndex, isJson)) {
      maps.lastIndex = end;
      if (value.length < 4 || name.endsWith('.crt') || NOT_A_VALUE.test(value)) continue;
      const encoded = value.replace(/[\r\n]\s*/g, '');
      const isFound = isInSecret(start)
        ? isPlain || isEncodedText(encoded) || (!encoded.includes(' ') && looksGenerated(encoded))
        : !isJson && value.length >= 8 && isEncodedText(encoded);
      if (isFound && !isPlaceholder(value))
        yield { kind: 'Kubernetes secret', likely: true, start, end };
    }
  }
}
