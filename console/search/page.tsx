import { useEffect } from 'preact/hooks';
import { isSenderSubject } from '../../domain/senders/configured.ts';
import { useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { hrefOfSubject, Id, SubjectLink, SubjectWithOwner } from '../parts/values.tsx';
import { findByKey, findUrs } from './find.ts';

export function SearchPage({ text }: { text: string }) {
  const byKey = useData(['found by key', text], () => findByKey(text));
  const urs = useData(['found URs', text], () => findUrs(text));
  const paths = [...(byKey.value ?? []), ...(urs.value ?? [])];
  const only = byKey.value && urs.value && paths.length === 1 ? paths[0] : undefined;
  // A single result replaces this page in the browser's history, or Back would only lead forward again.
  useEffect(() => void (only && location.replace(hrefOfSubject(only))), [only]);

  return (
    <>
      <h1>
        {words.search.title} <Id id={text.trim()} />
      </h1>
      {paths.length > 0 && (
        <ul class="card results">
          {paths.map((path) => (
            <li key={path}>
              <Result path={path} />
            </li>
          ))}
        </ul>
      )}
      <Loaded data={byKey.value ? urs : byKey}>
        {() =>
          paths.length === 0 && (
            <Empty title={words.search.nothing}>
              <p>{words.search.hint}</p>
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function Result({ path }: { path: string }) {
  const [kind, id = ''] = path.split('/');
  if (isSenderSubject(path)) return <SubjectLink path={path} />;
  if (kind !== 'webhooks' && kind !== 'discrepancies') return <SubjectWithOwner path={path} />;
  return (
    <a href={href(path)}>
      {kind === 'webhooks' ? words.fields.webhookId : words.discrepancies.one} <Id id={id} />
    </a>
  );
}
