// Links and images in Markdown that name another file of the same paste.
import { type ComponentProps, use } from 'react';
import { AmongFiles } from '../files/among-files';

type WithPath<Tag extends 'a' | 'span'> = ComponentProps<Tag> & { 'data-path'?: string };

export function FileLink({ 'data-path': path, ...props }: WithPath<'a'>) {
  const among = use(AmongFiles);
  const file = path === undefined ? undefined : among?.fileAt(path);
  return <a {...props} {...(file && among?.linkTo(file))} />;
}

export function FileImage({ 'data-path': path, ...props }: WithPath<'span'>) {
  const among = use(AmongFiles);
  const imageUrl = path === undefined ? null : among?.fileAt(path)?.imageUrl;
  if (!imageUrl) return <span {...props} />;
  // eslint-disable-next-line @next/next/no-img-element -- The server must not fetch or keep it.
  return <img src={imageUrl} alt={props.title ?? ''} loading="lazy" className="inline" />;
}
