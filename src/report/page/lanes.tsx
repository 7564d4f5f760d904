import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { inPixels, ticksBetween, useWidth } from './axis.ts';
import type { Lane, Line } from './data.ts';
import { moveByArrows } from './keys.ts';
import { showTime } from './model.ts';
import type { RunProps } from './violations.tsx';

const LANES: Record<Lane, { name: string; empty: string }> = {
  commands: { name: 'Commands', empty: 'None was issued.' },
  client: { name: 'Client events', empty: 'The client said nothing.' },
  requests: { name: 'Requests served', empty: 'None was seen.' },
  faults: { name: 'Faults', empty: 'None.' },
  wire: { name: 'Wire', empty: 'Only a run with the proxy or the adversary has these.' },
  broker: { name: 'The broker holds', empty: 'Nothing.' },
};
/** In pixels. `character` is the width of one in a label. */
const SIZE = { row: 20, character: 6.7, dot: 8, margin: 8, narrowest: 640 };
const MAX_LABEL_LENGTH = 30;
/** A lane that would need more rows than this labels only what a violation cites. */
const MAX_ROWS = 9;
const MAX_ZOOM = 64;

interface Mark {
  line: Line;
  left: number;
  width: number;
  row: number;
  label: string;
}

/** The run on one axis of time, with a lane for each source. */
export function Lanes({ page, cited, linkToLine }: RunProps): JSX.Element {
  const [zoom, setZoom] = useState(1);
  const [frame, visible] = useWidth<HTMLDivElement>();
  // The adapter's start takes most of a short run, and nothing happens in it.
  const [hello] = page.lines.filter(({ lane }) => lane === 'commands');
  const lines = page.lines.filter((line) => line.lane && (line !== hello || cited.has(line.location)));
  const from = Math.min(...lines.map(({ at = 0 }) => at), page.duration);
  const to = Math.max(...lines.map(({ at = 0, until = at }) => until), from + 1);
  const width = Math.max(visible, SIZE.narrowest) * zoom;
  const room = width - SIZE.margin - MAX_LABEL_LENGTH * SIZE.character;
  const x = (time: number): number => SIZE.margin + ((time - from) / (to - from)) * room;
  const faults = lines.filter(({ lane }) => lane === 'faults');
  let links = 0;

  const draw = ({ line, left, width, row, label }: Mark): JSX.Element => (
    <a
      key={line.location}
      class={['mark', line.isBad && 'bad', cited.has(line.location) && 'cited'].filter(Boolean).join(' ')}
      style={inPixels({ left, top: row * SIZE.row })}
      href={linkToLine(line.location)}
      title={`${line.summary}, at ${showTime(line.at ?? 0)}`}
      aria-label={line.summary}
      tabIndex={links++ === 0 ? 0 : -1}
    >
      <i style={inPixels({ width })} />
      <span>{label}</span>
    </a>
  );
  return (
    <section>
      <h2>Timeline</h2>
      <p class="legend">
        <button type="button" disabled={zoom === MAX_ZOOM} onClick={() => setZoom(zoom * 2)}>
          Zoom in
        </button>
        <button type="button" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)}>
          Zoom out
        </button>
        <span class="quiet">
          ► is cited by a violation, and ✗ is an error. A record stands where it was written.
          {page.omitted > 0 && ' This run is long, so past its start only a sample of its lines is shown.'}
        </span>
      </p>
      <div class="scrolls timeline" ref={frame}>
        <div role="toolbar" aria-label="Timeline" style={inPixels({ width })} onKeyDown={moveByArrows}>
          {faults.map(({ location, at = 0, until = at }) => (
            <div key={location} class="window" style={inPixels({ left: x(at), width: x(until) - x(at) })} />
          ))}
          <div class="axis">
            {ticksBetween(from, to, room / 110).map((time) => (
              <span key={time} style={inPixels({ left: x(time) })}>
                {showTime(time)}
              </span>
            ))}
          </div>
          {(Object.keys(LANES) as Lane[]).map((lane) => {
            const marks = arrange(
              lines.filter((line) => line.lane === lane),
              x,
              cited,
            );
            const rows = Math.max(0, ...marks.map(({ row }) => row + 1));
            return (
              <div key={lane} class={`lane ${lane}`} data-row>
                <h3>
                  {LANES[lane].name} {rows === 0 && <span class="quiet">{LANES[lane].empty}</span>}
                </h3>
                <div style={inPixels({ height: rows * SIZE.row })}>{marks.map(draw)}</div>
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}

/** Puts each mark in the first row that has room for it and its label. */
function arrange(lines: Line[], x: (time: number) => number, cited: Set<string>): Mark[] {
  const sorted = lines.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const pack = (own: Line[], isLabelled: boolean, first: number, most: number): Mark[] => {
    const ends: number[] = [];
    return own.map((line) => {
      const { at = 0, until = at, summary, location, isBad } = line;
      const [left, width] = [x(at), Math.max(SIZE.dot, x(until) - x(at))];
      const longest = Math.max(MAX_LABEL_LENGTH, Math.floor(width / SIZE.character) - 2);
      const text = summary.length > longest ? `${summary.slice(0, longest - 3)}…` : summary;
      const label = `${cited.has(location) ? '►' : ''}${isBad ? '✗' : ''}${isLabelled ? text : ''}`;
      const free = ends.findIndex((end) => end <= left);
      const row = free >= 0 ? free : ends.length < most ? ends.length : ends.indexOf(Math.min(...ends));
      ends[row] = left + Math.max(width, (label && label.length * SIZE.character + 12) || 0) + 2;
      return { line, left, width, row: first + row, label };
    });
  };
  const labelled = pack(sorted, true, 0, Infinity);
  if (labelled.every(({ row }) => row < MAX_ROWS)) return labelled;
  const top = pack(
    sorted.filter(({ location }) => cited.has(location)),
    true,
    0,
    MAX_ROWS * 2,
  );
  const rest = sorted.filter(({ location }) => !cited.has(location));
  const below = pack(rest, false, Math.max(0, ...top.map(({ row }) => row + 1)), MAX_ROWS / 2);
  return [...top, ...below].sort((a, b) => a.left - b.left);
}
