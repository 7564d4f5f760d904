import { takeCoverage } from 'node:v8';

// V8 writes its counts when a process exits. An adapter that is killed, by a step or after a failed wait, would leave none.
setInterval(takeCoverage, 5000).unref();
