import { z } from 'zod';

const path = z.string().describe('Path of the file, absolute or relative to the project');

export const REPO_TOOLS = {
  run_shell: {
    description: "Run a shell command in the project's folder, and get its output.",
    input: z.object({ command: z.string().describe('The command line') }),
  },
  read_text_file: { description: 'Read a text file.', input: z.object({ path }) },
  view_image: { description: 'Look at a PNG, JPEG or WebP file.', input: z.object({ path }) },
} as const;
