import { nameWithSettings } from '../catalog/cell-names.ts';
import { chooseEnvironment, chooseVersion, type EnvironmentChoice } from '../catalog/environments.ts';
import { hasMode, needsOf } from '../catalog/needs.ts';
import type { CellSpec, QualificationSpec } from '../catalog/qualifications.ts';
import type { CellSettings } from '../formats/cell-settings.ts';
import { environmentId, type WitnessName, withWire } from '../formats/environment.ts';
import type { Scenario } from '../formats/scenario.ts';

/** What a plain `run` asks for: each scenario in the smallest environment that suits it, within what was chosen. */
export function qualifyAdHoc(
  scenarios: Scenario[],
  choice: EnvironmentChoice,
  attempts = 1,
  witnesses: WitnessName[] = [],
): QualificationSpec {
  return qualifyEach(
    scenarios.map((scenario) => ({ scenario, choice })),
    attempts,
    witnesses,
  );
}

/** The same, where each scenario has a choice of its own. */
export function qualifyEach(
  wanted: { scenario: Scenario; choice: EnvironmentChoice; settings?: CellSettings }[],
  attempts = 1,
  witnesses: WitnessName[] = [],
): QualificationSpec {
  const cells = new Map<string, CellSpec>();
  for (const { scenario, choice, settings = {} } of wanted) {
    const canChoose = choice.driver !== 'model' && choice.driver !== 'external';
    const needs = canChoose ? needsOf(scenario) : undefined;
    const environment = chooseEnvironment({
      ...choice,
      brokers: choice.brokers ?? needs?.brokers,
      security: choice.security ?? needs?.security.find((mode) => hasMode(chooseVersion(choice.kafka), mode)),
    });
    const id = nameWithSettings(environmentId(environment), settings);
    const cell = cells.get(id) ?? {
      id,
      environment,
      ...settings,
      witnesses: withWire(witnesses),
      attempts,
      gating: true,
      edition: 1,
      budget: null,
      scenarios: [],
    };
    cells.set(id, cell);
    if (!cell.scenarios.some((each) => each.id === scenario.id)) cell.scenarios.push(scenario);
  }
  return { id: null, isBundled: false, release: true, requires: [], cells: [...cells.values()] };
}
