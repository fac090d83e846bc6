// A temporary project, in which a test makes the results that it then looks at.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join, resolve} from 'node:path';

export const build = resolve(process.env.GNISTA_BUILD ?? 'build');

export class Workshop {
    home = mkdtempSync(join(tmpdir(), 'gnista-report-'));

    constructor({cache = false} = {}) {
        this.env = {...process.env, PATH: `${build}:${process.env.PATH}`, GNISTA_CACHE: cache ? this.path('cache') : '/dev/null'};
    }

    path = name => join(this.home, name);

    write = (name, ...lines) => {
        mkdirSync(dirname(this.path(name)), {recursive: true});
        writeFileSync(this.path(name), `${lines.join('\n')}\n`);
    };

    #expect(status, program, words) {
        const run = spawnSync(program, words, {cwd: this.home, encoding: 'utf8', env: this.env, maxBuffer: 1 << 26});
        assert.equal(run.status, status, run.stdout + run.stderr);
        return run.stdout;
    }

    gnista = (status, ...words) => this.#expect(status, join(build, 'gnista'), words);

    /** Runs a line as a reader would paste it. */
    shell = line => this.#expect(0, 'sh', ['-c', line]);

    convert = words => execFileSync('convert', words.split(' '), {cwd: this.home});

    /** The puppet's colour is its count of frames. The key s toggles a spot in its last pixel. */
    puppet = (name, frames, ...lines) =>
        this.write(`scenarios/${name}.scn`, `game "${build}/fixtures/puppet.so"`, 'window 8 6', `frames ${frames}`, ...lines);

    results = (out = 'gnista-out') => JSON.parse(readFileSync(this.path(`${out}/results.json`), 'utf8'));

    remove() {
        rmSync(this.home, {recursive: true});
    }
}
