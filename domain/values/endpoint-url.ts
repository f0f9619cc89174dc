const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

export const isLoopback = (url: string): boolean => LOOPBACK.includes(URL.parse(url)?.hostname ?? '');

/** An endpoint takes the first unless it asks for the other. The body is the same. */
export const CONTENT_TYPES = ['application/cloudevents+json', 'application/json'] as const;

/** Where events may be posted: anywhere over HTTPS from AWS, and only to this machine from the local runtime. */
export function parseEndpointUrl(text: string, isLocal: boolean): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The URL would be readable in the template and in the function's settings.
  if (url?.username || url?.password) throw new Error('the URL must not hold a user or a password');
  const isAllowed = isLocal ? /^https?:$/.test(url?.protocol ?? '') && isLoopback(text) : url?.protocol === 'https:';
  if (url && isAllowed) return url;
  const allowed = isLocal ? 'on this machine, such as http://127.0.0.1:4000/events' : 'an https:// one';
  throw new Error(`the URL must be ${allowed}, but is ${JSON.stringify(text)}`);
}
