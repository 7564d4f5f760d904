import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../formats/lists.ts';
import { Badge } from './badge.tsx';
import type { SourceData } from './data.ts';
import { Exploration } from './exploration.tsx';
import { Grid } from './grid.tsx';
import { bySeverity, data, type Entry, entries, familyOf, OUTCOMES } from './model.ts';
import { linkTo, type Route } from './route.ts';

const LISTED_FAILURES = 8;
const NOT_PASSED = ['invalid', 'failed', 'known'];
const FAMILIES = [...new Set(data.scenarios.map(familyOf))].sort();
const HAS_CELLS = data.sources.some(({ cells }) => cells.length > 1);
/** A plain run has each scenario in one cell only, so a column for each cell would be mostly empty. */
const DEFAULT_COLUMNS = data.sources.length === 1 && entries.length > data.scenarios.length ? 'cells' : 'clients';

export function Overview({ route, setRoute }: { route: Route; setRoute(route: Route): void }): JSX.Element {
  const { search = '', outcome = '', family = '', columns = DEFAULT_COLUMNS } = route;
  const rows = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/);
    const hasOutcome = (entry: Entry): boolean =>
      outcome === '' || entry.outcome === outcome || (outcome === 'trouble' && NOT_PASSED.includes(entry.outcome));
    return [...groupBy(entries, ({ scenario }) => scenario)]
      .filter(([scenario, own]) => {
        const text = [scenario.id, scenario.title, ...own.flatMap(({ contracts }) => contracts)]
          .join(' ')
          .toLowerCase();
        return (
          (family || familyOf(scenario)) === familyOf(scenario) &&
          own.some(hasOutcome) &&
          words.every((word) => text.includes(word))
        );
      })
      .sort(([a], [b]) => (a.id < b.id ? -1 : 1));
  }, [search, outcome, family]);

  const choose = (name: keyof Route, label: string, value: string, choices: string[][]): JSX.Element => (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => setRoute({ ...route, [name]: currentTarget.value })}>
        {choices.map(([choice, text = choice]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  const outcomes = Object.entries(OUTCOMES).map(([name, { sign, word }]) => [name, `${sign} ${word}`]);
  return (
    <>
      <h1>{data.sources.length > 1 ? 'Side by side' : data.sources[0]?.name}</h1>
      <div class="cards">
        {data.sources.map((source) => (
          <Summary key={source.digest} source={source} route={route} />
        ))}
      </div>
      {data.sources.map((source) => (
        <Exploration key={source.digest} source={source} route={route} />
      ))}
      <h2>Scenarios</h2>
      <search class="filters">
        <label>
          Search
          <input
            type="search"
            placeholder="ID, title or contract"
            value={search}
            onInput={({ currentTarget }) => setRoute({ ...route, search: currentTarget.value })}
          />
        </label>
        {choose('outcome', 'Outcome', outcome, [['', 'any'], ['trouble', 'failed or invalid'], ...outcomes])}
        {choose('family', 'Family', family, [['', 'any'], ...FAMILIES.map((name) => [name])])}
        {HAS_CELLS && choose('columns', 'Columns', columns, [['cells'], ['clients']])}
        <output>
          {rows.length} of {data.scenarios.length} scenarios
        </output>
      </search>
      <Grid rows={rows} byCell={columns === 'cells'} route={route} />
    </>
  );
}

function Summary({ source, route }: { source: SourceData; route: Route }): JSX.Element {
  const notPassed = entries
    .filter((entry) => entry.source === source && NOT_PASSED.includes(entry.outcome))
    .sort(bySeverity);
  const failures = [...groupBy(notPassed, ({ scenario, outcome }) => outcome + scenario.id).values()];
  const missing = source.cells.filter(({ status }) => status === 'missing').map(({ id }) => id);
  return (
    <section class="card">
      <h2>{source.subject}</h2>
      <p>
        <Badge outcome={source.status} />{' '}
        <Badge outcome={source.gate === 'pass' ? 'passed' : 'failed'} word={`gate ${source.gate}`} /> {source.tally}.
      </p>
      {[...source.notes, ...(missing.length > 0 ? [`Missing cells: ${missing.join(', ')}.`] : [])].map((note) => (
        <p key={note}>{note}</p>
      ))}
      <ul class="failures">
        {failures.slice(0, LISTED_FAILURES).map(
          ([entry, ...others]) =>
            entry && (
              <li key={entry.run?.id}>
                <Badge outcome={entry.outcome} />{' '}
                <a href={linkTo({ ...route, run: entry.run?.id })}>{entry.scenario.id}</a>{' '}
                <span class="quiet">
                  {entry.contracts.join(', ')}
                  {others.length > 0 && `, ${others.length + 1} runs`}
                </span>
              </li>
            ),
        )}
        {failures.length > LISTED_FAILURES && (
          <li>
            <a href={linkTo({ ...route, outcome: 'trouble' })}>{failures.length - LISTED_FAILURES} more</a>
          </li>
        )}
      </ul>
      <details>
        <summary>Capabilities and digest</summary>
        <p>{source.capabilities.join(', ')}</p>
        <p>
          {source.name}. Evidence digest: <code>{source.digest}</code>
        </p>
      </details>
    </section>
  );
}
