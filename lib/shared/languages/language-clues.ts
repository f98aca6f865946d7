// What lines of each language look like. A line is tried only against the clues filed under its
// first word, so adding a clue costs almost nothing. Patterns see a line with its ends trimmed.

/** First words (or first characters) that it is filed under, the line, and what it is worth. */
export type Clue = [starts: string, line: RegExp, votes: Record<string, number>];

/** Files a clue under every line that starts with a word. */
export const ANY_WORD = '(word)';

/** A tie goes to the language named first, so a dialect wins only by clues of its own. */
const js = (worth: number) => ({ javascript: worth, typescript: worth });
const c = (worth: number) => ({ c: worth, cpp: worth });
const css = (worth: number) => ({ css: worth, scss: worth });

// prettier-ignore
export const CLUES: Clue[] = [
  ['import export', /^(?:import|export) .*from ?["']|^import ["'].*;$|^import \{$/, js(5)],
  ['export', /^export (?:default|const|let|function|async|class|\{)/, js(5)],
  ['const let var', /^(?:const|var) (?:[\w$]+ ?=|[{[].*[}\]] =)/, js(3)],
  ['let', /^let [\w$]+ = /, { ...js(2), rust: 2, swift: 1 }],
  ['function async', /^(?:async )?function\*? ?[\w$]*\((?!\$\w).*\{/, js(4)],
  ['console module exports Object', /^console\.\w+\(|^(?:module\.)?exports\b.* = |^Object\.\w+\(/, js(5)],
  ['" \'', /^["']use (?:strict|client|server)["']/, js(5)],
  ['( !', /^[(!](?:async )?(?:function ?\(|\(\) =>)/, js(5)],
  ['this', /^this\.[\w.]+ = .*;$/, { ...js(1), java: 1 }],
  ['} if return', /^\} from ["']| [!=]== /, js(3)],
  ['export declare interface type import', /^(?:export )?(?:declare \w|interface \w+.*\{|type \w+(?:<.*>)? =)|^(?:import|export) type /, { typescript: 6 }],
  [ANY_WORD, /\w\??: (?:string|number|boolean|void|unknown|any)(?:\[\])?(?:[;,)]| [={|])/, { typescript: 4 }],
  ['function export async constructor', /^(?:export )?(?:default )?(?:async )?(?:function\*? ?[\w$]*|constructor)(?:<|\((?:.*\): [\w{[(]|(?:\w+|\{.*\})\??: [A-Z{]))/, { typescript: 5 }],
  ['import const export } ]', /^import .*[{,] type \w| as const;?$/, { typescript: 5 }],
  ['const let', /^(?:const|let) \w+: [A-Z][\w<>[\], ]* = /, { typescript: 2, rust: 2 }],

  ['def async', /^(?:async )?def \w+\((?:.*\)(?: -> .*)?:|$|self)/, { python: 6 }],
  ['from', /^from [\w.]+ import [\w(*]/, { python: 6 }],
  ['import', /^import [a-z_][\w.]*(?: as \w+|(?:, \w+)*)$/, { python: 4 }],
  ['class', /^class \w+(?:\(.*\))?:$/, { python: 6 }],
  ['self __all__ __version__', /^self\.\w+.* = .*[^;]$|^__\w+__ = /, { python: 4 }],
  ['if elif else try except with while', /^(?:elif .*|else|try|except\b.*|with .* as \w+|(?:if|while) .*[=<>(_].*):$/, { python: 3 }],
  ['for', /^for \w+(?:, \w+)* in [\w.]+(?:\(.*\))?:$/, { python: 4 }],
  ['print', /^print\(.*\)$/, { python: 4, lua: 2, swift: 2 }],
  ['" r', /^r?"""/, { python: 4 }],
  ['Traceback', /^Traceback \(most recent call last\):$/, { log: 12 }],
  ['at', /^at [\w$.<>/ ]+\(.*:\d+\)$/, { log: 4 }],
  ['TAP', /^TAP version \d+$/, { log: 24 }],
  ['error warning', /^error\[E\d+\]: |^(?:error|warning): .*`/, { log: 12 }],
  [ANY_WORD, /^[\w./-]+:\d+(?::\d+)?: (?:fatal error|error|warning): |^[\w./-]+:\d+:in [`']/, { log: 12 }],
  ['=', /^=+ (?:test session starts|FAILURES) =+$/, { log: 24 }],
  ['● FAIL', /^● .* › |^FAIL +\S+\.[cm]?[jt]sx?\b/, { log: 24 }],
  ['Failure', /^Failure\/Error: /, { log: 12 }],

  ['#', /^# ?include ?[<"].*\.h[>"]/, c(5)],
  ['#', /^# *(?:define \w|ifn?def \w|endif\b|pragma \w|if !?defined)/, c(4)],
  ['#', /^# ?include ?(?:<[\w/]+>|.*\.hpp)/, { cpp: 6 }],
  ['typedef struct extern static int void unsigned char', /^typedef .*[;{]$|^(?:(?:static|extern|unsigned|const) )*(?:int|void|char|struct \w+) \**\w+ ?[(;[]/, c(2)],
  ['namespace template using public private', /^template ?<|^using namespace |^(?:public|private):$|^namespace [a-z_][\w:]*(?: ?\{)?$/, { cpp: 5 }],
  [ANY_WORD, /\bstd::(?:[a-z_]+<|string\b|cout|endl)/, { cpp: 4 }],
  [ANY_WORD, /\w::[\w~]/, { cpp: 1, rust: 1, perl: 1 }],

  ['package', /^package [a-z_]\w*$/, { go: 5 }],
  ['func', /^func (?:\(\w+ \*?\w+\) )?\w+\(/, { go: 5, swift: 3 }],
  ['import type if', /^import (?:\(|"[\w./-]+")$|^type \w+ (?:struct|interface) \{|^if err != nil/, { go: 6 }],
  [ANY_WORD, /^[\w, ]+ := \S/, { go: 2 }],

  ['fn pub async', /^(?:pub(?:\(\w+\))? )?(?:async |const |unsafe )?fn \w+[(<]|^pub (?:struct|enum|mod|trait|use) /, { rust: 7 }],
  ['use impl let mod println', /^use \w+::(?:.*::)?(?:[a-z_]+|\{.*|\*);?$|^use (?:std|crate|super)::|^impl[ <].*\{$|^let mut |^mod \w+;|^println!/, { rust: 5 }],
  ['#', /^#!?\[[a-z_]+[(\]]/, { rust: 5 }],

  ['package import', /^package [a-z]\w*(?:\.\w+)+;|^import (?:static )?[a-z]\w*(?:\.[\w*]+)+;/, { java: 6 }],
  ['public private protected', /^(?:public|private|protected) (?:\w+ )*(?:class \w+|[\w<>[\]]+ \w+(?:\(|;| =))/, { java: 3, csharp: 3 }],
  ['System @', /^System\.(?:out|err)\.|^@Override$/, { java: 5 }],
  ['using namespace Console public', /^using [A-Z][\w.]*;|^namespace [A-Z]\w*(?:\.\w+)+|^Console\.\w+\(|\{ get;/, { csharp: 6 }],
  ['fun val data override private', /^(?:\w+ )?fun [\w.]+\(|^val \w+(?:: \S+)? = |^data class /, { kotlin: 5 }],
  ['import guard func', /^import (?:Foundation|UIKit|SwiftUI)$|^guard let |^func .*\) -> /, { swift: 7 }],

  ['def require puts attr_reader attr_accessor module class', /^def [\w.]+[?!]?(?:\(.*\))?$|^require(?:_relative)? ["'][^;]*$|^puts ["']|^attr_\w+ :|^class [A-Z]\w* < [A-Z]/, { ruby: 5 }],
  [ANY_WORD, / do \|[\w, ]+\|$/, { ruby: 5 }],
  ['end', /^end$/, { ruby: 1, lua: 1, elixir: 1 }],
  ['defmodule defp def', /^def(?:module|p)? .* do$/, { elixir: 7 }],
  ['local function if', /^local (?:function |[\w, ]+ = )|^function [\w.:]+\([\w, ]*\)$|^if .*[=~]= [^;]* then$/, { lua: 4 }],
  ['use my our sub package', /^use (?:strict|warnings)\b.*;|^(?:my|our) \(?[$@%]\w|^sub \w+ ?\{|^package [A-Z][\w:]*;/, { perl: 6 }],
  ['$ function public private', /^\$this->|function \w+\([^)]*\$\w/, { php: 5 }],
  ['Get Set New Write Invoke Import Remove $', /^(?:\$\w+ = )?(?:Get|Set|New|Write|Invoke|Import|Remove)-[A-Z][a-z]\w+(?: |$)/, { powershell: 5 }],
  ['module import', /^module [A-Z][\w.]*.* where$|^import qualified /, { haskell: 7 }],
  ['library', /^library\(\w+\)$/, { r: 6 }],
  ['resource provider variable', /^\w+ "[\w-]+"(?: "[\w-]+")? \{$/, { terraform: 6 }],
  ['\\', /^\\(?:documentclass|usepackage|begin|section)[[{]/, { latex: 5 }],
  ['cmake_minimum_required set endif endfunction include add_library find_package', /^(?:cmake_\w+|add_library|find_package|end\w+) ?\(|^(?:set|include) ?\([A-Z_"$][^;]*$/, { cmake: 4 }],
  ['let setlocal syn syntax hi endfunction if', /^let [bgs]:\w|^setlocal |^syn(?:tax)? (?:keyword|match|region) |^hi def |^if !?exists\(["']/, { viml: 6 }],

  ['if for while fi done esac case', /^if \[\[? |; (?:then|do)$|^(?:fi|esac)$|^case .*\$.* in$/, { shellscript: 4 }],
  ['echo export set alias source', /^echo ["'$-]|^export [A-Z_]+=|^set -[eux]|^alias \w+=|^source [~./$]/, { shellscript: 4 }],
  ['sudo apt npm git curl docker cd mkdir pip chmod rm', /^sudo [a-z]|^(?:apt(?:-get)?|npm|pip) install |^git (?:clone|checkout|commit|push) |^docker (?:run|build) |^(?:curl|mkdir|rm) -|^cd [~./$"]|^chmod [+\d]/, { shellscript: 3 }],
  ['FROM RUN COPY WORKDIR CMD ENTRYPOINT EXPOSE', /^FROM [a-z][\w./-]*:[\w.$-]+|^(?:RUN [a-z]|COPY [\w.-]+\S* [./]|WORKDIR \/|(?:CMD|ENTRYPOINT) \[|EXPOSE \d)/, { docker: 5 }],
  ['.', /^\.PHONY ?:/, { make: 8 }],
  [ANY_WORD, /^[A-Z_]+ [:?+]= /, { make: 3 }],
  ['server location listen proxy_pass server_name', /^(?:server|location \S.*) \{$|^(?:listen|proxy_pass|server_name) .*;$/, { nginx: 4 }],

  ['SELECT INSERT UPDATE DELETE CREATE ALTER DROP GRANT', /^(?:SELECT\b|INSERT INTO|UPDATE \S+ SET|DELETE FROM|GRANT \w+ ON|(?:CREATE|ALTER|DROP) (?:OR REPLACE |UNIQUE )?(?:TABLE|INDEX|VIEW|FUNCTION|TYPE|EXTENSION|SCHEMA|OPERATOR))/, { sql: 6 }],
  ['select insert create', /^select (?:\* from|.* from .*;$)|^insert into \S+ (?:\(|values)|^create table \S+ ?\(/, { sql: 5 }],
  ['WHERE GROUP ORDER LEFT INNER', /^(?:WHERE \S+ [=<>]|(?:GROUP|ORDER) BY |\w+ JOIN )/, { sql: 3 }],

  ['color background margin padding display font border width height position text', /^[a-z-]+: ?[^;]+;$/, css(2)],
  ['. # : @', /^[.#:][a-z][^()=;]*\{|^@(?:media|font-face|keyframes|import url)\b/, css(3)],
  ['. # : @ * html body', /\{[a-z-]+:[^{};]+;[a-z-]+:/, css(4)],
  ['$ @ &', /^\$[\w-]+: .*;$|^@(?:mixin|include) /, { scss: 4 }],
  ['<', /^<\/?(?:div|span|p|a|ul|li|h[1-6]|body|head|script|table|img|form|button)[ >]/, { html: 2 }],
  ['<', /^<(?!div|span|p\b|a\b|li|h\d)([\w:]+)[^<>]*>[^<>]*<\/\1>$/, { xml: 2 }],

  ['#', /^#{2,4} [A-Z`[\d]/, { markdown: 2 }],
  ['`', /^```[\w-]*$/, { markdown: 5 }],
  ['[ ! - * | >', /\]\((?:https?:|[#./])[^ ]*\)|^[-*] (?:\[[ x]\] |\*\*\w)|^\|? ?:?-{3,}:? ?\|/, { markdown: 3 }],
  ['.', /^\.\. (?:[\w:-]+::|_[\w -]+:)/, { rst: 6 }],

  ['[', /^\[(?:Unit|Service|Install|Timer|Socket)\]$/, { systemd: 9 }],
  ['[', /^\[[\w. "-]+\]$/, { ini: 3, toml: 3 }],
  ['[', /^\[\[[\w.-]+\]\]$/, { toml: 6 }],
  [ANY_WORD, /^[\w.-]+ = (?:"[^"]*"|\[)$/, { toml: 1 }],
  [ANY_WORD, /^[a-z][\w-]*: [|>][+-]?$|^apiVersion: /, { yaml: 5 }],
  [`${ANY_WORD} -`, /^(?:- )?[a-z]+[_A-Z]\w+:(?:$| [\w./-]+$)/, { yaml: 2 }],
];

/** Settings are a single shape repeated, so these count by the share of lines that have it. */
export const SHAPES: [language: string, line: RegExp][] = [
  ['yaml', /^(?:- )?["']?[a-z_$][\w./-]*["']?:(?: .*[^;,{(]| \S)?$|^---$/],
  ['dotenv', /^[A-Z][A-Z\d_]*=[^(`]*$/],
  ['toml', /^[\w.-]+ = (?:["'[{].*["'[\]}]|\[|true|false|[\d.]+)$|^\[.*\]$/],
  ['ini', /^[\w.-]+ ?=.*[^;]$|^\[.*\]$/],
];
