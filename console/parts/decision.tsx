import type { Decision } from '../../domain/bank/records.ts';
import { asText } from './sent-values.ts';
import { Sent, Time } from './values.tsx';

/** `arn:aws:iam::123456789012:user/ana` as `user/ana`. */
export const shortName = (name: string) => asText(name.replace(/^arn:([^:]*:){4}/, ''));

/** Why something was done, by whom and when. */
export function Decided({ decision: { reason, byName, at } }: { decision: Decision }) {
  return (
    <>
      {reason && <Sent value={reason} />}
      <div class="secondary">
        {shortName(byName)} · <Time instant={at} />
      </div>
    </>
  );
}
