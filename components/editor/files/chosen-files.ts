// The files that were chosen or dropped. A folder is read as git would add it.
import { markedCharset } from '@/lib/shared/charsets/unicode';
import { PastewellError } from '@/lib/shared/errors';
import type { IgnoreRules } from '@/lib/shared/files/ignore-rules';
import { MAX_FILES } from '@/lib/shared/limits';
import { decodeText } from '../../browser/decode-text';

export interface ChosenFile {
  name: string;
  file: File;
}

/** From a file input, or what was dropped. */
export type Chosen = File[] | FileSystemEntry[];

/** A file, or a folder whose contents are listed only if it is not left out. */
type Node = { name: string } & ({ file(): Promise<File> } | { list(): Promise<Node[]> });

function nodeOfEntry(entry: FileSystemEntry): Node {
  const { name } = entry;
  if (entry.isFile) {
    const file = entry as FileSystemFileEntry;
    return { name, file: () => new Promise((resolve, reject) => file.file(resolve, reject)) };
  }
  async function list(): Promise<Node[]> {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const read = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    const nodes: Node[] = [];
    // Each call gives only some of them.
    for (let some = await read(); some.length > 0; some = await read())
      nodes.push(...some.map(nodeOfEntry));
    return nodes;
  }
  return { name, list };
}

/** An input gives a folder as a flat list of paths. */
function nodesOfFiles(files: File[], depth = 0): Node[] {
  const folders = new Map<string, File[]>();
  const nodes: Node[] = [];
  for (const file of files) {
    const folder = file.webkitRelativePath.split('/').slice(0, -1)[depth];
    if (folder === undefined) nodes.push({ name: file.name, file: async () => file });
    else if (folders.has(folder)) folders.get(folder)?.push(file);
    else folders.set(folder, [file]);
  }
  for (const [name, inside] of folders)
    nodes.push({ name, list: async () => nodesOfFiles(inside, depth + 1) });
  return nodes;
}

/** It is fetched only once a folder is chosen. */
const loadRules = () => import('@/lib/shared/files/ignore-rules');

async function rulesIn(folder: string, nodes: Node[]): Promise<IgnoreRules> {
  const node = nodes.find(({ name }) => name === '.gitignore');
  if (!node || !('file' in node)) return [];
  const bytes = new Uint8Array(await (await node.file()).arrayBuffer());
  const text = decodeText(bytes, markedCharset(bytes) ?? 'utf-8');
  const within = (path: string) => path.slice(folder.length);
  return (await loadRules()).parseRules(text, { within, ignorecase: false });
}

/** A folder chosen by itself gives its contents, without its own name. */
export async function listChosen(chosen: Chosen) {
  const files: ChosenFile[] = [];
  const ignored: string[] = [];

  async function take(node: Node, path: string, rules: IgnoreRules): Promise<void> {
    if ('list' in node) return takeFolder(await node.list(), `${path}/`, rules);
    if (files.push({ name: path, file: await node.file() }) <= MAX_FILES) return;
    const detail = `A paste can have ${MAX_FILES} files, and this is more. Choose fewer.`;
    throw new PastewellError('too_large', detail);
  }

  async function takeFolder(nodes: Node[], folder: string, outer: IgnoreRules): Promise<void> {
    const { entering, isIgnored } = await loadRules();
    const rules = [...(await rulesIn(folder, nodes)), ...entering(outer, folder.slice(0, -1))];
    for (const node of nodes.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder + node.name;
      const isFolder = 'list' in node;
      if (node.name === '.git' || isIgnored(rules, path, isFolder))
        ignored.push(isFolder ? `${path}/` : path);
      else await take(node, path, rules);
    }
  }

  const isInput = chosen.every((each) => each instanceof File);
  const top = isInput ? nodesOfFiles(chosen) : (chosen as FileSystemEntry[]).map(nodeOfEntry);
  const [first] = top;
  if (top.length === 1 && first && 'list' in first) await takeFolder(await first.list(), '', []);
  else for (const node of top) await take(node, node.name, []);
  return { files, ignored, hasFolder: top.some((node) => 'list' in node) };
}
