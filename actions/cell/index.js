import { cellStep } from '../../dist/github/cell.js';
import { runStep } from '../../dist/github/step.js';

await runStep(cellStep);
