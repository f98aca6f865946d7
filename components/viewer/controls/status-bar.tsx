import { ChevronsUpDown, TextWrap } from 'lucide-react';
import { useDeferredValue } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { languageName } from '@/lib/shared/languages/languages';
import { formatSize } from '@/lib/shared/units/size';
import type { Content } from '../content';
import { useHydrated } from '../../browser/use-browser-fact';
import { LanguageOptions } from '../../ui/language-options';
import { Expiry } from '../../ui/time';

const VISIBILITY = {
  public: 'Public',
  unlisted: 'Unlisted: anyone with the link',
  private: 'Private: only you',
};

function audienceOf({ encrypted, passwordProtected, visibility, burn }: PasteMetadata): string {
  if (encrypted) return 'End-to-end encrypted';
  if (burn) return 'Read once';
  return passwordProtected ? 'Password protected' : VISIBILITY[visibility];
}

/** Who can read the paste, and until when. */
export function Audience({ paste }: { paste: PasteMetadata }) {
  return (
    <>
      <span className="max-md:hidden">{audienceOf(paste)}</span>
      {paste.burn ? <span>Erased from the server</span> : <Expiry at={paste.expiresAt} />}
    </>
  );
}

export const STATUS_BAR =
  'flex h-8 shrink-0 items-center gap-3 border-t border-line bg-bar px-2 text-xs whitespace-nowrap text-muted sm:gap-4 print:hidden';

const CONTROL = 'flex h-6 shrink-0 items-center gap-1 rounded px-1.5 hover:bg-hover hover:text-ink';

interface StatusBarProps {
  paste: PasteMetadata;
  content: Content;
  /** How many lines it has, or what is being waited for. */
  progress: string;
  language: string;
  /** Null in a view that always wraps. */
  wraps: boolean | null;
  onLanguage(language: string): void;
  onWrap(): void;
}

export function StatusBar({ paste, content, progress, language, wraps, ...on }: StatusBarProps) {
  // Its hundreds of options wait their turn, and do not lengthen the page's first task.
  const canChoose = useDeferredValue(useHydrated());
  return (
    <footer className={STATUS_BAR}>
      <div className={`${CONTROL} relative outline-accent has-focus-visible:outline-2`}>
        <span aria-hidden>{languageName(language)}</span>
        <ChevronsUpDown aria-hidden className="size-3 noscript:hidden" />
        {canChoose && (
          <select
            aria-label="Language"
            value={language}
            onChange={(event) => on.onLanguage(event.target.value)}
            className="absolute inset-0 w-full cursor-pointer bg-raised text-base text-ink opacity-0 sm:text-sm"
          >
            <LanguageOptions />
          </select>
        )}
      </div>
      <span className="tabular-nums noscript:hidden">{progress}</span>
      <span className="max-sm:hidden">{formatSize(content.size)}</span>
      {content.charset !== 'utf-8' && (
        <span className="uppercase max-sm:hidden">{content.charset}</span>
      )}
      <span className="-mr-3 flex-1 sm:-mr-4" />
      {paste.forkOf && (
        <a href={`/${paste.forkOf}`} className="underline hover:text-ink max-sm:hidden">
          Forked from {paste.forkOf}
        </a>
      )}
      <Audience paste={paste} />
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
