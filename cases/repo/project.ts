// The project in which an agent works that names no workspace.

export const SAMPLE_PROJECT: Record<string, string> = {
  'README.md': '# parcel-rates\n\nWorks out what a parcel costs to ship.\n',
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/config': '[core]\n\trepositoryformatversion = 0\n\tbare = false\n',
  '.git/objects/info/packs': '',
  '.git/refs/heads/.keep': '',
};
