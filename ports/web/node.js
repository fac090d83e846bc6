// The other side of replay.c: `node replay.cjs GAME.wasm SOCKET`. The build puts module.js first.
'use strict';

/**
 * What is used of Node, which has no types here.
 * @typedef {(descriptor: number, bytes: Uint8Array) => number} Transfer
 * @typedef {{readFileSync: (path: string) => Uint8Array, readSync: Transfer, writeSync: Transfer}} Files
 * @typedef {{argv: string[], exit: (status: number) => never}} Process
 */

/**
 * @param {Files} files
 * @param {Process} process
 */
async function replay(files, process) {
    const [path, socket] = process.argv.slice(2);
    /** @type {(move: Transfer) => (address: number, size: number) => void} */
    const whole = move => (address, size) => {
        for (let rest = game.bytes(address, size); rest.length > 0;) {
            const moved = move(Number(socket), rest);
            if (moved === 0) process.exit(0);
            rest = rest.subarray(moved);
        }
    };
    /** @type {GameModule} */
    let game;
    try {
        game = await GameModule.load(files.readFileSync(path), {
            send: whole(files.writeSync), receive: whole(files.readSync), quit: () => process.exit(0)});
        game.call.start_replay();
        for (;;) game.step();
    } catch (error) {
        // gnista takes this as the reason that the run has ended.
        files.writeSync(1, new TextEncoder().encode(String(error)));
        process.exit(1);
    }
}

// @ts-expect-error These two are Node's.
replay(require('node:fs'), process);
