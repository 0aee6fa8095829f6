// Closes what no namespace separates: the kernel's keyring, and a virtual machine's sockets to its host.
// The filter is classic BPF, as in seccomp(2).

interface Architecture {
  audit: number;
  socket: number;
  /** add_key, request_key and keyctl. */
  keyring: number[];
}

const ARCHITECTURES: Record<string, Architecture> = {
  x64: { audit: 0xc000003e, socket: 41, keyring: [248, 249, 250] },
  arm64: { audit: 0xc00000b7, socket: 198, keyring: [217, 218, 219] },
};

export const FILTERED_ARCHITECTURES = Object.keys(ARCHITECTURES);

/** A ring can make a socket without the call that is filtered. */
const IO_URING_SETUP = 425;
const FIRST_X32_CALL = 0x40000000;
const AF_VSOCK = 40;

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
/** Offsets in `struct seccomp_data`. */
const [CALL, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];

type Instruction = [code: number, value: number, skipIfTrue?: number, skipIfFalse?: number];

const ALLOW: Instruction = [RETURN, 0x7fff0000];
/** With ENOSYS, programs do as on a kernel that lacks the feature. */
const DENY: Instruction = [RETURN, 0x00050000 + 38];

const denyIf = (test: number, value: number): Instruction[] => [[test, value, 0, 1], DENY];

export function seccompFilter(): Buffer {
  const architecture = ARCHITECTURES[process.arch];
  if (!architecture) throw new Error(`There is no system call filter for ${process.arch}`);
  const program: Instruction[] = [
    // 32-bit programs number their calls differently.
    [LOAD, ARCHITECTURE],
    [IF_EQUAL, architecture.audit, 1, 0],
    DENY,
    [LOAD, CALL],
    ...denyIf(IF_AT_LEAST, FIRST_X32_CALL),
    ...[...architecture.keyring, IO_URING_SETUP].flatMap((call) => denyIf(IF_EQUAL, call)),
    [IF_EQUAL, architecture.socket, 1, 0],
    ALLOW,
    [LOAD, FIRST_ARGUMENT],
    ...denyIf(IF_EQUAL, AF_VSOCK),
    ALLOW,
  ];
  return Buffer.concat(program.map(encode));
}

function encode([code, value, skipIfTrue = 0, skipIfFalse = 0]: Instruction): Buffer {
  const bytes = Buffer.from([code, 0, skipIfTrue, skipIfFalse, 0, 0, 0, 0]);
  bytes.writeUInt32LE(value, 4);
  return bytes;
}
