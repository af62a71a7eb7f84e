// A model that says "ok", or takes the next scripted step (a tool call, words to `say`, or an HTTP `status`), in the protocol of whichever client asks.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const USAGE = { input_tokens: 1, output_tokens: 1 };

function asAnthropic(call, id, words) {
  const start = call ? { type: 'tool_use', id, name: call.tool, input: {} } : { type: 'text', text: '' };
  const delta = call
    ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
    : { type: 'text_delta', text: words };
  return Object.entries({
    message_start: {
      message: { id, type: 'message', role: 'assistant', model: 'mock', content: [], usage: USAGE },
    },
    content_block_start: { index: 0, content_block: start },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage: USAGE },
    message_stop: {},
  }).map(([type, fields]) => ({ type, ...fields }));
}

function asOpenAi(call, id, words) {
  const named = call && { call_id: id, name: call.tool, namespace: call.namespace };
  const item = !call
    ? { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: words }] }
    : typeof call.input === 'string'
      ? { type: 'custom_tool_call', ...named, input: call.input }
      : { type: 'function_call', ...named, arguments: JSON.stringify(call.input) };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage: { ...USAGE, total_tokens: 2 } } },
  ];
}

/** A step with `tokens` in place of a tool claims that the conversation has grown that long. */
function asGemini(call, _id, words = 'ok') {
  const usageMetadata = call?.tokens && { promptTokenCount: call.tokens };
  const part = call?.tool ? { functionCall: { name: call.tool, args: call.input } } : { text: words };
  return [
    { candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [part] } }], usageMetadata },
  ];
}

const STREAMS = [
  [/\/messages$/, asAnthropic],
  [/\/responses$/, asOpenAi],
  [/:streamGenerateContent$/, asGemini],
];

/** `requests` gets the body of each request that offers tools. The others are the clients' side requests. */
export async function startModel(script = []) {
  const [calls, requests] = [[...script], []];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const [path] = request.url.split('?');
    const isTurn = /"tools":\[\{/.test(body);
    const [, eventsOf] = STREAMS.find(([pattern]) => pattern.test(path)) ?? [];
    if (!eventsOf) {
      response.setHeader('content-type', 'application/json');
      return response.end(JSON.stringify({ ...asGemini()[0], input_tokens: 1, totalTokens: 1 }));
    }
    // A model reads its system instruction first, wherever the JSON has it.
    if (isTurn) requests.push(JSON.stringify({ systemInstruction: undefined, ...JSON.parse(body) }));
    const step = isTurn ? calls.shift() : undefined;
    if (step?.status) {
      response.writeHead(step.status, { 'content-type': 'application/json' });
      const error = { code: step.status, type: 'authentication_error', message: 'invalid x-api-key' };
      return response.end(JSON.stringify({ type: 'error', error }));
    }
    response.setHeader('content-type', 'text/event-stream');
    for (const event of eventsOf(
      step?.say ? undefined : step,
      `id_${process.hrtime.bigint()}`,
      step?.say ?? 'ok',
    ))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    stop: () => server.close().closeAllConnections(),
  };
}
