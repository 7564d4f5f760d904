import { planStep } from '../../dist/github/plan.js';
import { runStep } from '../../dist/github/step.js';

await runStep(planStep);
