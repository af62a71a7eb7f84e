import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, firstFew, indented } from '../../lib/text/words.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import type { Phase } from '../../model/vocabulary.ts';
import { assembleContext, completeRequest } from '../../operations/context/assembly.ts';
import { fromRoot } from '../../operations/review/item-lookup.ts';
import type { Assembly } from '../../rules/context/assembly.ts';
import { explainItem, whyLines } from '../../rules/context/explanation.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import { classOf } from '../../rules/retrieval/trust.ts';
import { type Source, sourcesOf } from '../../snapshot/snapshot.ts';
import { readDeliveries } from '../../workspace/deliveries.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemJson, problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

interface Options {
  task?: string;
  phase?: Phase;
  budget?: number;
  agent?: string;
  start?: boolean;
  path?: string;
}

const requestIn = ({ workspace }: Invocation, { start, path, ...rest }: Options) => ({
  ...rest,
  isStart: start,
  files: path === undefined ? undefined : [fromRoot(workspace.root, path)],
});

const MAX_LEFT_OUT = 15;

const sourceJson = (source: Source) => ({
  id: source.id,
  class: classOf(source),
  path: source.path,
  title: source.title,
});

async function assemblyReport(
  invocation: Invocation,
  options: Options,
  text: (assembly: Assembly, request: ContextRequest) => string[],
): Promise<Report> {
  const { request, assembly } = await assembleContext(invocation, requestIn(invocation, options));
  const problems = invocation.workspace.problems();
  return {
    json: () => ({
      task: request.task,
      phase: request.phase,
      ...assembly,
      selected: assembly.selected.map(({ source, tokens, reasons, relevance, passages }) => ({
        ...sourceJson(source),
        tokens,
        reasons,
        relevance: relevance?.value ?? null,
        matched: relevance?.matched() ?? [],
        excerpt: passages !== undefined,
      })),
      named: assembly.named.map(sourceJson),
      excluded: assembly.excluded.map(({ source, code, cause }) => ({ ...sourceJson(source), code, cause })),
      budget: { ...assembly.budget, estimated: true },
      problems: problems.map(problemJson),
    }),
    text: () => text(assembly, request),
    warnings: problemWarnings(problems),
  };
}

export const printContext = (invocation: Invocation, options: Options) =>
  assemblyReport(invocation, options, ({ text }) => (text ? [text.trimEnd()] : []));

function formatAssembly(
  { selected, named, excluded, suppressed, packets, budget }: Assembly,
  { task, phase, files }: ContextRequest,
): string[] {
  return [
    `${files ? `For ${files.join()}` : task ? `For "${task}"` : 'Without a task'}, in ${phase}: an estimated ${count(budget.used)} of ${count(budget.limit)} tokens`,
    '',
    `Given (${selected.length})`,
    ...selected.flatMap(({ source, tokens, reasons }, index) => [
      `  ${index + 1}. ${source.title}  (${source.id}, ~${tokens} tokens)`,
      ...reasons.map((reason) => `       ${reason}`),
    ]),
    ...(named.length > 0 ? ['', `Named by title (${named.length})`] : []),
    ...named.map(({ title, id }) => `  ${title}  (${id})`),
    '',
    `Left out (${count(excluded.length)})`,
    ...indented(
      firstFew(
        excluded,
        MAX_LEFT_OUT,
        ({ source, cause }) => `${source.id}: ${cause}`,
        '; --json lists them all, and --id explains one',
      ),
    ),
    '',
    'Suppressed classes',
    ...suppressed.map(({ reason, count: items }) => `  ${reason} (${items})`),
    '',
    'Packet health',
    ...table(packets.map(({ family, state, reason }) => [`  ${family}`, state, reason])),
  ].map(visibleLine);
}

export async function explainContext(
  invocation: Invocation,
  options: Options & { id?: string },
): Promise<Report> {
  const report = await assemblyReport(invocation, options, formatAssembly);
  if (options.id === undefined) return report;
  const { snapshot } = invocation.workspace;
  const source = resolveId(sourcesOf(snapshot), options.id, '`assay search` finds ids.');
  const request = completeRequest(snapshot, requestIn(invocation, options));
  const why = explainItem(snapshot, source, request, invocation.actor);
  const ifPromoted = why.ifPromoted && {
    place: why.ifPromoted.place,
    displaces: why.ifPromoted.displaces.map(sourceJson),
  };
  return {
    ...report,
    json: () => ({
      ...report.json(),
      item: { ...sourceJson(source), place: why.now, if_promoted: ifPromoted },
    }),
    text: () => whyLines(why).map(visibleLine),
  };
}

export async function listDeliveries(
  { workspace }: Invocation,
  { limit }: { limit?: number },
): Promise<Report> {
  const items = readDeliveries(workspace.stateFolder).reverse().slice(0, limit);
  const rows = () =>
    items.map(({ at, event, items: given, tokens, task, files }) => [
      at,
      event,
      `${given.length} given`,
      `~${tokens} tokens`,
      (files?.join(', ') ?? task).slice(0, 60),
    ]);
  const none = 'No hook has delivered anything yet. `assay init` installs the hooks.';
  return { json: () => ({ items }), text: () => (items.length > 0 ? table(rows()) : [none]) };
}
