export const byId = (a: { id: string }, b: { id: string }): number =>
  a.id < b.id ? -1 : Number(a.id > b.id);

/** Orders paths by their depth, and then by name. */
export const shallowestFirst = (a: string, b: string): number =>
  a.split('/').length - b.split('/').length || (a < b ? -1 : 1);
