// The report's panel for a changed sound.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {after, afterEach, before, test} from 'node:test';

import {Browser} from './browser.mjs';

const build = resolve(process.env.GNISTA_BUILD ?? 'build');
const home = mkdtempSync(join(tmpdir(), 'gnista-sound-'));
const NAME = 'a "tune" <b>';
let browser;

function gnista(status, cache, ...words) {
    const env = {...process.env, GNISTA_CACHE: join(home, cache)};
    const run = spawnSync(join(build, 'gnista'), words, {cwd: home, encoding: 'utf8', env});
    assert.equal(run.status, status, run.stdout + run.stderr);
}

/** Writes a scripted game that plays these notes, two a second. */
function compose(notes) {
    const files = {'game.json': '{"scene": "s"}', 'scenes/s.json': '{"script": "scenes/s"}',
                   'scenes/s.sun': 'sfx(@"a"); while (true) sleep;', 'sounds/a.tune': `step 500 track sine ${notes}`};
    for (const folder of ['scenes', 'sounds']) mkdirSync(join(home, 'game', folder), {recursive: true});
    for (const [name, text] of Object.entries(files)) writeFileSync(join(home, 'game', name), text);
}

/** Presses a button, and gives the left channel of what then goes to the loudspeaker. */
async function hear(button) {
    await browser.run(() => {
        AudioBufferSourceNode.prototype.start = function () { window.heard = this.buffer; };
        AudioBufferSourceNode.prototype.stop = () => {};
    });
    await browser.click(`#sound .group > :nth-child(${button})`);
    return browser.run(() => Array.from(window.heard.getChannelData(0), value => value * 32768));
}

function leftChannelOf(file) {
    const bytes = readFileSync(join(home, file)).subarray(44);
    return Array.from({length: bytes.length / 4}, (_, i) => bytes.readInt16LE(4 * i));
}

/** Whether each canvas has any pixel of that colour. */
function painted(tone) {
    return browser.run(tone => [...document.querySelectorAll('#sound canvas')].map(canvas => {
        const wanted = getComputedStyle(canvas).getPropertyValue(`--${tone}`).trim();
        const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const bytes = [1, 3, 5].map(at => parseInt(wanted.slice(at, at + 2), 16));
        return data.some((_, i) => i % 4 === 0 && bytes.every((byte, c) => data[i + c] === byte));
    }), tone);
}

before(async () => {
    mkdirSync(join(home, 'scenarios'));
    writeFileSync(join(home, `scenarios/${NAME}.scn`), 'game ../game\nwindow 128 128\nticks 600\nsound on\n');
    writeFileSync(join(home, 'scenarios/mute.scn'), 'game ../game\nwindow 128 128\nticks 9\n');
    compose('c4 d4 e4 f4 g4 . c5 . g4');
    gnista(0, 'cache', 'accept');
    cpSync(join(home, 'game'), join(home, 'old'), {recursive: true});
    compose('c4 d4 e4 f#4 . . c5 . g4');
    gnista(1, 'no-cache', 'check', '--out', 'alone');
    gnista(1, 'no-cache', 'check', '--out', 'both', '--baseline', 'old');
    browser = await Browser.start();
});

afterEach(() => assert.deepEqual(browser.errors.splice(0), []));

after(async () => {
    await browser?.stop();
    rmSync(home, {recursive: true});
});

test('both waveforms are drawn, and each button plays its own samples', async () => {
    await browser.open(join(home, 'both/index.html'));
    assert.match(await browser.text('#sound h2'), /^The sound differs at 1\.59\d s$/);
    assert.deepEqual(await painted('bad'), [true, true, true]);
    assert.deepEqual(await painted('faint'), [false, false, false]);
    const folder = 'both/a %22tune%22 %3Cb%3E';
    assert.deepEqual(await hear(1), leftChannelOf(`${folder}/sound-expected.wav`));
    assert.deepEqual(await hear(2), leftChannelOf(`${folder}/sound-actual.wav`));
});

test('the zoom closes in on the difference', async () => {
    await browser.open(join(home, 'both/index.html'));
    for (let i = 0; i < 5; i++) await browser.click('#sound [aria-label^="Zoom in"]');
    assert.match(await browser.text('#sound .axis'), /^1\.59\d s 1\.59\d s 1\.59\d s$/);
});

test('with no older build the expected sound is sketched, and other scenarios have no panel', async () => {
    await browser.open(join(home, 'alone/index.html'));
    assert.match(await browser.text('#sound'), /in the block at 1\.579 s.*only known by its peaks/);
    assert.deepEqual(await painted('faint'), [true, false, false]);
    await browser.press('j');
    assert.deepEqual(await browser.texts('#sound'), []);
});
