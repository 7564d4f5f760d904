import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../formats/lists.ts';
import { Exploration } from './exploration.tsx';
import { Grid } from './grid.tsx';
import { bySeverity, data, type Entry, entries, familyOf, isTrouble, OUTCOMES } from './model.ts';
import type { Route, RouteProps } from './route.ts';
import { Summary } from './summary.tsx';

const FAMILIES = [...new Set(data.scenarios.map(familyOf))].sort();
const HAS_CELLS = data.sources.some(({ cells }) => cells.length > 1);
/** A plain run has each scenario in one cell only, so a column for each cell would be mostly empty. */
const DEFAULT_COLUMNS = data.sources.length === 1 && entries.length > data.scenarios.length ? 'cells' : 'clients';

const inOrderOfIds = entries.toSorted((a, b) =>
  a.scenario.id < b.scenario.id ? -1 : Number(a.scenario !== b.scenario),
);
/** Each scenario with its entries. Those that didn't pass come first, by their worst run, and otherwise they go by ID. */
const ROWS = [
  ...groupBy(
    [...inOrderOfIds.filter(isTrouble).sort(bySeverity), ...inOrderOfIds.filter((entry) => !isTrouble(entry))],
    ({ scenario }) => scenario,
  ),
];

export function Overview({ route, setRoute }: RouteProps): JSX.Element {
  const { search = '', outcome = '', family = '', columns = DEFAULT_COLUMNS } = route;
  const rows = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/);
    const hasOutcome = (entry: Entry): boolean =>
      outcome === '' || entry.outcome === outcome || (outcome === 'trouble' && isTrouble(entry));
    return ROWS.filter(([scenario, own]) => {
      const text = [
        scenario.id,
        scenario.title,
        ...own.flatMap(({ contracts, knownContracts }) => [...contracts, ...knownContracts]),
      ]
        .join(' ')
        .toLowerCase();
      return (
        (family || familyOf(scenario)) === familyOf(scenario) &&
        own.some(hasOutcome) &&
        words.every((word) => text.includes(word))
      );
    });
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
      <h1 tabIndex={-1}>{data.sources.length > 1 ? 'Side by side' : data.sources[0]?.name}</h1>
      <div class="cards">
        {data.sources.map((source) => (
          <Summary key={source.subject} source={source} route={route} />
        ))}
      </div>
      {data.sources.map((source) => (
        <Exploration key={source.subject} source={source} route={route} />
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
