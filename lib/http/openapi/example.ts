import { ruleOf } from '../caller-rules';
import type { Route } from '../route';

const quoted = (word: string) =>
  /^[\w@:/.-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A command for this site. Words in capitals are for the reader to replace. */
export function curlExample(siteUrl: string, route: Route): string {
  const { method, path, caller, headers, body, example = {}, reply } = route;
  const isJson = typeof body === 'object';
  const pairs = Object.entries(isJson ? {} : example).map(([name, value]) => [name, String(value)]);
  const query = pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
  const address = siteUrl + path.replace(/:(\w+)/g, (_, name: string) => name.toUpperCase());
  const isImplied = method === (body ? 'POST' : 'GET');

  const lines = [
    ['curl', ...(isImplied ? [] : ['-X', method]), address + query],
    ruleOf(caller).token === 'required' && ['-H', 'Authorization: Bearer TOKEN'],
    method === 'DELETE' &&
      headers?.includes('X-Delete-Token') && ['-H', 'X-Delete-Token: DELETE_TOKEN'],
    body === 'bytes' && ['--data-binary', '@FILE'],
    isJson && ['-d', JSON.stringify(example)],
    reply === 'application/zip' && ['-OJ'],
  ];
  return lines.flatMap((words) => (words ? [words.map(quoted).join(' ')] : [])).join(' \\\n  ');
}
