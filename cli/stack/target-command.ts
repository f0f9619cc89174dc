const TARGET_OPTIONS = ['stage', 'stack', 'region', 'url'] as const;

export const shellWord = (text: string) => (/^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The start of a command for the same stack as these options chose, such as `npx veflow-webhooks --stage prod`. */
export function commandForTarget(options: Partial<Record<(typeof TARGET_OPTIONS)[number], string>>): string {
  const given = TARGET_OPTIONS.flatMap((name) => (options[name] ? `--${name} ${shellWord(options[name])}` : []));
  return ['npx veflow-webhooks', ...given].join(' ');
}
