import {
  AFTER_ESCAPE,
  FILE_ENDING,
  LETTER,
  type PersonalValue,
  SPACED_LETTER,
  textBefore,
} from './personal-value';

/** Each round of escaping doubles a backslash, and JSON may escape a slash. */
const SLASH = String.raw`(?:\\{0,3}/|\\{1,8}|%2[Ff]|%5[Cc])`;
const HOMES = 'home|Users|users|USERS|Documents and Settings';
/** A NUL is what is left of a colour code. */
const FOLDER_OF_HOMES = new RegExp(
  String.raw`(${HOMES})(?<=(${SLASH})(?:${HOMES}))(${SLASH})\0{0,40}`,
  'g',
);

/** As Windows, WSL, Cygwin and Git Bash write it. */
const DRIVE = new RegExp(String.raw`(?:[a-z](?::|%3A|\$)|/[a-z])$`, 'i');
/** Elsewhere, as in `src/home/index`, it is a folder like any other. */
const ROOT = new RegExp(
  [
    String.raw`(?<![\w.~@)}\]*-])`,
    AFTER_ESCAPE,
    String.raw`(?<![\w-])(?:-[A-Za-z]|-isystem|-rpath|[ab]|\.\.)`,
    String.raw`/(?:var|usr|export|nfs|net|[Dd]ata|host|rootfs|file|@fs|(?:mnt|media|Volumes)(?:/[\w.-]+)?)`,
    String.raw`wsl(?:\$|\.localhost)[\\/]+[\w.-]+`,
  ]
    .map((parent) => `(?<=${parent})`)
    .join('|'),
  'y',
);
const REQUEST_LINE = /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) "?$/;

const wordOf = (letter: string) =>
  `(?:${letter}|_)(?:[.~@-]{0,2}(?:${letter}|_)|(?<![A-Za-z]{2})'(?=${letter}{2})){0,63}`;
const WORD = wordOf(LETTER);
const SPACE = String.raw`(?: |%20|\\ )`;
const NAME_PART = String.raw`(?=\p{Lu}|\p{Lo}|(?:de|del|der|den|da|di|dos|la|le|van|von|bin|al) )${WORD}\.?`;

const sticky = (...forms: string[]) => new RegExp(forms.join('|'), 'uy');
/** With no slash to end it, a Latin name stops where Chinese or Japanese starts. */
const ONE_WORD = sticky(`${WORD}(?=${SLASH})`, wordOf(SPACED_LETTER), WORD);
/** Only Windows allows spaces. The words after the first must not be the rest of a sentence. */
const SEVERAL_WORDS = sticky(
  String.raw`${WORD}(?:${SPACE}${NAME_PART}){1,3}(?=${SLASH}|["'>\0\r\n]|$)`,
  String.raw`${WORD}${SPACE}${WORD}(?=/|\\(?![nr]\b|")|%5[Cc])`,
);

/** Accounts that images, CI services and systems come with, and words that stand for any name. */
const SHARED = new Set(
  `runner,runneradmin,runner~1,circleci,travis,jenkins,gitlab-runner,buildkite-agent,vsts,appveyor,builder,build,ci,
  ubuntu,debian,centos,fedora,ec2-user,azureuser,vagrant,pi,core,node,vscode,codespace,gitpod,jovyan,linuxbrew,
  app,appuser,nonroot,docker,deploy,git,www,www-data,postgres,root,admin,administrator,containeradministrator,
  containeruser,guest,shared,public,default,default user,all users,user,username,you,me`.split(
    /,\s*/,
  ),
);

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** The name of each folder such as `/home/sam`, `/Users/sam` and `C:\Users\sam`. */
export function* homeFoldersIn(text: string): Generator<PersonalValue> {
  for (const match of text.matchAll(FOLDER_OF_HOMES)) {
    const { 0: lead, 1: folder = '', 2: slash = '', 3: nextSlash = '', index } = match;
    // Looking back finds the last slash of a doubled pair, and the one after the folder is whole.
    const isAlike = text.endsWith(nextSlash, index);
    const rootAt = index - (isAlike ? nextSlash : slash).length;
    const before = textBefore(text, rootAt, 8);
    const isOnDrive = folder !== 'home' && DRIVE.test(before);
    const isAtRoot = /^(?:home|Users)$/.test(folder) && matchAt(ROOT, text, rootAt) !== undefined;
    if (!isOnDrive && (!isAtRoot || REQUEST_LINE.test(before))) continue;

    const start = index + lead.length;
    const mayHaveSpaces = isOnDrive || nextSlash.endsWith('\\');
    const name =
      (mayHaveSpaces && matchAt(SEVERAL_WORDS, text, start)) || matchAt(ONE_WORD, text, start);
    if (!name || FILE_ENDING.test(name)) continue;
    const identity = name
      .replace(/%20|\\ /g, ' ')
      .normalize()
      .toLowerCase();
    if (!SHARED.has(identity))
      yield { category: 'user', identity, start, end: start + name.length };
  }
}

/** At the end of a text, a Windows home folder whose name may go on after a space. */
export const UNFINISHED_HOME = new RegExp(
  String.raw`(?:(?:users|documents and settings)${SLASH}(?:[^\s/\\]*\\? ){1,4}[^\s/]*|${SLASH}documents (?:and )?\S*)$`,
  'i',
);
