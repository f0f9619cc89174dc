import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { App, Stack } from 'aws-cdk-lib';
import { AssetCode, Code } from 'aws-cdk-lib/aws-lambda';
import { takeOver } from './takeover.ts';

/** Apps and stacks to synthesise in one test file. An empty folder stands for each bundle, so they need no build. */
export function useStacks() {
  const [outdir, bundle] = ['synth-', 'bundle-'].map((name) => mkdtempSync(join(process.env.TEST_RUN_FOLDER, name)));
  takeOver(Code, 'fromAsset', () => () => new AssetCode(bundle));
  const newApp = (context = {}) =>
    new App({
      outdir,
      stackTraces: false,
      treeMetadata: false,
      // The validator is slow to load, and without this flag it only warns.
      builtinCloudFormationValidation: context['@aws-cdk/core:validateAgainstDefaultRules'] === true,
      context: { 'aws:cdk:disable-asset-staging': true, ...context },
    });
  return { newApp, newStack: (context, props) => new Stack(newApp(context), 'Own', props) };
}

export const propertiesIn = (template, type) =>
  Object.values(template.findResources(type)).map(({ Properties }) => Properties);
