import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { groupBy } from '../../formats/lists.ts';
import { showTime } from './model.ts';
import type { RunProps } from './violations.tsx';

const FILES: Record<string, string> = {
  history: 'history.jsonl',
  'broker-observation': 'broker-observations.jsonl',
  'broker-state-observation': 'broker-state-observations.jsonl',
  'client-request': 'client-requests.jsonl',
  scenario: 'scenario.json',
};

/** The evidence, line by line. The one that the address names is opened, and has the focus. */
export function Lines({ page, cited, linkToLine, selected }: RunProps & { selected?: string }): JSX.Element {
  const opened = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected === undefined) return;
    opened.current?.querySelector('a')?.focus({ preventScroll: true });
    opened.current?.scrollIntoView({ block: 'center' });
  }, [selected]);
  return (
    <section>
      <h2>Evidence</h2>
      <p class="quiet">
        {page.path === '.' ? "From the run's directory." : `From ${page.path}.`}
        {page.omitted > 0 && ` ${page.omitted} further lines are only there.`}
      </p>
      {[...groupBy(page.lines, ({ location }) => location.split(':')[0] ?? '')].map(([stream, lines]) => (
        <details key={stream} open={selected?.startsWith(`${stream}:`) || undefined}>
          <summary>
            {FILES[stream]} ({lines.length})
          </summary>
          <ol class="lines">
            {lines.map(({ location, at, summary, text }) => (
              <li
                key={location}
                ref={location === selected ? opened : undefined}
                class={cited.has(location) ? 'cited' : undefined}
                aria-current={location === selected}
              >
                <a href={linkToLine(location)}>{location}</a>
                <span class="quiet">{at !== undefined && showTime(at)}</span>
                <span>
                  {cited.has(location) && '► '}
                  {summary}
                </span>
                {(location === selected || cited.has(location)) && <pre>{text}</pre>}
              </li>
            ))}
          </ol>
        </details>
      ))}
    </section>
  );
}
