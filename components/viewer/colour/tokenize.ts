import { createHighlighterCoreSync, type GrammarState, type ThemedToken } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { type BundledLanguage, bundledLanguages } from 'shiki/langs';
import { kindOf, THEME } from './theme';
import type { Tokens } from './token-kinds';

export interface Block {
  language: string;
  index: number;
  lines: string[];
}

const highlighter = createHighlighterCoreSync({
  themes: [THEME],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

/** Where the grammar stood at the end of each block: inside a comment, say. */
const stateAfter = new Map<string, GrammarState | undefined>();

function pack(line: ThemedToken[]): Tokens {
  const tokens: Tokens = [];
  let end = 0;
  for (const { content, color } of line) {
    end += content.length;
    const kind = kindOf(color);
    if (tokens.at(-1) === kind) tokens[tokens.length - 2] = end;
    else tokens.push(end, kind);
  }
  return tokens;
}

/** Carries on from the block before, if that one has been seen, and otherwise starts afresh. */
export async function tokenize({ language, index, lines }: Block): Promise<Tokens[]> {
  if (!highlighter.getLoadedLanguages().includes(language)) {
    await highlighter.loadLanguage(bundledLanguages[language as BundledLanguage]);
  }
  const tokens = highlighter.codeToTokensBase(lines.join('\n'), {
    lang: language,
    theme: THEME.name,
    grammarState: stateAfter.get(`${language} ${index - 1}`),
    // Shiki's own limit counts the time to compile a grammar, and so spoils the first lines.
    tokenizeTimeLimit: 0,
  });
  stateAfter.set(`${language} ${index}`, highlighter.getLastGrammarState(tokens));
  return tokens.map(pack);
}
