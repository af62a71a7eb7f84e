import { resolve, sep } from 'node:path';

export const slashed = (path: string): string => path.replaceAll(sep, '/');

/** Absolute and with forward slashes: the form in which paths are compared. */
export const absolute = (path: string): string => slashed(resolve(path));

export const pathIn = (folder: string, name: string): string => (folder === '.' ? name : `${folder}/${name}`);

export const hasExtension = (path: string): boolean => /[^/]\.[a-z][a-z\d]{0,9}$/i.test(path);

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
