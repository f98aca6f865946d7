import fs from 'node:fs';
import { Compiler, initSync } from '@virustotal/yara-x';
import { StartupError } from '@/lib/infra/startup-error';
import { MIB } from '@/lib/shared/units/size';
import { BOUNDS } from '../bounds';
import type { RuleFile } from '../rule-files';
import type { Budget } from './budget';
import { keywordsOf } from './keywords';
import type { Hit, Layer } from './layers';
import { lineAt } from './line-at';

/** WebAssembly memory never shrinks, and each run leaves some 80 KB behind outside it. */
const MAX_GROWTH_BYTES = 128 * MIB;
const MAX_RUNS = 1000;

interface RuleMatch {
  identifier: string;
  isPrivate: boolean;
  metadata: { identifier: string; value: unknown }[];
  patterns: { matches: { offset: number }[] }[];
}

interface Outcome {
  valid: boolean;
  errors: string[];
  matches: RuleMatch[];
}

export interface Yara {
  match(layer: Layer, budget: Budget): Hit[];
  isWornOut(): boolean;
}

function addFile(compiler: Compiler, { name, path, source }: RuleFile): void {
  try {
    compiler.newNamespace(name);
    compiler.addSource(source);
  } catch (error) {
    const report = error instanceof Error ? error.message : String(error);
    const line = /--> line:(\d+)/.exec(report)?.[1];
    const place = line ? `${path}, line ${line}` : path;
    const detail = report.replace(/\n *--> line:.*/, '');
    throw new StartupError(`Mend or remove the YARA rule in ${place}:\n${detail}`);
  }
}

function toHit({ identifier, metadata, patterns }: RuleMatch, bytes: Buffer): Hit {
  const offsets = patterns.flatMap(({ matches }) => matches[0]?.offset ?? []);
  return {
    scanner: 'yara',
    rule: identifier,
    confirmed: metadata.some(
      (entry) => entry.identifier === 'verdict' && entry.value === 'confirmed',
    ),
    ...(offsets.length > 0 && {
      line: () => lineAt(bytes.toString('latin1'), Math.min(...offsets))(),
    }),
  };
}

export function compileRules(files: RuleFile[]): Yara {
  const wasm = new URL('yara_x_js_bg.wasm', import.meta.resolve('@virustotal/yara-x'));
  const { memory } = initSync({ module: fs.readFileSync(wasm) });
  const compiler = new Compiler();
  for (const file of files) addFile(compiler, file);
  const scanner = compiler.build().scanner();
  scanner.setMaxMatchesPerPattern(BOUNDS.matchesPerPattern);

  const keywords = keywordsOf(files.map(({ source }) => source));
  const compiledBytes = memory.buffer.byteLength;
  let runs = 0;

  return {
    match({ bytes, text }, budget) {
      // Without its zeroes, a wide string in a program reads like any other.
      if (keywords && !keywords.test(text.replaceAll('\0', ''))) return [];
      if (!budget.spend('yaraRuns')) return [];
      runs++;
      const { valid, errors, matches } = scanner.scan(bytes) as Outcome;
      if (!valid) throw new Error(`YARA-X failed: ${errors.join('; ')}`);
      return matches.filter(({ isPrivate }) => !isPrivate).map((match) => toHit(match, bytes));
    },
    isWornOut: () =>
      runs >= MAX_RUNS || memory.buffer.byteLength - compiledBytes > MAX_GROWTH_BYTES,
  };
}
