// A paste of several files, as the page has it or as it was read into memory.
import type { FileMetadata } from '@/lib/shared/api/api-types';
import { baseName, encodeName, shownFirst } from '@/lib/shared/files/names';
import type { PasteFile } from '@/lib/shared/files/zip';
import { isFile, type PasteView } from '@/lib/shared/pages/paste-view';
import { bytesOf, contentOfPage, fetchRaw, type ListedFile, type Several } from '../content';
import { fileInMemory, fileOfPage } from '../file/file-content';
import { inMemory } from '../sealed/content-in-memory';
import { unpack, type WholePaste } from '../sealed/read-paste';

/** A failure is not kept, so that it can be tried again. */
function once<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

const namesOf = (title: string | null, name: string) => ({
  title: title ?? name,
  name,
  fileName: baseName(name),
});

type OpenView = Extract<PasteView, { kind: 'text' | 'file' }>;

/** Each file is fetched when it is first shown. Only a search or the editor needs them all. */
export function filesOfPage(view: OpenView, all: FileMetadata[]): Several {
  const { paste } = view;
  const described = (file: FileMetadata) => ({ ...file, ...namesOf(paste.title, file.name) });
  const opening = described(shownFirst(all) as FileMetadata);
  const start =
    view.kind === 'text' ? contentOfPage(opening, view) : fileOfPage(opening, view.preview);
  const first = { ...start, name: opening.name };

  async function fetchFile(file: ReturnType<typeof described>) {
    const { name, rawUrl } = file;
    if (isFile(file)) return { ...fileOfPage(file, null), name };
    return { ...inMemory({ ...file, bytes: await bytesOf(await fetchRaw(rawUrl)) }), name, rawUrl };
  }
  const files = all.map(described).map((file): ListedFile => {
    const { name, size, rawUrl, imageType } = file;
    const open = name === first.name ? () => first : once(() => fetchFile(file));
    return { name, size, rawUrl, imageUrl: imageType && rawUrl, open };
  });
  const whole = fileOfPage(paste, null);
  const unpackAll = once(async () => unpack(await bytesOf(await whole.bytes())));
  return { ...whole, kind: 'files', isZip: true, files, first, unpack: unpackAll };
}

export function filesInMemory(paste: WholePaste, signedLink?: () => Promise<string>): Several {
  const all = unpack(paste.bytes);
  function contentOf(file: PasteFile) {
    const { name } = file;
    const link = signedLink && (async () => `${await signedLink()}/${encodeName(name)}`);
    return { ...inMemory({ ...file, ...namesOf(paste.title, name) }), name, signedLink: link };
  }
  const files = all.map(contentOf).map((content) => {
    const { name, size } = content;
    const imageUrl = content.kind === 'file' ? content.imageUrl : null;
    return { name, size, rawUrl: null, imageUrl, open: () => content };
  });
  return {
    ...fileInMemory(paste.bytes, { ...paste, charset: null }),
    kind: 'files',
    isZip: true,
    files,
    first: (shownFirst(files) as (typeof files)[number]).open(),
    unpack: async () => all,
  };
}
