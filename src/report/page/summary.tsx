import type { JSX } from 'preact';
import { groupBy } from '../../formats/lists.ts';
import { Badge, EntryBadge } from './badge.tsx';
import type { SourceData } from './data.ts';
import { bySeverity, describeContracts, entries, isTrouble, lookOf } from './model.ts';
import { linkToRun, type Route } from './route.ts';

const LISTED_FAILURES = 8;

/** One evidence on the overview: its gate, and its failures with the new ones first. */
export function Summary({ source, route }: { source: SourceData; route: Route }): JSX.Element {
  const notPassed = entries.filter((entry) => entry.source === source && isTrouble(entry)).sort(bySeverity);
  const failures = [...groupBy(notPassed, (entry) => lookOf(entry).word + entry.scenario.id).values()];
  const warnings = new Set(source.cells.flatMap(({ warning }) => warning ?? []));
  return (
    <section class="card">
      <h2>{source.subject}</h2>
      <Gate source={source} />
      {[...warnings].map((warning) => (
        <Warning key={warning} text={warning} />
      ))}
      <ul class="failures">
        {failures.slice(0, LISTED_FAILURES).map(
          ([entry, ...others]) =>
            entry && (
              <li key={entry.run?.id}>
                <EntryBadge entry={entry} /> <a href={linkToRun(route, entry.run?.id)}>{entry.scenario.id}</a>{' '}
                <span class="quiet contracts">
                  {describeContracts(entry)}
                  {others.length > 0 && `, ${others.length + 1} runs`}
                </span>
              </li>
            ),
        )}
        {failures.length > LISTED_FAILURES && (
          <li>{failures.length - LISTED_FAILURES} more are at the top of the grid.</li>
        )}
      </ul>
      <Notes source={source} />
    </section>
  );
}

/** The gate, and the reasons for closing it that no run shows. */
export function Gate({ source }: { source: SourceData }): JSX.Element {
  const missing = source.cells
    .filter(({ status }) => status === 'missing')
    .map(({ id, gating }) => (gating ? id : `${id} (not gating)`));
  return (
    <>
      <p class="gate">
        <Badge outcome={source.gate === 'pass' ? 'passed' : 'failed'} word={`gate ${source.gate}`} /> {source.tally}.
        Status: {source.status}.
      </p>
      {missing.length > 0 && <p>Missing cells: {missing.join(', ')}.</p>}
      {source.outdated.map((entry) => (
        <p key={entry}>An outdated known failure closes the gate: {entry}.</p>
      ))}
    </>
  );
}

export function Warning({ text }: { text: string }): JSX.Element {
  return <p class="warning">{text}</p>;
}

/** What else there is to know about an evidence as a whole. */
export function Notes({ source }: { source: SourceData }): JSX.Element {
  return (
    <>
      {source.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      <details>
        <summary>Capabilities and digest</summary>
        <p>{source.capabilities.join(', ')}</p>
        <p>
          {source.name}. Evidence digest: <code>{source.digest}</code>
        </p>
      </details>
    </>
  );
}
