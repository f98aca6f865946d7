import { type Language, LanguageDescription, syntaxHighlighting } from '@codemirror/language';
import { Compartment, type Extension } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
import { languageName, PLAIN_TEXT } from '@/lib/shared/languages/languages';

/** A longer text is left plain, since a parser works through all of it in the background. */
export const MAX_COLOURED_CHARACTERS = 1_000_000;

/** CodeMirror's names, where neither our id nor our name for a language is one of them. */
const GRAMMAR_NAMES: Record<string, string> = {
  dotenv: 'properties',
  'fortran-free-form': 'fortran',
  json5: 'javascript',
  jsonc: 'javascript',
  jsonl: 'json',
  matlab: 'octave',
  mdx: 'markdown',
  proto: 'protobuf',
  svelte: 'html',
  systemd: 'properties',
};

const grammar = new Compartment();

export const colouring: Extension = [
  grammar.of([]),
  syntaxHighlighting(
    tagHighlighter([
      { tag: [tags.keyword, tags.operatorKeyword], class: 'syntax-keyword' },
      { tag: [tags.string, tags.regexp, tags.link, tags.monospace], class: 'syntax-string' },
      { tag: [tags.number, tags.bool, tags.atom, tags.null], class: 'syntax-constant' },
      { tag: [tags.attributeName, tags.definition(tags.propertyName)], class: 'syntax-constant' },
      { tag: [tags.comment, tags.meta], class: 'syntax-comment' },
      { tag: [tags.typeName, tags.className], class: 'syntax-type' },
      {
        tag: [tags.function(tags.variableName), tags.function(tags.propertyName)],
        class: 'syntax-function',
      },
      { tag: tags.tagName, class: 'syntax-tag' },
      { tag: tags.inserted, class: 'syntax-added' },
      { tag: tags.deleted, class: 'syntax-removed' },
      { tag: [tags.heading, tags.strong], class: 'syntax-strong' },
    ]),
  ),
];

/** The grammar alone. What comes with one would close tags and continue lists, changing the text. */
export async function loadGrammar(id: string): Promise<Language | null> {
  if (id === PLAIN_TEXT) return null;
  const { languages } = await import('@codemirror/language-data');
  const named = (name: string) => LanguageDescription.matchLanguageName(languages, name, false);
  const description = named(GRAMMAR_NAMES[id] ?? id) ?? named(languageName(id));
  return (await description?.load())?.language ?? null;
}

export function setGrammar(view: EditorView, language: Language | null): void {
  view.dispatch({ effects: grammar.reconfigure(language ?? []) });
}
