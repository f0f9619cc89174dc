import { UrList } from '../book/ur-list.tsx';
import { words } from '../language/index.ts';
import type { Params } from '../navigation/location.ts';

export function UrsPage({ query }: { query: Params }) {
  return (
    <>
      <h1>{words.fields.urs}</h1>
      <UrList query={query} />
    </>
  );
}
