import type { JSX } from 'preact';
import { Badge } from './badge.tsx';
import type { SourceData } from './data.ts';
import { useArrowKeys } from './keys.ts';
import { bySeverity, type Entry, entries, lookOf } from './model.ts';
import { linkToRun, type Route } from './route.ts';

type Explored = NonNullable<SourceData['explored']>;

/** An exploration's findings, and a map of what it tried and left. */
export function Exploration({ source, route }: { source: SourceData; route: Route }): JSX.Element | null {
  if (!source.explored) return null;
  const { map, findings } = source.explored;
  const cases = entries.filter((entry) => entry.source === source).sort(bySeverity);
  return (
    <section>
      <h2>Explored with {source.subject}</h2>
      <ul class="failures findings">
        {findings.map(({ title, details, isKnown, scenario }) => {
          const found = cases.find((entry) => entry.scenario.id === scenario);
          return (
            <li key={scenario + title}>
              <Badge outcome={isKnown ? 'known' : 'failed'} isGating={isKnown || found?.cell.gating} />{' '}
              <a href={linkToRun(route, found?.run?.id)}>{title}</a>
              {details.map((line) => (
                <p key={line} class="quiet">
                  {line}
                </p>
              ))}
            </li>
          );
        })}
      </ul>
      <p class="quiet">
        The map counts the cases that were tried, by request and kind of fault. A square leads to its worst case.
      </p>
      <CaseMap map={map} cases={cases} route={route} />
    </section>
  );
}

/** `cases` has the most severe first. */
function CaseMap({ map, cases, route }: { map: Explored['map']; cases: Entry[]; route: Route }): JSX.Element {
  const faults = [...new Set(map.map(({ fault }) => fault))].sort();
  const requests = [...new Set(map.map(({ request }) => request))].sort();
  const draw = (request: string, fault: string): JSX.Element => {
    const square = map.find((each) => each.request === request && each.fault === fault);
    if (!square) return <td key={fault} />;
    const { tried, left, failed } = square;
    // A case's ID names its request, and then its kind of fault.
    const worst = cases.find(
      ({ scenario, outcome }) => scenario.id.includes(`.${request}.${fault}.`) && failed > 0 === (outcome !== 'passed'),
    );
    const look = worst && lookOf(worst);
    const content = (
      <>
        {tried} of {tried + left}
        {failed > 0 && <strong>{`${look?.sign ?? '✗'} ${failed} failed`}</strong>}
      </>
    );
    return (
      <td key={fault} class={look?.classes ?? (tried === 0 ? 'quiet' : undefined)} title={look?.word}>
        {worst ? (
          <a href={linkToRun(route, worst.run?.id)} tabIndex={-1}>
            {content}
          </a>
        ) : (
          <span>{content}</span>
        )}
      </td>
    );
  };
  return (
    <div class="scrolls">
      <table class="explored" aria-label="The cases that were tried" {...useArrowKeys<HTMLTableElement>()}>
        <thead>
          <tr>
            {['Request', ...faults].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {requests.map((request) => (
            <tr key={request} data-row>
              <th scope="row">{request.split(/(?=[A-Z])/).flatMap((word) => [word, <wbr key={word} />])}</th>
              {faults.map((fault) => draw(request, fault))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
