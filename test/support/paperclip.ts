// A stand-in for Paperclip in its authenticated mode, with the traps of the real one; and a proxy that can fail.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

async function listen(handle) {
  const server = createServer(async (request, response) => handle(request, await text(request), response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function putDocument(documents, key, { format, title = null, body, baseRevisionId }, isBoard) {
  if (!/^[a-z0-9][a-z0-9_-]{0,63}$/.test(key) || format !== 'markdown' || title?.length > 200)
    return [400, {}];
  const existing = documents.get(key);
  if (existing?.lockedAt)
    return isBoard ? [409, {}] : putDocument(documents, `${key}-2`, { format, title, body });
  if (existing && !baseRevisionId) return [409, {}];
  if (existing?.latestRevisionId !== baseRevisionId) return [existing ? 500 : 409, {}];
  const document = {
    id: existing?.id ?? randomUUID(),
    key,
    title,
    body: body.replace(/\\r\\n|\\[nr]/g, '\n'),
    latestRevisionId: randomUUID(),
    latestRevisionNumber: (existing?.latestRevisionNumber ?? 0) + 1,
    lockedAt: null,
  };
  documents.set(key, document);
  return [existing ? 200 : 201, { ...document, latestBody: existing?.body }];
}

export async function fakePaperclip() {
  const token = 'board-token';
  const issues = [];
  function answer(method, path, body, bearer) {
    const [, , area, owner, part, key, action] = path.split('/');
    if (bearer && bearer !== token && bearer !== 'agent-token') return [401, {}];
    if (!bearer) return [area === 'issues' ? 404 : 401, { error: 'Issue not found' }];
    if (area === 'agents') return [201, { token: 'agent-token' }];
    if (area === 'companies' && part !== 'issues') return [201, { id: randomUUID() }];
    if (area === 'companies' && method === 'GET')
      return [200, issues.filter(({ company }) => company === owner)];
    if (area === 'companies')
      return [
        201,
        issues[issues.push({ ...body, id: randomUUID(), company: owner, documents: new Map() }) - 1],
      ];
    const documents = area === 'issues' && issues.find(({ id }) => id === owner)?.documents;
    if (!documents) return [404, {}];
    if (action === 'lock' || action === 'unlock')
      return [200, Object.assign(documents.get(key), { lockedAt: action === 'lock' ? 'now' : null })];
    if (method === 'DELETE') return [200, { ok: documents.delete(key) }];
    return method === 'PUT'
      ? putDocument(documents, key.toLowerCase(), body, bearer === token)
      : [200, [...documents.values()]];
  }
  const server = await listen((request, body, response) => {
    const [status, json] = answer(
      request.method,
      request.url.split('?')[0],
      body && JSON.parse(body),
      request.headers.authorization?.slice('Bearer '.length),
    );
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
  });
  return { ...server, token };
}

/** `mode` is `up`, `down`, `silent`, or `dying`: a write gets through, and then the line is cut for good. */
export async function proxyTo(target) {
  const proxy = { mode: 'up', beforePut: null };
  const server = await listen(async ({ method, url, headers }, body, response) => {
    if (proxy.mode === 'silent') return;
    if (proxy.mode === 'down') return response.destroy();
    if (method === 'PUT') {
      const interfere = proxy.beforePut;
      proxy.beforePut = null;
      await interfere?.();
    }
    const answer = await fetch(target + url, {
      method,
      body: body || undefined,
      headers: {
        'content-type': 'application/json',
        ...(headers.authorization && { authorization: headers.authorization }),
      },
    });
    if (method === 'PUT' && proxy.mode === 'dying') {
      proxy.mode = 'down';
      return response.destroy();
    }
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(await answer.text());
  });
  return Object.assign(proxy, server);
}
