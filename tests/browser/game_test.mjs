// An exported game's page, made by an installation outside the checkout, and played with real key,
// mouse and touch events.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {join, relative, resolve} from 'node:path';
import {after, afterEach, before, describe, test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {Browser} from './browser.mjs';

const build = resolve(process.env.GNISTA_BUILD ?? 'build');
const courier = resolve('tests/fixtures/courier');
let home, browser;

function run(program, ...words) {
    const done = spawnSync(program, words, {cwd: home, encoding: 'utf8', env: {...process.env, GNISTA_BUILD: undefined, MAKEFLAGS: ''}});
    assert.equal(done.status, 0, done.stdout + done.stderr);
    return done;
}
const gnista = (...words) => run(join(home, 'prefix/bin/gnista'), ...words);

/** Runs in each page before its own scripts, and notes what the page logs, shows and plays. */
function spy() {
    Object.assign(window, {logged: [], shown: [], loudBlocks: 0, controller: null});
    console.log = text => text && logged.push(text);
    navigator.getGamepads = () => [controller];
    new MutationObserver(([{target}]) => target.width < 100 && shown.push([target.dataset.frames - 1, target.toDataURL()]))
        .observe(document, {subtree: true, attributeFilter: ['data-frames']});
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function(time) {
        loudBlocks += this.buffer.getChannelData(0).some(sample => sample !== 0);
        start.call(this, time);
    };
}

const frames = () => browser.run(() => Number(document.querySelector('canvas').dataset.frames ?? 0));
const reach = count => browser.until(count => document.querySelector('canvas')?.dataset.frames >= count, count);
const hear = text => browser.until(text => logged.includes(text), text);
const boxOf = selector => browser.run(selector => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);
const key = (type, code) => browser.send('Input.dispatchKeyEvent', {type, code, key: code, windowsVirtualKeyCode: 90});
const tap = code => key('rawKeyDown', code).then(() => key('keyUp', code));

async function open(name) {
    await browser.open(join(home, name));
    await reach(1);
}

/** Replays the report that `ask` saves. It must log what the page did, and have each frame that the page showed. */
async function replayReport(ask) {
    const path = join(home, 'courier-report.scn');
    rmSync(path, {force: true});
    const {logged, shown} = await browser.run(() => ({logged, shown}));
    await ask();
    for (let tries = 0; tries < 3000 && !existsSync(path); tries++) await sleep(10);
    const {stdout, stderr} = gnista('run', path, '--game', courier);
    assert.deepEqual(stderr.trim().split('\n'), logged);
    const lines = stdout.split('\n').filter(line => /^\d/.test(line));
    assert.match(readFileSync(path, 'utf8'), new RegExp(`after ${lines.length} frames`));
    for (const [number, picture] of shown) writeFileSync(join(home, `${number}.png`), picture.split(',')[1], 'base64');
    const hashes = gnista('hash', ...shown.map(([number]) => `${number}.png`)).stdout.match(/\b[0-9a-f]{16}\b/g);
    assert.ok(new Set(hashes).size > 2);
    shown.forEach(([number], index) => assert.match(lines[number], new RegExp(hashes[index])));
}

describe('an exported page', {skip: !existsSync(join(build, 'player.wasm')) && 'this needs make deps WITH=web', timeout: 600000}, () => {
    before(async () => {
        home = mkdtempSync(join(tmpdir(), 'gnista-game-'));
        run('make', '-s', '-C', resolve('.'), 'install', `BUILD=${relative('.', build)}`, `PREFIX=${home}/prefix`);
        gnista('export', courier, '--web', '-o', 'courier.html');
        gnista('export', resolve('games/lantern'), '--web', '-o', 'lantern.html');
        browser = await Browser.start();
        await browser.send('Page.enable');
        await browser.send('Page.addScriptToEvaluateOnNewDocument', {source: `(${spy})()`});
        await browser.send('Browser.setDownloadBehavior', {behavior: 'allow', downloadPath: home});
    });

    afterEach(() => assert.deepEqual(browser.errors.splice(0), []));

    after(async () => {
        await browser?.stop();
        rmSync(home, {recursive: true, force: true});
    });

    test('it is one file, with a title that stays text, and whole pixels', async () => {
        await open('courier.html');
        await hear('visit 1');
        assert.equal(await browser.run(() => document.title), JSON.parse(readFileSync(join(courier, 'game.json'))).title);
        assert.deepEqual(browser.requests.filter(url => !/^(data|blob):/.test(url)), [`file://${home}/courier.html`]);
        const {width, height} = await boxOf('canvas');
        assert.deepEqual([width, height], [96 * 13, 64 * 13]);
        assert.equal(await browser.run(() => getComputedStyle(document.querySelector('canvas')).imageRendering), 'pixelated');
        assert.deepEqual(await browser.texts('.touch'), []);
    });

    test('keys, the mouse and a controller play it, and F10 saves all that with its save', async () => {
        await open('courier.html');
        await hear('visit 2');
        await key('rawKeyDown', 'ArrowRight');
        await hear('right');
        await tap('KeyZ');
        await browser.until(() => loudBlocks > 3);
        await key('keyUp', 'ArrowRight');
        await browser.drag('canvas', [20.5 / 96, 30.5 / 64]);
        await hear('click 20 30');
        await browser.run(() => controller = {buttons: [], axes: [-0.9, 0]});
        await hear('left');
        await reach(await frames() + 5);
        await replayReport(() => tap('F10'));
    });

    test('F11 is fullscreen, and a game that has ended can start again', async () => {
        await open('courier.html');
        await tap('F11');
        await browser.until(() => document.fullscreenElement !== null);
        await tap('F11');
        await browser.until(() => document.fullscreenElement === null);
        await tap('KeyQ');
        await browser.until(() => !document.getElementById('ending').hidden);
        assert.equal(await browser.text('#reason'), 'The game has ended.');
        await browser.click('#again');
        await hear('visit 4');
    });

    test('it pauses while its tab is hidden, and lets go of the keys', async () => {
        await open('courier.html');
        await key('rawKeyDown', 'ArrowRight');
        await hear('right');
        const {targetId} = await browser.send('Target.createTarget', {url: 'about:blank'});
        await browser.until(() => document.hidden);
        const paused = await frames();
        await browser.run(() => shown.length = 0);
        await sleep(1000);
        assert.equal(await frames(), paused);
        await browser.send('Target.closeTarget', {targetId});
        await browser.send('Page.bringToFront');
        await reach(paused + 12);
        const [first, ...later] = await browser.run(() => shown);
        assert.ok(first[0] < paused + 6, 'the time that it was hidden is not made up for');
        assert.equal(later.at(-1)[1], later.at(-2)[1]);
    });

    test('it plays in a sandboxed frame from a plain server', async () => {
        const server = createServer((request, response) => response.setHeader('Content-Type', 'text/html').end(
            request.url === '/game' ? readFileSync(join(home, 'courier.html'), 'utf8') +
                '<script>console.log = text => parent.postMessage(text, "*")</script>' :
                '<link rel="icon" href="data:,"><iframe src="/game" sandbox="allow-scripts"></iframe>' +
                '<script>onmessage = event => logged.push(event.data)</script>'));
        await once(server.listen(0, '127.0.0.1'), 'listening');
        try {
            await browser.send('Page.navigate', {url: `http://127.0.0.1:${server.address().port}/`});
            await browser.until(() => location.protocol === 'http:' && logged.includes('visit 1'));
            await browser.drag('iframe', [0.5, 0.3]);
            await browser.until(() => logged.some(text => text.startsWith('click')));
            await tap('KeyZ');
            await hear('ok');
        } finally {
            server.close();
            server.closeAllConnections();
        }
    });

    test('lantern plays', async () => {
        await open('lantern.html');
        await tap('KeyZ');
        await reach(30);
        assert.equal(await browser.run(() => document.title), 'Lantern');
    });

    test('on a phone, two fingers play it', async () => {
        await browser.send('Emulation.setDeviceMetricsOverride', {width: 390, height: 760, deviceScaleFactor: 2, mobile: true});
        await browser.send('Emulation.setTouchEmulationEnabled', {enabled: true, maxTouchPoints: 5});
        await open('courier.html');
        const touch = async (type, ...selectors) => browser.send('Input.dispatchTouchEvent', {type, touchPoints:
            await Promise.all(selectors.map(async (selector, id) => {
                const box = await boxOf(selector);
                return {id, x: box.x + box.width / 2, y: box.y + box.height / 2};
            }))});
        assert.ok((await boxOf('canvas')).bottom <= (await boxOf('#pad')).top);
        await touch('touchStart', '#pad .right');
        await hear('right');
        await touch('touchStart', '#pad .right', '[data-key=KeyZ]');
        await hear('ok');
        await touch('touchMove', '#pad .left', '[data-key=KeyZ]');
        await hear('left');
        await touch('touchEnd');
        await browser.until(() => !document.querySelector('.held'));
        await touch('touchStart', 'canvas');
        await touch('touchEnd');
        await hear('click 48 32');
        await replayReport(() => touch('touchStart', '#report').then(() => touch('touchEnd')));
    });
});
