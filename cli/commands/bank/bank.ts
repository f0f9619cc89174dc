import { Command } from 'commander';
import { confirm } from './confirm.ts';
import { assign, explain, reopen, voidGiven } from './decisions.ts';
import { assignments, breaks, days, lines, show, statements } from './lists.ts';
import { download, upload } from './statements.ts';

const COMMANDS = {
  'Tying:': [upload, days, breaks, show, confirm, assign, explain],
  'Looking back, and taking back:': [statements, lines, assignments, download, voidGiven, reopen],
};

export const bank = new Command('bank').description("lay the bank's statement beside the book, and mend what differs");
for (const [heading, commands] of Object.entries(COMMANDS)) {
  for (const command of commands) bank.addCommand(command.helpGroup(heading));
}
