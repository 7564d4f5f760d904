import type { JSX } from 'preact';
import { groupBy } from '../../formats/lists.ts';
import { Badge, ScenarioId } from './badge.tsx';
import type { Outcome } from './data.ts';
import { useArrowKeys } from './keys.ts';
import { bySeverity, data, describeContracts, type Entry, entries, isNotGating, lookOf, OUTCOMES } from './model.ts';
import { linkToRun, type Route } from './route.ts';

/** With more columns than this, their names stand upright and the squares hold only a sign. */
const FEW_COLUMNS = 4;
const HAS_NOT_GATING = entries.some(isNotGating);

interface Props {
  rows: [Entry['scenario'], Entry[]][];
  byCell: boolean;
  route: Route;
}

/** A grid of scenarios by cells or by clients. Each square shows the worst of its runs, and links to that run. */
export function Grid({ rows, byCell, route }: Props): JSX.Element {
  const columns = data.sources.flatMap((source): { key: object; name: string }[] => {
    if (!byCell) return [{ key: source, name: source.subject }];
    const owner = data.sources.length > 1 ? `${source.subject}, ` : '';
    return source.cells.map((cell) => ({ key: cell, name: `${owner}${cell.id}${cell.gating ? '' : ' (not gating)'}` }));
  });
  const hasFewColumns = columns.length <= FEW_COLUMNS;

  const square = (own: Entry[] = []): JSX.Element => {
    const [worst] = own.toSorted(bySeverity);
    if (!worst) return <td />;
    const { sign, word, classes } = lookOf(worst);
    const runs = own.filter(({ run }) => run).length;
    const share = runs > 1 ? `, ${own.filter((entry) => bySeverity(entry, worst) === 0).length} of ${runs} runs` : '';
    const detail = worst.reason ?? describeContracts(worst);
    const [contract] = [...worst.contracts, ...worst.knownContracts];
    const label = `${word}${share}${detail && `: ${detail}`}`;
    const content = (
      <>
        {sign}
        {hasFewColumns && <span class="wide"> {contract ? `${word}: ${contract}` : word}</span>}
      </>
    );
    return (
      <td class={classes} title={label}>
        {worst.run ? (
          <a href={linkToRun(route, worst.run.id)} aria-label={label} tabIndex={-1}>
            {content}
          </a>
        ) : (
          <span role="img" aria-label={label}>
            {content}
          </span>
        )}
      </td>
    );
  };

  return (
    <>
      <p class="legend">
        {(Object.keys(OUTCOMES) as Outcome[]).map((outcome) => (
          <Badge key={outcome} outcome={outcome} />
        ))}
        {HAS_NOT_GATING && <Badge outcome="failed" isGating={false} word="not gating" />}
        <span class="quiet wide">The arrow keys move within the grid.</span>
      </p>
      <div class="scrolls">
        <table class={hasFewColumns ? 'grid' : 'grid dense'} {...useArrowKeys<HTMLTableElement>()}>
          <thead>
            <tr>
              <th scope="col">Scenario</th>
              {columns.map(({ name }) => (
                <th key={name} scope="col">
                  <span>{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([scenario, own]) => {
              const squares = groupBy(own, (entry): object => (byCell ? entry.cell : entry.source));
              return (
                <tr key={scenario.id} data-row>
                  <th scope="row" title={scenario.title}>
                    <ScenarioId id={scenario.id} />
                    {hasFewColumns && <small class="wide">{scenario.title}</small>}
                  </th>
                  {columns.map(({ key }) => square(squares.get(key)))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {rows.length === 0 && <p>No scenario matches.</p>}
    </>
  );
}
