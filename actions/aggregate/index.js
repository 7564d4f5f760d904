import { aggregateStep } from '../../dist/github/aggregate.js';
import { runStep } from '../../dist/github/step.js';

await runStep(aggregateStep);
