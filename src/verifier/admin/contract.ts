import type { Resource } from '../../formats/admin/resources.ts';
import { declarationOf, isChange, isValidation, resourcesOf } from '../../program/admin/calls.ts';
import type { AdminCommand } from '../../program/admin/types.ts';
import type { ContractId } from '../contracts.ts';
import { wasTamperedWith } from '../faults/adversary.ts';
import type { WitnessedCall } from './witnessed-call.ts';

/** The contract under which one resource of a call is judged. A few situations have a contract of their own. */
export function contractFor(witnessed: WitnessedCall, resource: Resource = {}): ContractId {
  const { run, call, expected } = witnessed;
  if (!isChange(call.command) && wasTamperedWith(run, call)) return 'ADV-004';
  const contract = declaredContract(call.command);
  if (witnessed.mustFail(resource) && expected.fails?.includes('unknown_topic')) return 'ADMIN-019';
  if (contract === 'ADMIN-001' && expected.fails?.includes('already_exists')) return 'ADMIN-014';
  return contract === 'ADMIN-010' && isWorkingClassicGroup(witnessed, resource) ? 'ADMIN-027' : contract;
}

/** The contract that the file of its resource declares for a command. */
export function declaredContract(command: AdminCommand): ContractId {
  const { plain, validating, several = plain, severalGroups } = declarationOf(command).contracts;
  if (validating && isValidation(command)) return validating;
  if (severalGroups && 'groups' in command && command.groups.length > 1) return severalGroups;
  const isEveryPartition = 'partitions' in command && command.partitions === null;
  return isEveryPartition || resourcesOf(command).length > 1 ? several : plain;
}

/** Whether this is a classic group in which every member had delivered records before the call. */
function isWorkingClassicGroup({ run, call }: WitnessedCall, { group }: Resource): boolean {
  const found = run.statesOf(call, 'group').find(({ fact }) => fact.group === group)?.fact;
  const delivering = run
    .handlesOf('consumer.open')
    .filter(({ events }) => events.some(({ event, seq }) => event === 'records' && seq < call.seq))
    .map(({ open }) => open.command.client_id);
  return (
    found?.protocol === 'classic' &&
    found.members.length > 0 &&
    found.members.every(({ client_id }) => delivering.includes(client_id))
  );
}
