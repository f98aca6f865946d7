import { performance } from 'node:perf_hooks';
import type { Budget } from './budget';
import { looksGenerated } from './entropy';

/** Something of the kind is in all that the rules match. */
const CLUE =
  /(?:[sS]ecret|SECRET)_?(?:[aA]ccess|ACCESS)_?(?:[kK]ey|KEY)["']?\s{0,20}[:=]>?\s{0,20}["']?[\w/+]{40}|_authToken=[^$]|:x-oauth-basic@|x(?:ox[abopr]|app)-|hooks\.slack\.com|T3BlbkFJ|sk-ant-api|lin_api_|PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,20}[\w+/]{40}|\bSG\.\w{16}|shp(?:pa|ca|at|ss)_|gh[pousr]_\w{36}|github_pat_|ops_ey|npm_\w{36}/g;
const BEFORE_CLUE = 300;
const AFTER_CLUE = 4000;

/**
 * A paste must not switch its own scan off with a comment. The two rules for URLs match every
 * tutorial's `user:pass`, and `findCredentials` covers real ones. The rule for GCP opens files.
 */
const LEFT_OUT = /-(?:filter-comments|basicauth|database-connection-string|gcp)$/;

async function load() {
  // secretlint's profiler keeps every mark for ever, and searches them all on each new one.
  Object.assign(performance, { mark() {} });
  const { lintSource } = await import('@secretlint/core');
  const preset = await import('@secretlint/secretlint-rule-preset-recommend');
  const rules = preset.rules
    .filter(({ meta }) => !LEFT_OUT.test(meta.id))
    .map((rule) => ({ id: rule.meta.id, rule }));
  return (content: string) =>
    lintSource({
      // Only under this name are a registry's tokens looked for.
      source: { content, filePath: '.npmrc', contentType: 'text' },
      options: { config: { rules }, noPhysicFilePath: true },
    });
}

let loaded: ReturnType<typeof load> | undefined;

export interface Linted {
  rule: string;
  start: number;
  end: number;
}

/** Only the text around a clue is linted, which bounds the cost of patterns that are not ours. */
export async function lintSecrets(text: string, budget: Budget): Promise<Linted[]> {
  const found: Linted[] = [];
  const clues = new RegExp(CLUE);
  for (let clue = clues.exec(text); clue; clue = clues.exec(text)) {
    if (!budget.spend('secretlintRuns')) break;
    const lint = await (loaded ??= load());
    const from = Math.max(0, clue.index - BEFORE_CLUE);
    const { messages } = await lint(text.slice(from, clue.index + AFTER_CLUE));
    for (const { messageId, range, data = {} } of messages) {
      const words = Object.values(data).flatMap(
        (value) => String(value).match(/[\w+/]{12,}/g) ?? [],
      );
      if (!words.some(looksGenerated)) continue;
      found.push({ rule: messageId, start: from + range[0], end: from + range[1] });
    }
    clues.lastIndex = clue.index + AFTER_CLUE / 2;
  }
  return found;
}
