import { lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';

export const statuses = (repo) =>
  Object.fromEntries(repo.json('constraint', 'list').items.map(({ id, status }) => [id, status]));

/** A committed repository in which the constraint that these options draft is active. */
export function enforcing(files, ...options) {
  const repo = repository({ ...lesson('rule', 'Keep it tidy.'), ...files });
  repo.commit();
  const [{ id }] = repo.json('constraint', 'draft', 'rule', ...options).items;
  repo.json('constraint', 'activate', id);
  repo.commit();
  const places = (...how) =>
    JSON.parse(repo.run('constraint', 'check', '--json', ...how).stdout).violations.map(({ path, line }) =>
      [path, line].filter(Boolean).join(':'),
    );
  return { repo, id, places };
}
