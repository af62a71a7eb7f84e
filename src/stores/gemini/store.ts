// Gemini CLI's memory. It keeps one for each folder that it was started in.

import * as z from 'zod';
import { absolute } from '../../lib/base/paths.ts';
import { parserOf } from '../../lib/formats/lenient-fields.ts';
import { memoryFolder } from '../shapes/memory-folder.ts';
import type { Machine, Store } from '../store.ts';

const parseRegistry = parserOf(() => z.object({ projects: z.record(z.string(), z.string()) }));

function namesOfProjects({ root, read }: Machine, base: string): string[] {
  try {
    const { projects } = parseRegistry(JSON.parse(read(`${base}/projects.json`) ?? ''));
    return Object.entries(projects).flatMap(([folder, name]) =>
      `${folder}/`.startsWith(`${root}/`) && /^\w[\w.-]*$/.test(name) ? name : [],
    );
  } catch {
    return [];
  }
}

export const geminiStore: Store = {
  name: 'gemini',
  loadedBy: 'Gemini CLI',
  placesOn(machine) {
    const base = `${machine.env.GEMINI_CLI_HOME || machine.home}/.gemini`;
    return namesOfProjects(machine, base).map((name) => ({
      scope: 'personal',
      folder: absolute(`${base}/tmp/${name}/memory`),
      files: /^[^.].*\.md$/,
    }));
  },
  ...memoryFolder,
  read: (found, name) => memoryFolder.read(found, `gemini/${found.path.split('/').at(-3)}/${name}`),
};
