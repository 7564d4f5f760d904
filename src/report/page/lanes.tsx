import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { inPixels, ticksBetween, useWidth } from './axis.ts';
import type { Lane, Line } from './data.ts';
import { useArrowKeys } from './keys.ts';
import { arrange, MAX_LABEL_LENGTH, type Mark, SIZE } from './marks.ts';
import { showTime } from './model.ts';
import type { RouteProps } from './route.ts';
import type { RunProps } from './violations.tsx';

/** A lane with no `empty` text is shown only if it has marks. Most requests are routine, so they get fewer `rows` of labels. */
const LANES: Record<Lane, { name: string; empty?: string; rows?: number }> = {
  commands: { name: 'Commands', empty: 'None was issued.' },
  client: { name: 'Client events', empty: 'The client said nothing.' },
  faults: { name: 'Faults', empty: 'None.' },
  cluster: { name: 'The cluster' },
  wire: { name: 'Requests sent', rows: 4 },
  requests: { name: 'Requests served', rows: 4 },
  broker: { name: 'The broker holds', empty: 'Nothing.' },
};
/** In pixels. The right margin has room for a label. */
const MARGIN = { left: 8, right: MAX_LABEL_LENGTH.usual * SIZE.character + SIZE.padding + 2 };
const NARROWEST = 640;
const LABELLED_ROWS = 10;
const MAX_ZOOM = 256;

/** The run on one axis of time, with a lane for each source. */
export function Lanes({ page, cited, linkToLine, selected, route, setRoute }: RunProps & RouteProps): JSX.Element {
  const zoom = Math.min(MAX_ZOOM, Math.max(1, Number(route.zoom) || 1));
  const [frame, visible] = useWidth<HTMLDivElement>();
  // The adapter's start takes most of a short run, and nothing happens in it.
  const [hello] = page.lines.filter(({ lane }) => lane === 'commands');
  const lines = page.lines.filter((line) => line.lane && (line !== hello || cited.has(line.location)));
  const from = Math.min(...lines.map(({ at = 0 }) => at), page.duration);
  const to = Math.max(...lines.map(({ at = 0, until = at }) => until), from + 1);
  const width = Math.max(visible, NARROWEST) * zoom;
  const room = width - MARGIN.left - MARGIN.right;
  const x = (time: number): number => MARGIN.left + ((time - from) / (to - from)) * room;

  // One time stays at its place in the frame when the scale changes. At first it is that of the first cited line, in the middle.
  const [firstCited] = [...cited.keys()].flatMap((each) => lines.find(({ location }) => location === each) ?? []);
  const pointed = useRef<Line | undefined>(undefined);
  const anchor = useRef({ time: firstCited?.at ?? from, share: 0.5 });
  useLayoutEffect(() => {
    frame.current?.scrollTo({ left: x(anchor.current.time) - anchor.current.share * visible });
  }, [width, visible]);
  const zoomTo = (next: number): void => {
    if (next < 1 || next > MAX_ZOOM) return;
    const scrolled = frame.current?.scrollLeft ?? 0;
    const offset = x(pointed.current?.at ?? Number.NaN) - scrolled;
    const kept = offset >= 0 && offset <= visible ? offset : visible / 2;
    anchor.current = { time: from + ((scrolled + kept - MARGIN.left) / room) * (to - from), share: kept / visible };
    setRoute({ ...route, zoom: next === 1 ? undefined : String(next) });
  };

  const draw = ({ line, left, width, row, label, isFlipped }: Mark): JSX.Element => {
    const { location, summary, at = 0, isBad, isHit } = line;
    const looks = {
      bad: isBad,
      hit: isHit,
      selected: location === selected,
      flipped: isFlipped,
    };
    return (
      <a
        key={location}
        class={[
          'mark',
          cited.get(location) ?? '',
          ...Object.entries(looks).flatMap(([name, isSet]) => (isSet ? name : [])),
        ].join(' ')}
        style={inPixels({ left, top: row * SIZE.row })}
        href={linkToLine(location)}
        title={`${summary}, at ${showTime(at)}`}
        aria-label={summary}
        tabIndex={-1}
        onFocus={() => {
          pointed.current = line;
        }}
      >
        <i style={inPixels({ width })} />
        <span>{label}</span>
      </a>
    );
  };
  const drawLane = (lane: Lane): JSX.Element | null => {
    const { name, empty } = LANES[lane];
    const own = lines.filter((line) => line.lane === lane);
    if (own.length === 0 && empty === undefined) return null;
    const marks = arrange(own, { x, width, cited, rows: LANES[lane].rows ?? LABELLED_ROWS });
    const rows = Math.max(0, ...marks.map(({ row }) => row + 1));
    return (
      <div key={lane} class={`lane ${lane}`} data-row>
        <h3>
          {name} {rows === 0 && <span class="quiet">{empty}</span>}
        </h3>
        <div style={inPixels({ height: rows * SIZE.row })}>{marks.map(draw)}</div>
      </div>
    );
  };
  return (
    <section>
      <h2>Timeline</h2>
      <p class="legend">
        {/* A button that is really disabled would lose the focus. */}
        <button type="button" aria-disabled={zoom * 2 > MAX_ZOOM} onClick={() => zoomTo(zoom * 2)}>
          Zoom in
        </button>
        <button type="button" aria-disabled={zoom < 2} onClick={() => zoomTo(zoom / 2)}>
          Zoom out
        </button>
        <span class="quiet">
          ► is cited by a violation, ✗ is an error, and ↯ was hit by a fault. A record's bar spans the time in which it
          was written.
          {page.isSampled && ' This run is long, so past its start only a sample of its lines is shown.'}
        </span>
      </p>
      <div class="scrolls timeline" ref={frame}>
        <div role="toolbar" aria-label="Timeline" style={inPixels({ width })} {...useArrowKeys<HTMLDivElement>()}>
          {lines
            .filter(({ lane }) => lane === 'faults')
            .map(({ location, at = 0, until = at }) => (
              <div key={location} class="window" style={inPixels({ left: x(at), width: x(until) - x(at) })} />
            ))}
          <div class="axis">
            {ticksBetween(from, to, room / 110).map((time) => (
              <span key={time} style={inPixels({ left: x(time) })}>
                {showTime(time, 3)}
              </span>
            ))}
          </div>
          {(Object.keys(LANES) as Lane[]).map(drawLane)}
        </div>
      </div>
    </section>
  );
}
