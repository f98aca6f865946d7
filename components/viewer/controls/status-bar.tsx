import { ChevronsUpDown, TextWrap } from 'lucide-react';
import { type ReactNode, useDeferredValue } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { languageName } from '@/lib/shared/languages/languages';
import { formatSize } from '@/lib/shared/units/size';
import type { Content } from '../content';
import { useHydrated } from '../../browser/use-browser-fact';
import { LanguageOptions } from '../../ui/language-options';
import { useChangesFromOriginal } from '../use-changes-from-original';
import type { Encoding } from '../use-encoding';
import { PasteFacts } from './paste-facts';

export const STATUS_BAR =
  'flex h-8 shrink-0 items-center gap-2 border-t border-line bg-bar px-2 text-xs whitespace-nowrap text-muted sm:gap-4 pointer-coarse:h-11.25 print:hidden';

/** A narrow screen has no room for an encoding beside the paste's times, which then go below. */
const TWO_ROWS = 'max-md:h-auto! max-md:flex-wrap max-md:gap-y-0';
const SECOND_ROW = 'max-md:order-last max-md:block max-md:w-full max-md:p-1.5 max-md:*:flex-row';

const CONTROL =
  'flex h-6 shrink-0 items-center gap-1 rounded px-1.5 hover:bg-hover hover:text-ink pointer-coarse:h-11 pointer-coarse:min-w-11 pointer-coarse:justify-center';

interface ChoiceProps {
  label: string;
  hint?: string;
  value: string;
  /** What the value is shown as. */
  name: string;
  onChange(value: string): void;
  /** The options, once they are there. */
  children: ReactNode;
}

/** A word that opens a list. The list's own box would be as wide as its longest option. */
function Choice({ label, hint, value, name, onChange, children }: ChoiceProps) {
  return (
    <div title={hint} className={`${CONTROL} relative outline-accent has-focus-visible:outline-2`}>
      <span aria-hidden={Boolean(children)}>{name}</span>
      <ChevronsUpDown aria-hidden className="size-3 shrink-0 noscript:hidden" />
      {children && (
        <select
          aria-label={label}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          className="absolute inset-0 w-full cursor-pointer bg-raised text-base text-ink opacity-0 sm:text-sm"
        >
          {children}
        </select>
      )}
    </div>
  );
}

interface StatusBarProps {
  paste: PasteMetadata;
  author?: string;
  content: Content;
  /** How many lines it has, or what is being waited for. */
  progress: string;
  language: string;
  encoding: Encoding;
  /** Null in a view that always wraps. */
  wraps: boolean | null;
  onLanguage(language: string): void;
  onWrap(): void;
}

export function StatusBar(props: StatusBarProps) {
  const { paste, author, content, progress, language, encoding, wraps, ...on } = props;
  // Its hundreds of options wait their turn, and do not lengthen the page's first task.
  const canChoose = useDeferredValue(useHydrated());
  const fromOriginal = useChangesFromOriginal(paste);
  return (
    <footer className={encoding ? `${STATUS_BAR} ${TWO_ROWS}` : STATUS_BAR}>
      <Choice
        label="Language"
        value={language}
        name={languageName(language)}
        onChange={on.onLanguage}
      >
        {canChoose && <LanguageOptions />}
      </Choice>
      <span
        className={`tabular-nums noscript:hidden ${encoding ? 'max-sm:hidden' : 'max-[22rem]:hidden'}`}
      >
        {progress}
      </span>
      <span className="max-sm:hidden">{formatSize(content.size)}</span>
      {encoding && (
        <Choice
          label="Encoding"
          hint="The encoding may be a guess. Choose another if the text looks wrong."
          value={encoding.charset}
          name={encoding.charset.toUpperCase()}
          onChange={encoding.change}
        >
          {encoding.Options && <encoding.Options current={encoding.charset} />}
        </Choice>
      )}
      <span className="-mr-2 flex-1 sm:-mr-4" />
      {paste.forkOf && (
        <a href={`/${paste.forkOf}`} className="truncate underline hover:text-ink max-sm:hidden">
          Forked from {paste.forkOf}
        </a>
      )}
      {fromOriginal && (
        <a href={fromOriginal} className="underline hover:text-ink max-xl:hidden noscript:hidden">
          Changes from the original
        </a>
      )}
      <div className={encoding ? `contents ${SECOND_ROW}` : 'contents'}>
        <PasteFacts paste={paste} author={author} />
      </div>
      {wraps !== null && (
        <button
          type="button"
          title="Wrap long lines (w)"
          aria-pressed={wraps}
          onClick={on.onWrap}
          className={`${CONTROL} cursor-pointer aria-pressed:bg-accent-tint aria-pressed:text-accent noscript:hidden`}
        >
          <TextWrap aria-hidden className="size-3.5" />
          <span className="max-sm:sr-only">Wrap</span>
        </button>
      )}
    </footer>
  );
}
