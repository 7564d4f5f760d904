import type { JSX } from 'preact';
import { groupBy } from '../../formats/lists.ts';
import { Badge } from './badge.tsx';
import type { Difference, Excerpt, RunPage, ShownViolation } from './data.ts';
import { data, type Entry } from './model.ts';

/** What the parts of a run's page share. */
export interface RunProps {
  page: RunPage;
  /** The locations that its violations cite, each with its CSS classes. Those of new violations come first. */
  cited: Map<string, string>;
  /** The location that the address names. */
  selected?: string;
  linkToLine(location: string): string;
}

const BYTES_PER_ROW = 8;
/** Matches the start of a citation that names its source, such as "the client said". */
const SOURCE = /^the (client (?:said|was given)|broker (?:holds|shows)|scenario):? /;

/** Beside a new violation, what only known ones cite gets their colour, so that the new one stands out. */
export function findCited({ violations }: RunPage): RunProps['cited'] {
  const cited = new Map<string, string>();
  const hasNew = violations.some(({ known }) => known === undefined);
  for (const { citations, known } of violations)
    for (const { location } of citations)
      if (!cited.has(location)) cited.set(location, hasNew && known !== undefined ? 'cited excused' : 'cited');
  return cited;
}

/** A card for the new violations of each contract, and then one for its known ones. Repeats are folded. */
export function Violations({ entry, ...props }: RunProps & { entry: Entry }): JSX.Element {
  const { violations, totals } = props.page;
  const cards = [...groupBy(violations, ({ contract, known }) => `${contract} ${known === undefined}`)];
  const draw = ([key, own]: (typeof cards)[number], index: number): JSX.Element | undefined => {
    const [first] = own;
    if (!first) return undefined;
    const others = own.filter(({ isRepeat }) => isRepeat);
    const { contract, known } = first;
    const isContract = (violation: ShownViolation | undefined): boolean => violation?.contract === contract;
    const isLastOfContract = index === cards.findLastIndex(([, [head]]) => isContract(head));
    const leftOut = isLastOfContract ? (totals[contract] ?? 0) - violations.filter(isContract).length : 0;
    return (
      <section key={key} class={known === undefined ? 'card violation' : 'card violation excused'}>
        <h2>
          {known !== undefined && <Badge outcome="known" word="known" />}
          {known === undefined && entry.outcome === 'failed' && !entry.source.isLoneRun && (
            <Badge outcome="failed" word="new" />
          )}{' '}
          {contract} <span>{data.contracts[contract]}</span>
        </h2>
        {own.map((violation) => !violation.isRepeat && <Sides key={violation} {...props} violation={violation} />)}
        {others.length > 0 && (
          <details>
            <summary>{others.length} more like this</summary>
            {others.map((violation) => (
              <Sides key={violation} {...props} violation={violation} />
            ))}
          </details>
        )}
        {leftOut > 0 && (
          <p class="quiet">
            This report leaves out {leftOut} more of {contract}.
          </p>
        )}
      </section>
    );
  };
  return <>{cards.map(draw)}</>;
}

/** What points to the cause beside the violations. */
export function Clues({ page: { clues }, linkToLine }: RunProps): JSX.Element | null {
  if (!clues || (!clues.firstError && clues.stderr.length === 0)) return null;
  const [lead, ...quoted] = clues.stderr;
  return (
    <section class="card clues">
      {clues.firstError && (
        <p>
          <strong>The run's first error came before that:</strong> {clues.firstError.text}{' '}
          <a href={linkToLine(clues.firstError.location)}>{clues.firstError.location}</a>
        </p>
      )}
      {lead && <p>{lead}</p>}
      {quoted.length > 0 && <pre>{quoted.join('\n')}</pre>}
    </section>
  );
}

/** Shows a violation's citations in columns by source, such as what the client said beside what the broker holds. */
function Sides({ violation, page, linkToLine }: RunProps & { violation: ShownViolation }): JSX.Element {
  const { citations, differences, known, step } = violation;
  const sides = [...groupBy(citations, ({ text, location }) => headingOf(text, location))];
  return (
    <div class="instance">
      <div class="sides">
        {sides.map(([side, own]) => (
          <div key={side}>
            <h3>{side}</h3>
            {own.map(({ subject, text, location }) => (
              <p key={location + text}>
                <strong>{subject}:</strong> {text.replace(SOURCE, '')}{' '}
                {page.lines.some((line) => line.location === location) ? (
                  <a href={linkToLine(location)}>{location}</a>
                ) : (
                  location
                )}
              </p>
            ))}
          </div>
        ))}
      </div>
      {differences.map((difference) => (
        <Bytes key={difference.part} difference={difference} />
      ))}
      {step !== null && (
        <p class="quiet">
          At <a href={linkToLine(`scenario:step:${step}`)}>step {step}</a>.
        </p>
      )}
      {known !== undefined && (
        <p>
          <strong>Known:</strong> {known}
        </p>
      )}
    </div>
  );
}

function headingOf(text: string, location: string): string {
  const source = SOURCE.exec(text)?.[1];
  if (source !== undefined) return `The ${source}`;
  return location.startsWith('broker') ? 'The broker shows' : 'The history shows';
}

function Bytes({ difference: { part, first, from, client, broker } }: { difference: Difference }): JSX.Element {
  const side = (name: string, own: Excerpt, other: Excerpt): JSX.Element => (
    <div>
      <h3>
        {name} {part}:{' '}
        {own === null || own === 'absent' ? String(own) : `${own.size} ${own.size === 1 ? 'byte' : 'bytes'}`}
      </h3>
      {bytesOf(own).length > 0 && <pre class="hex">{dump(bytesOf(own), bytesOf(other), from)}</pre>}
    </div>
  );
  return (
    <figure class="difference">
      <div class="sides">
        {side("The client's", client, broker)}
        {side("The broker's", broker, client)}
      </div>
      {bytesOf(client).length > 0 && bytesOf(broker).length > 0 && (
        <figcaption class="quiet">They first differ at byte {first}. Bytes that differ are underlined.</figcaption>
      )}
    </figure>
  );
}

const bytesOf = (excerpt: Excerpt): number[] => (excerpt === null || excerpt === 'absent' ? [] : excerpt.bytes);

/** Rows of an offset, the bytes in hexadecimal, and the same as ASCII. */
function dump(bytes: number[], others: number[], from: number): JSX.Element[] {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_PER_ROW) }, (_, row) => {
    const start = row * BYTES_PER_ROW;
    const show = (spell: (byte: number) => string, gap: string): (JSX.Element | string)[] =>
      bytes
        .slice(start, start + BYTES_PER_ROW)
        .flatMap((byte, index) => [byte === others[start + index] ? spell(byte) : <mark>{spell(byte)}</mark>, gap]);
    return (
      <div key={start}>
        <span class="quiet">{String(from + start).padStart(4)} </span>{' '}
        {show((byte) => byte.toString(16).padStart(2, '0'), ' ')}
        {'   '.repeat(Math.max(0, start + BYTES_PER_ROW - bytes.length))}{' '}
        {show((byte) => (byte > 31 && byte < 127 ? String.fromCharCode(byte) : '.'), '')}
      </div>
    );
  });
}
