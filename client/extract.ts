import type { Page } from '../domain/api/schemas.ts';
import { TOO_LATE } from '../domain/close/close.ts';
import { parseJson } from '../domain/values/json.ts';
import type { Listed, OperatorClient, Query } from './operator-client.ts';
import { untilMade } from './wait.ts';

/** All of `/urs` or `/journal`, from one reading of the book. Unless `withPositions` is asked, a UR is only a `UrRowView`. */
export async function* extractOf<Path extends '/urs' | '/journal'>(
  api: OperatorClient,
  path: Path,
  query: Query,
): AsyncGenerator<Page<Listed<Path>>> {
  const { extractId: id } = await api.post(`/extracts${path as '/urs' | '/journal'}`, query);
  const ended = await untilMade(() => api.get('/extracts/{id}', { id }));
  if (ended?.status !== 'DONE') throw new Error(ended?.error ?? TOO_LATE);

  const file = new Blob([await api.bytes('/extracts/{id}/file', { id })]);
  const reader = file
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  // Only a position's data has numbers whose digits must be kept, and keeping them is slow.
  const parse = query.withPositions ? parseJson : JSON.parse;
  for (let [read, rest] = [await reader.read(), '']; !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split('\n');
    rest = lines.pop() ?? '';
    yield { items: lines.map((line) => parse(line) as Listed<Path>), nextCursor: null };
  }
}
