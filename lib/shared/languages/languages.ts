import shikiLanguages from '../generated/languages.json';

export interface Language {
  id: string;
  name: string;
}

export const PLAIN_TEXT = 'text';
/** Terminal output, which is coloured by its escape codes and needs no grammar. */
export const TERMINAL = 'ansi';

/** Extensions, file names and other pastebins' words that shiki has no alias for. */
const MORE_ALIASES: Record<string, string> = {
  [PLAIN_TEXT]: 'txt plain plaintext none',
  [TERMINAL]: 'terminal',
  c: 'h',
  clojure: 'cljs cljc edn',
  cmake: 'cmakelists.txt',
  cpp: 'cc cxx hpp hh hxx ino',
  diff: 'patch',
  docker: 'containerfile',
  dotenv: 'env',
  elixir: 'ex exs',
  erlang: 'hrl',
  'fortran-free-form': 'fortran',
  go: 'golang',
  groovy: 'gradle jenkinsfile',
  html: 'htm xhtml html5',
  ini: 'cfg conf editorconfig gitconfig',
  javascript: 'node',
  json: 'geojson ipynb har webmanifest',
  jsonl: 'ndjson',
  make: 'mk gnumakefile',
  nginx: 'nginx.conf',
  ocaml: 'ml mli',
  pascal: 'pas delphi',
  perl: 'pl pm',
  powershell: 'psm1 psd1 pwsh',
  python: 'pyi pyw',
  ruby: 'gemfile rakefile gemspec rake',
  shellscript: 'bashrc zshrc ksh dash',
  sql: 'mysql pgsql postgresql sqlite',
  systemd: 'service timer socket',
  xml: 'svg xsd plist csproj rss atom',
};

export const LANGUAGES: readonly Language[] = [
  { id: PLAIN_TEXT, name: 'Plain text' },
  { id: TERMINAL, name: 'Terminal output' },
  ...shikiLanguages,
];

const byId = new Map(LANGUAGES.map((language) => [language.id, language]));

// Later entries win, so an id outranks an alias and an alias outranks a display name.
const idByWord = new Map<string, string>([
  ...LANGUAGES.map(({ id, name }) => [name.toLowerCase(), id] as const),
  ...shikiLanguages.flatMap(({ id, aliases }) => aliases.map((alias) => [alias, id] as const)),
  ...Object.entries(MORE_ALIASES).flatMap(([id, words]) =>
    words.split(' ').map((alias) => [alias, id] as const),
  ),
  ...LANGUAGES.map(({ id }) => [id, id] as const),
]);

export function languageName(id: string): string {
  return byId.get(id)?.name ?? id;
}

/** The id for a language's name, alias or extension, in any case. */
export function findLanguage(word: string): string | null {
  const key = word.toLowerCase().replace(/^\./, '');
  // In a query string an unescaped C++ arrives as a C and two spaces.
  return idByWord.get(key.replaceAll(' ', '+')) ?? idByWord.get(key.trim()) ?? null;
}

/** The usual extension of each language that has one. */
const EXTENSIONS = `
  adoc asm astro awk bat bib c clj cmake coffee cpp cr cs css csv d dart diff elm env erl ex fish fs
  gd gleam glsl go graphql groovy haml hbs hcl hs html http hx ini java jl js json json5 jsonc jsonl
  jsx kt less lisp log lua md mdx mk ml mmd nim nix nu pas php pl prisma proto ps1 pug py r rb rkt rs
  rst sass scala scss service sh sol sql svelte swift tcl tex tf toml ts tsv tsx typ vb vhdl vim vue
  wgsl xml xsl yaml zig`
  .trim()
  .split(/\s+/);

export function extensionOf(id: string | null): string {
  return EXTENSIONS.find((extension) => id !== null && findLanguage(extension) === id) ?? 'txt';
}

const WHOLE_FILE_NAMES =
  /^(?:(?:docker|container|(?:gnu)?make|gem|rake|jenkins|just)file|cmakelists\.txt|nginx\.conf)$/;

/** The language that a file name stands for. A title such as "Go" is not a file name. */
export function languageOfFileName(fileName: string): string | null {
  const name = fileName.trim().toLowerCase().split(/[\\/]/).at(-1) ?? '';
  if (WHOLE_FILE_NAMES.test(name)) return findLanguage(name);
  const dot = name.lastIndexOf('.');
  return dot < 0 ? null : findLanguage(name.slice(dot + 1));
}
