import { CONTRACT_STAGES, CONTRACT_STATUSES, type ContractStatus } from '../../domain/positions/statuses.ts';
import { words } from '../language/index.ts';

export function Life({ status }: { status: string | null }) {
  const steps = CONTRACT_STATUSES.filter((step) => step !== (status === 'CANCELLED' ? 'SETTLED' : 'CANCELLED'));
  // A contract can be cancelled at any point, so its earlier steps say nothing.
  const reached = status === 'CANCELLED' ? 0 : (CONTRACT_STAGES[status as ContractStatus] ?? 0);
  return (
    <>
      <ol class={`life ${status === 'CANCELLED' ? 'cancelled' : ''}`} aria-label={words.position.life}>
        {steps.map((step) => (
          <li
            key={step}
            class={CONTRACT_STAGES[step] <= reached ? 'reached' : undefined}
            aria-current={step === status ? 'step' : undefined}
          >
            {words.contractStatuses[step]}
          </li>
        ))}
      </ol>
      {status === null && <p class="muted">{words.position.noStatus}</p>}
    </>
  );
}
