import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { EntryBadge, ScenarioId } from './badge.tsx';
import { Charts } from './charts.tsx';
import { Command } from './command.tsx';
import type { RunPage } from './data.ts';
import { Lanes } from './lanes.tsx';
import { Evidence, Steps } from './lines.tsx';
import { bySeverity, describeContracts, type Entry, entries, onlyRun, showTime, unpack } from './model.ts';
import { linkTo, linkToRun, type RouteProps } from './route.ts';
import { Gate, Notes, Warning } from './summary.tsx';
import { Clues, findCited, Violations } from './violations.tsx';

type Props = RouteProps & { entry: Entry };

export function RunView({ entry, route, setRoute }: Props): JSX.Element {
  const { source, cell, scenario, outcome, run } = entry;
  const page = useMemo(() => run?.page && unpack(run.page), [run]);
  const siblings = entries.filter((other) => other.scenario === scenario && other.run && other !== entry);
  return (
    <>
      <h1 tabIndex={-1}>
        <EntryBadge entry={entry} /> <ScenarioId id={scenario.id} />
      </h1>
      <p class="title">{scenario.title}</p>
      <p class="quiet">
        {source.subject} on {cell.environment}. Cell {cell.id}, attempt {run?.attempt}, {showTime(run?.duration ?? 0)}.
        {outcome !== 'passed' && !source.isLoneRun && ` ${describeEffectOnGate(entry)}`}
      </p>
      {cell.warning && <Warning text={cell.warning} />}
      {entry === onlyRun && (
        <>
          <Gate source={source} />
          <Notes source={source} />
        </>
      )}
      {page ? (
        <Details entry={entry} page={page} route={{ ...route, run: run?.id }} setRoute={setRoute} />
      ) : (
        <p>
          {outcome !== 'passed' && `It broke ${describeContracts(entry)}. `}
          This report had no room for its timeline. Give <code>testlab report</code> the run's own directory, which is
          under <code>cells/{cell.id}</code> in the evidence.
        </p>
      )}
      {siblings.length > 0 && (
        <details>
          <summary>Other runs of this scenario ({siblings.length})</summary>
          <ul class="failures">
            {siblings.sort(bySeverity).map((other) => (
              <li key={other.run?.id}>
                <EntryBadge entry={other} />{' '}
                <a href={linkToRun(route, other.run?.id)}>
                  {other.source.subject}, {other.cell.id}, attempt {other.run?.attempt}
                </a>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function describeEffectOnGate({ outcome, cell }: Entry): string {
  if (!cell.gating) return 'This run leaves the gate open, because its cell is not gating.';
  return outcome === 'known' ? 'This run leaves the gate open.' : 'This run closes the gate.';
}

function Details({ entry, page, route, setRoute }: Props & { page: RunPage }): JSX.Element {
  const cited = findCited(page);
  const linkToLine = (line: string): string => linkTo({ ...route, line });
  const shared = { page, cited, linkToLine, selected: route.line };
  return (
    <>
      <Violations {...shared} entry={entry} />
      <Clues {...shared} />
      {page.reproduce && <Command {...page.reproduce} />}
      {page.lines.length > 0 && <Steps {...shared} />}
      {page.charts.length > 0 && <Charts page={page} />}
      {page.lines.length > 0 && <Lanes {...shared} route={route} setRoute={setRoute} />}
      {page.lines.length > 0 && <Evidence {...shared} />}
      {page.log.length > 0 && (
        <details>
          <summary>The end of the adapter's log</summary>
          <pre>{page.log.join('\n')}</pre>
        </details>
      )}
      <details>
        <summary>Contracts exercised ({page.exercised.length})</summary>
        <p>{page.exercised.join(', ')}</p>
      </details>
    </>
  );
}
