import type { JSX } from 'preact';
import type { Line, RunPage } from './data.ts';
import { useArrowKeys } from './keys.ts';
import { describeContracts, showTime } from './model.ts';
import type { RunProps } from './violations.tsx';

const FILES: Record<string, string> = {
  history: 'history.jsonl',
  'broker-observation': 'broker-observations.jsonl',
  'broker-state-observation': 'broker-state-observations.jsonl',
  'client-request': 'client-requests.jsonl',
};
const STEP = 'scenario:step:';
/** More steps than this would push the timeline far down, so they start folded. Only a soak has so many. */
const MANY_STEPS = 40;

/** The scenario's steps. Those at which a contract was broken say so, as do those that were not done. */
export function Steps({ page, cited, linkToLine, selected }: RunProps): JSX.Element {
  const steps = linesOf(page, 'scenario');
  return (
    <details class="steps" open={steps.length <= MANY_STEPS}>
      <summary>
        <h2>Steps</h2> <span class="quiet">({describeCount(page, 'scenario', 'step')})</span>
      </summary>
      <ol class="lines" {...useArrowKeys<HTMLOListElement>()}>
        {steps.map(({ location, summary, text, broke, omission }) => {
          const id = location.slice(STEP.length);
          const brokenLook = broke && (broke.contracts.length > 0 ? 'cited' : 'cited excused');
          return (
            <li key={location} class={brokenLook ?? cited.get(location)} aria-current={location === selected} data-row>
              <a href={linkToLine(location)} aria-label={`step ${id}`} tabIndex={-1}>
                {id}
              </a>
              <span class={omission && !broke ? 'quiet' : undefined}>
                {summary}
                {omission && <em>{` (not done: ${omission})`}</em>}
                {broke && (
                  <strong>{` ◄ ${broke.contracts.length > 0 ? '' : 'known: '}${describeContracts(broke)}`}</strong>
                )}
              </span>
              {location === selected && <pre>{text}</pre>}
            </li>
          );
        })}
      </ol>
    </details>
  );
}

/** The evidence, line by line. The line that the address names is shown whole. */
export function Evidence(props: RunProps): JSX.Element {
  const { page, selected } = props;
  const directory = page.path === '.' ? "the run's directory" : page.path;
  return (
    <section>
      <h2>Evidence</h2>
      <p class="quiet">
        From {directory}. The harness's routine checks on the adapter are left out
        {page.isSampled && ', and so is much of this long run'}.
      </p>
      {selected !== undefined && !page.lines.some(({ location }) => location === selected) && (
        <p class="warning" aria-current="true" tabIndex={-1}>
          {describeMissing(page, selected)}
        </p>
      )}
      {Object.keys(FILES)
        .filter((stream) => page.lineCounts[stream])
        .map((stream) => (
          <File key={stream} {...props} stream={stream} />
        ))}
    </section>
  );
}

function File({ page, cited, linkToLine, selected, stream }: RunProps & { stream: string }): JSX.Element {
  return (
    <details>
      <summary>
        {FILES[stream]} ({describeCount(page, stream, 'line')})
      </summary>
      <ol class="lines" {...useArrowKeys<HTMLOListElement>()}>
        {linesOf(page, stream).map(({ location, at, summary, text }) => (
          <li key={location} class={cited.get(location)} aria-current={location === selected} data-row>
            <a href={linkToLine(location)} tabIndex={-1}>
              {location}
            </a>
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
  );
}

function linesOf(page: RunPage, stream: string): Line[] {
  return page.lines.filter(({ location }) => location.startsWith(`${stream}:`));
}

/** Such as `12 lines`, or `12 of 15 lines, 3 left out`. */
function describeCount(page: RunPage, stream: string, noun: string): string {
  const [shown, all = shown] = [linesOf(page, stream).length, page.lineCounts[stream]];
  const whole = `${all} ${noun}${all === 1 ? '' : 's'}`;
  return shown === all ? whole : `${shown} of ${whole}, ${all - shown} left out`;
}

/** Says where to find a line that a link names and the page lacks. */
function describeMissing(page: RunPage, location: string): string {
  if (location.startsWith(STEP)) return `This report has no ${location}. All the steps are in scenario.json.`;
  const [, stream = '', number] = /^(.*):(\d+)$/.exec(location) ?? [];
  return Number(number) < (page.lineCounts[stream] ?? 0)
    ? `${location} is left out of this report. It is line ${Number(number) + 1} of ${FILES[stream]}.`
    : `This run has no line ${location}.`;
}
