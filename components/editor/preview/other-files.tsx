import { type ReactNode, useEffect, useState } from 'react';
import { imageTypeOf } from '@/lib/shared/files/image-type';
import { AmongFiles } from '../../viewer/files/among-files';
import { resolvePath } from '../../viewer/files/resolve-path';
import { NOT_FINDING } from '../../viewer/find/use-find';
import type { FileSet } from '../files/use-file-set';
import { type EditedFile, isText, namesOf } from '../files/written';

/** Lets a preview show the paste's images and link to its files, as the viewer will. */
export function OtherFiles({ set, children }: { set: FileSet; children: ReactNode }) {
  const files = set.files ?? [];
  const names = namesOf(files).map((name) => name.normalize());
  const from = names[files.findIndex((file) => file === set.current)] ?? '';

  const [imageUrls] = useState(() => new Map<EditedFile['body'], string>());
  useEffect(
    () => () => {
      for (const url of imageUrls.values()) URL.revokeObjectURL(url);
      imageUrls.clear();
    },
    [imageUrls],
  );

  function imageUrlOf({ body }: EditedFile): string | null {
    const type = isText(body) ? null : imageTypeOf(body);
    if (type && !isText(body) && !imageUrls.has(body)) {
      imageUrls.set(body, URL.createObjectURL(new Blob([body], { type })));
    }
    return imageUrls.get(body) ?? null;
  }

  const among: AmongFiles = {
    find: useState(NOT_FINDING),
    found: '',
    hasMatchElsewhere: false,
    startsAtEnd: false,
    stepOut() {},
    fileAt(path) {
      const name = resolvePath(path, from).normalize();
      const file = files[names.indexOf(name)];
      return file && { name, imageUrl: imageUrlOf(file) };
    },
    linkTo: ({ name }) => ({
      href: '#',
      onClick(event) {
        event.preventDefault();
        const file = files[names.indexOf(name)];
        if (file) set.choose(file.id);
      },
    }),
  };
  return <AmongFiles value={among}>{children}</AmongFiles>;
}
