import { expect, test } from 'vitest';
import { pasteIdIn } from './paste-id-in';

const ID = 'aB3dE5fG7hJ9kL1m';

test.each([
  ID,
  ` ${ID}\r\n`,
  `${ID}#key=Secret12`,
  `/${ID}`,
  `pastebin.example/${ID}/`,
  `http://localhost:3000/${ID}.py#L10`,
  `<https://paste.example/${ID}>`,
  `https://paste.example/${ID}#key=Secret12/Secret34`,
  `https://paste.example/${ID}%23key=Secret12`,
  `https://content.example/raw/${ID}?download`,
  `https://paste.example/api/v1/pastes/${ID}/reveal`,
  `${ID},`,
  `https://paste.example/${ID}, and more`,
  `[https://paste.example/${ID}]`,
  `{${ID}};`,
  `“https://paste.example/${ID}”!`,
  `[phishing](https://paste.example/${ID}):`,
  `Reported: https://paste.example/${ID}.`,
  `URL:https://paste.example/${ID}`,
  `http://[::1]:3000/${ID}`,
])('finds the id in %j', (typed) => {
  expect(pasteIdIn(typed)).toBe(ID);
});

test.each(['', '#key=Secret12', 'key=Secret12', 'https://pastebin.example/', '../users', '日本'])(
  'finds none in %j',
  (typed) => {
    expect(pasteIdIn(typed)).toBeNull();
  },
);
