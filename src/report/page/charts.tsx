import type { JSX } from 'preact';
import { ticksBetween, useWidth } from './axis.ts';
import type { Chart, RunPage } from './data.ts';
import { showTime } from './model.ts';

/** In pixels. */
const BOX = { height: 120, left: 48, right: 16, top: 8, bottom: 20 };

/** A soak's measures, each over the same axis of time. */
export function Charts({ page }: { page: RunPage }): JSX.Element {
  const [frame, width] = useWidth<HTMLElement>();
  return (
    <section ref={frame}>
      <h2>Over time</h2>
      {page.lines.some(({ lane }) => lane === 'faults') && (
        <p class="quiet">Each hatched band is a fault. Point at one for its name, or find it on the timeline.</p>
      )}
      {page.charts.map((chart) => (
        <Plot key={chart.title} chart={chart} page={page} width={width} />
      ))}
    </section>
  );
}

function Plot({ chart, page, width }: { chart: Chart; page: RunPage; width: number }): JSX.Element {
  const values = chart.lines.flatMap(({ points }) => points.flatMap(([, value]) => value ?? []));
  const most = Math.max(1, ...values);
  const floor = BOX.height - BOX.bottom;
  const x = (time: number): number => BOX.left + (time / page.duration) * (width - BOX.left - BOX.right);
  const y = (value: number): number => floor - (value / most) * (floor - BOX.top);
  const trace = (points: Chart['lines'][number]['points']): string =>
    points
      .map(([time, value], index) => {
        if (value === null) return '';
        const isJoined = (points[index - 1]?.[1] ?? null) !== null;
        return `${isJoined ? 'L' : 'M'}${x(time).toFixed(1)},${y(value).toFixed(1)}h0`;
      })
      .join('');
  const [, dashed] = chart.lines;
  return (
    <figure class="chart">
      <figcaption>
        {chart.title}
        {dashed && <span class="quiet">{`: ${chart.lines[0]?.name}, and dashed the ${dashed.name}`}</span>}
      </figcaption>
      <svg
        width={width}
        height={BOX.height}
        role="img"
        aria-label={`${chart.title}: from ${Math.min(most, ...values)} to ${most}`}
      >
        <pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="2" height="6" />
        </pattern>
        {page.lines
          .filter(({ lane }) => lane === 'faults')
          .map(({ location, summary, at = 0, until = at }) => (
            <rect
              key={location}
              fill="url(#hatch)"
              x={x(at)}
              y={BOX.top}
              width={Math.max(2, x(until) - x(at))}
              height={floor - BOX.top}
            >
              <title>{summary}</title>
            </rect>
          ))}
        {ticksBetween(0, most, 3).map((value) => (
          <g key={value}>
            <line x1={BOX.left} x2={width - BOX.right} y1={y(value)} y2={y(value)} />
            <text x={BOX.left - 6} y={y(value) + 4} text-anchor="end">
              {value}
            </text>
          </g>
        ))}
        {ticksBetween(0, page.duration, width / 110).map((time) => (
          <text key={time} x={x(time)} y={BOX.height - 4} text-anchor="middle">
            {showTime(time)}
          </text>
        ))}
        {chart.lines.map((line) => (
          <path key={line.name} stroke-dasharray={line === dashed ? '4 3' : undefined} d={trace(line.points)} />
        ))}
      </svg>
    </figure>
  );
}
