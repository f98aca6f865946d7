// The one edit of Next's output: it turns the HTML of a shell into the source of a template.
import {
  defaultTreeAdapter as tree,
  type DefaultTreeAdapterTypes as Dom,
  parse,
  parseFragment,
  serialize,
  serializeOuter,
} from 'parse5';
import { SCREEN_ID } from '@/lib/shared/pages/page-data';
import { slot } from './template';

function elementsIn(parent: Dom.ParentNode): Dom.Element[] {
  return parent.childNodes.flatMap((node) =>
    tree.isElementNode(node) ? [node, ...elementsIn(node)] : [],
  );
}

const attribute = ({ attrs }: Dom.Element, name: string) =>
  attrs.find((found) => found.name === name)?.value;

const isSheet = (element: Dom.Element) => attribute(element, 'rel') === 'stylesheet';
const isScriptPreload = (element: Dom.Element) => attribute(element, 'as') === 'script';
const isAsyncScript = (element: Dom.Element) =>
  element.tagName === 'script' && attribute(element, 'async') !== undefined;

const isInlineScript = (node?: Dom.ChildNode): node is Dom.Element =>
  node !== undefined && 'tagName' in node && node.tagName === 'script' && node.attrs.length === 0;

/** Each script has a nonce, and the texts between slots are deflated apart, so fewer are smaller. */
function joinInlineScripts(elements: Dom.Element[]): void {
  for (const script of elements.filter(isInlineScript)) {
    const siblings = script.parentNode?.childNodes ?? [];
    const before = siblings[siblings.indexOf(script) - 1];
    if (!isInlineScript(before)) continue;
    tree.insertText(before, `\n;${serialize(script)}`);
    tree.detachNode(script);
  }
}

export interface MarkedShell {
  /** With the slots `nonce`, `head` and `screen`. */
  whole: string;
  /** The same, with a slot `assets` in place of its style sheets and scripts. */
  bare: string;
  /** The tags of those style sheets. */
  links: string;
  sheets: string[];
  scripts: string[];
}

/** `siteTags` end the fixed part of its head, and may hold slots. */
export function markSlots(html: string, siteTags = ''): MarkedShell {
  const page = parse(html);
  const elements = elementsIn(page);
  const head = elements.find(({ tagName }) => tagName === 'head');
  const screen = elements.find((element) => attribute(element, 'id') === SCREEN_ID);
  if (!head || !screen)
    throw new Error(`The page shell has no element with the id "${SCREEN_ID}".`);
  if (elementsIn(head).some(({ tagName }) => tagName === 'title')) {
    throw new Error('The page shell has a title, which would hide the title of each page.');
  }
  const [sheets, scripts] = [elements.filter(isSheet), elements.filter(isAsyncScript)];
  if (sheets.length === 0 || scripts.length === 0) {
    throw new Error('The page shell names no style sheets or no scripts.');
  }

  joinInlineScripts(elements);
  for (const element of elements) {
    if (element.tagName !== 'script' && !isScriptPreload(element)) continue;
    element.attrs.push({ name: 'nonce', value: slot('nonce') });
  }
  head.childNodes.push(...parseFragment(siteTags).childNodes);
  tree.insertText(head, slot('head'));
  tree.insertText(screen, slot('screen'));
  const whole = serialize(page);

  [...sheets, ...scripts, ...elements.filter(isScriptPreload)].forEach(tree.detachNode);
  tree.insertText(head, slot('assets'));
  return {
    whole,
    bare: serialize(page),
    links: sheets.map((link) => serializeOuter(link)).join(''),
    sheets: sheets.flatMap((link) => attribute(link, 'href') ?? []),
    scripts: scripts.flatMap((script) => attribute(script, 'src') ?? []),
  };
}
