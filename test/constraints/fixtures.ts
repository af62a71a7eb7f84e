export const statuses = (repo) =>
  Object.fromEntries(repo.json('constraint', 'list').items.map(({ id, status }) => [id, status]));
