import { goTypes } from './kit-go.ts';
import { pythonTypes } from './kit-python.ts';
import { kitTypes } from './kit-types.ts';
import { referencePages } from './reference.ts';
import { RESULTS_PAGE, resultsPage } from './results.ts';
import { jsonSchemas } from './schemas.ts';

/** The content of every generated file, by its path. */
export function generatedFiles(): Record<string, string> {
  const schemas = Object.entries(jsonSchemas()).map(([name, schema]) => [
    `schemas/${name}.json`,
    `${JSON.stringify(schema, null, 1)}\n`,
  ]);
  const types = kitTypes();
  return {
    ...Object.fromEntries(schemas),
    ...referencePages(),
    [RESULTS_PAGE]: resultsPage(),
    'kits/python/testlab_adapter/protocol.py': pythonTypes(types),
    'kits/go/protocol.go': goTypes(types),
  };
}
