/** A file of each paste. One side is missing for a file that was added or removed. */
export interface Pair<File> {
  name: string;
  before?: File;
  after?: File;
}

/** By name, in the order of `after`. Two single texts are a pair whatever they are called. */
export function pairFiles<File extends { name: string }>(
  before: File[],
  after: File[],
): Pair<File>[] {
  const [only] = before.length === 1 && after.length === 1 ? before : [];
  const like = (file: File) =>
    only ?? before.find(({ name }) => name.normalize() === file.name.normalize());
  const kept = after.map((file) => ({ name: file.name, before: like(file), after: file }));
  const removed = before.filter((file) => !kept.some((pair) => pair.before === file));
  return [...kept, ...removed.map((file) => ({ name: file.name, before: file }))];
}
