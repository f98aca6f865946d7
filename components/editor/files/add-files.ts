import { foldedName } from '@/lib/shared/files/names';
import { replaceContents } from '../text/contents';
import { type EditedFile, isBlank, isText, type NewFile, toEdited } from './written';

/**
 * A file takes the place of one that was there with its name. For a text, that is an edit which can
 * be undone. Where it would lose a text or another new file, both stay, and one must be renamed.
 */
export function addFiles(present: EditedFile[], incoming: NewFile[]) {
  const files = present.filter((file) => file.name !== '' || !isBlank(file));
  const replaced: string[] = [];
  const added = incoming.map((file) => {
    const { name, bytes, charset } = file;
    const edited = toEdited(file);
    const twin = files.find(
      (other) => present.includes(other) && foldedName(other.name) === foldedName(name),
    );
    if (!twin || (isText(twin.body) && charset === null)) {
      files.push(edited);
      return edited;
    }
    if (isText(twin.body) && charset !== null)
      edited.body = twin.body.update(replaceContents(twin.body, { bytes, charset })).state;
    files[files.indexOf(twin)] = edited;
    replaced.push(name);
    return edited;
  });
  return { files, added, replaced };
}
