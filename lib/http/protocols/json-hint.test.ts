import { expect, test } from 'vitest';
import { jsonHint } from './json-hint';

test.each([
  [Buffer.from('{"content": "x", "burn": true}')],
  [Buffer.from('\ufeff {\r\n "title": "a {\\"b\\"}", "contentBase64" : "eA=="}')],
  [Buffer.from('\ufeff{"files": [{"name": "a"}]}', 'utf16le')],
])('a body for the JSON route gets a hint (%#)', (body) => {
  expect(jsonHint(body).hint).toContain('/api/v1/pastes/json');
});

test.each([
  'Send {"content": "x"}',
  '{"name": "a-package", "files": ["dist"]}',
  '{"messages": [{"content": "x"}]}',
  '{"content": {"size": 1}}',
  `{${'"a",'.repeat(5000)}`,
  `{"${'\\"'.repeat(5000)}`,
])('other text and JSON get none (%#)', (text) => {
  expect(jsonHint(Buffer.from(text))).toEqual({});
});
