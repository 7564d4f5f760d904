import type { JSX } from 'preact';
import type { SourceData } from './data.ts';
import { entries } from './model.ts';
import { linkTo, type Route } from './route.ts';

/** An exploration's findings, and a map of what it tried and left, by request and kind of fault. */
export function Exploration({ source, route }: { source: SourceData; route: Route }): JSX.Element | null {
  if (!source.explored) return null;
  const { map, findings } = source.explored;
  const faults = [...new Set(map.map(({ fault }) => fault))].sort();
  const requests = [...new Set(map.map(({ request }) => request))].sort();
  const runOf = (id: string): string | undefined =>
    entries.find((entry) => entry.source === source && entry.scenario.id === id)?.run?.id;
  return (
    <section>
      <h2>Explored with {source.subject}</h2>
      <ul class="failures">
        {findings.map(({ lines: [title, ...details], scenario }) => (
          <li key={scenario + title}>
            <a href={linkTo({ ...route, run: runOf(scenario) })}>{title}</a>{' '}
            <span class="quiet">{details.join(' ')}</span>
          </li>
        ))}
      </ul>
      <table class="explored">
        <caption class="quiet">The cases that were tried, of all that there are</caption>
        <thead>
          <tr>
            <th scope="col">Request</th>
            {faults.map((fault) => (
              <th key={fault} scope="col">
                {fault}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {requests.map((request) => (
            <tr key={request}>
              <th scope="row">{request}</th>
              {faults.map((fault) => {
                const square = map.find((each) => each.request === request && each.fault === fault);
                return (
                  <td key={fault} class={square?.tried === 0 ? 'quiet' : undefined}>
                    {square && `${square.tried} of ${square.tried + square.left}`}
                    {square && square.failed > 0 && <strong>, {square.failed} failed</strong>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
