// The text that is pasted: source files of the installed dependencies, cut into pastes that all differ.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../scripts/run.mjs';

export const PASTE_BYTES = 20_000;
export const SLICES = 1000;
const HEADING_BYTES = 20;
export const SLICE_BYTES = PASTE_BYTES - HEADING_BYTES;

const PACKAGES = [
  'eslint/lib',
  'zod/src',
  'ioredis/built',
  'inngest',
  '@typescript-eslint',
  'next/dist/esm',
];

function* sourceTexts() {
  for (const name of PACKAGES) {
    const folder = path.join(root, 'node_modules', name);
    for (const file of fs.readdirSync(folder, { recursive: true }).sort()) {
      if (!/\.[jt]s$/.test(file) || !fs.statSync(path.join(folder, file)).isFile()) continue;
      const text = fs.readFileSync(path.join(folder, file), 'latin1');
      // Minified files are not what people paste, and ASCII can be cut anywhere.
      if (text.length / text.split('\n').length < 100) yield text.replace(/[^\t\n -~]/g, '');
    }
  }
}

function readCorpus() {
  let text = '';
  for (const source of sourceTexts()) {
    text += source;
    if (text.length >= SLICES * SLICE_BYTES) return Buffer.from(text);
  }
  throw new Error('The installed dependencies hold too little source text.');
}

export const corpus = readCorpus();

export const headingOf = (number) => Buffer.from(`// paste ${`${number}`.padStart(10, '0')}\n`);

export function sliceOf(number) {
  const start = (number % SLICES) * SLICE_BYTES;
  return corpus.subarray(start, start + SLICE_BYTES);
}

/** replies.lua makes the same text from the same number. */
export const pasteText = (number) => Buffer.concat([headingOf(number), sliceOf(number)]);
