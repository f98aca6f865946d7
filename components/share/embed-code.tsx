import { useCallback, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import {
  EMBED_THEMES,
  embedCode,
  embedHeight,
  type EmbedTheme,
  embedTitle,
  embedUrl,
  formatLineRange,
  optionsOfLink,
} from '@/lib/shared/pages/embed';
import { fetchJson } from '../browser/api';
import { CopyField } from '../ui/copy-field';
import { useWork } from '../viewer/use-work';

const THEME_NAMES: Record<EmbedTheme, string> = { system: 'System', light: 'Light', dark: 'Dark' };

/** Only the server knows how many lines there are. The code works without its answer. */
function useHeightOf(url: string): number | undefined {
  const measure = useCallback(
    () => fetchJson<{ height: number }>(`/oembed?${new URLSearchParams({ url })}`),
    [url],
  );
  return useWork(measure).value?.height;
}

/** For the file, lines and language that `link` names. */
export function EmbedCode({ paste, link }: { paste: PasteMetadata; link: string }) {
  const [theme, setTheme] = useState<EmbedTheme>('system');
  const asked = optionsOfLink(new URL(link));
  // The viewer shows its first file in place of one that the paste does not have.
  const file = paste.files?.find(({ name }) => name.normalize() === asked.file?.normalize())?.name;
  const { lines, extension } = asked;
  const options = { file, lines, extension };

  const measured = useHeightOf(embedUrl(paste.url, options));
  const code = embedCode({
    src: embedUrl(paste.url, { ...options, theme }),
    title: embedTitle(paste, options),
    width: '100%',
    height: measured ?? embedHeight(lines ? lines.to - lines.from + 1 : undefined),
  });

  return (
    <>
      <CopyField key={theme} name="embed code" value={code} />
      <label className="flex items-center gap-2">
        Theme
        <select
          value={theme}
          onChange={(event) => setTheme(event.target.value as EmbedTheme)}
          className="h-8 cursor-pointer rounded-md border border-edge bg-page px-2 pointer-coarse:h-11 pointer-coarse:text-base"
        >
          {EMBED_THEMES.map((each) => (
            <option key={each} value={each}>
              {THEME_NAMES[each]}
            </option>
          ))}
        </select>
      </label>
      <p className="text-muted">
        {lines &&
          `It shows ${lines.to > lines.from ? 'lines' : 'line'} ${formatLineRange(lines, '–')}. `}
        Anyone who sees it can open the whole paste.
      </p>
    </>
  );
}
