import { unlessInvalid } from '../../domain/values/invalid-payload.ts';
import { parseBody } from '../../domain/values/json.ts';
import { inert, inertJson } from '../../domain/values/shown.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { saveFile } from '../parts/download.tsx';
import { Loaded } from '../parts/states.tsx';

/** A browser takes seconds to lay out the megabytes of a large agenda. */
const SHOWN_CHARACTERS = 100_000;

const clipped = (text: string) => ({
  start: text.slice(0, SHOWN_CHARACTERS),
  isClipped: text.length > SHOWN_CHARACTERS,
});

function readable(bytes: Uint8Array<ArrayBuffer>) {
  const json = unlessInvalid(() => parseBody(bytes));
  const text =
    json === undefined ? new TextDecoder().decode(bytes).split(/\r?\n/).map(inert).join('\n') : inertJson(json);
  return { bytes, isJson: json !== undefined, ...clipped(text) };
}

/** The exact bytes, which only an operator may have. `name` tells this body from any other, and names its file. */
export function Payload({ name, load }: { name: string; load: () => Promise<Uint8Array<ArrayBuffer>> }) {
  const { bytes: counted, notJson, clipped, download } = words.payload;
  return (
    <Loaded data={useData(['payload', name], async () => readable(await load()))}>
      {({ bytes, start, isClipped, isJson }) => (
        <>
          <div class="apart">
            <span class="muted">
              {[counted(bytes.length), !isJson && notJson, isClipped && clipped].filter(Boolean).join(', ')}
            </span>
            <button type="button" onClick={() => saveFile(`${name}.${isJson ? 'json' : 'txt'}`, bytes)}>
              {download}
            </button>
          </div>
          <pre class="payload">{start}</pre>
        </>
      )}
    </Loaded>
  );
}

/** What a viewer may see of a body: its JSON, without a card token. */
export function ViewersPayload({ webhookId }: { webhookId: string }) {
  async function load() {
    const { payload } = await api.get('/webhooks/{webhookId}', { webhookId });
    return payload === null ? null : clipped(inertJson(payload));
  }
  return (
    <Loaded data={useData(['payload for a viewer', webhookId], load)}>
      {(text) => (
        <>
          {!text && <p class="muted">{words.payload.operatorsOnly}</p>}
          {text?.isClipped && <p class="muted">{words.payload.clipped}</p>}
          {text && <pre class="payload">{text.start}</pre>}
        </>
      )}
    </Loaded>
  );
}
